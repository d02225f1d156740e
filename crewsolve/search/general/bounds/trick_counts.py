"""Windows on how many more tricks each seat wins. They add up to the tricks that are left."""

from crewsolve.model.bits import ROCKETS, highest, lowest_index, members, size
from crewsolve.model.goals.tallies import TRICKS, Tally
from crewsolve.search.general.bounds.duties import is_duty
from crewsolve.search.general.state import INDEX_BITS, MINUS_SHIFT, PLUS_SHIFT, STATE_BITS, Position, Search
from crewsolve.support.compiling import compiled


@compiled
def counts_every_trick(search: Search, position: Position, tally: Tally) -> bool:
    left = search.problem.total_tricks - position.done
    return tally.kind == TRICKS and not tally.is_picky and size(tally.at >> position.done) == left


@compiled
def _sure_rockets(search: Search, position: Position, seat: int) -> int:
    """Each rocket that is to lose needs its own higher one from another hand, unless it is never played."""
    outlook, sure, above = position.outlook, 0, 0
    own, rockets = outlook.hands[seat] & ROCKETS, position.live & ROCKETS
    while rockets & -(own & -own):
        top = highest(rockets)
        rockets ^= top
        if not top & own:
            above += top & outlook.winners[search.problem.holder[lowest_index(top)]] != 0
        elif above:
            above -= 1
        else:
            sure += 1
    return sure - search.problem.spare[seat]


@compiled
def _count_sure_wins(search: Search, position: Position, seat: int) -> bool:
    """Add up wins that need different cards. If they are all that the seat may have, no other card wins.

    Say it holds R4 and must win its own green 6. That is two tricks, since one card cannot be both.
    """
    outlook, hand = position.outlook, position.outlook.hands[seat]
    claimed = _own(search, position, seat) & hand
    if claimed & ~outlook.winners[seat]:
        return False
    wins, rockets = size(claimed & ~ROCKETS), size(claimed & ROCKETS)
    for claim in range(outlook.top_claims):
        tops = outlook.tops[claim] & outlook.winners[seat]
        if outlook.tops[claim] & hand and size(tops) < outlook.top_wins[claim]:
            return False
        if tops and not tops & claimed and not (tops & ROCKETS and tops & ~ROCKETS):
            wins += 0 if tops & ROCKETS else outlook.top_wins[claim]
            rockets += outlook.top_wins[claim] if tops & ROCKETS else 0
            claimed |= tops
    sure = _sure_rockets(search, position, seat)
    if sure > size(outlook.winners[seat] & ROCKETS):
        return False
    wins += max(rockets, sure)
    outlook.fewest[seat] = max(outlook.fewest[seat], wins)
    if wins == outlook.most[seat]:
        outlook.winners[seat] &= claimed | (ROCKETS if sure > rockets else 0)
    return True


@compiled
def counts_fit(search: Search, position: Position) -> bool:
    problem, outlook = search.problem, position.outlook
    left = problem.total_tricks - position.done
    shared = once = 0
    for seat in range(problem.seats):
        leads = size(outlook.hands[seat] & ~outlook.no_lead[seat]) - (seat == position.leader)
        # Every win but that of the last trick is followed by a lead.
        most = min(leads + (outlook.may_win[seat] >> problem.total_tricks - 1), size(outlook.winners[seat]))
        outlook.most[seat] = min(outlook.most[seat], most, size(outlook.may_win[seat]))
        if not _count_sure_wins(search, position, seat):
            return False
        if outlook.most[seat] <= 0:
            outlook.may_win[seat] = outlook.winners[seat] = 0
        shared, once = shared | once & outlook.may_win[seat], once | outlook.may_win[seat]
    if size(once) < left:
        return False
    for seat in range(problem.seats):
        certain = outlook.may_win[seat] & ~shared
        outlook.fewest[seat] = max(outlook.fewest[seat], size(certain))
        if size(certain) == outlook.most[seat]:
            outlook.may_win[seat] = certain
    for _ in range(2 * left + 1):
        fewest = most = 0
        for seat in range(problem.seats):
            if outlook.fewest[seat] > outlook.most[seat]:
                return False
            fewest, most = fewest + outlook.fewest[seat], most + outlook.most[seat]
        if not fewest <= left <= most:
            return False
        for seat in range(problem.seats):
            low, high = outlook.fewest[seat], outlook.most[seat]
            outlook.fewest[seat], outlook.most[seat] = (
                max(low, left - most + high),
                min(high, left - fewest + low),
            )
        if not _compare_counts(search, position):
            break
    fits = True
    for seat in range(problem.seats):
        fits &= outlook.fewest[seat] <= outlook.most[seat]
    return fits


@compiled
def _own(search: Search, position: Position, seat: int) -> int:
    """The cards that must be played, and that nobody else may take."""
    cards = position.outlook.required
    for other in range(search.problem.seats):
        cards &= -1 if other == seat else position.outlook.forbidden_to[other]
    return cards


@compiled
def _compare_counts(search: Search, position: Position) -> bool:
    """Carry the windows across comparisons of two seats' tricks. True if any got narrower."""
    problem, outlook, changed = search.problem, position.outlook, False
    for place in range(position.open_count):
        entry = position.open[place]
        item = problem.items[entry & INDEX_BITS]
        check = item.check
        if not (counts_every_trick(search, position, check.minus) and is_duty(position, item)):
            continue
        if not counts_every_trick(search, position, check.plus) or size(check.plus.who) != 1:
            continue
        one, ahead = lowest_index(check.plus.who), (entry >> PLUS_SHIFT & STATE_BITS) - (entry >> MINUS_SHIFT)
        low, high, before = check.low - ahead, check.high - ahead, outlook.most[one] - outlook.fewest[one]
        if size(check.minus.who) == 1:
            other = lowest_index(check.minus.who)
            before += outlook.most[other] - outlook.fewest[other]
            outlook.fewest[one] = max(outlook.fewest[one], outlook.fewest[other] + low)
            outlook.most[one] = min(outlook.most[one], outlook.most[other] + high)
            outlook.fewest[other] = max(outlook.fewest[other], outlook.fewest[one] - high)
            outlook.most[other] = min(outlook.most[other], outlook.most[one] - low)
            # The two share what the other seats leave.
            spare_low = spare_high = problem.total_tricks - position.done
            for seat in members((1 << problem.seats) - 1 & ~check.plus.who & ~check.minus.who):
                spare_low, spare_high = spare_low - outlook.most[seat], spare_high - outlook.fewest[seat]
            if one != other:
                outlook.fewest[one] = max(outlook.fewest[one], (spare_low + low + 1) >> 1)
                outlook.most[one] = min(outlook.most[one], (spare_high + high) >> 1)
                outlook.fewest[other] = max(outlook.fewest[other], (spare_low - high + 1) >> 1)
                outlook.most[other] = min(outlook.most[other], (spare_high - low) >> 1)
            before -= outlook.most[other] - outlook.fewest[other]
        elif check.minus.who ^ check.plus.who == (1 << problem.seats) - 1:
            left = problem.total_tricks - position.done
            outlook.fewest[one] = max(outlook.fewest[one], (left + low + 1) >> 1)
            outlook.most[one] = min(outlook.most[one], (left + high) >> 1)
        changed |= before != outlook.most[one] - outlook.fewest[one]
    return changed
