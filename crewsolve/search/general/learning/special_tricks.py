"""Tricks of a special kind, of which a check wants some, as clauses."""

from crewsolve.model.bits import ALL_CARDS, RANKS, lowest_index, members, size
from crewsolve.model.goals.tallies import Tally
from crewsolve.search.general.clauses.numbers import at_least, count_up, set_to_zero
from crewsolve.search.general.clauses.state import FALSE, TRUE
from crewsolve.search.general.clauses.store import implies, new_literal, offer, require
from crewsolve.search.general.learning.names import at, plays
from crewsolve.search.general.learning.play import won_by
from crewsolve.search.general.state import Position, Search
from crewsolve.support.compiling import compiled


@compiled
def want_special_tricks(search: Search, root: Position, tally: Tally, lacking: int, when: int) -> None:
    clauses, found = search.clauses, search.names.numbers[2]
    set_to_zero(found)
    for trick in members(tally.at >> root.done):
        counts = new_literal(clauses)
        implies(clauses, counts, when)
        implies(clauses, counts, won_by(search, tally.who, trick))
        _kind_of_trick(search, root, tally, trick, counts)
        count_up(clauses, found, counts, lacking)
    implies(clauses, when, at_least(found, lacking))


@compiled
def _kind_of_trick(search: Search, root: Position, tally: Tally, trick: int, when: int) -> None:
    problem, names, clauses, live = search.problem, search.names, search.clauses, root.live
    own = root.outlook.hands[lowest_index(tally.who)] if size(tally.who) == 1 and not names.moving else 0
    for card in members(live & ~tally.only):
        implies(clauses, when, names.played[at(card, trick)] ^ 1)
    for card in members((own or live) & tally.won_with & tally.only):
        offer(clauses, names.tops[at(card, trick)])
    require(clauses, when ^ 1, FALSE, FALSE)
    for cards in (
        tally.holds,
        tally.catches & ~own,
        tally.ends_with,
        tally.same_first or ALL_CARDS,
        tally.same_second or ALL_CARDS,
    ):
        if live & ~own & ~cards:
            for card in members(live & cards):
                offer(clauses, names.played[at(card, trick)])
            require(clauses, when ^ 1, FALSE, FALSE)
    for seat in range(problem.seats if tally.ends_with != ALL_CARDS else 0):
        for card in members(root.outlook.hands[seat] & tally.ends_with):
            offer(clauses, plays(search, seat, card, trick))
        require(clauses, when ^ 1, names.leads[at((seat + 1) % problem.seats, trick)] ^ 1, FALSE)
    if tally.sum_high:
        _weighs_at_most(search, root, tally, trick, when, 1, tally.sum_high)
        _weighs_at_most(search, root, tally, trick, when, -1, -tally.sum_low)
    elif tally.same_first:
        _weighs_at_most(search, root, tally, trick, when, 1, 0)
        _weighs_at_most(search, root, tally, trick, when, -1, 0)


@compiled
def _weight(tally: Tally, card: int) -> int:
    return (
        card % RANKS + 1
        if tally.sum_high
        else (tally.same_first >> card & 1) - (tally.same_second >> card & 1)
    )


@compiled
def _weighs_at_most(
    search: Search, root: Position, tally: Tally, trick: int, when: int, sign: int, limit: int
) -> None:
    """If `when` holds, the weights of the trick's cards, times `sign`, add up to no more than `limit`.

    A card counts by its *extra*: how far it is above the least of its hand. Seat by seat, `sums[n]`
    says that the extras so far make n or more.
    """
    problem, names, clauses, spread = search.problem, search.names, search.clauses, 0
    for seat in range(problem.seats):
        least = _least_weight(tally, root.outlook.hands[seat], sign)
        limit, spread = limit - least, spread - least - _least_weight(tally, root.outlook.hands[seat], -sign)
    if limit < 0 or spread <= limit:
        implies(clauses, when, FALSE if limit < 0 else TRUE)
        return
    before, sums = names.numbers[0].at_least, names.numbers[1].at_least
    for total in range(limit + 1):
        sums[total] = FALSE if total else when
    for seat in range(problem.seats):
        hand, is_last = root.outlook.hands[seat], seat == problem.seats - 1
        for total in range(limit + 1):
            before[total] = sums[total]
            if total and not is_last:
                sums[total] = new_literal(clauses)
                implies(clauses, before[total], sums[total])
                implies(clauses, sums[total], sums[total - 1])
        for card in members(hand & tally.only):
            extra = sign * _weight(tally, card) - _least_weight(tally, hand, sign)
            played = plays(search, seat, card, trick)
            for total in range(limit + 1 if extra else 0):
                if total + extra == limit + 1 or (not total and extra > limit):
                    require(clauses, before[total] ^ 1, played ^ 1, FALSE)
                elif total + extra <= limit and not is_last:
                    require(clauses, before[total] ^ 1, played ^ 1, sums[total + extra])


@compiled
def _least_weight(tally: Tally, hand: int, sign: int) -> int:
    least = RANKS
    for card in members(hand & tally.only):
        least = min(least, sign * _weight(tally, card))
    return least
