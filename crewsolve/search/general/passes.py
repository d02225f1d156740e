"""Distress passes. All share one table, and are tried in rounds: first briefly, then for longer.

In between, `learning` works on all of them at once, since what dooms a deal is often out of any pass's reach.
"""

from crewsolve.model.bits import lowest, lowest_index, members, size
from crewsolve.search.general.clauses.state import HOLDS
from crewsolve.search.general.kernel import copy_start, run, start_run
from crewsolve.search.general.learning.asking import GIVEN_UP, NOT_BEGUN, learn, start_learning, verdict_of
from crewsolve.search.general.learning.hands import passed_cards
from crewsolve.search.general.state import Search
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled

_STRIDE = 1_000_003  # A prime above any number of passes, so its multiples visit them all, well mixed.
_RUNS_A_TURN, _MOST_SHARE = 60, 10  # The turns of the learning grow until they are so many times as long.


@compiled
def take_up_passes(search: Search, options: int) -> None:
    problem, passes = search.problem, search.passes
    passes.total, passes.tried, passes.dealt_covering = 2, 0, problem.covering
    for seat in range(problem.seats):
        passes.dealt[seat], passes.options[seat] = problem.hands[seat], problem.hands[seat] & options
        passes.total *= size(passes.options[seat])
    for card in members(problem.covering):
        passes.dealt_beneath[card] = problem.beneath[card]
    for number in range(passes.total):
        passes.settled[number] = 0
    passes.left, search.height = passes.total, 0
    passes.next_learning = passes.turn = _RUNS_A_TURN * search.run_nodes
    search.learning, search.learning_end = NOT_BEGUN, 0


@compiled
def _cards_of_pass(search: Search, number: int) -> int:
    moved = 0
    for seat in range(search.problem.seats):
        cards = options = search.passes.options[seat]
        for _ in range(number % size(options)):
            cards &= cards - 1
        moved |= lowest(cards)
        number //= size(options)
    return moved


@compiled
def _make_pass(search: Search, moved: int, goes_left: bool) -> None:
    """From the hands as dealt."""
    problem, passes, seats = search.problem, search.passes, search.problem.seats
    passes.step, passes.moved = 1 if goes_left else -1, moved
    problem.covering, problem.pinned = passes.dealt_covering, passes.moved
    for card in members(problem.covering):
        problem.beneath[card] = passes.dealt_beneath[card]
    for seat in range(seats):
        given, received = (
            passes.moved & passes.dealt[seat],
            passes.moved & passes.dealt[(seat + seats - passes.step) % seats],
        )
        problem.hands[seat] = passes.dealt[seat] ^ given | received
        for card in members(problem.hands[seat]):
            problem.holder[card] = seat
        if passes.dealt[seat] & passes.dealt_covering:
            problem.pinned |= problem.hands[seat]
            if given & problem.covering:
                problem.covering ^= given | received
                problem.beneath[lowest_index(received)] = passes.dealt_beneath[lowest_index(given)]


@compiled
def run_passes(search: Search, limit: int) -> int:
    """WON, with the pass left in `passes`, LOST if every pass is, or UNSETTLED after about `limit` nodes."""
    passes = search.passes
    while passes.left:
        if search.nodes >= limit:
            return UNSETTLED
        if search.nodes < search.learning_end:
            result = _learn(search, min(limit, search.learning_end))
            if result != UNSETTLED:
                return result
            continue
        number = passes.tried * _STRIDE % passes.total
        if not passes.settled[number]:
            if not search.height:
                search.nodes += 1
                _make_pass(search, _cards_of_pass(search, number >> 1), number & 1 == 1)
                copy_start(search)
                start_run(search)
                search.run_end = search.nodes + search.run_nodes
            result = run(search, min(limit, search.run_end))
            if result == WON or (result == UNSETTLED and search.nodes < search.run_end):
                return result
            passes.settled[number], search.height = result == LOST, 0
            passes.left -= result == LOST
        passes.tried += 1
        if not passes.tried % passes.total:
            search.restarts += 1
            search.run_nodes *= 4
        if search.nodes >= passes.next_learning and search.learning != GIVEN_UP:
            search.learning_end = search.nodes + min(_MOST_SHARE * passes.turn, search.nodes // 2)
            passes.next_learning = search.learning_end + passes.turn
    return LOST


@compiled
def _learn(search: Search, limit: int) -> int:
    _make_pass(search, 0, True)
    if search.learning == NOT_BEGUN:
        passable = 0
        for seat in range(search.problem.seats):
            passable |= search.passes.options[seat]
        copy_start(search)
        start_learning(search, search.path[0], passable)
    result = learn(search, limit)
    if result == WON:
        _make_pass(search, passed_cards(search), search.clauses.values[search.names.goes_left] == HOLDS)
    return verdict_of(search, result)
