"""The positions that are known to be lost. A key is the whole position, so two can never be confused.

It has two numbers. One is the leader and the cards, each moved down as far as it can go without changing
anything that matters, so that positions which differ only in spent ranks share it. The other stands for the
list of open checks: each list is stored once, word for word, and is known by its place.
"""

from crewsolve.model.bits import ALL_CARDS, lowest, members, mixed, size, suit_cards
from crewsolve.model.goals.tallies import CARDS, NOTHING, RUN, TRICKS, VALUE_BITS
from crewsolve.search.general.state import (
    INDEX_BITS,
    MINUS_SHIFT,
    PLUS_SHIFT,
    STATE_BITS,
    Item,
    Position,
    Search,
    Table,
)
from crewsolve.support.compiling import compiled

_PLACE_BITS = 24  # An id is the problem's number above a place in `words`, so an old one never matches.
_FIRST_BUCKETS = 1 << 10
_WAYS = 4


@compiled
def forget_all(table: Table) -> None:
    table.problem += 1
    table.buckets, table.stored, table.words_used = _FIRST_BUCKETS, 0, 0


@compiled
def name_position(search: Search, position: Position) -> None:
    """Set its key, and its `choices`."""
    problem, distinct = search.problem, search.problem.pinned
    for place in range(position.open_count):
        distinct |= problem.items[position.open[place] & INDEX_BITS].tells
    key = choices = 0
    for suit in range(5):
        free, previous = suit_cards(suit), -1
        for card in members(position.live & suit_cards(suit)):
            bit, holder = 1 << card, problem.holder[card]
            if bit & distinct:
                moved, holder = bit, -1
            else:
                moved = lowest(free & problem.hands[holder] & ~distinct)
            choices |= bit if holder < 0 or holder != previous else 0
            key, free, previous = key | moved, free & -2 * moved, holder
    position.key, position.choices = key | position.leader << 40, choices
    position.goals_id = _goals_id(search, position)


@compiled
def _essence(item: Item, entry: int) -> int:
    """An open check, less what can no longer matter to it."""
    check, plus, minus = item.check, entry >> PLUS_SHIFT & STATE_BITS, entry >> MINUS_SHIFT
    if check.minus.kind == NOTHING:
        if check.plus.kind == RUN and (plus & VALUE_BITS < check.low or check.low <= 0):
            plus &= ~VALUE_BITS  # A longer run that lies behind neither met nor broke it.
    elif check.plus.kind == check.minus.kind and (check.plus.kind == CARDS or check.plus.kind == TRICKS):
        plus, minus = plus - min(plus, minus), minus - min(plus, minus)
    return entry & INDEX_BITS | plus << PLUS_SHIFT | minus << MINUS_SHIFT


@compiled
def _goals_id(search: Search, position: Position) -> int:
    problem, table, length = search.problem, search.table, 2
    passed = search.passes.moved & position.live
    if problem.covering:  # Then it also matters which pile the pass has covered anew.
        passed = search.passes.moved
    table.draft[1] = passed | (search.passes.step > 0 and passed != 0) << 40
    for place in range(position.open_count):
        entry = position.open[place]
        table.draft[length] = _essence(problem.items[entry & INDEX_BITS], entry)
        length += 1
    for need in range(problem.needs * problem.is_rationed):
        table.draft[length] = position.alive[need] & ~position.unmet[need]
        length += 1
    table.draft[0] = code = length
    for place in range(1, length):
        code = mixed(code + table.draft[place])
    slots = min(len(table.slots), 4 * table.buckets)
    for probe in range(2 * _WAYS):
        slot = code + probe & slots - 1
        known = table.slots[slot]
        if known >> _PLACE_BITS != table.problem:
            return _new_id(table, slot, length)
        first, place = known & (1 << _PLACE_BITS) - 1, 0
        while place < length and table.words[first + place] == table.draft[place]:
            place += 1
        if place == length:
            return known
    return _new_id(table, code & slots - 1, length)


@compiled
def _new_id(table: Table, slot: int, length: int) -> int:
    if table.words_used + length > len(table.words):
        forget_all(table)
    first = table.words_used
    for place in range(length):
        table.words[first + place] = table.draft[place]
    table.words_used += length
    table.slots[slot] = table.problem << _PLACE_BITS | first
    return table.slots[slot]


@compiled
def _bucket(table: Table, key: int, goals_id: int) -> int:
    return _WAYS * (mixed(key + mixed(goals_id)) & table.buckets - 1)


@compiled
def is_known_lost(table: Table, position: Position) -> bool:
    first = _bucket(table, position.key, position.goals_id)
    for place in range(first, first + _WAYS):
        entry = table.entries[place]
        if entry.key == position.key and entry.goals_id == position.goals_id:
            return True
    return False


@compiled
def note_lost(table: Table, position: Position) -> None:
    _put(table, position.key, position.goals_id)
    table.stored += 1
    if table.stored > table.buckets and 8 * _WAYS * table.buckets <= len(table.entries):
        old, table.buckets = _WAYS * table.buckets, 8 * table.buckets
        for place in range(old):
            entry = table.entries[place]
            key, goals_id, entry.goals_id = entry.key, entry.goals_id, 0
            if goals_id >> _PLACE_BITS == table.problem:
                _put(table, key, goals_id)


@compiled
def _put(table: Table, key: int, goals_id: int) -> None:
    """In a free place, or else over the position with the fewest cards, which was the least work."""
    first = worst = _bucket(table, key, goals_id)
    for place in range(first, first + _WAYS):
        if table.entries[place].goals_id >> _PLACE_BITS != table.problem:
            worst = place
            break
        if size(table.entries[place].key & ALL_CARDS) < size(table.entries[worst].key & ALL_CARDS):
            worst = place
    table.entries[worst].key, table.entries[worst].goals_id = key, goals_id
