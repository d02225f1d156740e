"""What the board's scripts are sent. The rules stay in Python, and static/table/types.d.ts is made from this.

A card is its name, such as "P9". One that is not shown is "?".
"""

from typing import Literal, NotRequired, TypedDict

from crewsolve.model.answer import Verdict
from crewsolve.model.games import Edition
from crewsolve.model.goals.progress import State
from crewsolve.model.referee import Status

# A winner is a card that wins its trick, and a run is one of several tricks in a row.
Shape = Literal["card", "winner", "trick", "run", "sign", "lead", "captain", "crew", "said", "secret"]


class GlyphData(TypedDict):
    """One part of a goal's picture."""

    shape: Shape
    text: str
    suit: str  # Of a card: its letter, or none for any colour.
    struck: bool


class TaskData(TypedDict):
    card: str  # Or the id of a task that is a goal.
    owner: int | None
    token: str | None
    changed: NotRequired[bool]
    words: NotRequired[str]  # Only a goal has these.
    picture: NotRequired[list[GlyphData]]


class ProgressData(TypedDict):
    state: State
    words: str
    reached: int
    needed: int


class SignalData(TypedDict):
    card: str
    position: str | None
    step: int


class SeatData(TypedDict):
    name: str
    commander: bool
    roles: list[str]
    says: str
    radio: list[SignalData]
    changed: bool


class PileData(TypedDict):
    top: str | None
    under: str | None


class StepData(TypedDict):
    """The table after some cards."""

    hands: list[list[str]]
    piles: list[PileData]  # JARVIS's.
    trick: int
    cards: list[str | None]  # Each seat's card in this trick.
    leader: int
    winner: int | None
    won: list[int]
    turn: int | None
    legal: list[str]
    marks: dict[str, Verdict]
    chances: dict[str, float]
    tasks: dict[str, bool]  # Those that are settled: done, or failed.
    progress: dict[str, ProgressData]  # Of each task that is a goal.
    conditions: list[ProgressData]  # In the order of the line's.
    outcome: Status
    story: str
    note: str


class CellData(TypedDict):
    card: str
    step: int  # The position in which the card is chosen.
    leads: bool
    wins: bool


class LineData(TypedDict):
    label: str
    setup: int  # Equal for lines with the same choices before trick 1.
    seats: list[SeatData]
    jarvis: int | None
    game: Edition
    tasks: list[TaskData]
    conditions: list[str]  # The mission's, where they stand in for tasks.
    plays: list[str]
    first: int  # No earlier step may be shown.
    start: int
    mistake: int | None
    steps: list[StepData]
    rows: list[list[CellData | None]]  # A row a trick and a cell a seat.
    facts: list[tuple[str, str]]
    changes: str  # How its choices differ from the real ones.
    passed: list[str]  # The cards of a pass that differs from the real one.


class SectionData(TypedDict):
    title: str
    paragraphs: list[str]
    header: list[str]
    rows: list[list[str]]


class PointData(TypedDict):
    step: int
    trick: int
    chance: float
    missed: float | None
    words: str


class PageData(TypedDict):
    title: str
    deal: str
    summary: str
    tone: Literal["good", "bad", "neutral"]
    headline: list[str]
    lines: list[LineData]
    sections: list[SectionData]
    curve: list[PointData]
