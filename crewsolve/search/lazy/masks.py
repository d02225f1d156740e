"""Write goals as the masks of the lazy search, if they fit. Which cards it may merge follows from them.

That search treats cards that no goal names as alike, shares a loss among leaders, and lets a seat discard
"some plain card". Only the forms of check below keep all that true, so any other goes to the general search.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from crewsolve.model.bits import ALL_CARDS, lowest_index, members, size
from crewsolve.model.goals.algebra import Goal, Seats
from crewsolve.model.goals.lowering import ways_of
from crewsolve.model.goals.tallies import CARDS, NO_LIMIT, NOTHING, TRICKS, Check, Tally
from crewsolve.search.lazy.state import MAX_TRICKS, QUOTA_SLOTS, Goals


class Masks(NamedTuple):
    filled: bytes  # A `Goals`, less the tasks that are cards, their order, and `last_win`.
    named: int  # Every card that a goal tells from its neighbours.


@lru_cache(maxsize=1024)
def masks_of(goals: tuple[Goal[Seats], ...], seats: int, total_tricks: int) -> Masks | None:
    """None if the goals do not fit."""
    writer = _Writer(seats, total_tricks)
    writer.goals.max_wins[:] = [MAX_TRICKS * bool(goals)] * len(writer.goals.max_wins)
    for goal in goals:
        ways = ways_of(goal, seats, total_tricks)
        if len(ways) != 1 or not all(map(writer.write, ways[0])):
            return None
    if writer.in_order & ~writer.goals.required:
        return None
    return Masks(bytes(writer.goals), writer.named)


class _Writer:
    """Each method says whether its check fits."""

    def __init__(self, seats: int, total: int) -> None:
        self.goals, self.named, self.in_order = Goals(), 0, 0
        self.seats, self.total, self.everyone, self.all_tricks = (
            seats,
            total,
            (1 << seats) - 1,
            (1 << total) - 1,
        )

    def write(self, check: Check) -> bool:
        tally = check.plus
        self.named |= max(tally.cards, 0) | tally.too_soon_for
        if check.minus.kind != NOTHING:
            return self._balance(check)
        if tally.kind == CARDS:
            return self._cards(tally, check.low, check.high)
        if tally.kind != TRICKS:
            return False
        return self._picky_tricks(tally, check) if tally.is_picky else self._tricks(tally, check)

    def _each(self, seats: int) -> Iterable[int]:
        return members(seats & self.everyone)

    def _cards(self, tally: Tally, low: int, high: int) -> bool:
        if low == high == 0:
            self.goals.pending |= tally.cards
            shut_out = tally.who
        elif low == size(tally.cards) and high == NO_LIMIT:
            self.goals.required |= tally.cards
            shut_out = ~tally.who
        else:
            return False
        for seat in self._each(shut_out):
            self.goals.forbidden_to[seat] |= tally.cards
        return True

    def _tricks(self, tally: Tally, check: Check) -> bool:
        goals, low, high = self.goals, check.low, check.high
        if tally.at == self.all_tricks and size(tally.who) == 1 and (check.patient or high == NO_LIMIT):
            self._count_wins(lowest_index(tally.who), low, min(high, MAX_TRICKS))
            goals.first_win = self.total if high < NO_LIMIT else goals.first_win
            return True
        if check.patient or not (low == high == 0 or (low == size(tally.at) and high == NO_LIMIT)):
            return False
        for trick in members(tally.at):
            goals.barred[trick] |= ~tally.who if low else tally.who
        goals.first_win = max(goals.first_win, tally.at.bit_length())
        return True

    def _picky_tricks(self, tally: Tally, check: Check) -> bool:
        goals, cards, low, high = self.goals, tally.cards, check.low, check.high
        features = (tally.won_with, tally.holds, tally.catches, tally.only, tally.ends_with)
        if (
            tally.sum_high
            or tally.same_first
            or cards in (-1, ALL_CARDS)
            or sum(each != ALL_CARDS for each in features) != 1
        ):
            return False
        is_one_for_all = size(cards) == 1 and tally.who == self.everyone
        if tally.holds == cards:
            if tally.too_soon_for:
                goals.asked_before[lowest_index(cards)] |= tally.too_soon_for
                self.in_order |= cards | tally.too_soon_for
                return True
            if not (is_one_for_all and tally.at == 1 << self.total - 1 and (low, high) == (1, NO_LIMIT)):
                return False
            goals.last_only, goals.required = goals.last_only | cards, goals.required | cards
            goals.first_win = self.total
            return True
        if tally.won_with != cards or tally.at != self.all_tricks:
            return False
        if low == high == 0 and not check.patient:
            goals.pending |= cards
            for seat in self._each(tally.who):
                goals.must_not_win[seat] |= cards
        elif is_one_for_all and (low, high) == (1, NO_LIMIT) and not check.patient:
            goals.must_win, goals.required = goals.must_win | cards, goals.required | cards
        elif (
            tally.who == self.everyone
            and 0 < low <= MAX_TRICKS
            and high == NO_LIMIT
            and goals.quotas < QUOTA_SLOTS
        ):
            goals.quota_cards[goals.quotas], goals.quota_wins[goals.quotas] = cards, low
            goals.quotas += 1
        else:
            return False
        return True

    def _balance(self, check: Check) -> bool:
        """Only a `Balance` of all seats' tricks is both patient and a difference."""
        goals, tally, lead = self.goals, check.plus, check.high
        if not check.patient or tally.kind != TRICKS or tally.is_picky or tally.at != self.all_tricks:
            return False
        goals.max_lead, goals.first_win = min(goals.max_lead or lead, lead), self.total
        # In the end each of the others has within `lead` tricks of this seat, and all add up to the total.
        slack = (self.seats - 1) * lead
        for seat in range(self.seats):
            self._count_wins(seat, -((slack - self.total) // self.seats), (self.total + slack) // self.seats)
        return True

    def _count_wins(self, seat: int, at_least: int, at_most: int) -> None:
        goals = self.goals
        goals.counted |= 1 << seat
        goals.min_wins[seat] = max(goals.min_wins[seat], at_least)
        goals.max_wins[seat] = min(goals.max_wins[seat], at_most)
