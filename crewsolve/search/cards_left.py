"""What a position says about the cards in each hand."""

from crewsolve.search.bits import COLOURS, RANKS, ROCKETS, lowest, lowest_index, size, suit_cards
from crewsolve.search.compiling import compiled
from crewsolve.search.ranks import BLURRED, rank_id
from crewsolve.search.state import Deal, Position, Search


@compiled
def credits(deal: Deal, position: Position, seat: int) -> int:
    """The discards that the seat has made without yet saying of which colour."""
    return size(deal.hands[seat] & position.live) - (deal.total_tricks - position.trick + deal.spare[seat])


@compiled
def face_down(deal: Deal, position: Position) -> int:
    cards, covering = 0, deal.covering & position.live
    while covering:
        cards |= deal.beneath[lowest_index(covering)]
        covering &= covering - 1
    return cards


@compiled
def possible_cards(search: Search, position: Position) -> int:
    """Every card that could still be in a hand. In a blurred colour no plain card is ever used up."""
    deal, cards = search.problem.deal, position.live & (position.named | ROCKETS)
    for suit in range(COLOURS):
        if rank_id(position, suit) != BLURRED:
            cards |= search.ranks.sets[rank_id(position, suit)].possible << RANKS * suit
            continue
        for seat in range(deal.seats):
            plain = deal.hands[seat] & suit_cards(suit) & ~position.named
            if plain & position.live:
                cards |= plain
    return cards


@compiled
def live_when_named(deal: Deal, position: Position, named: int) -> int:
    """`live` once only `named` cards are: each seat's plain cards of a colour are always its lowest."""
    live = position.live & named
    for seat in range(deal.seats):
        for suit in range(COLOURS):
            plain = deal.hands[seat] & suit_cards(suit) & ~named
            for _ in range(size(plain & position.live)):
                live |= lowest(plain)
                plain &= plain - 1
    return live
