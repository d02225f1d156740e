"""Whose turn it is. Runs of the search settle most deals at once, and `learning` the rest.

Each run starts anew and in another order, since a bad early trick can hide an easy win behind a hard proof.

While a need has several ways, little is certain and the bounds see little. So a *case* that a run leaves
unsettled is split, one for each way of the need that has failed most. Cases take turns too, and all must be
lost.
"""

from crewsolve.model.bits import members, size
from crewsolve.search.general.kernel import copy_start, run, start_run
from crewsolve.search.general.learning.asking import GIVEN_UP, NOT_BEGUN, learn, start_learning, verdict_of
from crewsolve.search.general.progress import tidy_ways
from crewsolve.search.general.state import MAX_CASES, Case, Search
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled

_RUNS_FIRST, _CASES_FIRST = 14, 60  # Runs before the learning begins, without cases and with them.
_MOST_SHARE = 30  # Its turns grow until they are so many times as long as a run.


@compiled
def take_up_cases(search: Search) -> None:
    whole = search.cases[0]
    whole.run_nodes = search.run_nodes
    for need in range(search.problem.needs):
        whole.ways[need] = 0
    search.first_case, search.case_count, search.learning, search.learning_end = 0, 1, NOT_BEGUN, 0
    _start_case(search)


@compiled
def run_cases(search: Search, limit: int) -> int:
    """WON, LOST, or UNSETTLED after about `limit` nodes."""
    while True:
        if search.nodes < search.learning_end:
            result = _learn(search, min(limit, search.learning_end))
            if result != UNSETTLED or search.nodes < search.learning_end:
                return result
            _start_case(search)
        result = run(search, min(limit, search.run_end))
        if result == WON or (result == UNSETTLED and search.nodes < search.run_end):
            return result
        _end_turn(search, result == LOST)
        if not search.case_count:
            return LOST
        if search.nodes >= search.learning_end:
            _start_case(search)
        if search.nodes >= limit:
            return UNSETTLED


@compiled
def _start_case(search: Search) -> None:
    case, root = search.cases[search.first_case], search.path[0]
    search.nodes, search.height = search.nodes + 1, 0
    search.run_end = search.nodes + case.run_nodes
    copy_start(search)
    for need in range(search.problem.needs):
        if case.ways[need]:
            root.alive[need] &= 1 << case.ways[need] - 1
    if tidy_ways(search, root, search.restarts > 0):
        start_run(search)


@compiled
def _end_turn(search: Search, is_lost: bool) -> None:
    case, root, worst = search.cases[search.first_case], search.path[0], -1
    search.first_case, search.case_count = (search.first_case + 1) % MAX_CASES, search.case_count - 1
    search.restarts += 1
    if is_lost:
        return
    for need in range(search.problem.needs):
        if size(root.alive[need]) > 1 and (worst < 0 or _blame(search, need) > _blame(search, worst)):
            worst = need
    if worst >= 0 and search.case_count + size(root.alive[worst]) < MAX_CASES:
        for way in members(root.alive[worst]):
            _queue(search, case).ways[worst] = way + 1
    else:
        _queue(search, case).run_nodes += case.run_nodes // 8 + 1
    head_start = search.run_nodes * (_RUNS_FIRST if search.case_count == 1 else _CASES_FIRST)
    if search.nodes >= head_start and search.learning != GIVEN_UP:
        share = min(_MOST_SHARE, 1 + search.nodes // (5 * search.run_nodes))
        search.learning_end = search.nodes + share * case.run_nodes


@compiled
def _blame(search: Search, need: int) -> int:
    return search.failures[need] // size(search.path[0].alive[need])


@compiled
def _queue(search: Search, case: Case) -> Case:
    place = (search.first_case + search.case_count) % MAX_CASES
    search.cases[place] = case
    search.case_count += 1
    return search.cases[place]


@compiled
def _learn(search: Search, limit: int) -> int:
    """It works on the whole problem, whatever the case at hand."""
    if search.learning == NOT_BEGUN:
        copy_start(search)
        start_run(search)
        if not search.height:
            return LOST
        start_learning(search, search.path[0], 0)
    return verdict_of(search, learn(search, limit))
