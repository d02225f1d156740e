"""The quick way to fill in the problem, where a packed deal says all. `encode` is the other."""

from crewsolve.model.bits import ROCKETS, members, size
from crewsolve.model.packed_deal import read_packed
from crewsolve.search.lazy.state import MAX_TRICKS, Search
from crewsolve.support.compiling import compiled


@compiled
def fill_from_packed(search: Search, packed: bytes, seats: int) -> None:
    blank = search.blank
    search.start, search.deal, search.goals, search.set_up = (
        blank.start,
        blank.deal,
        blank.goals,
        blank.set_up,
    )
    start, deal, goals, set_up = search.start, search.deal, search.goals, search.set_up
    read_packed(packed, seats, set_up)

    tricks = MAX_TRICKS
    for seat in range(seats):
        tricks = min(tricks, size(set_up.hands[seat]))
    for seat in range(seats):
        deal.hands[seat], deal.spare[seat] = set_up.hands[seat], size(set_up.hands[seat]) - tricks
        goals.forbidden_to[seat] = set_up.tasks ^ set_up.owned[seat]
        start.live |= set_up.hands[seat]
    for task in members(set_up.tasks):
        goals.asked_before[task] = set_up.before[task]
    start.leader, deal.seats = set_up.commander, seats
    deal.total_tricks = goals.last_win = tricks
    deal.unique = goals.required = set_up.tasks
    deal.named = set_up.tasks | ROCKETS
