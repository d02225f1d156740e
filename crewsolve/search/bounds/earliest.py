"""The earliest trick in which each goal card could be taken by a seat that may take it.

A seat loses one card a trick, so being void in a suit takes at least as many tricks as it has face-up cards
there, less those that its credits pay for. A goal card is taken in one of three ways, and each needs voids:

1. The taker wins in the card's suit. Everyone with no lower card to follow with must be void.
2. The taker trumps the card's suit, and so must be void in it.
3. The holder discards it on another suit, and so must be void in that. The taker follows or trumps.

If the taker holds the card it must win the trick itself: way 1, or for a rocket any trick at all.
"""

from crewsolve.search.bits import RANKS, ROCKETS, SUITS, highest, lowest_index, size, suit_cards
from crewsolve.search.cards_left import credits, face_down, possible_cards
from crewsolve.search.compiling import compiled
from crewsolve.search.state import Position, Search

NEVER = 20


@compiled
def survey(search: Search, position: Position) -> None:
    """Fill in the part of the outlook that `earliest_trick` needs."""
    deal, outlook = search.problem.deal, search.outlook
    outlook.possible = possible_cards(search, position)
    outlook.face_down = face_down(deal, position)
    for seat in range(deal.seats):
        held, paid = deal.hands[seat] & position.live & ~outlook.face_down, credits(deal, position, seat)
        for suit in range(SUITS):
            cards = held & suit_cards(suit)
            outlook.until_void[seat][suit] = max(size(cards) - paid, size(cards & position.named))


@compiled
def earliest_trick(search: Search, position: Position, card: int) -> int:
    """1 if it could be the next trick, and so on. `card` is an index here."""
    wait, takers = NEVER, search.problem.goals.takers[card]
    while takers and wait:
        wait = min(wait, wait_for(search, position, card, lowest_index(takers)))
        takers &= takers - 1
    return 1 + max(wait, search.outlook.face_down >> card & 1)


@compiled
def wait_for(search: Search, position: Position, card: int, taker: int) -> int:
    """The tricks that must pass before `taker` can take the card."""
    deal, goals, outlook = search.problem.deal, search.problem.goals, search.outlook
    suit, holder = card // RANKS, deal.holder[card]
    forbidden = goals.forbidden_to[taker] & position.named
    winners = outlook.possible & deal.hands[taker] & ~(forbidden | goals.must_not_win[taker] & position.named)
    top = 1 << card if taker == holder else highest(winners & suit_cards(suit))
    if 1 << card & ROCKETS:
        return 0 if top >= 1 << card else NEVER

    wait = NEVER
    if top >= 1 << card:
        wait = 0
        duckers = outlook.possible & suit_cards(suit) & top - 1 & ~forbidden
        for seat in range(deal.seats):
            if seat != taker and seat != holder and not duckers & deal.hands[seat]:
                wait = max(wait, outlook.until_void[seat][suit])
    if taker == holder or wait == 0:
        return wait

    if winners & ROCKETS:
        wait = min(wait, outlook.until_void[taker][suit])
    for led in range(SUITS):
        if led == suit:
            continue
        if winners & suit_cards(led):
            wait = min(wait, outlook.until_void[holder][led])
        elif winners & ROCKETS and outlook.possible & suit_cards(led) & ~deal.hands[holder]:
            wait = min(wait, max(outlook.until_void[holder][led], outlook.until_void[taker][led]))
    return wait
