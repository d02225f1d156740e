"""Distress passes. All share one table, and are tried in rounds: first briefly, then for longer."""

from crewsolve.model.bits import lowest, lowest_index, members, size
from crewsolve.search.general.kernel import copy_start, run, start_run
from crewsolve.search.general.state import Search
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled

_STRIDE = 1_000_003  # A prime above any number of passes, so its multiples visit them all, well mixed.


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


@compiled
def _make_pass(search: Search, number: int) -> None:
    problem, passes, seats = search.problem, search.passes, search.problem.seats
    passes.step, passes.moved, number = 1 if number & 1 else -1, 0, number >> 1
    for seat in range(seats):
        cards = passes.options[seat]
        for _ in range(number % size(cards)):
            cards &= cards - 1
        passes.moved |= lowest(cards)
        number //= size(passes.options[seat])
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
        number = passes.tried * _STRIDE % passes.total
        if not passes.settled[number]:
            if not search.height:
                search.nodes += 1
                _make_pass(search, number)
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
    return LOST
