"""Checks that fit no mask, in a sketch (see `general.sketch`). Each has five bits of a position's `counters`.

They take the place of the counts of tricks and of open tasks. Every card that they mention is named, so the
plain cards of a trick all stand as one card of no kind.
"""

from crewsolve.model.bits import lowest_index, size
from crewsolve.model.goals.tallies import (
    FAILED,
    MET,
    NOTHING,
    RUN,
    RUN_SHIFT,
    TRICKS,
    Check,
    standing,
    tallied,
)
from crewsolve.search.state import MAX_SEATS, Node, Search
from crewsolve.support.compiling import compiled

BROKEN = -1
BITS = 5
DONE = (1 << BITS) - 1  # As a register: its check is met.
LEVEL = 15  # As a register of a difference: the two tallies are equal.
_PLAIN_CARD = 1 << 40


@compiled
def register_of(check: Check, plus: int, minus: int) -> int:
    """Of a run that is limited on one side, only the current length matters."""
    if check.minus.kind != NOTHING:
        return LEVEL + plus - minus
    return plus >> RUN_SHIFT if check.plus.kind == RUN else plus


@compiled
def registers_after(search: Search, parent: Node, child: Node, taken: int) -> int:
    """The child's counters, once its leader has won the named cards `taken`; or BROKEN."""
    goals, trick, counters, total = search.goals, search.played, child.counters, search.deal.total_tricks
    trick.number, trick.winner, trick.top, trick.live = parent.trick, child.leader, child.top, child.live
    trick.cards, trick.last = taken | child.top | _PLAIN_CARD * (size(taken) < search.deal.seats), -1
    owed = 0  # Four bits for each seat: the tricks that it still needs.
    for place in range(goals.check_count):
        check, old = search.checks[place], counters >> BITS * place & DONE
        if old == DONE:
            continue
        plus, minus = tallied(check.plus, old | (old << RUN_SHIFT) * (check.plus.kind == RUN), trick), 0
        if check.minus.kind != NOTHING:
            minus = tallied(check.minus, LEVEL, trick)
        status = standing(check, plus, minus, child.live, child.trick, total)
        if status == FAILED:
            return BROKEN
        counters ^= (old ^ (DONE if status == MET else register_of(check, plus, minus))) << BITS * place
        if check.plus.kind == TRICKS and size(check.plus.who) == 1:
            shift = 4 * lowest_index(check.plus.who)
            owed += max(0, check.low - plus + minus - (owed >> shift & 15)) << shift
    tricks = 0
    for seat in range(MAX_SEATS):
        tricks += owed >> 4 * seat & 15
    return BROKEN if child.trick + tricks > total else counters
