"""The depth-first search over tricks.

Every player wants the win, so alpha-beta's window is null: the first win cuts off everything, and a position
is lost when all its children are. The stack holds positions, each expanded one below its untried children,
so the expanded ones are the current line. It outlives a call, which is how a search is paused and resumed.

A position's *twin* is the same position with blurred ranks: a plain card counts as the highest that its
holder started with when it should win, and as the lowest when it should not. That only adds options, and
leaves far fewer positions, so the twin is searched first: if it is lost, so is the position. And if it is
won, real ranks mostly fit the same line. Only if none do is the position itself searched.
"""

from crewsolve.search.lazy.assess import is_won
from crewsolve.search.lazy.derive import derive_goals
from crewsolve.search.lazy.line import write_line
from crewsolve.search.lazy.losses import prepare_losses, suits_to_try
from crewsolve.search.lazy.options import prepare_options
from crewsolve.search.lazy.ranks import forget_ranks, starting_ranks
from crewsolve.search.lazy.state import BLURRED, Search
from crewsolve.search.lazy.transpositions import forget_all, look_up, store
from crewsolve.search.lazy.tricks import ALL_TRICKS, note_lost, push_children
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled


@compiled
def _step(search: Search) -> bool:
    """Deal with the top position. True if that leaves a win on top."""
    position = search.stack[search.height - 1]

    # 1. If the search is back here with all tricks tried, none of them won.
    if position.expanded == ALL_TRICKS:
        note_lost(search, position)
        search.height -= 1
        return False

    # 2. It may have been lost since it was pushed.
    position.to_try = suits_to_try(search, position)
    exact = position.ranks != BLURRED
    if not position.to_try or (exact and look_up(search.transpositions, position) == LOST):
        search.height -= 1
        return False

    # 3. Settle its twin first.
    if exact and not position.expanded:
        search.stack[search.height] = position
        twin = search.stack[search.height]
        twin.ranks = BLURRED
        if look_up(search.transpositions, twin) != WON:
            search.height += 1
            return False

    # 4. Try its tricks.
    return push_children(search, position)


@compiled
def _leave_won_twin(search: Search) -> None:
    """Note the twin's line as won, and go back to the position that asked."""
    while search.stack[search.height - 1].ranks == BLURRED:
        search.height -= 1
        if search.stack[search.height].expanded:
            store(search.transpositions, search.stack[search.height], WON)


@compiled
def take_up(search: Search, first_run: int) -> None:
    """Prepare for the problem that Python has filled in. The first run will have `first_run` nodes."""
    forget_all(search.transpositions)
    forget_ranks(search.ranks)
    derive_goals(search.deal, search.goals)
    prepare_losses(search)
    prepare_options(search)
    search.nodes = search.restarts = search.overflowed = 0
    search.run_nodes = first_run


@compiled
def start_run(search: Search) -> None:
    """Go back to the start. The table is kept, so nothing that was settled is searched again."""
    search.stack[0] = search.start
    search.stack[0].ranks = starting_ranks(search)
    search.height = 1 if search.start.trick < search.goals.last_win else 0
    search.run_end = search.nodes + search.run_nodes


@compiled
def next_round(search: Search) -> None:
    """Longer runs with other tie-breaks, since a bad early trick can hide an easy win behind a hard proof."""
    search.restarts += 1
    search.run_nodes += search.run_nodes // 2


@compiled
def run(search: Search, limit: int) -> int:
    """Search on to the end of the run or to about `limit` nodes: WON, with its `line`, LOST or UNSETTLED."""
    while search.height and search.nodes < min(limit, search.run_end) and not search.overflowed:
        if _step(search):
            if is_won(search, search.stack[search.height - 1]) and write_line(search):
                return WON
            if search.stack[search.height - 1].ranks != BLURRED:  # Going on would take this win for a loss.
                raise AssertionError("Real cards fit every win but a twin's.")
            _leave_won_twin(search)
    return UNSETTLED if search.height or search.overflowed else LOST


@compiled
def run_rounds(search: Search, limit: int) -> int:
    """As `run`, but with a restart at the end of each."""
    while True:
        result = run(search, limit)
        if result != UNSETTLED or search.nodes >= limit or search.overflowed:
            return result
        next_round(search)
        start_run(search)
