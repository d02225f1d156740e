"""A player's turn to choose, whether before trick 1 or in play, and what there is to choose."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from crewsolve.model.attempt import Position
from crewsolve.model.cards import Card
from crewsolve.model.tasks import TaskId
from crewsolve.model.view import View


class Ask(StrEnum):
    """What a player is asked, in the order of play. The comments say which fields a `Choice` then has."""

    TOKENS = "tokens"  # `card` and `other` swap their tokens. None of them: the tokens stay.
    TASK = "task"  # `card`: the pick in the draft. Or `word`: "pass".
    ANSWER = "answer"  # `word`: "yes" or "no" to the turn's task, or to all of them together.
    OWNER = "owner"  # `seat` gets that task, or all of them.
    HANDOVER = "handover"  # `card` is offered to `seat`. None of them: the tasks are kept.
    ACCEPT = "accept"  # `word`: "accept" or "refuse" the turn's task.
    ROLE_ANSWER = "role_answer"  # `word`: one of `talk.role_answers`.
    ROLE = "role"  # `seat` gets the turn's role.
    SILENT = "silent"  # `seat` has no radio.
    PREDICTION = "prediction"  # `number`: the tricks that the seat will win, for the turn's task.
    DISTRESS = "distress"  # `word`: "no", "left" or "right".
    PASS = "pass"  # `card`
    RADIO = "radio"  # `card`, and its `position` outside a dead zone. None of them: silence.
    CARD = "card"  # `card`


class Choice(NamedTuple):
    """One answer to a turn. Only the fields that its question needs are set."""

    card: TaskId | None = None
    other: Card | None = None
    seat: int | None = None
    word: str | None = None
    position: Position | None = None
    number: int | None = None

    def __repr__(self) -> str:
        given = (f"{name}={value}" for name, value in self._asdict().items() if value is not None)
        return f"Choice({', '.join(given)})"


NOTHING = Choice()  # Silence, or leaving the tokens or the tasks as they are.


class Turn(NamedTuple):
    """`seat` must make one of `choices`. For JARVIS the commander does."""

    seat: int
    ask: Ask
    choices: tuple[Choice, ...]
    task: TaskId | None = None
    role: str | None = None

    def __repr__(self) -> str:
        return f"<Turn of seat {self.seat}: {self.ask}, {len(self.choices)} choices>"


class Bot(Protocol):
    """A player: any function of a view and a turn. It is not asked when there is only one choice."""

    def __call__(self, view: View, turn: Turn, /) -> Choice | None:
        """One of `turn.choices`, or None to leave this choice to the crew."""


class Certainty(NamedTuple):
    """That a choice wins, or loses, whatever anyone plays after it."""

    wins: bool
    at_once: bool = False  # In this trick.
    sampled: int = 0  # If it is known only of a sample of the deals that fit: how many.


class Flaw(NamedTuple):
    """What most often goes wrong after a choice, in deals that the best choice wins."""

    task: TaskId | None  # None for a condition of the mission.
    out_of_order: bool  # Whether it is its token that is broken.
    deals: int
    trick: int | None  # From 1, if it mostly happens in one and the same.


class Option(NamedTuple):
    """A choice as the crew rates it. A chance is that of a crew of bots, from the chooser's view."""

    choice: Choice
    preference: float  # The policy's own share for it, before any rollout.
    chance: float | None = None  # Without rollouts only the best choice has one, and no interval.
    low: float | None = None
    high: float | None = None
    samples: int = 0  # The deals on which it was played out.
    behind: float = 0.0  # The best choice's chance less this one's.
    error: float = 0.0  # The standard error of `behind`.
    equal: bool = False  # The best choice, or within noise of it.
    exact: bool = False  # Whether it was played out on every deal that fits.
    certain: Certainty | None = None
    flaw: Flaw | None = None
