"""A measure's value after some tricks, and how far public facts say that it could still go."""

from collections.abc import Sequence
from itertools import groupby, product
from typing import NamedTuple, assert_never

from crewsolve.model.cards import ROCKETS, Card
from crewsolve.model.goals.algebra import ANY_TRICK, Cards, Leads, LongestRun, Measure, Seats, TrickIs, Tricks
from crewsolve.model.tricks import BEATEN_BY, Trick


class Past(NamedTuple):
    """All that the whole table has seen."""

    tricks: Sequence[Trick]
    left: int  # Tricks that are not finished.
    live: frozenset[Card]  # Cards that are in no finished trick.
    seats: int
    lead: tuple[int, Card] | None = None  # The leader and the first card of a trick that is under way.

    def earlier(self) -> "Past":
        """As it was one finished trick before."""
        return Past(self.tricks[:-1], self.left + 1, self.live.union(self.tricks[-1].cards), self.seats)

    def history(self) -> list["Past"]:
        """As it was after each finished trick, from the first."""
        moments = [self._replace(lead=None)] if self.tricks else []
        while moments and len(moments[-1].tricks) > 1:
            moments.append(moments[-1].earlier())
        return moments[::-1]


def value(measure: Measure[Seats], past: Past) -> int:
    who = measure.who
    match measure:
        case Cards():
            taken = [card for trick in past.tricks if trick.winner in who for card in trick.cards]
            return len(measure.cards.intersection(taken))
        case Tricks():
            if (kind := measure.kind) is ANY_TRICK:
                return len([trick for trick in past.tricks if trick.winner in who])
            numbered = enumerate(past.tricks, 1)
            return sum([is_of_kind(trick, number, kind) for number, trick in numbered if trick.winner in who])
        case Leads():
            leads = [(trick.leader, trick.cards[0]) for trick in past.tricks] + [*filter(None, [past.lead])]
            return sum([seat in who and card in measure.cards for seat, card in leads])
        case LongestRun():
            runs = groupby([trick.winner in who for trick in past.tricks])
            return max([len(list(run)) for is_won, run in runs if is_won], default=0)
        case _:
            assert_never(measure)


def is_of_kind(trick: Trick, number: int, kind: TrickIs) -> bool:
    cards = trick.cards
    if (
        (kind.at is not None and number not in kind.at)
        or (kind.won_with is not None and trick.winning_card not in kind.won_with)
        or (kind.holds is not None and kind.holds.isdisjoint(cards))
        or (kind.catches is not None and kind.catches.intersection(cards) <= {trick.winning_card})
        or (kind.only is not None and not kind.only.issuperset(cards))
        or (kind.ends_with is not None and cards[-1] not in kind.ends_with)
    ):
        return False
    if kind.same_count:
        first, second = (len(each.intersection(cards)) for each in kind.same_count)
        if not first == second > 0:
            return False
    return not kind.has_sum or (
        ROCKETS.isdisjoint(cards) and sum([card.rank for card in cards]) in kind.sums(len(cards))
    )


def headroom(measure: Measure[Seats], past: Past) -> int:
    """How much the measure could still grow, by one plain count: of its cards or of its tricks.

    This decides when a goal is met for good, so each engine has to count the same.
    """
    if not past.left:
        return 0
    match measure:
        case Cards() | Leads():
            return len(measure.cards & past.live)
        case Tricks():
            cards = scarce_cards(measure.kind)
            return _slots(measure.kind, past) if cards is None else len(cards & past.live)
        case LongestRun():
            return max(0, current_run(measure.who, past) + past.left - value(measure, past))
        case _:
            assert_never(measure)


def scarce_cards(kind: TrickIs) -> frozenset[Card] | None:
    """Cards of which each trick of this kind uses one up, if there are such."""
    needed = (kind.won_with, kind.holds, kind.catches, kind.ends_with)
    return next((cards for cards in needed if cards is not None), None)


def prospects(measure: Measure[Seats], past: Past, wins_left: int) -> int:
    """A closer limit on its growth than `headroom`, if its seats can win only `wins_left` more tricks."""
    most = headroom(measure, past)
    match measure:
        case Cards():
            return min(most, wins_left * past.seats)
        case Leads():
            return min(most, past.left)
        case Tricks():
            kind = measure.kind
            return min(most, wins_left, _slots(kind, past)) if most and _can_occur(kind, past) else 0
        case LongestRun():
            return min(most, max(0, current_run(measure.who, past) + wins_left - value(measure, past)))
        case _:
            assert_never(measure)


def current_run(who: Seats, past: Past) -> int:
    losses = (back for back, trick in enumerate(reversed(past.tricks)) if trick.winner not in who)
    return next(losses, len(past.tricks))


def _slots(kind: TrickIs, past: Past) -> int:
    return past.left if kind.at is None else sum([number > len(past.tricks) for number in kind.at])


def _can_occur(kind: TrickIs, past: Past) -> bool:
    """False only if the cards that are left make no trick of this kind."""
    if kind is ANY_TRICK:
        return True
    usable = past.live if kind.only is None else past.live & kind.only
    usable = usable - ROCKETS if kind.has_sum else usable
    needed = (kind.won_with, kind.holds, kind.catches, kind.ends_with, *(kind.same_count or ()))
    if len(usable) < past.seats or any(cards is not None and cards.isdisjoint(usable) for cards in needed):
        return False
    if kind.catches is not None:
        winners = usable if kind.won_with is None else usable & kind.won_with
        pairs = product(winners, usable & kind.catches)
        if all(caught is winner or caught in BEATEN_BY[winner] for winner, caught in pairs):
            return False
    return not kind.has_sum or not _sums_of(usable, past.seats).isdisjoint(kind.sums(past.seats))


def _sums_of(cards: frozenset[Card], count: int) -> set[int]:
    """What `count` of the cards can add up to."""
    sums: list[set[int]] = [{0}, *(set() for _ in range(count))]
    for card in cards:
        for taken in range(count, 0, -1):
            sums[taken] |= {each + card.rank for each in sums[taken - 1]}
    return sums[count]
