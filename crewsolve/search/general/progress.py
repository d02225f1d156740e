"""How a trick moves the open checks on, and which ways and needs that settles."""

from crewsolve.model.goals.tallies import FAILED, NOTHING, OPEN, Played, standing, tallied
from crewsolve.search.general.owners import keep_legal_ways
from crewsolve.search.general.state import (
    INDEX_BITS,
    MAX_SEATS,
    MINUS_SHIFT,
    PLUS_SHIFT,
    STATE_BITS,
    Position,
    Search,
)
from crewsolve.support.compiling import compiled


@compiled
def play_trick(search: Search, before: Position, trick: Played, after: Position) -> bool:
    """Fill in `after`, which may be `before` itself. False if a need has failed."""
    problem, count, has_lost_way = search.problem, 0, False
    after.live, after.leader, after.done = trick.live, trick.winner, trick.number + 1
    for need in range(problem.needs):
        after.alive[need] = before.alive[need]
    for place in range(before.open_count):
        entry = before.open[place]
        item = problem.items[entry & INDEX_BITS]
        check, minus = item.check, entry >> MINUS_SHIFT
        plus = tallied(check.plus, entry >> PLUS_SHIFT & STATE_BITS, trick)
        if check.minus.kind != NOTHING:
            minus = tallied(check.minus, minus, trick)
        status = standing(check, plus, minus, trick.live, after.done, problem.total_tricks)
        if status == OPEN:
            after.open[count] = entry & INDEX_BITS | plus << PLUS_SHIFT | minus << MINUS_SHIFT
            count += 1
        elif status == FAILED:
            after.alive[item.need] &= ~item.way
            has_lost_way = True
            search.failures[item.need] += 1
            if not after.alive[item.need]:
                return False
    after.open_count = count
    return tidy_ways(search, after, has_lost_way)


@compiled
def tidy_ways(search: Search, position: Position, has_lost_way: bool) -> bool:
    """Drop the checks of ways that have failed or are no longer needed. False if no legal owners are left."""
    problem = search.problem
    if has_lost_way and problem.is_rationed and not keep_legal_ways(search, position):
        return False
    for need in range(problem.needs):
        position.unmet[need] = 0
    for place in range(position.open_count):
        item = problem.items[position.open[place] & INDEX_BITS]
        position.unmet[item.need] |= item.way & position.alive[item.need]
    for need in range(problem.needs):
        met = position.alive[need] & ~position.unmet[need]
        if met and position.unmet[need]:
            # A way that is met makes the others needless, but for those that would free its owner.
            needless = -1
            if problem.is_rationed and problem.shared[need]:
                needless = 0
                for seat in range(problem.seats):
                    own = problem.ways_of[MAX_SEATS * need + seat]
                    needless |= own if own & met else 0
            position.unmet[need] &= ~needless
            position.alive[need] = met | position.unmet[need]
    count = 0
    for place in range(position.open_count):
        item = problem.items[position.open[place] & INDEX_BITS]
        if item.way & position.unmet[item.need]:
            position.open[count] = position.open[place]
            count += 1
    position.open_count = count
    return True
