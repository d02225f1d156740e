"""The depth-first search over tricks.

Every player wants the win, so alpha-beta's window is null: the first win cuts off everything, and a position
is lost when all its children are. The stack holds positions, each expanded one below its untried children,
so the expanded ones are the current line. It outlives a call, which is how a search is paused and resumed.
"""

from crewsolve.search.bits import lowest_index
from crewsolve.search.cards_left import live_when_named
from crewsolve.search.compiling import compiled, entry_point
from crewsolve.search.line import write_line
from crewsolve.search.ranks import forget_ranks, starting_ranks
from crewsolve.search.state import Position, Search
from crewsolve.search.table import LOST, UNSETTLED, WON, forget_all, look_up, store
from crewsolve.search.tricks import push_children

EXACT = 0b1111  # As `colours`: ranks are exact in all four.


@compiled
def _step(search: Search, floor: int) -> int:
    """Deal with the top position. The result is that of the search which starts at `floor`."""
    position = search.stack[search.height - 1]
    known = LOST if position.expanded else look_up(search.table, position)
    if known == LOST:
        if position.expanded:
            store(search.table, position, LOST)
        search.height -= 1
        return LOST if search.height == floor else UNSETTLED
    if known == WON:
        return WON
    position.expanded = 1
    return WON if push_children(search, position) else UNSETTLED


@compiled
def _push_blurred(search: Search, position: Position, named: int) -> None:
    blurred = search.stack[search.height]
    blurred.live = live_when_named(search.problem.deal, position, named)
    blurred.named, blurred.ranks, blurred.tally = named, 0, position.tally
    blurred.trick, blurred.leader, blurred.expanded = position.trick, position.leader, 0
    search.height += 1


@compiled
def _store_line(search: Search, floor: int) -> None:
    for index in range(floor, search.height):
        if search.stack[index].expanded:
            store(search.table, search.stack[index], WON)


@entry_point
def prepare(search: Search) -> None:
    """Take up the problem that Python has filled in."""
    deal, goals = search.problem.deal, search.problem.goals
    forget_all(search.table)
    forget_ranks(search.ranks)
    search.nodes = search.filter_count = search.noise = 0
    for holder in range(deal.seats):
        cards = deal.hands[holder]
        while cards:
            card = lowest_index(cards)
            cards &= cards - 1
            takers = 0
            for seat in range(deal.seats):
                barred = goals.forbidden_to[seat] | (
                    goals.must_not_win[seat] if seat == holder else goals.must_win
                )
                takers |= (~barred >> card & 1) << seat
            deal.holder[card], goals.takers[card] = holder, takers
            if takers and not takers & takers - 1:
                goals.owned[lowest_index(takers)] |= 1 << card
            search.blame[card], search.weight[card] = 0, 16
        goals.self_won |= goals.owned[holder] & deal.hands[holder] & goals.must_play


@entry_point
def restart(search: Search, named: int, colours: int) -> None:
    """Go back to the start, with these cards named and ranks exact in these colours. The table is kept."""
    search.noise += 0x9E3779B9
    search.height = 0
    _push_blurred(search, search.problem.start, named)
    search.stack[0].ranks = starting_ranks(search, colours)


@entry_point
def advance(search: Search, nodes: int) -> int:
    """Search on for about this many nodes: WON, LOST or UNSETTLED. An exact win is left in `line`."""
    limit, floor, next_filter = search.nodes + nodes, 0, 0
    filter_limit = 0
    while search.height:
        # A filter's search runs on top of the position that it tests, from `floor` up.
        if floor:
            result = _step(search, floor) if search.nodes < filter_limit else UNSETTLED
            if result == UNSETTLED and search.nodes < filter_limit:
                continue
            if result == WON:
                _store_line(search, floor)
            search.height, floor = floor, 0
            if result == LOST:
                search.stack[search.height - 1].expanded = 1  # With no children, it is lost too.
            continue
        position = search.stack[search.height - 1]
        if (
            not position.expanded
            and search.height > 1
            and next_filter < search.filter_count
            and look_up(search.table, position) != LOST
        ):
            floor, filter_limit = search.height, search.nodes + search.filter_nodes
            _push_blurred(search, position, search.filters[next_filter])
            next_filter += 1
            continue
        next_filter = 0
        result = _step(search, 0)
        if result == WON:
            write_line(search)
        if result != UNSETTLED or search.nodes >= limit:
            return result
    return LOST
