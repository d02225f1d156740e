"""A player's rough guess, from their own cards alone, at how likely they are to meet a goal.

Each card has a power, its chance to win a trick. The powers give each measure a mean, and the measure is
taken to scatter around that like a Poisson count.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, assert_never

from crewsolve.model.cards import ROCKETS, Card
from crewsolve.model.demands import Seating
from crewsolve.model.goals.algebra import (
    AllOf,
    AnyOf,
    Balance,
    Cards,
    Compare,
    Count,
    Goal,
    KeepsLead,
    Leads,
    LongestRun,
    Measure,
    Order,
    Seats,
    TrickIs,
    Tricks,
)
from crewsolve.model.tricks import BEATEN_BY

_VALUES = range(20)  # Enough to hold nearly all of the chance around any mean.
_TRUMPING = 0.25  # How much a rocket counts for catching a colour card, against a higher card of its colour.


class Outlook(NamedTuple):
    """What `seat` expects from the cards that it has `seen` in its hand. With none, it is an average hand."""

    seating: Seating
    seat: int
    seen: frozenset[Card]

    def chance(self, goal: Goal[Seats]) -> float:
        match goal:
            case AllOf():
                return math.prod(map(self.chance, goal.goals))
            case AnyOf():
                return 1 - math.prod(1 - self.chance(part) for part in goal.goals)
            case Count():
                return sum(self.spread(goal.measure)[goal.low : None if goal.high is None else goal.high + 1])
            case Compare():
                (least, most), right = goal.margins, self.spread(goal.right)
                return sum(
                    chance * sum(right[0 if most is None else max(0, n - most) : _end(n, least)])
                    for n, chance in enumerate(self.spread(goal.left))
                )
            case Balance() | KeepsLead() | Order():
                return 1.0  # It is the same for every owner.
            case _:
                assert_never(goal)

    def spread(self, measure: Measure[Seats]) -> list[float]:
        """The chance of each value."""
        mean = self.mean(measure)
        return [math.exp(-mean) * mean**n / math.factorial(n) for n in _VALUES]

    def mean(self, measure: Measure[Seats]) -> float:
        holds, power = _holdings(self, measure.who), _powers(*self.seating[:3])
        tricks, total = sum(holds[card] * power[card] for card in power), self.seating.total_tricks
        match measure:
            case Cards():
                return sum(self._takes(measure.who, card) for card in sorted(measure.cards))
            case Tricks():
                return self._tricks_of_kind(measure.who, measure.kind)
            case Leads():
                leads = tricks + (self.seating.commander in measure.who)
                return leads * sum(holds[card] for card in sorted(measure.cards)) / sum(holds.values())
            case LongestRun():
                return min(tricks, 1 + tricks**2 / total)
            case _:  # For want of a better guess.
                return tricks

    def _takes(self, who: Seats, card: Card) -> float:
        """The chance that these seats take the card: it wins their trick, or falls to a card of theirs."""
        holds, power = _holdings(self, who), _powers(*self.seating[:3])
        higher = {
            each: power[each] * (1 if each.suit is card.suit else _TRUMPING)
            for each in power
            if each in BEATEN_BY[card]
        }
        caught = sum(holds[each] * weight for each, weight in higher.items()) / (sum(higher.values()) or 1)
        return holds[card] * power[card] + (1 - power[card]) * caught * (1 - holds[card] / 2)

    def _tricks_of_kind(self, who: Seats, kind: TrickIs) -> float:
        holds, power, seats = _holdings(self, who), _powers(*self.seating[:3]), self.seating.seats
        winners: Iterable[Card] = [
            card
            for card in power
            if all(cards is None or card in cards for cards in (kind.won_with, kind.only))
            and not (kind.has_sum and (card in ROCKETS or not _can_top(card.rank, kind.sums(seats), seats)))
        ]
        tricks = sum(holds[card] * power[card] for card in winners)
        if kind.at is not None:
            tricks *= len(kind.at) / self.seating.total_tricks
        for needed in filter(None, (kind.holds, kind.catches, kind.ends_with)):
            tricks *= min(1.0, sum(self._takes(who, card) for card in sorted(needed)))
        return tricks


def _end(left: int, least: int | None) -> int | None:
    return None if least is None else max(0, left - least + 1)


def _can_top(rank: int, sums: range, seats: int) -> bool:
    """Whether a trick with one of these sums could have this as its highest rank, among ranks close to it."""
    return rank * seats >= sums.start and rank + (seats - 1) * max(1, rank - 4) < sums.stop


@lru_cache
def _powers(seats: int, total_tricks: int, deck: frozenset[Card]) -> dict[Card, float]:
    """Rockets mostly win. The colour cards share the other tricks, the high ones far more than the low."""
    rockets = {card: 0.6 + card.rank / 10 for card in sorted(deck & ROCKETS)}
    weights = {card: card.rank ** (seats - 1) for card in sorted(deck - ROCKETS)}
    each = (total_tricks - sum(rockets.values())) / sum(weights.values())
    return {card: min(1.0, weight * each) for card, weight in weights.items()} | rockets


@lru_cache(maxsize=256)
def _holdings(outlook: Outlook, who: Seats) -> dict[Card, float]:
    """For each card, the chance that one of these seats holds it. All know who has rocket 4."""
    (seats, total, deck, commander), seen = outlook.seating, outlook.seen | {Card.R4}
    known = len(seen) - (outlook.seat != commander)
    mine = max(0, total - known) / len(deck - seen)
    unseen = mine * (outlook.seat in who) + (1 - mine) * len(who - {outlook.seat}) / (seats - 1)
    holds = {card: float(outlook.seat in who) if card in seen else unseen for card in sorted(deck)}
    return holds | {Card.R4: float(commander in who)}
