"""Run the bounds on one position, and leave what they found in its outlook for the listing of its tricks."""

from crewsolve.model.bits import members
from crewsolve.search.general.bounds.duties import note_duties
from crewsolve.search.general.bounds.reach import can_be_met, find_catchable
from crewsolve.search.general.bounds.rounds import has_enough_rounds
from crewsolve.search.general.bounds.trick_counts import counts_fit
from crewsolve.search.general.bounds.winners import find_winners
from crewsolve.search.general.progress import tidy_ways
from crewsolve.search.general.state import INDEX_BITS, Outlook, Position, Search
from crewsolve.support.compiling import compiled


@compiled
def clear_outlook(search: Search, outlook: Outlook) -> None:
    outlook.required = 0
    for seat in range(search.problem.seats):
        outlook.forbidden_to[seat], outlook.winners[seat], outlook.may_win[seat] = 0, -1, -1


@compiled
def inherit_outlook(search: Search, before: Outlook, after: Outlook) -> None:
    after.required = before.required
    for seat in range(search.problem.seats):
        after.forbidden_to[seat], after.winners[seat] = before.forbidden_to[seat], before.winners[seat]
        after.may_win[seat] = before.may_win[seat]


@compiled
def survives_bounds(search: Search, position: Position) -> bool:
    """False only if the position is lost. Ways that cannot be met are dropped from it."""
    problem, outlook, face_down = search.problem, position.outlook, 0
    for card in members(problem.covering & position.live):
        face_down |= problem.beneath[card]
    for seat in range(problem.seats):
        outlook.hands[seat] = problem.hands[seat] & position.live
        outlook.obliging[seat] = outlook.hands[seat] & ~face_down
    while True:
        note_duties(search, position)
        if not has_enough_rounds(search, position):
            return False
        find_winners(search, position)
        if not (counts_fit(search, position) and find_catchable(search, position)):
            return False
        has_lost_way = False
        for place in range(position.open_count):
            item = problem.items[position.open[place] & INDEX_BITS]
            if item.way & position.alive[item.need] and not can_be_met(
                search, position, position.open[place]
            ):
                position.alive[item.need] &= ~item.way
                has_lost_way = True
                search.failures[item.need] += 1
                if not position.alive[item.need]:
                    return False
        if not has_lost_way:
            return True
        if not tidy_ways(search, position, True):
            return False
