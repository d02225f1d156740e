"""The rules of play for the compiled referees. They share none with the engines.

A line comes as four rows after a packed deal: JARVIS's piles in pairs, the pass, the draw, and the cards.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated

from crewsolve.model.attempt import Attempt
from crewsolve.model.bits import RANKS, ROCKETS, suit_cards
from crewsolve.model.cards import Card
from crewsolve.model.packed_deal import CLOSE, END, SetUp, after_row, cards_in_row, read_packed
from crewsolve.support.compiling import Byte, Struct, compiled, struct

_NOTHING_MOVES = 3 * CLOSE


@struct
class QuickTrick(Struct):
    """Single cards are bits too."""

    leader: int
    winner: int
    cards: int
    first: int
    best: int
    last: int


@struct
class Table(Struct):
    set_up: SetUp
    seats: int
    leader: int
    piles: int
    in_piles: Annotated[list[Byte], 14]  # Each top card, then the one beneath.
    draw: int  # These three are places in the rows.
    line: int
    at: int
    trick: QuickTrick  # The latest.


def packed_line(attempt: Attempt, plays: Iterable[Card]) -> tuple[bytes, int]:
    """The four rows, and the step of the pass."""
    moves, step = _NOTHING_MOVES, 0
    if attempt.jarvis or attempt.distress or attempt.draw:
        piles = chain.from_iterable(attempt.jarvis.covers.items()) if attempt.jarvis else ()
        step, passed = (
            (attempt.distress.direction.step, attempt.distress.cards) if attempt.distress else (0, ())
        )
        moves = CLOSE.join(map(bytes, (piles, passed, attempt.draw or (), ())))
    return moves + bytes(plays) + CLOSE, step


@compiled
def _read_piles(table: Table, rows: bytes, first: int) -> int:
    """Returns where the next row starts."""
    after = after_row(rows, first)
    table.piles = min(after - 1 - first, len(table.in_piles)) // 2
    for place in range(2 * table.piles):
        table.in_piles[place] = rows[first + place]
    return after


@compiled
def _face_down(table: Table) -> int:
    held = cards = 0
    for seat in range(table.seats):
        held |= table.set_up.hands[seat]
    for pile in range(table.piles):
        cards |= (held >> table.in_piles[2 * pile] & 1) << table.in_piles[2 * pile + 1]
    return cards


@compiled
def _hand_on(table: Table, rows: bytes, first: int, step: int) -> bool:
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


@compiled
def lay_out(table: Table, rows: bytes, seats: int, step: int) -> bool:
    """Fill in a zeroed table. False if the pass is not possible."""
    table.seats = seats
    passed = _read_piles(table, rows, read_packed(rows, seats, table.set_up))
    table.draw, table.leader = after_row(rows, passed), table.set_up.commander
    table.line = table.at = after_row(rows, table.draw)
    return _hand_on(table, rows, passed, step)


@compiled
def play_trick(table: Table, rows: bytes, trick: QuickTrick) -> bool:
    """Play the line's next trick, and describe it. False if it is not whole or not legal."""
    hands, seats, face_down, is_first = (
        table.set_up.hands,
        table.seats,
        _face_down(table),
        table.at == table.line,
    )
    to_draw = cards_in_row(rows, table.draw) if is_first else 0
    trick.leader, trick.cards, trick.best, led = table.leader, 0, 0, 0
    for turn in range(seats):
        seat, index = (table.leader + turn) % seats, rows[table.at + turn]
        if index == END:
            return False
        card, hand, led = 1 << index, hands[seat] & ~face_down, led or suit_cards(index // RANKS)
        if not card & hand or (hand & led and not card & led) or card & to_draw:
            return False
        hands[seat] ^= card
        trick.cards, trick.last = trick.cards | card, card
        if card & (led | ROCKETS) and card > trick.best:
            trick.best, trick.winner = card, seat
    trick.first, table.leader, table.at = 1 << rows[table.at], trick.winner, table.at + seats
    return not is_first or _hand_on(table, rows, table.draw, 1)
