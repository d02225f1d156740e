"""Holdings of one suit that play alike, since only the order of the cards still held decides a trick."""

from crewsolve.model.bits import COLOURS, ONE_SUIT, RANKS, ROCKETS, in_suit, lowest, members
from crewsolve.search.lazy.cards_left import face_down
from crewsolve.search.lazy.state import Deal, Search
from crewsolve.support.compiling import compiled

_ROCKET_SHIFT = RANKS * COLOURS


@compiled
def lowest_equivalent(deal: Deal, holding: int, suit: int, fixed: int) -> int:
    """Move each card that is not `fixed` down to its holder's lowest such card that keeps the order."""
    moved, above_last = 0, ONE_SUIT
    for rank in members(holding):
        card = 1 << rank
        if not card & in_suit(fixed, suit):
            hand = deal.hands[deal.holder[RANKS * suit + rank]]
            card = lowest(in_suit(hand & ~fixed, suit) & above_last)
        moved |= card
        above_last = -2 * card
    return moved


@compiled
def list_equivalent_rockets(search: Search) -> None:
    """Those that a goal names, or that lie on or under another card, stand only for themselves."""
    deal, rockets = search.deal, search.layout.rockets
    fixed = deal.unique | deal.covering | face_down(deal, search.start)
    for holding in range(len(rockets)):
        rockets[holding] = lowest_equivalent(deal, holding, COLOURS, fixed) << _ROCKET_SHIFT


@compiled
def with_lowest_rockets(search: Search, cards: int) -> int:
    return cards & ~ROCKETS | search.layout.rockets[cards >> _ROCKET_SHIFT]
