"""From a goal at a table to the flat checks of `tallies`, for the search and for the crew's simulator.

A goal has one or more *ways*, and is met when all the checks of any one way are.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, combinations, product
from typing import assert_never

from crewsolve.model.bits import ALL_CARDS, ROCKETS
from crewsolve.model.goals import tallies
from crewsolve.model.goals.algebra import (
    CARD_FEATURES,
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
from crewsolve.model.goals.binding import for_each_seat
from crewsolve.model.goals.measuring import scarce_cards
from crewsolve.model.goals.tallies import NO_LIMIT, Check, Tally

Way = tuple[Check, ...]  # The checks are shared between callers, so must be copied and never changed.


def as_bits(members: Iterable[int]) -> int:
    """A set of cards or of seats."""
    return sum([1 << member for member in members])


@lru_cache(maxsize=4096)
def ways_of(goal: Goal[Seats], seats: int, total_tricks: int) -> tuple[Way, ...]:
    def tally(measure: Measure[Seats]) -> Tally:
        return _tally(measure, seats, total_tricks)

    match goal:
        case AllOf():
            choices = product(*(ways_of(part, seats, total_tricks) for part in goal.goals))
            return tuple(tuple(chain(*choice)) for choice in choices)
        case AnyOf():
            return tuple(way for part in goal.goals for way in ways_of(part, seats, total_tricks))
        case Count():
            return ((_check(tally(goal.measure), Tally(), goal.low, goal.high, patient=goal.patient),),)
        case Compare():
            return ((_check(tally(goal.left), tally(goal.right), *goal.margins),),)
        case Order():
            early = tally(Tricks(frozenset(range(seats)), TrickIs(holds=frozenset({goal.second}))))
            early.too_soon_for = 1 << goal.first
            return ((_check(early, Tally(), 0, 0),),)
        case Balance(measure, lead, patient):
            pairs = combinations(map(tally, for_each_seat(measure).values()), 2)
            return (tuple(_check(*pair, -lead, lead, always=True, patient=patient) for pair in pairs),)
        case KeepsLead(measure):
            each, first_trick = for_each_seat(measure), TrickIs(at=frozenset({1}))
            return tuple(
                (
                    _check(tally(Tricks(mine.who, first_trick)), Tally(), 1, None),
                    *(
                        _check(tally(mine), tally(it), 1, None, always=True)
                        for it in each.values()
                        if it != mine
                    ),
                )
                for mine in each.values()
            )
        case _:
            assert_never(goal)


def _check(
    plus: Tally,
    minus: Tally,
    low: int | None,
    high: int | None,
    *,
    always: bool = False,
    patient: bool = False,
) -> Check:
    return Check(
        plus, minus, -NO_LIMIT if low is None else low, NO_LIMIT if high is None else high, always, patient
    )


def _tally(measure: Measure[Seats], seats: int, total_tricks: int) -> Tally:
    who = as_bits(measure.who)
    match measure:
        case Cards():
            return Tally(tallies.CARDS, who, as_bits(measure.cards))
        case Leads():
            return Tally(tallies.LEADS, who, as_bits(measure.cards))
        case LongestRun():
            return Tally(tallies.RUN, who)
        case Tricks():
            tally = Tally.from_buffer_copy(_trick_tally(measure.kind, seats, total_tricks))
            tally.who = who
            return tally
        case _:
            assert_never(measure)


@lru_cache(maxsize=256)
def _trick_tally(kind: TrickIs, seats: int, total_tricks: int) -> Tally:
    scarce = scarce_cards(kind)
    tally = Tally(tallies.TRICKS, 0, -1 if scarce is None else as_bits(scarce))
    tally.at = (1 << total_tricks) - 1 if kind.at is None else as_bits(kind.at) >> 1
    tally.is_picky = kind != TrickIs(at=kind.at)
    for feature in CARD_FEATURES:
        cards = getattr(kind, feature)
        setattr(tally, feature, ALL_CARDS if cards is None else as_bits(cards))
    if kind.has_sum:
        sums = kind.sums(seats)
        tally.sum_low, tally.sum_high = sums.start, max(1, sums.stop - 1)  # No trick adds up to 1 either.
        tally.only &= ~ROCKETS
    if kind.same_count:
        tally.same_first, tally.same_second = map(as_bits, kind.same_count)
        tally.only *= bool(tally.same_first)  # With none of them in the deck, no trick counts.
    return tally
