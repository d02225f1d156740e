"""Finding literals among the `Names`."""

from crewsolve.search.general.clauses.state import FALSE
from crewsolve.search.general.clauses.store import implies, offer, require
from crewsolve.search.general.state import MAX_SEATS, TIMES, Search
from crewsolve.support.compiling import compiled


@compiled
def at(thing: int, trick: int) -> int:
    """The place in one of the lists by trick."""
    return TIMES * thing + trick


@compiled
def holds(search: Search, seat: int, card: int) -> int:
    """Before the first trick. The card is in the outlook's hand of that seat."""
    return search.names.holds[MAX_SEATS * card + seat]


@compiled
def plays(search: Search, seat: int, card: int, trick: int) -> int:
    return search.names.plays[at(MAX_SEATS * card + seat, trick)]


@compiled
def exactly_one(search: Search, count: int) -> None:
    """Of the first literals of `names.row`."""
    row = search.names.row
    for one in range(count):
        for other in range(one):
            implies(search.clauses, row[one], row[other] ^ 1)
    for one in range(count):
        offer(search.clauses, row[one])
    require(search.clauses, FALSE, FALSE, FALSE)
