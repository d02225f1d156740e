"""A schedule for the goal cards, each no sooner than its earliest trick.

A card that must come after another is no earlier than that one, and a trick later unless the two can share a
trick: different seats hold them, and one seat may take both. Cards that wait for each other in a circle are
never played (see `piles`). And all the cards that cannot come before trick t must fit in from t on.
"""

from crewsolve.model.bits import members
from crewsolve.search.lazy.bounds.earliest import earliest_trick
from crewsolve.search.lazy.bounds.trick_count import fit_in
from crewsolve.search.lazy.state import Node, Search
from crewsolve.support.compiling import compiled


@compiled
def schedule_refutes(search: Search, position: Node) -> bool:
    """Needs `survey`, and fills in `outlook.earliest` for the cards that are timed."""
    goals, outlook = search.goals, search.outlook
    left = goals.last_win - position.trick
    to_play = goals.must_play & position.live
    for trick in range(left + 1):
        outlook.earliest_cards[trick] = 0

    undated = to_play & goals.timed
    while undated:
        ready = _ready(search, undated)
        if not ready:
            return True
        undated &= ~ready
        for card in members(ready):
            trick = max(earliest_trick(search, position, card), _after_others(search, position, card))
            if trick > left:
                return True
            outlook.earliest[card] = trick
            outlook.earliest_cards[trick] |= 1 << card

    late = 0
    for trick in range(left, 1, -1):
        late |= outlook.earliest_cards[trick]
        if outlook.earliest_cards[trick] and not fit_in(search, late, left - trick + 1):
            return True
    return False


@compiled
def _ready(search: Search, undated: int) -> int:
    """The cards whose forerunners all have a date."""
    ready = undated
    for card in members(undated & search.goals.ordered):
        if search.goals.before[card] & undated:
            ready ^= 1 << card
    return ready


@compiled
def _after_others(search: Search, position: Node, card: int) -> int:
    deal, goals = search.deal, search.goals
    trick = deal.total_tricks - position.trick if goals.last_only >> card & 1 else 1
    for other in members(goals.before[card] & goals.must_play & position.live):
        apart = goals.strictly_after[other] >> card & 1
        trick = max(trick, search.outlook.earliest[other] + apart)
    return trick
