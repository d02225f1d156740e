"""How long a seat needs to be void in a suit while another seat keeps a card of it.

A seat loses one card a trick, so it needs as many tricks as it has obliging cards there, less those that its
credits pay for. But the keeper follows suit too, so the suit can be led only until it is down to one card.
The rest must be discarded, and a discard needs a void in another suit. Each such suit costs a trick for every
card that the seat has in it, and can be led only as often as its longest holding lasts. The cheapest set of
suits that yields enough discards gives the bound. Cards that must come later tighten it: their holders
are keepers too.
"""

from crewsolve.model.bits import RANKS, SUITS, members, size, suit_cards
from crewsolve.search.lazy.cards_left import credits, face_down, possible_cards, unobliging
from crewsolve.search.lazy.state import MAX_SEATS, Node, Search
from crewsolve.support.compiling import compiled

NEVER = 20


@compiled
def survey(search: Search, position: Node) -> None:
    """Fill in the outlook's facts about the hands, which the bounds read."""
    deal, outlook = search.deal, search.outlook
    outlook.live = position.live
    outlook.possible = possible_cards(search, position)
    outlook.face_down, outlook.unobliging = face_down(deal, position), unobliging(deal, position)
    for seat in range(MAX_SEATS):
        outlook.credits[seat] = credits(deal, position, seat)
        outlook.obliging[seat] = deal.hands[seat] & position.live & ~outlook.unobliging
    for suit in range(SUITS):
        longest = holders = 0
        for seat in range(MAX_SEATS):
            cards = outlook.obliging[seat] & suit_cards(suit)
            longest = max(longest, size(cards))
            holders |= (cards != 0) << seat
        outlook.holders[suit] = holders
        outlook.leads[suit] = longest + size(outlook.unobliging & suit_cards(suit))


@compiled
def tricks_until_void(search: Search, position: Node, seat: int, suit: int, keeper: int, kept: int) -> int:
    """`keeper` keeps some card of the suit all that time, and nobody plays any of `kept`."""
    outlook = search.outlook
    hand, paid = outlook.obliging[seat], outlook.credits[seat]
    cards = hand & suit_cards(suit)
    if not cards or cards & kept:
        return NEVER if cards else 0
    tricks = max(size(cards) - paid, size(cards & search.deal.named))
    keepers_cards = size(outlook.obliging[keeper] & suit_cards(suit))
    if tricks <= keepers_cards and size(kept) == 1:
        return tricks  # One discard at the most, whose cost takes longer to work out than it saves.
    _count_leads(search, kept)
    leads = outlook.leads_while_kept[suit]
    if not outlook.unobliging & search.deal.hands[keeper] & suit_cards(suit):
        leads = min(leads, keepers_cards - 1)
    if tricks <= leads:
        return tricks
    return tricks + _cost_of_discards(search, hand, suit, tricks - leads, paid - (size(cards) - tricks), kept)


@compiled
def _cost_of_discards(search: Search, hand: int, suit: int, discards: int, paid: int, kept: int) -> int:
    """The fewest tricks spent on getting void in other suits that then allow this many discards."""
    outlook, useful = search.outlook, 0
    for other in range(SUITS):
        cards = hand & suit_cards(other)
        outlasts = outlook.leads_while_kept[other] > max(0, size(cards) - paid)
        useful |= (outlasts & (other != suit) & (cards & kept == 0)) << other
    cheapest, suits = NEVER, useful
    while suits:
        held = leads = 0
        for other in members(suits):
            held |= hand & suit_cards(other)
            leads += outlook.leads_while_kept[other]
        cost = max(size(held) - paid, size(held & search.deal.named))
        if leads - cost >= discards:
            cheapest = min(cheapest, cost)
        suits = (suits - 1) & useful  # The next smaller subset.
    return cheapest


@compiled
def _count_leads(search: Search, kept: int) -> None:
    """How often each suit can be led before it would draw out one of `kept`."""
    deal, outlook = search.deal, search.outlook
    for suit in range(SUITS):
        outlook.leads_while_kept[suit] = outlook.leads[suit]
    for card in members(kept):
        suit = card // RANKS
        hand = deal.hands[deal.holder[card]] & suit_cards(suit)
        if not hand & outlook.unobliging:
            spare = size(hand & outlook.live & ~kept)
            outlook.leads_while_kept[suit] = min(outlook.leads_while_kept[suit], spare)
