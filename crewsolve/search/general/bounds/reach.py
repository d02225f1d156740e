"""How far each tally must and can still grow, given the hands. A check whose range that misses has failed."""

from crewsolve.model.bits import (
    COLOURS,
    RANKS,
    ROCKETS,
    highest,
    lowest,
    lowest_index,
    members,
    size,
    suit_cards,
)
from crewsolve.model.goals.tallies import (
    CARDS,
    LEADS,
    NO_LIMIT,
    NOTHING,
    RUN,
    RUN_SHIFT,
    TRICKS,
    VALUE_BITS,
    Tally,
    headroom,
)
from crewsolve.search.general.bounds.rounds import spare_rounds
from crewsolve.search.general.state import INDEX_BITS, MINUS_SHIFT, PLUS_SHIFT, STATE_BITS, Position, Search
from crewsolve.support.compiling import compiled


@compiled
def find_catchable(search: Search, position: Position) -> bool:
    """False if a card that must be played has nobody to take it."""
    problem, outlook, anyone = search.problem, position.outlook, 0
    for seat in range(problem.seats):
        winners = cards = outlook.winners[seat] if outlook.most[seat] else 0
        others = position.live & ~outlook.hands[seat]
        if winners & ROCKETS:
            cards |= others & highest(winners) - 1
        elif winners:
            for suit in range(COLOURS):
                if not winners & suit_cards(suit):
                    continue
                cards |= others & suit_cards(suit) & highest(winners & suit_cards(suit)) - 1
                rounds = size(outlook.hands[seat] & suit_cards(suit)) - 1
                for other in range(problem.seats):
                    if other != seat and outlook.hands[other] & ~cards:
                        to_shed = size(outlook.obliging[other] & suit_cards(suit))
                        if (
                            to_shed <= rounds
                            or outlook.hands[seat] != outlook.obliging[seat]
                            or (
                                to_shed - rounds
                                <= outlook.discards[other] - spare_rounds(outlook, other, suit)
                            )
                        ):
                            cards |= outlook.hands[other] & ~ROCKETS & ~suit_cards(suit)
        outlook.forbidden_to[seat] |= ~cards
        anyone |= ~outlook.forbidden_to[seat]
    for seat in range(problem.seats):
        stuck = outlook.hands[seat] & ~anyone
        if size(stuck) > problem.spare[seat] or stuck & outlook.required:
            return False
    return True


@compiled
def can_be_met(search: Search, position: Position, entry: int) -> bool:
    check = search.problem.items[entry & INDEX_BITS].check
    plus, minus = entry >> PLUS_SHIFT & STATE_BITS, entry >> MINUS_SHIFT
    now, has_minus = (plus & VALUE_BITS) - (minus & VALUE_BITS), check.minus.kind != NOTHING
    if has_minus:
        least, most = (
            least_gain(search, position, check.minus),
            most_gain(search, position, check.minus, minus),
        )
    else:
        least = most = 0
    if now - least < check.low and now - least + most_gain(search, position, check.plus, plus) < check.low:
        return False
    return check.high == NO_LIMIT or now - most + least_gain(search, position, check.plus) <= check.high


@compiled
def least_gain(search: Search, position: Position, tally: Tally) -> int:
    problem, outlook, gain = search.problem, position.outlook, 0
    if tally.kind == CARDS:
        sure = tally.cards & position.live
        for seat in range(problem.seats):
            sure &= -1 if tally.who >> seat & 1 else outlook.forbidden_to[seat]
        for seat in range(problem.seats):
            held = sure & outlook.hands[seat]
            gain += size(held) - (problem.spare[seat] and held & ~outlook.required != 0)
        for place in range(outlook.claim_count):
            claim = outlook.claims[place]
            if tally.who >> claim.seat & 1:
                gain = max(gain, claim.fewest - size(claim.cards & ~tally.cards))
    elif tally.kind == TRICKS and not tally.is_picky:
        others = problem.total_tricks - position.done - size(tally.at >> position.done)
        for seat in members(tally.who):
            gain += outlook.fewest[seat]
        gain = max(0, gain - others)
    return gain


@compiled
def most_gain(search: Search, position: Position, tally: Tally, state: int) -> int:
    outlook = position.outlook
    tricks = slots = catchable = winners = held = 0
    for seat in members(tally.who):
        tricks, slots = tricks + outlook.most[seat], slots | outlook.may_win[seat]
        catchable, winners = catchable | ~outlook.forbidden_to[seat], winners | outlook.winners[seat]
        held |= outlook.hands[seat]
    catchable &= position.live
    if tally.kind == CARDS:
        return _most_cards(search, position, tally.who, tally.cards & catchable, winners, tricks)
    if tally.kind == LEADS:
        return size(held & tally.cards)
    if tally.kind == RUN:
        slots >>= position.done
        longest = (state >> RUN_SHIFT) + min(tricks, lowest_index(~slots))
        for run in range(1, tricks + 1):
            longest, slots = max(longest, run if slots else 0), slots & slots >> 1
        return max(0, longest - (state & VALUE_BITS))
    if tally.kind != TRICKS:
        return headroom(tally, state, position.live, position.done, search.problem.total_tricks)
    gain = min(tricks, size(slots & tally.at))
    if gain and tally.is_picky:
        gain = min(gain, size(_tops_for(search, position, tally, winners & tally.won_with & tally.only)))
        gain = min(
            gain,
            size(catchable & tally.holds),
            size(catchable & tally.catches),
            size(catchable & tally.ends_with),
        )
    return gain


@compiled
def _most_cards(search: Search, position: Position, who: int, cards: int, winners: int, tricks: int) -> int:
    """A trick has one card from each hand, and a rocket falls only to a higher one. Claims come first."""
    outlook, gain = position.outlook, 0
    for seat in range(search.problem.seats):
        held = outlook.hands[seat] & cards
        rockets = min(size(held & ROCKETS), size(winners & -lowest(held & ROCKETS)))
        gain += min(tricks, size(held & ~ROCKETS) + rockets)
    contested, claimants, claimed = cards, who, 0
    for place in range(outlook.claim_count):
        claim = outlook.claims[place]
        if 1 << claim.seat == who:
            gain = min(gain, claim.most + size(cards & ~claim.cards))
        elif not claimants >> claim.seat & 1 and claim.fewest > size(claim.cards & ~contested):
            contested, claimants = contested | claim.cards, claimants | 1 << claim.seat
            claimed += claim.fewest
    return min(gain, size(contested) - claimed)


@compiled
def _tops_for(search: Search, position: Position, tally: Tally, tops: int) -> int:
    """Those of `tops` under which each other hand has a card that suits the kind of trick."""
    problem, outlook, found = search.problem, position.outlook, 0
    for top in members(tops):
        winner, bit = problem.holder[top], 1 << top
        beaten = ~outlook.forbidden_to[winner] & tally.only & ~((suit_cards(top // RANKS) | ROCKETS) & -bit)
        under, least, most = 0, top % RANKS + 1, top % RANKS + 1
        for seat in range(problem.seats):
            if seat != winner:
                cards = outlook.hands[seat] & beaten
                under = under | cards if cards and under >= 0 else -1
                if tally.sum_high and cards:
                    ranks = (cards | cards >> 9 | cards >> 18 | cards >> 27) & 511
                    least, most = least + lowest_index(ranks) + 1, most + lowest_index(highest(ranks)) + 1
        if under <= 0 or not (under & tally.catches and (under | bit) & tally.holds):
            continue
        if tally.same_first and not ((under | bit) & tally.same_first and (under | bit) & tally.same_second):
            continue
        if not tally.sum_high or (least <= tally.sum_high and most >= tally.sum_low):
            found |= bit
    return found
