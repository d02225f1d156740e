"""Tricks of a special kind, of which a check wants some, as clauses."""

from crewsolve.model.bits import ALL_CARDS, RANKS, lowest_index, members, size
from crewsolve.model.goals.tallies import (
    Tally,
)
from crewsolve.search.general.clauses.numbers import at_least, count_up, set_to_zero
from crewsolve.search.general.clauses.state import FALSE, TRUE
from crewsolve.search.general.clauses.store import implies, new_literal, offer, require
from crewsolve.search.general.learning.play import at, won_by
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
    own = root.outlook.hands[lowest_index(tally.who)] if size(tally.who) == 1 else 0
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
            offer(clauses, names.played[at(card, trick)])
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
    """If `when` holds, the trick's cards add up to no more than `limit`. Each counts by how far it is above
    the least of its hand, and `row[n]` says that those so far make n or more."""
    problem, names, clauses, row, spread = search.problem, search.names, search.clauses, search.names.row, 0
    for seat in range(problem.seats):
        least, most = 9, -9
        for card in members(root.outlook.hands[seat] & tally.only):
            least, most = min(least, sign * _weight(tally, card)), max(most, sign * _weight(tally, card))
        search.options[seat], limit, spread = least, limit - least, spread + most - least
    if limit < 0 or spread <= limit:
        implies(clauses, when, FALSE if limit < 0 else TRUE)
        return
    for total in range(limit + 1):
        row[total] = FALSE if total else when
    for seat in range(problem.seats):
        for total in range(limit + 1):
            row[128 + total] = row[total]
            row[total] = new_literal(clauses) if total and seat < problem.seats - 1 else row[total]
            implies(clauses, row[128 + total], row[total])
            implies(clauses, row[total], row[max(0, total - 1)] if seat < problem.seats - 1 else TRUE)
        for card in members(root.outlook.hands[seat] & tally.only):
            extra, played = sign * _weight(tally, card) - search.options[seat], names.played[at(card, trick)]
            for total in range(limit + 1 if extra else 0):
                if total + extra == limit + 1 or (not total and extra > limit):
                    require(clauses, row[128 + total] ^ 1, played ^ 1, FALSE)
                elif total + extra <= limit and seat < problem.seats - 1:
                    require(clauses, row[128 + total] ^ 1, played ^ 1, row[total + extra])
