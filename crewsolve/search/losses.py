"""The twins that are lost. Each also covers every twin that is no better off.

Take two twins at the same trick, with the same counters and the same named cards but for mimicked tasks. One
is no better off than the other if

- it has done no mimicked task that the other has not (see `mimics`), and
- it has no more cards in any hand and colour, counting plain cards and mimicked tasks together. Hands are of
  one size, so more cards means more credits, and a choice among more real hands.

Both are in a twin's *pattern*, which makes this a test for a subset:

    62      58 57                     36 35                                          0
    | leaders | mimicked tasks done     | for each hand and colour, its count in unary |

Who leads matters only in that they must follow suit. So if a position is lost with one leader, a suit that
this seat would have to follow is lost whoever leads it, and need not be tried again.

Patterns lie on shelves that hold the rest of the position whole, as a hash collision would doom falsely.
"""

from crewsolve.model.bits import (
    ALL_CARDS,
    SUITS,
    lowest,
    lowest_index,
    members,
    mixed,
    size,
    suit_cards,
    whole_colours,
)
from crewsolve.search.cards_left import credits, face_down
from crewsolve.search.mimics import MOST_MIMICKED, find_mimicked, plain_cards_beside
from crewsolve.search.state import MAX_SHELVES, SHELF_PATTERNS, Deal, Losses, Node, Search
from crewsolve.support.compiling import compiled

_DONE_SHIFT = 36
_LEADER_SHIFT = _DONE_SHIFT + MOST_MIMICKED
_FIRST_CHAINS = 256


@compiled
def prepare_losses(search: Search) -> None:
    """Forget those of the last problem, and lay out this one's patterns."""
    deal, losses = search.deal, search.losses
    mimicked = search.goals.mimicked = find_mimicked(search)
    for task in members(mimicked):
        losses.mimics[task] = plain_cards_beside(search, task)
        losses.fellows[task] = mimicked & deal.hands[deal.holder[task]] & whole_colours(1 << task)
        losses.done_bit[task] = 1 << _DONE_SHIFT + size(mimicked & (1 << task) - 1)
    losses.shelf_count = 0
    _chain_up(losses, _FIRST_CHAINS)


@compiled
def pattern_of(search: Search, live: int) -> int:
    """`live` has the lowest plain cards of each hand and colour, so it is in unary already."""
    losses, mimicked = search.losses, search.goals.mimicked
    pattern = live & ~search.deal.named
    for task in members(mimicked):
        one_more = lowest(losses.mimics[task] & ~pattern) or lowest(losses.fellows[task] & ~pattern)
        pattern |= one_more if live >> task & 1 else losses.done_bit[task]
    return pattern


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
    losses, key, wanted = search.losses, _key(search, position), position.pattern
    found, number = 0, losses.chains[_chain(losses, key, position.counters)]
    while number:
        shelf = losses.shelves[number]
        if shelf.key == key and shelf.counters == position.counters:
            for place in range(SHELF_PATTERNS):
                found |= 0 if wanted & ~shelf.patterns[place] else shelf.patterns[place]
            if found >> _LEADER_SHIFT + position.leader & 1:
                break
        number = shelf.next
    return found >> _LEADER_SHIFT


@compiled
def note_loss(search: Search, twin: Node) -> None:
    losses, key = search.losses, _key(search, twin)
    new = twin.pattern | 1 << _LEADER_SHIFT + twin.leader
    number = losses.chains[_chain(losses, key, twin.counters)]
    while number:
        shelf = losses.shelves[number]
        if shelf.key == key and shelf.counters == twin.counters:
            for place in range(SHELF_PATTERNS):
                old = shelf.patterns[place]
                # A free place, a loss that this one covers, or the same with another leader.
                if not old & ~new or not (old ^ new) & (1 << _LEADER_SHIFT) - 1:
                    shelf.patterns[place] = old | new
                    return
        number = shelf.next
    _add_shelf(losses, key, twin.counters, new)


@compiled
def _add_shelf(losses: Losses, key: int, counters: int, pattern: int) -> None:
    if losses.shelf_count == MAX_SHELVES - 1:
        losses.shelf_count = 0  # To forget costs time, but no truth.
        _chain_up(losses, losses.chain_count)
    if 2 * losses.shelf_count >= losses.chain_count and losses.chain_count < MAX_SHELVES:
        _chain_up(losses, 2 * losses.chain_count)
    losses.shelf_count += 1
    shelf = losses.shelves[losses.shelf_count]
    shelf.key, shelf.counters = key, counters
    for place in range(SHELF_PATTERNS):
        shelf.patterns[place] = 0 if place else pattern
    _link(losses, losses.shelf_count)


@compiled
def _chain_up(losses: Losses, chain_count: int) -> None:
    losses.chain_count = chain_count
    for chain in range(chain_count):
        losses.chains[chain] = 0
    for number in range(1, losses.shelf_count + 1):
        _link(losses, number)


@compiled
def _link(losses: Losses, number: int) -> None:
    shelf = losses.shelves[number]
    chain = _chain(losses, shelf.key, shelf.counters)
    shelf.next, losses.chains[chain] = losses.chains[chain], number


@compiled
def _key(search: Search, position: Node) -> int:
    named = position.live & search.deal.named & ~search.goals.mimicked
    return position.trick << 47 | lowest_index(position.tried) << 40 | named


@compiled
def _chain(losses: Losses, key: int, counters: int) -> int:
    return mixed(key + counters * 0x3C6EF372FE94F82B) & losses.chain_count - 1
