"""Enough tricks for the goal cards.

A trick has one winner and one card of each hand. So each owner needs as many tricks as any one hand holds of
its cards, and different owners need different tricks.
"""

from crewsolve.model.bits import size
from crewsolve.search.lazy.state import MAX_SEATS, Node, Search
from crewsolve.support.compiling import compiled


@compiled
def trick_count_refutes(search: Search, position: Node) -> bool:
    return not fit_in(search, search.goals.must_play & position.live, search.goals.last_win - position.trick)


@compiled
def fit_in(search: Search, cards: int, tricks: int) -> bool:
    return size(cards) <= tricks or tricks_needed(search, cards) <= tricks


@compiled
def tricks_needed(search: Search, cards: int) -> int:
    deal, goals = search.deal, search.goals
    by_owners = by_one_hand = 0
    for seat in range(MAX_SEATS):
        by_one_hand, fullest = max(by_one_hand, size(cards & deal.hands[seat])), 0
        for holder in range(MAX_SEATS):
            fullest = max(fullest, size(cards & goals.owned[seat] & deal.hands[holder]))
        by_owners += fullest
    return max(by_owners, by_one_hand)
