"""The commonest goals, owned tasks alone, as a few bytes with the hands as dealt.

Python takes longer to spell out an easy deal than the search takes to solve it, so compiled code does that.
A sheet is rows that each close with END: every hand, the task cards, their owners, and the pairs in order.
"""

from typing import Annotated

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.tasks import task_order
from crewsolve.support.compiling import Struct, compiled, struct

END = 127
CLOSE = bytes([END])
_ROCKET_4 = int(Card.R4)


@struct
class SetUp(Struct):
    """What a sheet says. Cards are sets of bits."""

    commander: int
    tasks: int
    hands: Annotated[list[int], 5]
    owned: Annotated[list[int], 5]
    before: Annotated[list[int], 40]  # The tasks that must be done no later than this one.


def sheet_of(attempt: Attempt) -> bytes | None:
    """None if there are other goals, or a draw is not given. Piles, pass, draw and tricks are left out."""
    tasks, mission = attempt.tasks, attempt.mission
    if not tasks or (mission and (mission.conditions or attempt.awaits_draw)):
        return None
    cards, owners, tokens = zip(*tasks, strict=True)
    if None in owners or max(owners) >= len(attempt.hands):
        return None
    order = [card for pair in task_order(tasks) for card in pair] if any(tokens) else ()
    return CLOSE.join(map(bytes, (*attempt.hands, cards, owners, order, ())))


@compiled
def read_sheet(sheet: bytes, seats: int, set_up: SetUp) -> int:
    """Fill in a zeroed `set_up`, and return the sheet's length."""
    at = 0
    for seat in range(seats):
        while sheet[at] != END:
            set_up.hands[seat] |= 1 << sheet[at]
            at += 1
        at += 1
        if set_up.hands[seat] >> _ROCKET_4:
            set_up.commander = seat
    first_task = at
    while sheet[at] != END:
        at += 1
    to_owner = at + 1 - first_task
    for task in range(first_task, at):
        set_up.tasks |= 1 << sheet[task]
        set_up.owned[sheet[task + to_owner]] |= 1 << sheet[task]
    at += to_owner + 1
    while sheet[at] != END:
        set_up.before[sheet[at + 1]] |= 1 << sheet[at]
        at += 2
    return at + 1
