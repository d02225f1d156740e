"""A compiled referee for the commonest lines: those whose goals fit in a `packed_deal`.

On an easy deal the plain referee takes longer than the search. This one can only confirm a win. Whatever it
does not confirm goes to the plain one, which knows every rule and says what is wrong. It shares no rule of
play with the engines. Importing it compiles it, unless that is cached.

It reads four more rows after those: JARVIS's piles in pairs, the pass, the draw, and the line.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated

from crewsolve.model.attempt import Attempt
from crewsolve.model.bits import RANKS, ROCKETS, members, suit_cards
from crewsolve.model.cards import Card
from crewsolve.model.packed_deal import CLOSE, END, SetUp, after_row, cards_in_row, packed_deal, read_packed
from crewsolve.support.compiling import Byte, Struct, compiled, entry_point, struct

_NOTHING_MOVES = 3 * CLOSE


@struct
class _Table(Struct):
    set_up: SetUp
    seats: int
    piles: int
    in_piles: Annotated[list[Byte], 14]  # Each top card, then the one beneath.


def confirms_win(attempt: Attempt, plays: Iterable[Card], packed: bytes | None = None) -> bool:
    """True only if `plays`, from trick 1 on, are legal and win with their last trick.

    A caller that has the packed deal passes it on.
    """
    if not (packed := packed or packed_deal(attempt)):
        return False
    moves, step = _NOTHING_MOVES, 0
    if attempt.jarvis or attempt.distress or attempt.draw:
        piles = chain.from_iterable(attempt.jarvis.covers.items()) if attempt.jarvis else ()
        step, passed = (
            (attempt.distress.direction.step, attempt.distress.cards) if attempt.distress else (0, ())
        )
        moves = CLOSE.join(map(bytes, (piles, passed, attempt.draw or (), ())))
    return _wins(packed + moves + bytes(plays) + CLOSE, len(attempt.hands), step, _Table())


@compiled
def _read_piles(table: _Table, rows: bytes, first: int) -> int:
    """Returns where the next row starts."""
    after = after_row(rows, first)
    table.piles = min(after - 1 - first, len(table.in_piles)) // 2
    for place in range(2 * table.piles):
        table.in_piles[place] = rows[first + place]
    return after


@compiled
def _face_down(table: _Table) -> int:
    held = cards = 0
    for seat in range(table.seats):
        held |= table.set_up.hands[seat]
    for pile in range(table.piles):
        cards |= (held >> table.in_piles[2 * pile] & 1) << table.in_piles[2 * pile + 1]
    return cards


@compiled
def _hand_on(table: _Table, rows: bytes, first: int, step: int) -> bool:
    """Move each seat's card in this row, if it has any, `step` seats on. False if one is not held."""
    hands, seats = table.set_up.hands, table.seats
    count = after_row(rows, first) - 1 - first
    if count != seats:
        return count == 0
    for seat in range(seats):
        if not hands[seat] >> rows[first + seat] & 1:
            return False
    for place in range(2 * table.piles):  # The new card takes the old one's place.
        old = table.in_piles[place]
        for seat in range(seats):
            if old == rows[first + seat]:
                table.in_piles[place] = rows[first + (seat - step) % seats]
    for seat in range(seats):
        hands[seat] ^= 1 << rows[first + seat] | 1 << rows[first + (seat - step) % seats]
    return True


@entry_point
def _wins(rows: bytes, seats: int, step: int, table: _Table) -> bool:
    set_up, table.seats = table.set_up, seats
    passed = _read_piles(table, rows, read_packed(rows, seats, set_up))
    draw = after_row(rows, passed)
    line = at = after_row(rows, draw)
    to_do, leader, to_draw = set_up.tasks, set_up.commander, cards_in_row(rows, draw)
    if not _hand_on(table, rows, passed, step):
        return False
    while to_do:
        trick = led = best = winner = 0
        face_down = _face_down(table)
        for turn in range(seats):
            seat, index = (leader + turn) % seats, rows[at + turn]
            if index == END:
                return False
            card, hand, led = 1 << index, set_up.hands[seat] & ~face_down, led or suit_cards(index // RANKS)
            if not card & hand or (hand & led and not card & led) or (at == line and card & to_draw):
                return False
            set_up.hands[seat] ^= card
            trick |= card
            if card & (led | ROCKETS) and card > best:
                best, winner = card, seat
        if trick & to_do & ~set_up.owned[winner] or (at == line and not _hand_on(table, rows, draw, 1)):
            return False
        to_do, leader, at = to_do & ~trick, winner, at + seats
        for task in members(trick):
            if set_up.before[task] & to_do:
                return False
    return rows[at] == END
