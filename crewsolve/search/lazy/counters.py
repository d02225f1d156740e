"""The counters that a position carries, packed into one integer.

    61      50 49                  20 19                 0
    | 3 x 4   | 5 x 6               | 5 x 4              |
      quotas    open tasks, by seat   tricks won, by seat

Only what the mission needs is counted, so that positions which differ in nothing else are one.
"""

from crewsolve.model.bits import size
from crewsolve.search.lazy.state import Search
from crewsolve.support.compiling import compiled

WIN_BITS = 4
TASK_SHIFT, TASK_BITS = 20, 6
QUOTA_SHIFT = 50
BROKEN = -1


@compiled
def wins(counters: int, seat: int) -> int:
    return counters >> WIN_BITS * seat & 15


@compiled
def quota_wins(counters: int, quota: int) -> int:
    return counters >> QUOTA_SHIFT + WIN_BITS * quota & 15


@compiled
def _open_tasks(counters: int, seat: int) -> int:
    return counters >> TASK_SHIFT + TASK_BITS * seat & 63


@compiled
def counters_after(search: Search, counters: int, winner: int, top: int, taken: int, live: int) -> int:
    """The counters once `winner` has won the named cards `taken` with `top`, leaving `live`; or BROKEN."""
    goals, seats = search.goals, search.deal.seats
    if goals.counted >> winner & 1:
        counters += 1 << WIN_BITS * winner
        if wins(counters, winner) > goals.max_wins[winner]:
            return BROKEN
        for seat in range(seats):
            if goals.max_lead and wins(counters, winner) - wins(counters, seat) > goals.max_lead:
                return BROKEN
    for quota in range(goals.quotas):
        if top & goals.quota_cards[quota] and quota_wins(counters, quota) < goals.quota_wins[quota]:
            counters += 1 << QUOTA_SHIFT + WIN_BITS * quota
    if goals.open_tasks:
        counters += size(taken & goals.open_tasks) << TASK_SHIFT + TASK_BITS * winner
        if not _some_split_fits(search, counters, goals.open_tasks & live):
            return BROKEN
    return counters


@compiled
def _some_split_fits(search: Search, counters: int, left: int) -> bool:
    """Whether some split gives each seat what it has, and no more of the tasks `left` than it may take."""
    deal, goals = search.deal, search.goals
    for index in range(goals.split_count):
        fits = True
        for seat in range(deal.seats):
            missing = _open_tasks(search.splits[index], seat) - _open_tasks(counters, seat)
            fits &= 0 <= missing <= size(left & ~(goals.must_not_win[seat] & deal.hands[seat]))
        if fits:
            return True
    return False


@compiled
def counts_are_met(search: Search, counters: int) -> bool:
    goals, met = search.goals, True
    for seat in range(search.deal.seats):
        met &= wins(counters, seat) >= goals.min_wins[seat]
    for quota in range(goals.quotas):
        met &= quota_wins(counters, quota) >= goals.quota_wins[quota]
    return met
