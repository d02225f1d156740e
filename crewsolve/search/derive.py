"""Work out, once for each problem, what follows from its goals."""

from crewsolve.search.bits import lowest_index
from crewsolve.search.compiling import compiled
from crewsolve.search.state import Deal, Goals


@compiled
def derive_goals(deal: Deal, goals: Goals) -> None:
    for holder in range(deal.seats):
        cards = deal.hands[holder]
        while cards:
            card = lowest_index(cards)
            cards &= cards - 1
            deal.holder[card] = holder
            if deal.named >> card & 1:
                _find_takers(deal, goals, card)
                _link_order(deal, goals, card)
        goals.self_won |= goals.owned[holder] & deal.hands[holder] & goals.must_play


@compiled
def _find_takers(deal: Deal, goals: Goals, card: int) -> None:
    takers = 0
    for seat in range(deal.seats):
        # Its holder takes a card only by winning with it, and another seat only by beating it.
        ruled_out = goals.must_not_win[seat] if seat == deal.holder[card] else goals.must_win
        takers |= (~(ruled_out | goals.forbidden_to[seat]) >> card & 1) << seat
    goals.takers[card] = takers
    if takers and not takers & takers - 1:
        goals.owned[lowest_index(takers)] |= 1 << card
        goals.single_taker |= 1 << card


@compiled
def _link_order(deal: Deal, goals: Goals, card: int) -> None:
    if deal.beneath[card] and goals.must_play >> card & 1:
        goals.before[lowest_index(deal.beneath[card])] |= 1 << card
        goals.ordered |= deal.beneath[card]
    earlier = goals.before[card]
    while earlier:
        goals.after[lowest_index(earlier)] |= 1 << card
        earlier &= earlier - 1
