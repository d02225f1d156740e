"""What a review finds. A field is None when it does not apply, or was not established in time."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, Literal, NamedTuple, TypeVar

from crewsolve.analysis.review.explain import Argument
from crewsolve.analysis.review.judgements import Hindsight, Moment
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.conditions import Condition
from crewsolve.model.referee import Outcome, Status
from crewsolve.model.tasks import TaskId
from crewsolve.model.view import View
from crewsolve.records.questions import Question
from crewsolve.records.readings import Slip

T = TypeVar("T")

# The answer is not known to be the same for every reading of an incomplete record.
Depends = Literal["depends"]
DEPENDS: Depends = "depends"


class Cause(StrEnum):
    """What took the win."""

    PLAY = "play"
    DRAFT = "draft"  # Other owners, roles, predictions or a token change could have won.
    PASS = "pass"  # It could be won, with the same owners, before the crew's distress pass.
    DRAW = "draw"  # Trick 1 left a chance and the draw took it.
    DEAL = "deal"
    UNKNOWN = "unknown"


class Stage(StrEnum):
    """A part of a review, beyond the main answer, that the time limit can cut short."""

    READINGS = "readings"
    CAUSE = "lost_to"
    CORE = "core"
    MOST_TASKS = "most_tasks"
    RESCUES = "rescues"
    DRAWS = "draws"
    BROKE = "broke"
    SECOND_MISTAKE = "second_mistake"
    NEXT_CARDS = "next_cards"
    HINDSIGHT = "hindsight"
    CURVE = "curve"


@dataclass(frozen=True, slots=True)
class Blocked:
    """Goals that cannot all be met. No task among them is spare."""

    tasks: tuple[TaskId, ...]
    conditions: tuple[Condition, ...]
    ordered: bool  # Whether the order that their tokens set may be part of the trouble.


@dataclass(frozen=True, slots=True)
class Mistake:
    """The first card after which no win was left."""

    trick: int  # Counted from 1.
    seat: int
    card: Card
    instead: tuple[Card, ...]  # Every legal card that kept a win.
    undecided: tuple[Card, ...]  # Legal cards that time ran out on.
    step: int  # How many cards were played before it.
    line: Attempt  # A win with the same play up to this card.
    broke: Blocked | None = None  # What it made impossible, if that is established.
    argument: Argument | None = None  # Why that was impossible once its trick was over.


@dataclass(frozen=True, slots=True)
class Rescue:
    """Whether one kind of change would have saved the attempt: winnable, doomed or unknown."""

    verdict: Verdict
    solution: Attempt | None = None  # The attempt with the change made, played to a win.
    nearest: bool = False  # Whether it is proved that no smaller change would do.


def changes(attempt: Attempt, other: Attempt) -> int:
    """How many owners, roles and tokens that were given differ."""
    pairs = list(zip(attempt.tasks, other.tasks, strict=True))
    return (
        sum(old.owner not in (None, new.owner) for old, new in pairs)
        + sum(old.token is not new.token for old, new in pairs)
        + sum(other.roles[role] != seat for role, seat in attempt.roles.items())
    )


@dataclass(slots=True)
class Doom:
    """Why there was no win before trick 1, and what would have changed that."""

    core: Blocked | None = None
    argument: Argument | None = None
    most_tasks: tuple[TaskId, ...] | None = None  # A largest set of the tasks that could be done.
    draft: Rescue | None = None  # Other choices before the pass; None if the rules leave none.
    distress: Rescue | None = None  # A pass, or another one.
    both: Rescue | None = None  # Asked only if neither is enough alone.


@dataclass(slots=True)
class FirstTrick:
    """Trick 1 of a mission with a draw, judged as the crew played it: not knowing the draw."""

    before: Verdict  # Chance if some draw leaves a win; else doomed or unknown.
    after: Verdict  # The same, after as much of trick 1 as is recorded.
    mistake: Mistake | None = None  # The card after which no draw left a win.
    draws_winning: int = 0  # Of `draws_tried` random draws after trick 1.
    draws_tried: int = 0
    broke: Blocked | None = None  # What the real draw made impossible.
    argument: Argument | None = None


class Share(NamedTuple, Generic[T]):
    """An answer, and how many of the readings that were looked at give it."""

    answer: T
    readings: int


class LosingCard(NamedTuple):
    trick: int
    seat: int
    card: Card


@dataclass(slots=True)
class Doubt:
    """How the readings of an incomplete record answer. Each list has the commonest answer first."""

    counted: bool  # Whether the number of readings is exact, and not an estimate.
    all_listed: bool  # Whether every reading is known, so that a question has no answers but theirs.
    sampled: bool  # Whether outcomes and starts are those of a sample.
    outcomes: list[Share[Status]]
    starts: list[Share[Verdict]]
    mistakes_sampled: bool  # Whether mistakes and causes are those of a sample.
    mistakes: list[Share[LosingCard | None]]
    causes: list[Share[Cause | None]]
    questions: list[Question] = field(default_factory=list)  # The best first; none if the readings agree.
    example: "Review | None" = None  # The whole review of one reading; None if they all give the same.

    @property
    def question(self) -> Question | None:
        """The one that would settle most."""
        return next(iter(self.questions), None)


@dataclass(slots=True, repr=False)
class Review:
    """The review of one attempt. "Winnable" means with every hand open."""

    attempt: Attempt  # What was reviewed. For an incomplete record, one of its readings.
    outcome: Status | Depends
    start: Verdict | Depends  # Before trick 1, with owners, roles, pass and draw as they were.
    now: Verdict | Depends  # After the last recorded card.
    ending: Outcome | None = None  # When and why the mission ended.
    mistake: Mistake | None = None
    cause: Cause | Depends | None = None  # Set as soon as no win is left, even if play is unfinished.
    line: Attempt | None = None  # While a win is left: one, from the last recorded card.
    doom: Doom | None = None
    first_trick: FirstTrick | None = None  # Set if no win was left once the draw was made, or before.
    hindsight: Hindsight | None = None  # About `blamed`.
    readings: int = 1  # 0 if time ran out before one was found: `attempt` is then only what was recorded.
    doubt: Doubt | None = None  # Set if there are several readings.
    slip: Slip | None = None  # Where the record stops being legal play. The review stops before it.
    timed_out: bool = False  # Whether time ran out on the main answer.
    warnings: list[str] = field(default_factory=list)
    second_mistake: Mistake | None = None  # A later card that lost other goals. Its `line` wins only those.
    second_hindsight: Hindsight | None = None
    next_cards: dict[Card, Verdict] | None = None  # While a win is left: the verdict after each legal card.
    curve: list[Moment] | None = None  # As the players saw it. None if the readings differ in the choices.
    view: View | None = None  # For a record with one hand: `attempt` is then just some deal that fits it.
    left_out: tuple[Stage, ...] = ()  # The parts that time cut short.
    text: str = field(default="", compare=False)  # The title and sentences, set by `crewsolve.review`.

    def __repr__(self) -> str:
        facts = [str(self.outcome), f"start {self.start}"]
        if self.lost_to:
            facts.append(f"lost to {self.lost_to}")
        if blamed := self.blamed:
            facts.append(f"{blamed.card} by {self.attempt.name(blamed.seat)} in trick {blamed.trick}")
        if self.readings != 1:
            facts.append(f"{self.readings:,} readings")
        return f"<Review: {', '.join(facts)}>"

    def __str__(self) -> str:
        return self.text or repr(self)

    @property
    def lost_to(self) -> Cause | Depends | None:
        return self.cause if self.outcome in (Status.LOST, DEPENDS) else None

    @property
    def core(self) -> tuple[TaskId, ...] | None:
        """When doomed from the start: task cards that are doomed together, none of them spare."""
        return self.doom.core.tasks if self.doom and self.doom.core else None

    @property
    def blamed(self) -> Mistake | None:
        """The card to answer for. It is `mistake`, except that trick 1 is judged without knowing a draw."""
        return self.first_trick.mistake if self.first_trick else self.mistake
