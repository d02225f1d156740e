"""Judge a position without searching it: won, refuted by a bound, or a guess at the distance to a win."""

from crewsolve.model.bits import COLOURS, members, size, suit_cards
from crewsolve.search.lazy.bounds.earliest import earliest_trick
from crewsolve.search.lazy.bounds.quotas import quotas_refute
from crewsolve.search.lazy.bounds.rockets import rockets_refute
from crewsolve.search.lazy.bounds.schedule import schedule_refutes
from crewsolve.search.lazy.bounds.suit_order import suit_order_refutes
from crewsolve.search.lazy.bounds.voids import survey
from crewsolve.search.lazy.counters import counts_are_met
from crewsolve.search.lazy.state import BLURRED, Node, Search
from crewsolve.support.compiling import compiled

REFUTED = -1
TRICK = 16  # The distance of one trick's wait for one card.


@compiled
def is_won(search: Search, position: Node) -> bool:
    goals = search.goals
    return (
        not goals.must_play & position.live
        and position.trick >= goals.first_win
        and (not goals.pending & position.live or position.trick == search.deal.total_tricks)
        and counts_are_met(search, position.counters)
    )


@compiled
def assess(search: Search, position: Node) -> int:
    """For a position that is not won: REFUTED, or a distance that only orders the search."""
    if position.trick >= search.goals.last_win or rockets_refute(search, position):
        return REFUTED
    outlook = search.outlook
    if not (search.goals.timed & position.live or search.goals.quotas):
        outlook.quota_tricks = 0
        return _distance(search, position)
    survey(search, position)
    # A lost twin also covers those that still hold a mimicked task in place of a plain card.
    ducks = search.goals.mimicked & ~position.live if position.ranks == BLURRED else 0
    for suit in range(COLOURS):
        cards = suit_cards(suit)
        if suit_order_refutes(search, outlook.possible & cards, outlook.unobliging, ducks & cards):
            return REFUTED
    if schedule_refutes(search, position) or quotas_refute(search, position):
        return REFUTED
    return _distance(search, position)


@compiled
def _distance(search: Search, position: Node) -> int:
    """Each goal card's earliest trick, or the next if it is not timed, and one more."""
    deal, goals = search.deal, search.goals
    to_play = goals.must_play & position.live
    tricks = search.outlook.quota_tricks + 2 * size(to_play & ~goals.timed)
    for card in members(to_play & goals.timed):
        tricks += 1 + search.outlook.earliest[card]
    for card in members(goals.pending & position.live & ~to_play):
        tricks += 1 + earliest_trick(search, position, card)
    # A plain card that is gone was followed with or paid for, while one discarded on credit keeps a choice.
    return TRICK * tricks + 3 * TRICK // 4 * size(search.start.live & ~position.live & ~deal.named)
