"""The depth-first search over tricks. Its path outlives a call, so a search can be paused and resumed."""

from crewsolve.model.bits import lowest_index
from crewsolve.search.general.bounds.outlook import clear_outlook, inherit_outlook, survives_bounds
from crewsolve.search.general.owners import is_won
from crewsolve.search.general.progress import play_trick
from crewsolve.search.general.state import Position, Search
from crewsolve.search.general.table import is_known_lost, name_position, note_lost
from crewsolve.search.general.tricks import make_plans, next_trick
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled


@compiled
def _enter(search: Search, parent: Position, child: Position) -> None:
    """Put the child on the path, unless it is plainly lost."""
    inherit_outlook(search, parent.outlook, child.outlook)
    if child.done == search.problem.last_win or not survives_bounds(search, child):
        return
    name_position(search, child)
    if is_known_lost(search.table, child):
        return
    for need in range(search.problem.needs):
        child.planned[need] = parent.planned[need]
    make_plans(search, child)
    search.height += 1


@compiled
def copy_start(search: Search) -> None:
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


@compiled
def start_run(search: Search) -> None:
    """Start from the path's first position. The table is kept, so nothing settled is searched again."""
    root = search.path[0]
    search.height = 0
    clear_outlook(search, root.outlook)
    for _ in range(3 if search.restarts else 1):  # What one round finds, the next builds on.
        if root.done >= search.problem.last_win or not survives_bounds(search, root):
            return
    name_position(search, root)
    if is_known_lost(search.table, root):
        return
    make_plans(search, root)
    search.height = 1


@compiled
def run(search: Search, limit: int) -> int:
    """Search on to `limit` nodes: WON, with its `line`, LOST or UNSETTLED."""
    while search.height:
        if search.nodes >= limit:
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
                write_line(search)
                return WON
            _enter(search, position, child)
    return LOST


@compiled
def write_line(search: Search) -> None:
    problem, length = search.problem, 0
    for depth in range(1, search.height + 1):
        trick = search.path[depth].last_trick
        for turn in range(problem.seats):
            search.line[length] = lowest_index(
                trick.cards & problem.hands[(trick.leader + turn) % problem.seats]
            )
            length += 1
    search.line_length = length
