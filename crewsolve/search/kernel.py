"""The depth-first search over tricks.

Every player wants the win, so alpha-beta's window is null: the first win cuts off everything, and a position
is lost when all its children are. The stack holds positions, each expanded one below its untried children,
so the expanded ones are the current line. It outlives a call, which is how a search is paused and resumed.

A position's *twin* is the same position with blurred ranks: a plain card counts as the highest that its
holder started with when it should win, and as the lowest when it should not. That only adds options, and
leaves far fewer positions, so the twin is searched first: if it is lost, so is the position.
"""

from crewsolve.search.derive import derive_goals
from crewsolve.search.line import write_line
from crewsolve.search.ranks import BLURRED, forget_ranks, starting_ranks
from crewsolve.search.state import Memory, Search
from crewsolve.search.table import LOST, UNSETTLED, WON, forget_all, look_up, store
from crewsolve.search.tricks import push_children
from crewsolve.support.compiling import compiled, entry_point


@compiled
def _step(search: Search) -> bool:
    """Deal with the top position. True if that leaves a win on top."""
    position = search.stack[search.height - 1]

    # 1. It is lost if the search is back here, for then none of its children won. Or the table knows it.
    known = LOST if position.expanded else look_up(search.table, position)
    if position.expanded:
        store(search.table, position, LOST)

    # 2. Except in the first dive, which settles most deals alone, settle its twin first.
    if known == UNSETTLED and position.ranks != BLURRED and search.restarts:
        search.stack[search.height] = position
        twin = search.stack[search.height]
        twin.ranks = BLURRED
        twin_known = look_up(search.table, twin)
        if twin_known == UNSETTLED:
            search.height += 1
            return False
        if twin_known == LOST:
            known = LOST

    if known != UNSETTLED:
        search.height -= known == LOST
        return known == WON

    # 3. Try every trick.
    position.expanded = 1
    return push_children(search, position)


@compiled
def _leave_won_twin(search: Search) -> None:
    """Note the twin's line as won, and go back to the position that asked."""
    while search.stack[search.height - 1].ranks == BLURRED:
        search.height -= 1
        if search.stack[search.height].expanded:
            store(search.table, search.stack[search.height], WON)


@compiled
def _go_to_start(search: Search) -> None:
    search.stack[0] = search.start
    search.stack[0].ranks = starting_ranks(search)
    search.height = 1 if search.start.trick < search.goals.last_win else 0


@entry_point
def begin(memory: Memory) -> None:
    """Take up the problem that Python has filled in."""
    search = memory[0]
    forget_all(search.table)
    forget_ranks(search.ranks)
    derive_goals(search.deal, search.goals)
    search.nodes = search.restarts = 0
    _go_to_start(search)


@entry_point
def restart(memory: Memory) -> None:
    """Start over with other tie-breaks. The table is kept, so nothing that was settled is searched again."""
    search = memory[0]
    search.restarts += 1
    _go_to_start(search)


@entry_point
def advance(memory: Memory, limit: int) -> int:
    """Search on until about `limit` nodes are spent: WON, with the cards in `line`, LOST or UNSETTLED."""
    search = memory[0]
    while search.height and search.nodes < limit and not search.ranks.overflowed:
        if _step(search):
            if search.stack[search.height - 1].ranks != BLURRED:
                write_line(search)
                return WON
            _leave_won_twin(search)
    return UNSETTLED if search.height or search.ranks.overflowed else LOST
