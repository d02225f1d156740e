"""Rockets that cannot help winning, in a mission that is played to the last trick.

A rocket wins unless a higher one falls in the same trick, and one seat's rockets fall in different tricks. So
if a seat has k rockets from some rank up and the others together have j above that rank, it wins at least
k - j tricks, less one if it may keep one of them to the end. JARVIS cannot keep a card that covers another.
The seat must be allowed that many tricks, and all seats together cannot need more than are left.
"""

from crewsolve.model.bits import ROCKETS, members, size
from crewsolve.search.lazy.counters import wins
from crewsolve.search.lazy.state import Deal, Node, Search
from crewsolve.support.compiling import compiled


@compiled
def rockets_refute(search: Search, position: Node) -> bool:
    deal, goals = search.deal, search.goals
    if goals.first_win < deal.total_tricks:
        return False
    rockets, all_needed = position.live & ROCKETS, 0
    for seat in range(deal.seats):
        if _sure_wins(deal, rockets, seat, goals.must_not_win[seat]):
            return True
        won, open_tricks = wins(position.counters, seat), 0
        for trick in range(position.trick, deal.total_tricks):
            open_tricks += ~goals.barred[trick] >> seat & 1
        needed = max(goals.min_wins[seat] - won, _sure_wins(deal, rockets, seat, ROCKETS))
        if needed > open_tricks or (goals.counted >> seat & 1 and won + needed > goals.max_wins[seat]):
            return True
        all_needed += needed
    return all_needed > deal.total_tricks - position.trick


@compiled
def _sure_wins(deal: Deal, rockets: int, seat: int, among: int) -> int:
    sure, mine, theirs = 0, rockets & deal.hands[seat] & among, rockets & ~deal.hands[seat]
    for rocket in members(mine):
        kept = deal.spare[seat] if (mine & ~deal.covering) >> rocket else 0
        sure = max(sure, size(mine >> rocket) - size(theirs >> rocket) - kept)
    return sure
