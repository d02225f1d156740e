"""Which variable to decide next: the one that took part in most of the recent conflicts."""

from crewsolve.search.general.clauses.state import UNKNOWN, Clauses
from crewsolve.support.compiling import compiled

_GROWTH, _HUGE = 1.12, 1e100


@compiled
def _rise(clauses: Clauses, variable: int, place: int) -> None:
    heap, activities = clauses.heap, clauses.activities
    while place and activities[heap[(place - 1) >> 1]] < activities[variable]:
        heap[place] = heap[(place - 1) >> 1]
        clauses.heap_places[heap[place]] = place
        place = (place - 1) >> 1
    heap[place], clauses.heap_places[variable] = variable, place


@compiled
def add_to_heap(clauses: Clauses, variable: int) -> None:
    if clauses.heap_places[variable] < 0:
        clauses.heap_size += 1
        _rise(clauses, variable, clauses.heap_size - 1)


@compiled
def bump(clauses: Clauses, variable: int) -> None:
    clauses.activities[variable] += clauses.bump
    if clauses.heap_places[variable] >= 0:
        _rise(clauses, variable, int(clauses.heap_places[variable]))


@compiled
def age(clauses: Clauses) -> None:
    """Make the conflicts so far count for less than the next."""
    clauses.bump *= _GROWTH
    if clauses.bump > _HUGE:
        clauses.bump /= _HUGE
        for variable in range(clauses.variables):
            clauses.activities[variable] /= _HUGE


@compiled
def most_active(clauses: Clauses) -> int:
    """A variable that has no value, or 0 if all have."""
    heap, activities = clauses.heap, clauses.activities
    while clauses.heap_size:
        top, place = int(heap[0]), 0
        clauses.heap_size -= 1
        last = heap[clauses.heap_size]
        while 2 * place + 1 < clauses.heap_size:
            child = 2 * place + 1
            child += activities[heap[child + 1]] > activities[heap[child]]  # Past the end lies `last`.
            if activities[heap[child]] <= activities[last]:
                break
            heap[place], clauses.heap_places[heap[child]] = heap[child], place
            place = child
        heap[place], clauses.heap_places[last] = last, place
        clauses.heap_places[top] = -1
        if clauses.values[2 * top] == UNKNOWN:
            return top
    return 0
