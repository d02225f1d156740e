"""Tasks, and the tokens that order them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from crewsolve.model.cards import Card
from crewsolve.model.goals.algebra import OWNER, BySeats, Cards, Count, Goal, Tricks, Who
from crewsolve.model.goals.words import Wording
from crewsolve.model.words import listing, spoken

MOST_TRICKS = 13
MOST_TASKS = 36


class Token(StrEnum):
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    ARROW_1 = ">"
    ARROW_2 = ">>"
    ARROW_3 = ">>>"
    ARROW_4 = ">>>>"
    OMEGA = "omega"


class Prediction(StrEnum):
    OPEN = "open"  # It is told to all.
    HIDDEN = "hidden"


@dataclass(frozen=True, slots=True, repr=False)
class TaskCard:
    """A task that is a goal, as Deep Sea's and people's own are. Like a `Card` it has `name` and `words`."""

    id: str
    goal: Goal[Who]
    difficulty: BySeats = (1, 1, 1)
    commander_barred: bool = False
    redeal: tuple[frozenset[Card], ...] = ()  # The cards are dealt again if one hand has all of such a set.
    predicts: Prediction | None = None  # Its owner says beforehand how many tricks they will win.
    drawn: bool = False  # A mission's own task that is shuffled in with the others, and not always in play.

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return self.id

    def __repr__(self) -> str:
        return f"<TaskCard {self.id}>"

    @property
    def name(self) -> str:
        return self.id

    @property
    def words(self) -> str:
        """What its owner is to do: "win at least 5 pink cards"."""
        if self.predicts:
            how = "announce" if self.predicts is Prediction.OPEN else "secretly note"
            return f"win exactly as many tricks as you {how} beforehand"
        return Wording().label(self.goal)

    def cost(self, seats: int) -> int:
        return self.difficulty[seats - 3]


# What a task asks. In Planet Nine that is a card, which its owner has to win.
TaskId = Card | TaskCard

# A prediction that is not given can be any, so it takes the last trick to tell which it must have been.
ANY_PREDICTION: Goal[Who] = Count(Tricks(OWNER), 0, MOST_TRICKS, patient=True)


def is_barred_to_commander(card: TaskId) -> bool:
    return isinstance(card, TaskCard) and card.commander_barred


def task_goal(card: TaskId, prediction: int | None = None) -> Goal[Who]:
    if isinstance(card, Card):
        return Count(Cards(OWNER, frozenset({card})), 1)
    if card.predicts and prediction is not None:
        return Count(Tricks(OWNER), prediction, prediction)
    return card.goal


class Task(NamedTuple):
    """What `owner` must do: win a colour card, or meet a `TaskCard`. With no owner the task is still open."""

    card: TaskId
    owner: int | None = None
    token: Token | None = None

    def __repr__(self) -> str:
        owner = "" if self.owner is None else f", owner={self.owner!r}"
        token = "" if self.token is None else f", token={str(self.token)!r}"
        return f"Task({self.card!r}{owner}{token})"


def card_tasks(tasks: Iterable[Task]) -> list[Card]:
    """The cards of those tasks that are a card to win."""
    return [task.card for task in tasks if isinstance(task.card, Card)]


def spoken_tasks(cards: Iterable[TaskId], last: str = "and") -> str:
    """As `spoken` for cards. Other tasks are quoted: 'pink 2 and "win the last trick"'."""
    cards = list(cards)
    plain = [card for card in cards if isinstance(card, Card)]
    if len(plain) == len(cards):
        return spoken(plain, last)
    goals = [f'"{card.words}"' for card in cards if card not in plain]
    return listing([*(card.words for card in sorted(plain)), *goals], last)


def no_later_than(token: Token | None, other: Token | None) -> bool:
    """Whether a task with `token` must be done no later than a different task with `other`."""
    if other is Token.OMEGA:
        return True
    if token is None or token is Token.OMEGA:
        return False
    if token.isdigit():
        return other is None or not other.isdigit() or token < other
    return other is not None and other.startswith(">") and len(token) < len(other)


def task_order(tasks: Sequence[Task]) -> Sequence[tuple[Card, Card]]:
    """Every pair of task cards (a, b) where a must be won no later than b."""
    for task in tasks:
        if task.token:
            return _ordered_pairs(tuple(tasks))
    return ()


@lru_cache  # The many questions about one deal each need it several times.
def _ordered_pairs(tasks: tuple[Task, ...]) -> tuple[tuple[Card, Card], ...]:
    return tuple(
        (first.card, second.card)
        for first in tasks
        for second in tasks
        if isinstance(first.card, Card) and isinstance(second.card, Card)
        if first.card is not second.card and no_later_than(first.token, second.token)
    )
