"""Runs and restarts. A bad early trick can hide an easy win behind a hard proof, so each run is cut short.

While a need has several ways, little is certain and the bounds see little. So a *case* whose run settles nothing
is split, one for each way of the need that has failed most. Cases take turns, and the problem is lost when all are.
"""

from crewsolve.model.bits import members, size
from crewsolve.search.general.kernel import copy_start, run, start_run
from crewsolve.search.general.progress import tidy_ways
from crewsolve.search.general.state import MAX_CASES, Case, Search
from crewsolve.search.general.taste import W_FIRST, W_GROWTH, W_SKETCH, W_SPLIT
from crewsolve.search.transpositions import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled


@compiled
def take_up_cases(search: Search) -> None:
    whole = search.cases[0]
    search.first_case, search.case_count, search.height = 0, 1, 0
    whole.run_nodes, whole.runs, search.has_sketch = search.weights[W_FIRST], 0, 0
    for need in range(search.problem.needs):
        whole.ways[need] = 0


@compiled
def run_cases(search: Search, limit: int) -> int:
    """WON, LOST, or UNSETTLED after about `limit` nodes."""
    while search.case_count:
        if search.nodes >= limit:
            return UNSETTLED
        case = search.cases[search.first_case]
        if not search.height:
            _start_case(search, case)
        result = run(search, limit)
        if result == WON or (result == UNSETTLED and search.nodes < search.run_end):
            return result
        if result == UNSETTLED:
            _queue_again(search, case)
        search.first_case, search.case_count = (search.first_case + 1) % MAX_CASES, search.case_count - 1
        search.restarts, search.height = search.restarts + 1, 0
    return LOST


@compiled
def _start_case(search: Search, case: Case) -> None:
    root = search.path[0]
    search.nodes += 1
    copy_start(search)
    for need in range(search.problem.needs):
        if case.ways[need]:
            root.alive[need] &= 1 << case.ways[need] - 1
    is_same = search.has_sketch and search.was_alone and case.runs > 0
    search.was_alone = search.case_count == 1
    if tidy_ways(search, root, search.restarts > 0):
        start_run(search, case.run_nodes, search.restarts >= search.weights[W_SKETCH], not is_same)


@compiled
def _queue_again(search: Search, case: Case) -> None:
    root, worst = search.path[0], -1
    for need in range(search.problem.needs):
        if size(root.alive[need]) > 1 and (worst < 0 or _blame(search, need) > _blame(search, worst)):
            worst = need
    case.runs += 1
    if (
        worst >= 0
        and case.runs >= search.weights[W_SPLIT]
        and search.case_count + size(root.alive[worst]) < MAX_CASES
    ):
        for way in members(root.alive[worst]):
            part = _add(search, case)
            part.ways[worst], part.runs = way + 1, 0
    else:
        _add(search, case).run_nodes += case.run_nodes * search.weights[W_GROWTH] // 256 + 1


@compiled
def _blame(search: Search, need: int) -> int:
    return search.failures[need] // size(search.path[0].alive[need])


@compiled
def _add(search: Search, case: Case) -> Case:
    place = (search.first_case + search.case_count) % MAX_CASES
    search.cases[place] = case
    search.case_count += 1
    return search.cases[place]
