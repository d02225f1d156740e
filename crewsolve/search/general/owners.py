"""Open tasks. Each keeps a way for every owner that is still possible, as long as a legal split is left.

A split is a limit on each seat's number of tasks. By Hall's theorem one fits exactly when no set of seats has
more tasks that are confined to it than it has room for.
"""

from crewsolve.model.bits import lowest, members
from crewsolve.search.general.state import MAX_SEATS, Position, Problem, Search
from crewsolve.support.compiling import compiled


@compiled
def takers_among(problem: Problem, need: int, ways: int) -> int:
    seats = 0
    for seat in range(problem.seats):
        seats |= (problem.ways_of[MAX_SEATS * need + seat] & ways != 0) << seat
    return seats


@compiled
def ways_for(problem: Problem, need: int, seats: int) -> int:
    ways = 0
    for seat in members(seats):
        ways |= problem.ways_of[MAX_SEATS * need + seat]
    return ways


@compiled
def narrow_takers(search: Search) -> bool:
    """Strike from `search.takers` the seats that others fill. False if no split is left."""
    problem = search.problem
    for seats in range(1, 1 << problem.seats):
        room = 0
        for seat in members(seats):
            room += problem.room[seat]
        for need in range(problem.needs):
            room -= problem.shared[need] and not search.takers[need] & ~seats
        if room < 0:
            return False
        if not room:
            for need in range(problem.needs):
                if search.takers[need] & ~seats:
                    search.takers[need] &= ~seats
    return True


@compiled
def keep_legal_ways(search: Search, position: Position) -> bool:
    problem = search.problem
    for need in range(problem.needs):
        search.takers[need] = takers_among(problem, need, position.alive[need])
    if not narrow_takers(search):
        return False
    for need in range(problem.needs):
        if problem.shared[need]:
            position.alive[need] &= ways_for(problem, need, search.takers[need])
    return True


@compiled
def is_won(search: Search, position: Position) -> bool:
    """Whether some legal choice of owners has every need met. It is left in `search.takers`."""
    problem = search.problem
    for need in range(problem.needs):
        if not position.alive[need] & ~position.unmet[need]:
            return False
    for need in range(problem.needs):
        search.takers[need] = takers_among(problem, need, position.alive[need] & ~position.unmet[need])
    for need in range(problem.needs):
        if problem.is_rationed and not narrow_takers(search):
            return False
        search.takers[need] = lowest(
            search.takers[need]
        )  # Narrowing has left only seats that lead to a split.
    return not problem.is_rationed or narrow_takers(search)
