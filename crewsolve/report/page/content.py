"""What a board shows: a verdict, lines of play to step through, and some text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card


@dataclass(frozen=True)
class Line:
    """A line of play to step through. Step n is the position after n cards, with card n to be played.

    The attempt may have no tricks, and then open owners too: the board just shows the deal.
    """

    label: str  # On the switch: "As played", "Winning line".
    attempt: Attempt
    start: int = 0  # The step at which the line opens.
    mistake: int | None = None  # The step at which the losing card is played.
    changes: str = ""  # A sentence on how its choices before trick 1 differ from the real ones.
    notes: Mapping[int, str] = field(default_factory=dict)  # A sentence to show at a step.
    # At a step, a bot's chance to win after each legal card, from the view of the player on turn.
    shares: Mapping[int, Mapping[Card, float]] = field(default_factory=dict)
    # At a step, the open-hand verdict after each legal card.
    marks: Mapping[int, Mapping[Card, Verdict]] = field(default_factory=dict)
    first: int = 0  # The cards before this step are made up, as an endgame's are, and are not shown.


@dataclass(frozen=True)
class Section:
    """Plain text beside the table: paragraphs, then a table if there are rows."""

    title: str
    paragraphs: Sequence[str] = ()
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


class Point(NamedTuple):
    """A point on the curve of the chance to win, for a choice made after `step` cards."""

    step: int
    trick: int  # 0 for the draft.
    chance: float
    missed: float | None = None  # For a costly choice: the chance after the best one, and both in words.
    words: str = ""


@dataclass(frozen=True)
class Page:
    title: str  # The verdict in a few words.
    headline: Sequence[str]  # The sentences that explain it.
    lines: Sequence[Line]  # At least one. The first is the real one, and is shown first.
    sections: Sequence[Section] = ()
    tone: Literal["good", "bad", "neutral"] = "neutral"
    curve: Sequence[Point] = ()  # Along the first line.
    viewer: int | None = None  # If set, only what this seat has seen is shown.
