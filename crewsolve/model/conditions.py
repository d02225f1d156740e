"""What a mission can ask for besides its tasks. The referee says when each is met or broken.

Cards that are not in the deck, as in the challenge variant, drop out of a condition.

Every condition has `player`, which may be None, and `named_cards`: all that it treats differently from their
neighbours in rank. The engines take other cards to be interchangeable, so one left out is a false "doomed".
"""

from dataclasses import dataclass, replace
from enum import Enum
from typing import ClassVar

from crewsolve.model.cards import Card
from crewsolve.model.tasks import Token

MAX_QUOTAS = 3  # Conditions "win-with" that have `at_least`: the search's keys have room for this many.


@dataclass(frozen=True, slots=True)
class DealtTo:
    """The seat `offset` places to the left of the one that was dealt `card`, before any pass."""

    card: Card
    offset: int = 0


COMMANDER = DealtTo(Card.R4)


class Everyone(Enum):
    """As a condition's player: it holds for each seat in turn. See `for_each_seat`."""

    EVERYONE = "everyone"


EVERYONE = Everyone.EVERYONE

# A player in a condition: one that the deal fixes, the name of a role, or everyone.
Who = DealtTo | str | Everyone


@dataclass(frozen=True, slots=True)
class Collects:
    """Nobody but `player` wins any of `cards`. Met once all are played, or when the last trick ends."""

    player: Who
    cards: frozenset[Card]

    @property
    def named_cards(self) -> frozenset[Card]:
        return self.cards


@dataclass(frozen=True, slots=True)
class NeverTakes:
    """`player` wins no trick that holds any of `cards`. Met once all are played, or at the end."""

    cards: frozenset[Card]
    player: Who

    @property
    def named_cards(self) -> frozenset[Card]:
        return self.cards


@dataclass(frozen=True, slots=True)
class WinWith:
    """At least `at_least` of `cards` each win a trick; a shortfall loses only when the last trick ends.

    With `at_least` None every one must, so one that fails to win its trick loses at once. Only then may
    `rising` be set: they must win in rising order of rank.
    """

    cards: frozenset[Card]
    at_least: int | None = None
    rising: bool = False
    player: ClassVar[None] = None

    @property
    def named_cards(self) -> frozenset[Card]:
        return self.cards


@dataclass(frozen=True, slots=True)
class NeverWinWith:
    """None of `cards` wins a trick, for `player` or else for anyone.

    Met once all are played, or when the last trick ends.
    """

    cards: frozenset[Card]
    player: Who | None = None

    @property
    def named_cards(self) -> frozenset[Card]:
        return self.cards


@dataclass(frozen=True, slots=True)
class WinsTricks:
    """`player` wins each of `tricks`, counted from 1 or, if negative, back from the last trick.

    With `only` they win no other, which is met only when the last trick ends.
    """

    player: Who
    tricks: tuple[int, ...]
    only: bool = False
    named_cards: ClassVar[frozenset[Card]] = frozenset()

    def numbers(self, total: int) -> set[int]:
        """The tricks, counted from 1, in a deal of `total` tricks."""
        return {trick if trick > 0 else total + 1 + trick for trick in self.tricks}


@dataclass(frozen=True, slots=True)
class TrickCount:
    """`player` wins this many tricks. With `at_most` it is met only when the last trick ends."""

    player: Who
    at_least: int = 0
    at_most: int | None = None
    named_cards: ClassVar[frozenset[Card]] = frozenset()


@dataclass(frozen=True, slots=True)
class Balance:
    """Nobody ever has over `max_lead` tricks more than anyone else. Met when the last trick ends."""

    max_lead: int = 1
    player: ClassVar[None] = None
    named_cards: ClassVar[frozenset[Card]] = frozenset()


@dataclass(frozen=True, slots=True)
class InLastTrick:
    """The task with `token`, if there is one, is done in the last trick."""

    token: Token
    player: ClassVar[None] = None
    named_cards: ClassVar[frozenset[Card]] = frozenset()  # The task's card is named already.


Condition = Collects | NeverTakes | WinWith | NeverWinWith | WinsTricks | TrickCount | Balance | InLastTrick


def for_each_seat(condition: Condition, seats: int) -> list[Condition]:
    """A condition for everyone as one for each seat, from the commander on. Any other stays as it is."""
    if isinstance(condition, WinWith | Balance | InLastTrick) or condition.player is not EVERYONE:
        return [condition]
    return [replace(condition, player=DealtTo(COMMANDER.card, offset)) for offset in range(seats)]
