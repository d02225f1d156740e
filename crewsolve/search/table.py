"""The transposition table: positions that are settled.

An entry holds the whole position and no hash of it, since a collision would be a false "doomed":

    stamped stamp (23 bits) | named (40)
    cards   won (1) | trick (4) | leader (3) | live (40)
    ranks, tally

Each problem has a new stamp, which turns all older entries into free slots, so nothing is cleared. The part
in use starts small, to stay in the processor's cache, and doubles as it fills.
"""

from crewsolve.search.bits import mixed
from crewsolve.search.compiling import compiled
from crewsolve.search.state import TABLE_ENTRIES, Entry, Position, Table

UNSETTLED, LOST, WON = 0, 1, 2

_BUCKET = 4
_FIRST_BUCKETS = 256
_LAST_STAMP = (1 << 23) - 1
_TRICK_SHIFT = 43
_WON_BIT = 1 << 47


@compiled
def forget_all(table: Table) -> None:
    if table.stamp == _LAST_STAMP:
        table.stamp = 0
        for index in range(TABLE_ENTRIES):
            table.entries[index].stamped = 0
    table.stamp += 1
    table.buckets = _FIRST_BUCKETS
    table.stored = 0


@compiled
def look_up(table: Table, position: Position) -> int:
    stamped, cards = _stamped(table, position), _cards(position)
    first = _bucket(table, stamped, cards, position.ranks, position.tally)
    for index in range(first, first + _BUCKET):
        entry = table.entries[index]
        same_cards = entry.cards & ~_WON_BIT == cards and entry.stamped == stamped
        if same_cards and entry.ranks == position.ranks and entry.tally == position.tally:
            return WON if entry.cards & _WON_BIT else LOST
    return UNSETTLED


@compiled
def store(table: Table, position: Position, result: int) -> None:
    table.stored += 1
    if 2 * table.stored > table.buckets * _BUCKET and table.buckets * _BUCKET < TABLE_ENTRIES:
        _double(table)
    stamped, cards = _stamped(table, position), _cards(position)
    entry = _cheapest(table, _bucket(table, stamped, cards, position.ranks, position.tally))
    entry.stamped = stamped
    entry.cards = cards | (_WON_BIT if result == WON else 0)
    entry.ranks = position.ranks
    entry.tally = position.tally


@compiled
def _stamped(table: Table, position: Position) -> int:
    return table.stamp << 40 | position.named


@compiled
def _cards(position: Position) -> int:
    return position.trick << _TRICK_SHIFT | position.leader << 40 | position.live


@compiled
def _bucket(table: Table, stamped: int, cards: int, ranks: int, tally: int) -> int:
    """The first entry of the bucket. The stamp is left out, so that node counts repeat."""
    key = cards + (stamped << 24) + ranks * 0x1B873593CC9E2D51 + tally * 0x3C6EF372FE94F82B
    return (mixed(key) >> 8 & table.buckets - 1) * _BUCKET


@compiled
def _cheapest(table: Table, first: int) -> Entry:
    """A free slot, or else the position with the fewest tricks left, which is the quickest to settle again."""
    cheapest = first
    for index in range(first, first + _BUCKET):
        if table.entries[index].stamped >> 40 != table.stamp:
            return table.entries[index]
        if table.entries[index].cards & ~_WON_BIT > table.entries[cheapest].cards & ~_WON_BIT:
            cheapest = index
    return table.entries[cheapest]


@compiled
def _double(table: Table) -> None:
    """One more bit of the hash counts, so each entry stays or moves to a new and empty bucket."""
    old_entries = table.buckets * _BUCKET
    table.buckets *= 2
    for index in range(old_entries):
        old = table.entries[index]
        if old.stamped >> 40 == table.stamp:
            first = _bucket(table, old.stamped, old.cards & ~_WON_BIT, old.ranks, old.tally)
            if first >= old_entries:
                new = _cheapest(table, first)
                new.stamped, new.cards, new.ranks, new.tally = old.stamped, old.cards, old.ranks, old.tally
                old.stamped = 0
