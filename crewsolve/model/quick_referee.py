"""A compiled referee for the commonest lines: tasks alone, and no card that changes hands or lies face down.

On an easy deal the plain referee takes longer than the search. This one can only confirm a win. Whatever it
does not confirm goes to the plain one, which knows every rule and says what is wrong. It reads the attempt
for itself and shares nothing with the engines. Importing it compiles it, unless that is cached.
"""

from collections.abc import Iterable
from ctypes import sizeof
from typing import Annotated

from crewsolve.model.attempt import Attempt
from crewsolve.model.bits import RANKS, ROCKETS, members, suit_cards
from crewsolve.model.cards import Card
from crewsolve.model.tasks import task_order
from crewsolve.support.compiling import Byte, Struct, compiled, entry_point, struct

_END = 127
_ROOM = 512
_ROCKET_4 = int(Card.R4)


@struct
class _Sheet(Struct):
    """Rows that each close with _END: every hand, the tasks, their owners, pairs in order, the line."""

    cells: Annotated[list[Byte], _ROOM]
    at: int  # The next cell to read.
    hands: Annotated[list[int], 5]
    owned: Annotated[list[int], 5]
    before: Annotated[list[int], 40]


_CLOSE, _SIZE = bytes([_END]), sizeof(_Sheet)


def confirms_win(attempt: Attempt, plays: Iterable[Card]) -> bool:
    """True only if `plays`, from trick 1 on, are legal and win with their last trick. Owners are settled."""
    tasks, mission = attempt.tasks, attempt.mission
    if attempt.jarvis or attempt.distress or attempt.draw or not tasks:
        return False
    if mission and (mission.conditions or mission.draw):
        return False
    cards, owners, tokens = zip(*tasks, strict=True)
    order = [card for pair in task_order(tasks) for card in pair] if any(tokens) else ()
    rows = _CLOSE.join(map(bytes, (*attempt.hands, cards, owners, order, plays, ())))
    return len(rows) <= _ROOM and _wins(_Sheet.from_buffer_copy(rows.ljust(_SIZE, b"\0")), len(attempt.hands))


@compiled
def _read(sheet: _Sheet) -> int:
    sheet.at += 1
    return sheet.cells[sheet.at - 1]


@compiled
def _row_goes_on(sheet: _Sheet) -> bool:
    """If not, this steps to the next row."""
    closed = sheet.cells[sheet.at] == _END
    sheet.at += closed
    return not closed


@compiled
def _read_set_up(sheet: _Sheet, seats: int) -> int:
    """Read all but the line, and return the task cards."""
    for seat in range(seats):
        while _row_goes_on(sheet):
            sheet.hands[seat] |= 1 << _read(sheet)
    next_task, tasks = sheet.at, 0
    while _row_goes_on(sheet):
        tasks |= 1 << _read(sheet)
    while _row_goes_on(sheet):
        owner = _read(sheet)
        if not 0 <= owner < seats:
            return -1  # Tasks that no line can do.
        sheet.owned[owner] |= 1 << sheet.cells[next_task]
        next_task += 1
    while _row_goes_on(sheet):
        earlier = _read(sheet)
        later = _read(sheet)
        sheet.before[later] |= 1 << earlier
    return tasks


@entry_point
def _wins(sheet: _Sheet, seats: int) -> bool:
    to_do, leader = _read_set_up(sheet, seats), 0
    for seat in range(seats):
        if sheet.hands[seat] >> _ROCKET_4 & 1:
            leader = seat
    while to_do:
        trick = led = best = winner = 0
        for turn in range(seats):
            seat, index = (leader + turn) % seats, _read(sheet)
            if index > _ROCKET_4:
                return False
            card, hand, led = 1 << index, sheet.hands[seat], led or suit_cards(index // RANKS)
            if not card & hand or (hand & led and not card & led):
                return False
            sheet.hands[seat] ^= card
            trick |= card
            if card & (led | ROCKETS) and card > best:
                best, winner = card, seat
        if trick & to_do & ~sheet.owned[winner]:
            return False
        to_do, leader = to_do & ~trick, winner
        for task in members(trick):
            if sheet.before[task] & to_do:
                return False
    return _read(sheet) == _END
