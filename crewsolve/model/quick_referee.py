"""A compiled referee for the commonest lines: those whose set-up fits on a `sheet`.

On an easy deal the plain referee takes longer than the search. This one can only confirm a win. Whatever it
does not confirm goes to the plain one, which knows every rule and says what is wrong. It shares no rule of
play with the engines. Importing it compiles it, unless that is cached.
"""

from collections.abc import Iterable

from crewsolve.model.attempt import Attempt
from crewsolve.model.bits import RANKS, ROCKETS, members, suit_cards
from crewsolve.model.cards import Card
from crewsolve.model.sheet import CLOSE, END, SetUp, read_sheet, sheet_of
from crewsolve.support.compiling import entry_point


def confirms_win(attempt: Attempt, plays: Iterable[Card], sheet: bytes | None = None) -> bool:
    """True only if `plays`, from trick 1 on, are legal and win with their last trick.

    A caller that has the attempt's sheet passes it on.
    """
    sheet = sheet or sheet_of(attempt)
    return sheet is not None and _wins(sheet + bytes(plays) + CLOSE, len(attempt.hands), SetUp())


@entry_point
def _wins(rows: bytes, seats: int, set_up: SetUp) -> bool:
    at = read_sheet(rows, seats, set_up)
    to_do, leader = set_up.tasks, set_up.commander
    while to_do:
        trick = led = best = winner = 0
        for turn in range(seats):
            seat, index = (leader + turn) % seats, rows[at + turn]
            if index == END:
                return False
            card, hand, led = 1 << index, set_up.hands[seat], led or suit_cards(index // RANKS)
            if not card & hand or (hand & led and not card & led):
                return False
            set_up.hands[seat] ^= card
            trick |= card
            if card & (led | ROCKETS) and card > best:
                best, winner = card, seat
        if trick & to_do & ~set_up.owned[winner]:
            return False
        to_do, leader, at = to_do & ~trick, winner, at + seats
        for task in members(trick):
            if set_up.before[task] & to_do:
                return False
    return rows[at] == END
