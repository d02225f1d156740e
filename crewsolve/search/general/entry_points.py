"""What Python calls. It returns after a count of nodes, since compiled code heeds no clock or Ctrl-C."""

from crewsolve.search.general.cases import run_cases, take_up_cases
from crewsolve.search.general.owners import is_won
from crewsolve.search.general.passes import run_passes, take_up_passes
from crewsolve.search.general.state import Search
from crewsolve.search.general.taking_up import take_up
from crewsolve.search.results import LOST, WON
from crewsolve.support.compiling import entry_point, short_loops

NEW_PROBLEM, NEW_OPENING, GO_ON = range(3)


@entry_point
@short_loops
def advance(
    search: Search, stage: int, rows: bytes, opening: int, passable: int, first_run: int, limit: int
) -> int:
    """Search until about `limit` nodes are spent. One entry point serves all stages, so as to compile once.

    `opening` has the cards that are fixed in the first trick. With `passable` cards, each seat passes one.
    """
    problem = search.problem
    if stage == NEW_PROBLEM:
        search.is_lost = not take_up(search, rows)
    if stage != GO_ON:
        search.nodes = search.restarts = search.noise = search.line_length = 0
        search.run_nodes = first_run
        if search.is_lost:
            return LOST
        if 0 < search.start.done <= problem.last_win and is_won(search, search.start):
            return WON
        for seat in range(problem.seats):
            problem.opening[seat] = opening & problem.hands[seat]
        if passable:
            take_up_passes(search, passable)
        else:
            take_up_cases(search)
    return run_passes(search, limit) if passable else run_cases(search, limit)
