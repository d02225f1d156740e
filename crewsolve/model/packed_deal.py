"""The commonest goals, owned tasks alone, as a few bytes with the hands as dealt.

Python takes longer to spell out an easy deal than the search takes to solve it, so compiled code does that.
It is rows that each close with END: every hand, the task cards, their owners, and the pairs in order.
"""

from typing import Annotated

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.games import PLANET_NINE
from crewsolve.model.tasks import task_order
from crewsolve.support.compiling import Struct, compiled, struct

END = 127
CLOSE = bytes([END])
_ROCKET_4 = int(Card.R4)


@struct
class SetUp(Struct):
    """What a packed deal says. Cards are sets of bits."""

    commander: int
    tasks: int
    hands: Annotated[list[int], 5]
    owned: Annotated[list[int], 5]
    before: Annotated[list[int], 40]  # The tasks that must be done no later than this one.


def packed_deal(attempt: Attempt) -> bytes | None:
    """None if there are other goals, or a draw is not given. Piles, pass, draw and tricks are left out."""
    tasks, mission = attempt.tasks, attempt.mission
    if not tasks or attempt.game is not PLANET_NINE:
        return None
    if mission and (mission.conditions or mission.own_tasks or attempt.awaits_draw):
        return None
    cards, owners, tokens = zip(*tasks, strict=True)
    if None in owners or max(owners) >= len(attempt.hands):
        return None
    order = [card for pair in task_order(tasks) for card in pair] if any(tokens) else ()
    return CLOSE.join(map(bytes, (*attempt.hands, cards, owners, order, ())))


@compiled
def after_row(rows: bytes, at: int) -> int:
    while rows[at] != END:
        at += 1
    return at + 1


@compiled
def cards_in_row(rows: bytes, first: int) -> int:
    cards = 0
    for at in range(first, after_row(rows, first) - 1):
        cards |= 1 << rows[at]
    return cards


@compiled
def read_packed(packed: bytes, seats: int, set_up: SetUp) -> int:
    """Fill in a zeroed `set_up`, and return the packed deal's length."""
    at = 0
    for seat in range(seats):
        set_up.hands[seat], at = cards_in_row(packed, at), after_row(packed, at)
        if set_up.hands[seat] >> _ROCKET_4:
            set_up.commander = seat
    set_up.tasks, owners = cards_in_row(packed, at), after_row(packed, at)
    for task in range(owners - 1 - at):
        set_up.owned[packed[owners + task]] |= 1 << packed[at + task]
    at = after_row(packed, owners)
    while packed[at] != END:
        set_up.before[packed[at + 1]] |= 1 << packed[at]
        at += 2
    return at + 1
