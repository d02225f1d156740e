"""What a position says about the cards in each hand."""

from crewsolve.model.bits import COLOURS, RANKS, members, size, suit_cards, whole_colours
from crewsolve.search.lazy.state import BLURRED, LAST_RANK_ID, RANK_ID_BITS, Deal, Node, Search
from crewsolve.support.compiling import compiled


@compiled
def credits(deal: Deal, position: Node, seat: int) -> int:
    """The discards that the seat has made without yet saying of which colour."""
    return size(deal.hands[seat] & position.live) - (deal.total_tricks - position.trick + deal.spare[seat])


@compiled
def face_down(deal: Deal, position: Node) -> int:
    cards = 0
    for top in members(deal.covering & position.live):
        cards |= deal.beneath[top]
    return cards


@compiled
def unobliging(deal: Deal, position: Node) -> int:
    """The face-down cards that let JARVIS be void in their suit: those under a card of another suit."""
    cards = 0
    for top in members(deal.covering & position.live):
        cards |= deal.beneath[top] & ~suit_cards(top // RANKS)
    return cards


@compiled
def rank_id(position: Node, suit: int) -> int:
    return position.ranks >> RANK_ID_BITS * suit & LAST_RANK_ID


@compiled
def possible_cards(search: Search, position: Node) -> int:
    """Every card that could still be in a hand."""
    deal, cards = search.deal, position.live & search.deal.named
    if position.ranks == BLURRED:
        for seat in range(deal.seats):
            plain = deal.hands[seat] & ~deal.named
            cards |= plain & whole_colours(plain & position.live)
    else:
        for suit in range(COLOURS):
            cards |= search.ranks.sets[rank_id(position, suit)].possible << RANKS * suit
    return cards
