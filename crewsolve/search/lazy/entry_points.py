"""What Python calls. Each returns after a count of nodes, since compiled code heeds no clock or Ctrl-C."""

from crewsolve.search.lazy.from_packed import fill_from_packed
from crewsolve.search.lazy.kernel import run_rounds, start_run, take_up
from crewsolve.search.lazy.state import Search
from crewsolve.search.lazy.turn import run_cards, take_up_cards
from crewsolve.search.results import UNSETTLED
from crewsolve.support.compiling import entry_point, short_loops


@entry_point
def begin(search: Search, first_run: int, cards: int) -> None:
    """Take up the problem that Python has filled in: as a whole, or else after each of `cards`."""
    take_up(search, first_run)
    take_up_cards(search, cards)
    start_run(search)


@entry_point
def begin_packed(search: Search, first_run: int, packed: bytes, seats: int) -> None:
    """Take up the whole problem of this packed deal."""
    fill_from_packed(search, packed, seats)
    take_up(search, first_run)
    take_up_cards(search, 0)
    start_run(search)


@entry_point
@short_loops
def advance(search: Search, limit: int) -> int:
    """Search on until about `limit` nodes are spent. The verdicts of single cards are left in `turn`."""
    if not search.turn.unsettled:
        return run_rounds(search, limit)
    run_cards(search, limit)
    return UNSETTLED
