"""The language of goals. A *measure* counts something as the tricks are played, and a *goal* limits measures.

    Count(Cards(OWNER, pink), low=5)                                   five pink cards or more
    Compare(Tricks(OWNER), Relation.MORE, Tricks(COMMANDER))           more tricks than the commander

A measure starts at 0 and never falls. As written, its `who` is a `Who`. Once `binding` has put a goal at a
table, that is a set of seats, tricks are counted from the first, and cards outside the deck are gone.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum
from math import prod
from typing import Generic, TypeAlias, TypeVar

from crewsolve.model.cards import Card

MOST_WAYS = 12  # See `most_ways`. With five possible owners, a task's ways then fit the bits of one number.


@dataclass(frozen=True, slots=True)
class DealtTo:
    """The seat `offset` places to the left of the one that was dealt `card`, before any pass."""

    card: Card
    offset: int = 0


class Party(Enum):
    OWNER = "owner"  # Of the task.
    ANYONE = "anyone"  # All seats together.
    EVERYONE = "everyone"  # The goal holds for each seat in turn.
    # These two leave out the owner or, on the right of a comparison, the player on its left.
    OTHERS = "others"  # The other seats together.
    EACH_OTHER = "each other player"  # The goal holds for each of them in turn.


@dataclass(frozen=True, slots=True)
class AllBut:
    """All seats together but one."""

    player: DealtTo | str


COMMANDER = DealtTo(Card.R4)
OWNER, ANYONE, EVERYONE, OTHERS, EACH_OTHER = Party

Who = DealtTo | str | Party | AllBut  # A string is the name of a role.
Seats = frozenset[int]
W = TypeVar("W", Who, Seats)
BySeats = tuple[int, int, int]  # A number for tables of three, four and five seats.


@dataclass(frozen=True, slots=True)
class TrickIs:
    """A kind of trick: one of which everything that is given here is true."""

    at: frozenset[int] | None = None  # Counted from 1 or, if negative, back from the last trick.
    not_at: frozenset[int] = frozenset()  # Binding takes these out of `at`.
    won_with: frozenset[Card] | None = None
    holds: frozenset[Card] | None = None  # One of these is in it.
    catches: frozenset[Card] | None = None  # One of these is in it and does not win it.
    only: frozenset[Card] | None = None  # It has no other card.
    ends_with: frozenset[Card] | None = None  # One of these is played last.
    sum_at_least: BySeats | None = None  # Of the ranks. A trick with a rocket has no sum.
    sum_at_most: BySeats | None = None
    same_count: tuple[frozenset[Card], frozenset[Card]] | None = None  # As many of each, and not none.

    @property
    def has_sum(self) -> bool:
        return bool(self.sum_at_least or self.sum_at_most)

    def sums(self, seats: int) -> range:
        """The sums that it may have at a table of so many seats."""
        low = self.sum_at_least[seats - 3] if self.sum_at_least else 0
        return range(low, 1 + (self.sum_at_most[seats - 3] if self.sum_at_most else 9 * seats))


ANY_TRICK = TrickIs()
CARD_FEATURES = ("won_with", "holds", "catches", "only", "ends_with")  # Those that are one set of cards.


@dataclass(frozen=True, slots=True)
class Cards(Generic[W]):
    """How many of `cards` lie in the tricks that `who` has won."""

    who: W
    cards: frozenset[Card]


@dataclass(frozen=True, slots=True)
class Tricks(Generic[W]):
    """How many tricks of this kind `who` has won."""

    who: W
    kind: TrickIs = ANY_TRICK


@dataclass(frozen=True, slots=True)
class Leads(Generic[W]):
    """How many of `cards` `who` has led. A lead counts at once, before its trick is over."""

    who: W
    cards: frozenset[Card]


@dataclass(frozen=True, slots=True)
class LongestRun(Generic[W]):
    """The most tricks in a row that `who` has won."""

    who: W


Measure: TypeAlias = Cards[W] | Tricks[W] | Leads[W] | LongestRun[W]


@dataclass(frozen=True, slots=True)
class Count(Generic[W]):
    """The measure ends up from `low` to `high`.

    A `patient` goal does not look ahead: only the last trick shows that it fell short, or kept its limit.
    """

    measure: Measure[W]
    low: int = 0
    high: int | None = None
    patient: bool = False


class Relation(StrEnum):
    MORE = "more_than"
    FEWER = "fewer_than"
    SAME = "same_as"


@dataclass(frozen=True, slots=True)
class Compare(Generic[W]):
    """The two measures end up in this relation."""

    left: Measure[W]
    relation: Relation
    right: Measure[W]

    @property
    def margins(self) -> tuple[int | None, int | None]:
        """The least and the most by which the left one may exceed the right one."""
        return {Relation.MORE: (1, None), Relation.FEWER: (None, -1), Relation.SAME: (0, 0)}[self.relation]


@dataclass(frozen=True, slots=True)
class Balance(Generic[W]):
    """After no trick is one of the measure's seats more than `max_lead` ahead of another."""

    measure: Measure[W]
    max_lead: int = 1
    patient: bool = False


@dataclass(frozen=True, slots=True)
class KeepsLead(Generic[W]):
    """After every trick, the winner of trick 1 is ahead of each other one of the measure's seats."""

    measure: Measure[W]


@dataclass(frozen=True, slots=True)
class Order:
    """`second` is not played in an earlier trick than `first`."""

    first: Card
    second: Card


@dataclass(frozen=True, slots=True)
class AllOf(Generic[W]):
    goals: "tuple[Goal[W], ...]"


@dataclass(frozen=True, slots=True)
class AnyOf(Generic[W]):
    goals: "tuple[Goal[W], ...]"


Goal: TypeAlias = Count[W] | Compare[W] | Balance[W] | KeepsLead[W] | Order | AllOf[W] | AnyOf[W]


def all_of(goals: "list[Goal[W]]") -> "Goal[W]":
    """The goals as one, with no needless nesting."""
    parts = tuple(part for goal in goals for part in parts_of(goal))
    return parts[0] if len(parts) == 1 else AllOf(parts)


def parts_of(goal: "Goal[W]") -> "tuple[Goal[W], ...]":
    """The goals that must all be met for this one to be."""
    return goal.goals if isinstance(goal, AllOf) else (goal,)


def measures_in(goal: "Goal[W]") -> "list[Measure[W]]":
    match goal:
        case AllOf() | AnyOf():
            return [measure for part in goal.goals for measure in measures_in(part)]
        case Compare():
            return [goal.left, goal.right]
        case Order():
            return []
        case _:
            return [goal.measure]


def most_ways(goal: "Goal[W]") -> int:
    """How many sets of alternatives there are to choose from, at the largest table."""
    if isinstance(goal, AllOf | AnyOf):
        return (prod if isinstance(goal, AllOf) else sum)([most_ways(part) for part in goal.goals])
    return 5 if isinstance(goal, KeepsLead) else 1
