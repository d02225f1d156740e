"""Read a problem that Python has packed: see `problem`."""

from crewsolve.model.bits import RANKS, ROCKETS, members, size, suit_cards
from crewsolve.model.goals.tallies import cards_told_apart
from crewsolve.model.packed_deal import END, after_row, cards_in_row
from crewsolve.search.general.progress import play_trick, tidy_ways
from crewsolve.search.general.state import (
    CONTINUES,
    IF_IT_TAKES,
    MAX_SEATS,
    SAME_NEED,
    SEAT_BITS,
    STARTS_NEED,
    Search,
)
from crewsolve.search.general.table import forget_all
from crewsolve.support.compiling import compiled

# The places in `rows`. Then come the labels, each seat's room and hand, the piles, and the finished tricks.
_TRICKS, _LAST_WIN, _COMMANDER, _SEATS, _ITEMS_HIGH, _ITEMS_LOW, _FIRST_LABEL = range(7)


@compiled
def _turned(who: int, steps: int, seats: int) -> int:
    return (who << steps | who << steps >> seats) & (1 << seats) - 1


@compiled
def _number_items(search: Search, rows: bytes, seats: int) -> None:
    problem, start, need, way, at, label = search.problem, search.start, -1, 0, _FIRST_LABEL, 0
    count = 128 * rows[_ITEMS_HIGH] + rows[_ITEMS_LOW]
    for index in range(count):
        item = problem.items[index]
        if item.starts == STARTS_NEED:
            label, at = int(rows[at]), at + 1
        if item.starts == STARTS_NEED and not label & SAME_NEED:
            need, way = need + 1, 1
            start.alive[need], problem.shared[need], search.failures[need] = 0, label & IF_IT_TAKES != 0, 0
            for seat in range(MAX_SEATS):
                problem.ways_of[MAX_SEATS * need + seat] = 0
        elif item.starts != CONTINUES:
            way *= 2
        item.need, item.way, owner = need, way, label & SEAT_BITS
        item.check.plus.who = _turned(item.check.plus.who, owner, seats)
        item.check.minus.who = _turned(item.check.minus.who, owner, seats)
        item.tells = cards_told_apart(item.check.plus) | cards_told_apart(item.check.minus)
        start.open[index] = index
        start.alive[need] |= way
        if label & IF_IT_TAKES:
            problem.ways_of[MAX_SEATS * need + owner] |= way
    problem.needs, start.open_count = need + 1, count


@compiled
def take_up(search: Search, rows: bytes) -> bool:
    """False if the tricks that are finished have already failed a need."""
    problem, start, seats = search.problem, search.start, int(rows[_SEATS])
    forget_all(search.table)
    _number_items(search, rows, seats)
    problem.seats, problem.total_tricks, problem.last_win, start.leader = (
        seats,
        rows[_TRICKS],
        rows[_LAST_WIN],
        rows[_COMMANDER],
    )
    at, start.live, start.done, shared, search.passes.moved = after_row(rows, _FIRST_LABEL), 0, 0, 0, 0
    for need in range(problem.needs):
        shared += problem.shared[need]
    problem.is_rationed = 0
    for seat in range(seats):
        problem.room[seat] = rows[at]
        problem.is_rationed |= problem.room[seat] < shared
        problem.hands[seat], at = cards_in_row(rows, at + 1), after_row(rows, at + 1)
        start.live |= problem.hands[seat]
        for card in members(problem.hands[seat]):
            problem.holder[card] = seat
    problem.covering = problem.pinned = 0
    while rows[at] != END:
        problem.covering |= 1 << rows[at]
        problem.beneath[rows[at]] = 1 << rows[at + 1]
        problem.pinned |= 1 << rows[at] | 1 << rows[at + 1]
        at += 2
    is_alive = tidy_ways(search, start, True) and _play_the_past(search, rows, at + 1)
    for seat in range(seats):
        problem.spare[seat] = size(problem.hands[seat]) - (problem.total_tricks - start.done)
    return is_alive


@compiled
def _play_the_past(search: Search, rows: bytes, at: int) -> bool:
    start, trick, seats = search.start, search.scratch, search.problem.seats
    start.live |= cards_in_row(rows, at)
    while rows[at] != END:
        trick.number, trick.leader, trick.first = start.done, start.leader, 1 << rows[at]
        trick.cards = trick.top = 0
        for turn in range(seats):
            trick.last = 1 << rows[at + turn]
            trick.cards |= trick.last
            if trick.last & (suit_cards(rows[at] // RANKS) | ROCKETS) and trick.last > trick.top:
                trick.top, trick.winner = trick.last, (start.leader + turn) % seats
        trick.live, at = start.live ^ trick.cards, at + seats
        if not play_trick(search, start, trick, start):
            return False
    return True
