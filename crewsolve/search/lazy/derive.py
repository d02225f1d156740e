"""Work out what follows from the goals and the hands. This is done again whenever cards change hands."""

from crewsolve.model.bits import ALL_CARDS, lowest_index, members, size
from crewsolve.search.lazy.bounds.piles import add_pile_order
from crewsolve.search.lazy.state import Deal, Goals
from crewsolve.support.compiling import compiled


@compiled
def derive_goals(deal: Deal, goals: Goals) -> None:
    goals.must_play, goals.ordered, goals.single_taker, goals.self_won = goals.required, 0, 0, 0
    live = 0
    for seat in range(deal.seats):
        live |= deal.hands[seat]
        goals.owned[seat] = 0
        played_out = deal.covering if deal.spare[seat] else ALL_CARDS  # Only one card is ever kept.
        goals.must_play |= goals.pending & deal.hands[seat] & played_out
    for card in range(40):
        goals.before[card] = goals.asked_before[card] & live
        goals.after[card] = goals.strictly_after[card] = 0

    for holder in range(deal.seats):
        for card in members(deal.hands[holder]):
            deal.holder[card] = holder
            if deal.named >> card & 1:
                _find_takers(deal, goals, card)
        goals.self_won |= goals.owned[holder] & deal.hands[holder] & goals.must_play

    add_pile_order(deal, goals)
    _close_orders(goals, live & deal.named)
    _find_strict_orders(deal, goals, live & goals.must_play)
    goals.timed = _worth_timing(deal, goals)


@compiled
def _worth_timing(deal: Deal, goals: Goals) -> int:
    """A task in another hand than its owner's can fall in so many ways that its date seldom refutes.

    An order or JARVIS's piles change that. The forerunners of a timed card must be timed too.
    """
    cards = goals.self_won | goals.ordered | goals.pending | goals.last_only
    for card in members(goals.ordered):
        cards |= goals.before[card]
    return ALL_CARDS if deal.covering else cards


@compiled
def _find_takers(deal: Deal, goals: Goals, card: int) -> None:
    takers = 0
    for seat in range(deal.seats):
        # Its holder takes a card only by winning with it, and another seat only by beating it.
        ruled_out = goals.must_not_win[seat] if seat == deal.holder[card] else goals.must_win
        takers |= (~(ruled_out | goals.forbidden_to[seat]) >> card & 1) << seat
    goals.takers[card] = takers
    if size(takers) == 1:
        goals.owned[lowest_index(takers)] |= 1 << card
        goals.single_taker |= 1 << card


@compiled
def _close_orders(goals: Goals, cards: int) -> None:
    """What comes before a card's forerunners comes before the card. Also fills in `after` and `ordered`."""
    for card in members(cards):
        seen = 0
        while goals.before[card] & ~seen:
            earlier = lowest_index(goals.before[card] & ~seen)
            seen |= 1 << earlier
            goals.before[card] |= goals.before[earlier]
            goals.after[earlier] |= 1 << card
            goals.ordered |= 1 << card


@compiled
def _find_strict_orders(deal: Deal, goals: Goals, cards: int) -> None:
    """Whatever comes no earlier than a card that cannot share this one's trick comes in a later trick."""
    for card in members(cards):
        for other in members(goals.after[card]):
            if _never_share_a_trick(deal, goals, card, other):
                goals.strictly_after[card] |= 1 << other | goals.after[other]


@compiled
def _never_share_a_trick(deal: Deal, goals: Goals, card: int, other: int) -> bool:
    return deal.holder[card] == deal.holder[other] or not goals.takers[card] & goals.takers[other]
