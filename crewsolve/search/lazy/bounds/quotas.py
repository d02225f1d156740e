"""Enough cards left that can win a trick in time, where some number of them must.

Such a card wins only for its holder, and no sooner than `earliest` allows. Each needs a trick of its own, so
the k-th nearest must be able to win with the tricks for the rest still to come.
"""

from crewsolve.model.bits import members
from crewsolve.search.lazy.bounds.earliest import wait_for
from crewsolve.search.lazy.bounds.voids import NEVER
from crewsolve.search.lazy.counters import quota_wins
from crewsolve.search.lazy.state import Node, Search
from crewsolve.support.compiling import compiled


@compiled
def quotas_refute(search: Search, position: Node) -> bool:
    """Needs `survey`, and fills in `outlook.quota_tricks`."""
    deal, goals = search.deal, search.goals
    search.outlook.quota_tricks = 0
    for quota in range(goals.quotas):
        cards = goals.quota_cards[quota] & position.live
        for missing in range(goals.quota_wins[quota] - quota_wins(position.counters, quota), 0, -1):
            nearest, shortest = 0, NEVER
            for card in members(cards):
                if goals.takers[card] >> deal.holder[card] & 1:
                    wait = wait_for(search, position, card, deal.holder[card], 1 << card)
                    if wait < shortest:
                        nearest, shortest = 1 << card, wait
            if position.trick + shortest + missing > goals.last_win:
                return True
            search.outlook.quota_tricks += 2 + shortest
            cards ^= nearest
    return False
