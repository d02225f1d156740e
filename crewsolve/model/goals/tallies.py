"""Goals as compiled code sees them: flat checks of bit masks. `lowering` makes them.

A *tally* is a measure. Its state is one small number, which `tallied` moves on after each trick. A *check*
asks that one tally, less another, lies in a range. Cards, seats and tricks are sets of bits, from bit 0.
"""

from crewsolve.model.bits import ALL_CARDS, RANKS, SUITS, members, size, suit_cards
from crewsolve.support.compiling import Struct, compiled, struct

NOTHING, CARDS, TRICKS, LEADS, RUN = range(5)  # What a tally counts.
OPEN, MET, FAILED = range(3)
NO_LIMIT = 100
RUN_SHIFT = 6  # A state has the value in its low bits and, for a run, the current one's length above them.
VALUE_BITS = (1 << RUN_SHIFT) - 1


@struct
class Tally(Struct):
    """Where a kind of trick leaves a feature free, its mask is full, or else it is 0 as noted."""

    kind: int
    who: int
    cards: int  # Of CARDS and LEADS. For TRICKS those of which each counted trick uses one up, or -1.
    at: int
    is_picky: int  # Whether any feature below narrows the tricks that count.
    won_with: int
    holds: int
    catches: int
    only: int
    ends_with: int
    sum_low: int
    sum_high: int  # 0 for no sum.
    same_first: int  # 0 for no such groups.
    same_second: int
    too_soon_for: int  # A trick counts only if one of these is still unplayed after it. 0 for none.


@struct
class Check(Struct):
    """`low <= plus - minus <= high` after the last trick or, if `always`, after each one."""

    plus: Tally
    minus: Tally
    low: int
    high: int
    always: int
    patient: int  # See `algebra.Count`.


@struct
class Played(Struct):
    """A finished trick. Single cards are bits too."""

    number: int  # From 0.
    leader: int
    winner: int
    cards: int
    first: int
    top: int
    last: int
    live: int  # The cards that are unplayed after it.


@compiled
def rank_sum(cards: int) -> int:
    total = 0
    for card in members(cards):
        total += card % RANKS + 1
    return total


@compiled
def is_of_kind(tally: Tally, trick: Played) -> bool:
    """Whether the trick counts for a tally of TRICKS, if one of its seats wins it."""
    if not tally.at >> trick.number & 1:
        return False
    if not tally.is_picky:
        return True
    cards = trick.cards
    if not (trick.top & tally.won_with and cards & tally.holds and (cards ^ trick.top) & tally.catches):
        return False
    if cards & ~tally.only or not trick.last & tally.ends_with:
        return False
    if tally.too_soon_for and not trick.live & tally.too_soon_for:
        return False
    if tally.same_first and not 0 < size(cards & tally.same_first) == size(cards & tally.same_second):
        return False
    return not tally.sum_high or tally.sum_low <= rank_sum(cards) <= tally.sum_high


@compiled
def tallied(tally: Tally, state: int, trick: Played) -> int:
    """The state after one more trick. It starts at 0."""
    if tally.kind == LEADS:
        return state + (tally.who >> trick.leader & 1) * (trick.first & tally.cards != 0)
    if not tally.who >> trick.winner & 1:
        return state & VALUE_BITS
    if tally.kind == CARDS:
        return state + size(trick.cards & tally.cards)
    if tally.kind == TRICKS:
        return state + is_of_kind(tally, trick)
    if tally.kind != RUN:
        raise AssertionError("tallies.py does not know this kind of tally.")
    run = (state >> RUN_SHIFT) + 1
    return max(state & VALUE_BITS, run) | run << RUN_SHIFT


@compiled
def headroom(tally: Tally, state: int, live: int, done: int, total: int) -> int:
    """As `measuring.headroom`, with `done` of `total` tricks finished."""
    if done == total or tally.kind == NOTHING:
        return 0
    if tally.kind == RUN:
        return max(0, (state >> RUN_SHIFT) + total - done - (state & VALUE_BITS))
    return size(tally.at >> done) if tally.cards < 0 else size(tally.cards & live)


@compiled
def standing(check: Check, plus: int, minus: int, live: int, done: int, total: int) -> int:
    """OPEN, MET or FAILED, for these states of its tallies. Ask after each trick, until it is not open.

    It is met exactly when the referee says so. The referee may see a failure sooner or, if patient, later.
    """
    now = (plus & VALUE_BITS) - (minus & VALUE_BITS)
    most = now + headroom(check.plus, plus, live, done, total)
    least = now - headroom(check.minus, minus, live, done, total)
    if (
        most < check.low
        or least > check.high
        or (check.always and done and not check.low <= now <= check.high)
    ):
        return FAILED
    if least < check.low or most > check.high or (check.patient and check.high < NO_LIMIT and done < total):
        return OPEN
    return MET


@compiled
def cards_told_apart(tally: Tally) -> int:
    """To the tally, all other cards of one suit are alike but for their order."""
    if tally.kind == CARDS or tally.kind == LEADS:
        return _odd_ones(tally.cards)
    if tally.kind == NOTHING or tally.kind == RUN:
        return 0
    if tally.kind != TRICKS or tally.sum_high:
        return ALL_CARDS
    told = _odd_ones(tally.too_soon_for) | _odd_ones(tally.same_first) | _odd_ones(tally.same_second)
    for cards in (tally.won_with, tally.holds, tally.catches, tally.only, tally.ends_with):
        told |= _odd_ones(cards)
    return told


@compiled
def _odd_ones(cards: int) -> int:
    """In each suit, the smaller side of this set."""
    odd = 0
    for suit in range(SUITS):
        inside, outside = cards & suit_cards(suit), ~cards & suit_cards(suit)
        odd |= inside if size(inside) <= size(outside) else outside
    return odd
