"""The depth-first search over tricks.

Every player wants the win, so alpha-beta's window is null: the first win cuts off everything, and a position
is lost when all its children are. The stack holds positions, each expanded one below its untried children,
so the expanded ones are the current line. It outlives a call, which is how a search is paused and resumed.

A position's *twin* is the same position with the ranks of more colours blurred. That only adds options and
leaves far fewer positions, so the twin is searched first: if it is lost, so is the position.
"""

from crewsolve.search.compiling import compiled, entry_point
from crewsolve.search.derive import derive_goals
from crewsolve.search.line import write_line
from crewsolve.search.ranks import blurred_except, exact_colours, forget_ranks, starting_ranks
from crewsolve.search.state import Position, Search
from crewsolve.search.table import LOST, UNSETTLED, WON, forget_all, look_up, store
from crewsolve.search.tricks import push_children

EXACT = 0b1111  # As a set of colours: ranks are exact in all four.


@compiled
def _step(search: Search) -> bool:
    """Deal with the top position. True if that puts a win on top."""
    position = search.stack[search.height - 1]

    # 1. Back at a position that was expanded: none of its children won.
    if position.expanded:
        store(search.table, position, LOST)
        search.height -= 1
        return False

    # 2. It may have been settled since it was pushed.
    known = look_up(search.table, position)
    if known == WON:
        return True

    # 3. Settle its twin first.
    colours = exact_colours(position)
    if known == UNSETTLED and search.twin_colours[colours] != colours:
        known = look_up(search.table, _twin(search, position, search.twin_colours[colours]))
        if known == UNSETTLED:
            search.height += 1
            return False
        if known == LOST:
            store(search.table, position, LOST)

    if known == LOST:
        search.height -= 1
        return False

    # 4. Try every trick.
    position.expanded = 1
    return push_children(search, position)


@compiled
def _twin(search: Search, position: Position, colours: int) -> Position:
    """Written just above the top of the stack."""
    search.stack[search.height] = position
    twin = search.stack[search.height]
    twin.ranks = blurred_except(position.ranks, colours)
    return twin


@compiled
def _leave_won_twin(search: Search) -> None:
    """Note the twin's line as won, and go back to the position that asked."""
    colours = exact_colours(search.stack[search.height - 1])
    while exact_colours(search.stack[search.height - 1]) == colours:
        search.height -= 1
        if search.stack[search.height].expanded:
            store(search.table, search.stack[search.height], WON)


@entry_point
def prepare(search: Search) -> None:
    """Take up the problem that Python has filled in."""
    forget_all(search.table)
    forget_ranks(search.ranks)
    derive_goals(search.deal, search.goals)
    search.nodes = search.restarts = 0
    for card in range(40):
        search.blame[card], search.weight[card] = 0, 16
    for suit in range(4):
        search.refusals[suit] = 0
    search.noise = search.noise or 15
    for colours in range(EXACT + 1):
        search.twin_colours[colours] = colours


@entry_point
def restart(search: Search) -> None:
    """Go back to the start. The table is kept, so nothing that was settled is searched again."""
    search.restarts += 1
    search.stack[0] = search.start
    search.stack[0].ranks = starting_ranks(search)
    search.height = 1


@entry_point
def advance(search: Search, nodes: int) -> int:
    """Search on for about this many nodes: WON, with the cards in `line`, LOST or UNSETTLED."""
    limit = search.nodes + nodes
    while search.height and search.nodes < limit and not search.ranks.overflowed:
        if _step(search):
            if exact_colours(search.stack[search.height - 1]) == EXACT:
                write_line(search)
                return WON
            _leave_won_twin(search)
    return UNSETTLED if search.height else LOST
