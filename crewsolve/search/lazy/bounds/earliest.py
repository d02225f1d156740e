"""The earliest trick in which each goal card could be taken by a seat that may take it.

There are three ways, and each needs some seats to be void first (see `voids`):

1. The taker wins in the card's suit. Everyone with no lower card to follow with must be void.
2. The taker trumps the card's suit, and so must be void in it.
3. The holder discards it on another suit, and so must be void in that. The taker follows or trumps.

If the taker holds the card it must win the trick itself: way 1, or for a rocket any trick at all.
No way can be the very next trick if its suit is one that the leader lacks, or has to be void in.
"""

from crewsolve.model.bits import RANKS, ROCKETS, SUITS, highest, members, size, suit_cards
from crewsolve.search.lazy.bounds.voids import NEVER, tricks_until_void
from crewsolve.search.lazy.state import MAX_SEATS, Node, Search
from crewsolve.support.compiling import compiled


@compiled
def earliest_trick(search: Search, position: Node, card: int) -> int:
    """1 if it could be the next trick, and so on. `card` is an index here. Needs `survey`."""
    kept = (search.goals.after[card] | 1 << card) & position.live
    wait = NEVER
    for taker in members(search.goals.takers[card]):
        wait = min(wait, wait_for(search, position, card, taker, kept))
        if not wait:
            break
    return 1 + max(wait, search.outlook.face_down >> card & 1)


@compiled
def wait_for(search: Search, position: Node, card: int, taker: int, kept: int) -> int:
    """The tricks that must pass before `taker` can take the card."""
    deal, goals, outlook = search.deal, search.goals, search.outlook
    suit, holder = card // RANKS, deal.holder[card]
    forbidden = goals.forbidden_to[taker] | goals.strictly_after[card]
    winners = outlook.possible & deal.hands[taker] & ~(forbidden | goals.must_not_win[taker])
    top = 1 << card if taker == holder else highest(winners & suit_cards(suit))
    if 1 << card & ROCKETS:
        return 0 if top >= 1 << card else NEVER

    wait, leaders = NEVER, 1 << position.leader & outlook.holders[suit]
    if top >= 1 << card:
        duckers, blockers = outlook.possible & suit_cards(suit) & top - 1 & ~forbidden, 0
        for seat in range(MAX_SEATS):
            blockers |= (duckers & deal.hands[seat] == 0) << seat
        blockers &= outlook.holders[suit] & ~(1 << taker | 1 << holder)
        wait = int(not leaders & ~blockers)
        for seat in members(blockers):
            wait = max(wait, tricks_until_void(search, position, seat, suit, taker, kept))
    if taker == holder or wait == 0:
        return wait

    if winners & ROCKETS:
        void = tricks_until_void(search, position, taker, suit, holder, kept)
        wait = min(wait, max(void, int(not leaders & ~(1 << taker))))
    hand, paid, worth_a_look = outlook.obliging[holder], outlook.credits[holder], 0
    for led in range(SUITS):
        cards = hand & suit_cards(led)
        can_win = winners & (suit_cards(led) | ROCKETS) != 0
        worth_a_look |= (can_win & (size(cards) - paid < wait) & (cards & kept == 0)) << led
    for led in members(worth_a_look & ~(1 << suit)):
        soonest = size(hand & suit_cards(led)) - paid
        leaders = 1 << position.leader & outlook.holders[led] & ~(1 << holder)
        if winners & suit_cards(led):
            discard = tricks_until_void(search, position, holder, led, taker, kept)
            wait = min(wait, max(discard, int(not leaders)))
        if (
            winners & ROCKETS
            and outlook.possible & suit_cards(led) & ~deal.hands[holder] & ~deal.hands[taker]
        ):
            taker_void = size(outlook.obliging[taker] & suit_cards(led)) - outlook.credits[taker]
            wait = min(wait, max(soonest, taker_void, int(not leaders & ~(1 << taker))))
    return wait
