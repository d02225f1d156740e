"""Whose turn it is. No one method settles every deal quickly, so three take turns, each time for longer.

A *run* of the search starts anew, since a bad early trick can hide an easy win behind a hard proof. The
`sketch` can only prove a loss, and `mending` can only find a win.

While a need has several ways, little is certain and the bounds see little. So a *case* that stays unsettled
is split, one for each way of the need that has failed most. Cases take turns too, and the problem is lost
when all are.
"""

from crewsolve.model.bits import members, size
from crewsolve.search.general.kernel import copy_start, follow_mended_line, run, start_run
from crewsolve.search.general.mending import mend, start_mending
from crewsolve.search.general.progress import tidy_ways
from crewsolve.search.general.sketch import draw_sketch, settle_sketch
from crewsolve.search.general.state import MAX_CASES, Case, Search
from crewsolve.search.transpositions import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled

_NEW, _RUN, _SKETCH, _MENDING, _OVER = range(5)  # The stages of a case's turn.
_RUNS_ALONE = 2  # Most deals need no more.
_MORE_NAMES, _COLOUR_CARDS = 6, 36  # Each sketch may name so many more cards than the last, up to all.
_MENDING_STEPS = 20_000  # Before it starts from another play-out.


@compiled
def take_up_cases(search: Search) -> None:
    whole = search.cases[0]
    search.first_case, search.case_count, search.stage = 0, 1, _NEW
    whole.run_nodes, whole.most_named = search.run_nodes, _MORE_NAMES
    search.is_sketched = search.is_mending = 0
    for need in range(search.problem.needs):
        whole.ways[need] = 0


@compiled
def run_cases(search: Search, limit: int) -> int:
    """WON, LOST, or UNSETTLED after about `limit` nodes."""
    while search.case_count:
        if search.nodes >= limit:
            return UNSETTLED
        case = search.cases[search.first_case]
        if search.stage == _NEW or search.nodes >= search.stage_end:
            _next_stage(search, case)
        result = _work(search, case, min(limit, search.stage_end))
        if result == WON:
            return WON
        if result == LOST or search.stage == _OVER:
            if result != LOST:
                _queue_again(search, case)
            if result == LOST or search.case_count != 2:  # Only a case that is alone keeps its notes.
                search.is_sketched = search.is_mending = 0
            search.first_case, search.case_count = (search.first_case + 1) % MAX_CASES, search.case_count - 1
            search.restarts, search.stage = search.restarts + 1, _NEW
    return LOST


@compiled
def _next_stage(search: Search, case: Case) -> None:
    nodes, is_hard = 0, search.restarts >= _RUNS_ALONE
    search.stage += 1
    if search.stage == _RUN:
        _start_case(search, case)
        nodes = case.run_nodes
    elif search.stage == _SKETCH and is_hard and case.most_named <= _COLOUR_CARDS:
        if not search.is_sketched:
            draw_sketch(search, search.path[0], case.most_named)
        search.is_sketched, nodes = 1, case.run_nodes
    elif search.stage == _MENDING and is_hard:
        if not search.is_mending or search.mending.steps > _MENDING_STEPS:
            start_mending(search)
        search.is_mending, nodes = 1, 2 * case.run_nodes
    search.stage_end = search.nodes + nodes


@compiled
def _work(search: Search, case: Case, limit: int) -> int:
    if search.stage == _RUN:
        return run(search, limit)
    if search.nodes >= limit:
        return UNSETTLED
    if search.stage == _MENDING:
        if mend(search, limit) and follow_mended_line(search):
            return WON
        return UNSETTLED
    result = settle_sketch(search, limit)
    if result == WON:  # It left out too much.
        search.is_sketched, search.stage_end = 0, search.nodes
        case.most_named += _MORE_NAMES
    return LOST if result == LOST else UNSETTLED


@compiled
def _start_case(search: Search, case: Case) -> None:
    root = search.path[0]
    search.nodes, search.height = search.nodes + 1, 0
    copy_start(search)
    for need in range(search.problem.needs):
        if case.ways[need]:
            root.alive[need] &= 1 << case.ways[need] - 1
    if tidy_ways(search, root, search.restarts > 0):
        start_run(search)


@compiled
def _queue_again(search: Search, case: Case) -> None:
    root, worst = search.path[0], -1
    for need in range(search.problem.needs):
        if size(root.alive[need]) > 1 and (worst < 0 or _blame(search, need) > _blame(search, worst)):
            worst = need
    if worst >= 0 and search.case_count + size(root.alive[worst]) < MAX_CASES:
        for way in members(root.alive[worst]):
            part = _add(search, case)
            part.ways[worst], part.most_named = way + 1, _MORE_NAMES
    else:
        _add(search, case).run_nodes += case.run_nodes // 8 + 1


@compiled
def _blame(search: Search, need: int) -> int:
    return search.failures[need] // size(search.path[0].alive[need])


@compiled
def _add(search: Search, case: Case) -> Case:
    place = (search.first_case + search.case_count) % MAX_CASES
    search.cases[place] = case
    search.case_count += 1
    return search.cases[place]
