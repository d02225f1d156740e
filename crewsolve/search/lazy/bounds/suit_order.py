"""Order within one suit: players who must each win with their own card can block each other.

Call a goal card *own* if only its holder may take it, so it must win a trick of its colour. Any other seat
that still holds the colour then must *duck* it: follow with a lower card that the winner may take.

- A seat surely still holds the colour if it has a card there that must not come before the own card.
- Of any group of seats with own cards, one plays its last after the others have played all theirs, and so
  ducks them all. If no seat can, the position is lost. If one can, the group without it is checked in turn.

A card that lies under one of another suit obliges nobody to follow, so it puts no seat under either duty.
"""

from crewsolve.model.bits import lowest, members, size
from crewsolve.search.lazy.state import Search
from crewsolve.support.compiling import compiled


@compiled
def suit_order_refutes(search: Search, cards: int, unobliging: int, ducks: int) -> bool:
    """`cards` is every card of one colour that could still be in a hand. `ducks` are more to duck with."""
    deal, goals = search.deal, search.goals
    own, obliging = cards & goals.self_won, cards & deal.named & ~unobliging
    if not own:
        return False
    if obliging & goals.ordered:
        for seat in range(deal.seats):
            earlier = own & ~deal.hands[seat] & _forerunners(search, obliging & deal.hands[seat])
            if not _can_duck(search, (cards | ducks) & deal.hands[seat], earlier):
                return True
    group = own & obliging
    while size(group) > 1:
        last = 0
        for seat in range(deal.seats):
            mine = group & deal.hands[seat]
            if not mine or not mine & ~_forerunners(search, group & ~mine):
                continue
            earlier = group | own & _forerunners(search, obliging & deal.hands[seat])
            if _can_duck(search, (cards | ducks) & deal.hands[seat], earlier & ~deal.hands[seat]):
                last = mine
                break
        if not last:
            return True
        group &= ~last
    return False


@compiled
def _forerunners(search: Search, cards: int) -> int:
    goals = search.goals
    earlier = 0
    for card in members(cards & goals.ordered):
        earlier |= goals.before[card]
    return earlier


@compiled
def _can_duck(search: Search, hand: int, winners: int) -> bool:
    """Whether each of `winners` can get a different lower card from `hand`.

    Going upwards, each gets a goal card of its own seat if there is one, as no other seat could take that.
    Orders would spoil that argument, so they are checked for each winner alone.
    """
    deal, goals, unused = search.deal, search.goals, hand
    for winner in members(winners):
        owned = goals.owned[deal.holder[winner]]
        fitting = hand & ((1 << winner) - 1) & (owned | ~goals.single_taker)
        card = lowest(fitting & unused & owned) or lowest(fitting & unused)
        if not card or not fitting & ~goals.strictly_after[winner]:
            return False
        unused ^= card
    return True
