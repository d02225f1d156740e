"""The open checks as clauses. One that has no form here is left out: a loss is still a proof."""

from crewsolve.model.bits import lowest_index, members, size
from crewsolve.model.goals.tallies import (
    CARDS,
    LEADS,
    NO_LIMIT,
    NOTHING,
    RUN,
    RUN_SHIFT,
    TRICKS,
    VALUE_BITS,
    Check,
    Tally,
)
from crewsolve.search.general.bounds.trick_counts import counts_every_trick
from crewsolve.search.general.clauses.numbers import add, at_least, count_up, exceeds, set_to_zero
from crewsolve.search.general.clauses.state import FALSE, TRUE, Number
from crewsolve.search.general.clauses.store import both, implies, new_literal, offer, require
from crewsolve.search.general.learning.names import at, plays
from crewsolve.search.general.learning.play import name_takers, won_by
from crewsolve.search.general.learning.special_tricks import want_special_tricks
from crewsolve.search.general.state import INDEX_BITS, MINUS_SHIFT, PLUS_SHIFT, STATE_BITS, Position, Search
from crewsolve.support.compiling import compiled


@compiled
def write_checks(search: Search, root: Position) -> None:
    problem, names = search.problem, search.names
    _choose_ways(search, root)
    for place in range(root.open_count):
        entry = root.open[place]
        check, when = problem.items[entry & INDEX_BITS].check, names.ways[place]
        plus, minus = entry >> PLUS_SHIFT & STATE_BITS, entry >> MINUS_SHIFT
        kind = check.plus.kind if check.minus.kind == NOTHING else NOTHING
        if kind == RUN:
            _run(search, root, check, plus, when)
        elif kind == LEADS:
            _no_lead(search, root, check.plus, when if check.high == plus else FALSE)
        elif kind == TRICKS and check.plus.is_picky:
            if check.low > plus:
                want_special_tricks(search, root, check.plus, check.low - plus, when)
        else:
            _numbers(search, root, check, plus - minus, when)
    if names.has_trick_count:
        _share_the_tricks(search, root)


@compiled
def _choose_ways(search: Search, root: Position) -> None:
    """Give each open check its way's literal. Each need takes a way, and no seat too many tasks."""
    problem, names, clauses = search.problem, search.names, search.clauses
    for seat in range(problem.seats):
        set_to_zero(names.trick_counts[seat])  # Borrowed for the seats' numbers of tasks.
    for need in range(problem.needs):
        alive = root.alive[need]
        for way in members(alive):
            names.row[way] = TRUE if size(alive) == 1 else new_literal(clauses)
            for seat in range(problem.seats * problem.is_rationed):
                if problem.ways_of[5 * need + seat] >> way & 1:
                    count_up(clauses, names.trick_counts[seat], names.row[way], problem.room[seat] + 1)
        for way in members(alive):
            offer(clauses, names.row[way])
        require(clauses, FALSE, FALSE, FALSE)
        for place in range(root.open_count):
            item = problem.items[root.open[place] & INDEX_BITS]
            if item.need == need:
                names.ways[place] = names.row[lowest_index(item.way)]
    for seat in range(problem.seats):
        implies(clauses, TRUE, at_least(names.trick_counts[seat], problem.room[seat] + 1) ^ 1)


@compiled
def _trick_count(search: Search, root: Position, seat: int) -> Number:
    names, number = search.names, search.names.trick_counts[seat]
    if not names.has_trick_count >> seat & 1:
        names.has_trick_count |= 1 << seat
        set_to_zero(number)
        for trick in range(search.problem.total_tricks - root.done):
            count_up(search.clauses, number, names.leads[at(seat, trick + 1)], root.outlook.most[seat] + 1)
        implies(search.clauses, TRUE, at_least(number, root.outlook.fewest[seat]))
        implies(search.clauses, TRUE, at_least(number, root.outlook.most[seat] + 1) ^ 1)
    return number


@compiled
def _share_the_tricks(search: Search, root: Position) -> None:
    """Redundant, but hard to learn: the seats' tricks add up to those that are left."""
    sums, left = search.names.numbers, search.problem.total_tricks - root.done
    sums[0] = _trick_count(search, root, 0)
    for seat in range(1, search.problem.seats):
        add(search.clauses, sums[0], _trick_count(search, root, seat), sums[1], left)
        sums[0] = sums[1]
    implies(search.clauses, TRUE, at_least(sums[0], left))


@compiled
def _gain(search: Search, root: Position, tally: Tally, gain: Number, most: int, tricks: int) -> bool:
    """Set `gain` to what so many tricks add to the tally, up to `most`. False if it has no form here."""
    names, clauses, is_whole = search.names, search.clauses, root.done + tricks == search.problem.total_tricks
    set_to_zero(gain)
    if tally.kind == CARDS:
        name_takers(search, root, tally.cards)
        for card in members(tally.cards & root.live):
            for seat in members(tally.who):
                count_up(
                    clauses,
                    gain,
                    both(
                        clauses,
                        names.takers[5 * card + seat],
                        TRUE if is_whole else names.gone[at(card, tricks)],
                    ),
                    most,
                )
    elif counts_every_trick(search, root, tally) and size(tally.who) == 1 and is_whole:
        counted = _trick_count(search, root, lowest_index(tally.who))
        gain.most = counted.most
        for value in range(counted.most + 1):
            gain.at_least[value] = counted.at_least[value]
    elif tally.kind == TRICKS and not tally.is_picky:
        for trick in members(tally.at >> root.done & (1 << tricks) - 1):
            count_up(clauses, gain, won_by(search, tally.who, trick), most)
    else:
        return tally.kind == NOTHING
    return True


@compiled
def _numbers(search: Search, root: Position, check: Check, now: int, when: int) -> None:
    first, second = search.names.numbers[0], search.names.numbers[1]
    most = (
        40
        if check.minus.kind != NOTHING
        else check.low - now
        if check.high == NO_LIMIT
        else check.high - now + 1
    )
    left = search.problem.total_tricks - root.done
    for tricks in range(1 if check.always else left, left + 1):
        if _gain(search, root, check.plus, first, min(most, 40), tricks) and _gain(
            search, root, check.minus, second, 40, tricks
        ):
            exceeds(search.clauses, when, first, second, check.low - now)
            exceeds(search.clauses, when, second, first, now - check.high)


@compiled
def _run(search: Search, root: Position, check: Check, state: int, when: int) -> None:
    names, clauses, current = search.names, search.clauses, state >> RUN_SHIFT
    left = search.problem.total_tricks - root.done
    for trick in range(left):
        names.row[trick] = won_by(search, check.plus.who, trick)
    for end in range(max(0, check.high - current), left):
        for trick in range(max(0, end - check.high), end + 1):
            offer(clauses, names.row[trick] ^ 1)
        require(clauses, when ^ 1, FALSE, FALSE)
    if state & VALUE_BITS < check.low:
        for end in range(left):
            names.row[left + end] = new_literal(clauses) if end + current + 1 >= check.low else FALSE
            for trick in range(max(0, end + 1 - check.low), end + 1):
                implies(clauses, names.row[left + end], names.row[trick])
        for end in range(left):
            offer(clauses, names.row[left + end])
        require(clauses, when ^ 1, FALSE, FALSE)


@compiled
def _no_lead(search: Search, root: Position, tally: Tally, when: int) -> None:
    names = search.names
    for seat in members(tally.who):
        for card in members(tally.cards & root.outlook.hands[seat]):
            for trick in range(search.problem.total_tricks - root.done):
                leads = names.leads[at(seat, trick)]
                require(search.clauses, when ^ 1, leads ^ 1, plays(search, seat, card, trick) ^ 1)
