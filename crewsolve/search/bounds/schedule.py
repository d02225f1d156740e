"""Enough tricks for the goal cards, each no sooner than its earliest trick.

Two goal cards share a trick only if different seats hold them and one seat may take both. So a card that must
come after another is no earlier than that one, and a trick later if they cannot share. And the cards that
cannot come before trick t need, from t on, a trick for each card in the fullest hand of each owner.
"""

from crewsolve.search.bits import lowest_index, size
from crewsolve.search.bounds.earliest import earliest_trick
from crewsolve.search.compiling import compiled
from crewsolve.search.state import Position, Search


@compiled
def schedule_refutes(search: Search, position: Position) -> int:
    """The goal cards that cannot all be fitted in, or 0. Needs `survey`, and fills in `outlook.earliest`."""
    goals, outlook = search.goals, search.outlook
    left = goals.last_win - position.trick
    to_play = goals.must_play & position.live
    for trick in range(left + 1):
        outlook.earliest_cards[trick] = 0

    undated = to_play
    while undated:
        ready = _ready(search, undated)
        if not ready:
            return undated
        undated &= ~ready
        while ready:
            card = lowest_index(ready)
            ready &= ready - 1
            trick = max(
                earliest_trick(search, position, card), _after_others(search, position, card, to_play)
            )
            if trick > left:
                return 1 << card
            outlook.earliest[card] = trick
            outlook.earliest_cards[trick] |= 1 << card

    late = 0
    for trick in range(left, 0, -1):
        if outlook.earliest_cards[trick]:
            late |= outlook.earliest_cards[trick]
            room = left - trick + 1
            if size(late) > room and _tricks_needed(search, late) > room:
                return late
    return 0


@compiled
def _ready(search: Search, undated: int) -> int:
    """The cards whose forerunners all have a date. If orders run in a circle, the rest are taken as they are."""
    goals = search.goals
    ready, ordered = undated, undated & goals.ordered
    while ordered:
        if goals.before[lowest_index(ordered)] & undated:
            ready ^= 1 << lowest_index(ordered)
        ordered &= ordered - 1
    return ready


@compiled
def _after_others(search: Search, position: Position, card: int, to_play: int) -> int:
    deal, goals = search.deal, search.goals
    trick = deal.total_tricks - position.trick if goals.last_only >> card & 1 else 1
    forerunners = goals.before[card] & to_play
    while forerunners:
        other = lowest_index(forerunners)
        forerunners &= forerunners - 1
        apart = deal.holder[other] == deal.holder[card] or not goals.takers[other] & goals.takers[card]
        trick = max(trick, search.outlook.earliest[other] + apart)
    return trick


@compiled
def _tricks_needed(search: Search, cards: int) -> int:
    deal, goals = search.deal, search.goals
    by_owners = by_one_hand = 0
    for seat in range(deal.seats):
        by_one_hand = max(by_one_hand, size(cards & deal.hands[seat]))
        fullest = 0
        for holder in range(deal.seats):
            fullest = max(fullest, size(cards & goals.owned[seat] & deal.hands[holder]))
        by_owners += fullest
    return max(by_owners, by_one_hand)
