"""A twin's *pattern*, which is a subset of another's if it is no better off.

Take two twins at the same trick, with the same counters and the same named cards but for mimicked tasks. One
is no better off than the other if

- it has done no mimicked task that the other has not (see `mimics`), and
- it has no more cards in any hand and colour, counting plain cards and mimicked tasks together. Hands are of
  one size, so more cards means more credits, and a choice among more real hands.

    57                     36 35                                          0
    | mimicked tasks done     | for each hand and colour, its count in unary |

A count is kept in the bits of the cards that it counts, and loses its lowest bit first.
"""

from crewsolve.model.bits import COLOURS, RANKS, ROCKETS, lowest, members, size, suit_cards
from crewsolve.search.lazy.cards_left import credits
from crewsolve.search.lazy.mimics import MOST_MIMICKED
from crewsolve.search.lazy.state import Node, Search
from crewsolve.support.compiling import compiled

_DONE_SHIFT = 36
PATTERN_BITS = _DONE_SHIFT + MOST_MIMICKED


@compiled
def lay_out_patterns(search: Search) -> None:
    """Needs `goals.mimicked`, and gives the start its pattern."""
    deal, layout, mimicked = search.deal, search.layout, search.goals.mimicked
    counted = layout.counted = search.start.pattern = search.start.live & (mimicked | ~deal.named)
    for card in members(search.start.live):
        fellows = counted & deal.hands[deal.holder[card]] & suit_cards(card // RANKS)
        layout.count_bits[card] = fellows * (counted >> card & 1)
        layout.done_bit[card] = (mimicked >> card & 1) << _DONE_SHIFT + size(mimicked & (1 << card) - 1)


@compiled
def pattern_after(search: Search, pattern: int, plays: int, voids: int) -> int:
    """After a trick of these options, in which the seats paid to be without the cards `voids`."""
    changed = 0
    for option in members(plays):
        changed |= lowest(pattern & search.layout.count_bits[option]) | search.layout.done_bit[option]
    return (pattern ^ changed) & ~(voids & ~ROCKETS)


@compiled
def widened(search: Search, twin: Node) -> int:
    """Its pattern, with the full count wherever one colour could already be all of a seat's plain cards.

    More cards of that colour would bring only the credits to pay for them, and no other real hand.
    """
    deal, pattern = search.deal, twin.pattern
    for seat in range(deal.seats):
        plain = deal.hands[seat] & twin.live & ~deal.named
        really_held, full = size(plain) - credits(deal, twin, seat), 0
        for suit in range(COLOURS):
            full |= suit_cards(suit) * (size(plain & suit_cards(suit)) >= really_held)
        pattern |= full & deal.hands[seat] & search.layout.counted
    return pattern
