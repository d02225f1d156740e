"""The twins that are lost. Each also covers every twin that is no better off: see `patterns`.

Who leads matters only in that they must follow suit. So if a position is lost with one leader, a suit that
this seat would have to follow is lost whoever leads it, and need not be tried again. The leaders with which
a pattern is lost are kept in the bits above it.
"""

from crewsolve.model.bits import ALL_CARDS, SUITS, lowest_index, members, size, suit_cards
from crewsolve.search.lazy.cards_left import credits, face_down
from crewsolve.search.lazy.equivalents import list_equivalent_rockets, with_lowest_rockets
from crewsolve.search.lazy.mimics import find_mimicked
from crewsolve.search.lazy.patterns import PATTERN_BITS, lay_out_patterns, widened
from crewsolve.search.lazy.shelves import clear_shelves, find_shelf, shelve, union_of_supersets
from crewsolve.search.lazy.state import Deal, Node, Search
from crewsolve.support.compiling import compiled

_LEADERS = -1 << PATTERN_BITS


@compiled
def prepare_losses(search: Search) -> None:
    """Forget those of the last problem, and lay out this one's."""
    search.goals.mimicked = find_mimicked(search)
    lay_out_patterns(search)
    list_equivalent_rockets(search)
    clear_shelves(search.shelves)


@compiled
def note_loss(search: Search, twin: Node) -> None:
    pattern = widened(search, twin) | 1 << PATTERN_BITS + twin.leader
    shelve(search.shelves, _key(search, twin), twin.counters, pattern, _LEADERS)


@compiled
def suits_to_try(search: Search, position: Node) -> int:
    """The cards of the suits whose lead is not known to lose. With none, the position is lost."""
    deal, leaders = search.deal, _losing_leaders(search, position)
    if not leaders:
        return ALL_CARDS
    if leaders >> position.leader & 1:
        return 0
    showing = position.live & ~face_down(deal, position)
    to_try = showing & deal.hands[position.leader]
    for seat in members(leaders):
        to_try &= ~_suits_to_follow(deal, position, showing & deal.hands[seat], seat)
    return to_try


@compiled
def _suits_to_follow(deal: Deal, position: Node, hand: int, seat: int) -> int:
    """The cards of the suits in which the seat cannot pay to be void."""
    suits, paid = 0, credits(deal, position, seat)
    for suit in range(SUITS):
        cards = hand & suit_cards(suit)
        suits |= suit_cards(suit) * ((cards & deal.named != 0) | (size(cards) > paid))
    return suits


@compiled
def _losing_leaders(search: Search, position: Node) -> int:
    shelf = find_shelf(search.shelves, _key(search, position), position.counters)
    return union_of_supersets(search.shelves, shelf, position.pattern) >> PATTERN_BITS


@compiled
def _key(search: Search, position: Node) -> int:
    named = with_lowest_rockets(search, position.live & search.deal.named & ~search.goals.mimicked)
    return position.trick << 47 | lowest_index(position.tried) << 40 | named
