"""The depth-first search over tricks. Its path outlives a call, so a search can be paused and resumed."""

from crewsolve.model.bits import lowest_index
from crewsolve.search.general.bounds.outlook import survives_bounds
from crewsolve.search.general.owners import is_won
from crewsolve.search.general.progress import play_trick
from crewsolve.search.general.state import LOST, UNSETTLED, WON, Position, Search
from crewsolve.search.general.table import is_known_lost, name_position, note_lost
from crewsolve.search.general.taste import W_GROWTH
from crewsolve.search.general.tricks import make_plans, next_trick
from crewsolve.support.compiling import compiled


@compiled
def _enter(search: Search, position: Position) -> None:
    """Put the position on the path, unless it is plainly lost."""
    if position.done < search.problem.last_win and survives_bounds(search, position):
        name_position(search, position)
        if not is_known_lost(search.table, position):
            make_plans(search, position)
            search.height += 1


@compiled
def start_run(search: Search) -> None:
    """Go back to the start. The table is kept, so nothing that was settled is searched again."""
    start, root = search.start, search.path[0]
    root.live, root.leader, root.done, root.open_count = (
        start.live,
        start.leader,
        start.done,
        start.open_count,
    )
    for place in range(start.open_count):
        root.open[place] = start.open[place]
    for need in range(search.problem.needs):
        root.alive[need], root.unmet[need], root.planned[need] = start.alive[need], start.unmet[need], 0
    search.height, search.run_end = 0, search.nodes + search.run_nodes
    _enter(search, root)


@compiled
def run(search: Search, limit: int) -> int:
    """Search on to the end of the run or to `limit` nodes: WON, with its `line`, LOST or UNSETTLED."""
    while search.height:
        if search.nodes >= min(limit, search.run_end):
            return UNSETTLED
        position, child = search.path[search.height - 1], search.path[search.height]
        if not next_trick(search, position, child.last_trick):
            search.height -= 1
            if search.height or not search.problem.opening[position.leader]:  # Or not all tricks were tried.
                note_lost(search.table, position)
            continue
        search.nodes += 1
        if play_trick(search, position, child.last_trick, child):
            if is_won(search, child):
                _write_line(search)
                return WON
            for need in range(search.problem.needs):
                child.planned[need] = position.planned[need]
            _enter(search, child)
    return LOST


@compiled
def run_rounds(search: Search, limit: int) -> int:
    """As `run`, but with ever longer runs in other orders, since a bad early trick can hide an easy win."""
    while True:
        result = run(search, limit)
        if result != UNSETTLED or search.nodes >= limit:
            return result
        search.restarts += 1
        search.run_nodes += search.run_nodes * search.weights[W_GROWTH] // 256 + 1
        start_run(search)


@compiled
def _write_line(search: Search) -> None:
    problem, length = search.problem, 0
    for depth in range(1, search.height + 1):
        trick = search.path[depth].last_trick
        for turn in range(problem.seats):
            search.line[length] = lowest_index(
                trick.cards & problem.hands[(trick.leader + turn) % problem.seats]
            )
            length += 1
    search.line_length = length
