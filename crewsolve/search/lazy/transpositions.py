"""The transposition table: positions that are lost, and twins that are won. For lost twins see `losses`.

An entry is four words and holds the whole position, since a hash collision would be a false "doomed":

    stamp   the problem's number (61 bits) | LOST or WON (2)
    cards   tried (7) | trick (4) | leader (3) | live (40)
    ranks
    counters

A new problem has a new number, which turns all older entries into free slots, so nothing is cleared. The part
in use starts small, to stay in the processor's cache, and doubles as it fills.
"""

from crewsolve.model.bits import lowest_index, mixed
from crewsolve.search.lazy.state import MAX_ENTRIES, Entry, Node, Transpositions
from crewsolve.search.results import UNSETTLED
from crewsolve.support.compiling import compiled

_BUCKET = 4
_FIRST_BUCKETS = 256


@compiled
def forget_all(table: Transpositions) -> None:
    table.problem += 1
    table.buckets = _FIRST_BUCKETS
    table.stored = 0


@compiled
def look_up(table: Transpositions, position: Node) -> int:
    if not table.stored:
        return UNSETTLED
    cards = _cards(position)
    first = _bucket(table, cards, position.ranks, position.counters)
    for index in range(first, first + _BUCKET):
        entry = table.entries[index]
        if not _in_use(table, entry):
            break  # A bucket fills from the front.
        if not entry.cards ^ cards | entry.ranks ^ position.ranks | entry.counters ^ position.counters:
            return entry.stamp & 3
    return UNSETTLED


@compiled
def store(table: Transpositions, position: Node, result: int) -> None:
    table.stored += 1
    if 2 * table.stored > table.buckets * _BUCKET and table.buckets * _BUCKET < MAX_ENTRIES:
        _double(table)
    cards = _cards(position)
    entry = _cheapest(table, _bucket(table, cards, position.ranks, position.counters))
    entry.stamp = table.problem << 2 | result
    entry.cards, entry.ranks, entry.counters = cards, position.ranks, position.counters


@compiled
def _in_use(table: Transpositions, entry: Entry) -> bool:
    return entry.stamp >> 2 == table.problem


@compiled
def _cards(position: Node) -> int:
    tried = 64 - lowest_index(position.tried)  # 0 if there is none.
    return tried << 47 | position.trick << 43 | position.leader << 40 | position.live


@compiled
def _bucket(table: Transpositions, cards: int, ranks: int, counters: int) -> int:
    """The index of the bucket's first entry."""
    key = cards + ranks * 0x1B873593CC9E2D51 + counters * 0x3C6EF372FE94F82B
    return (mixed(key) & table.buckets - 1) * _BUCKET


@compiled
def _cheapest(table: Transpositions, first: int) -> Entry:
    """A free slot, or else the latest position, which is the quickest to settle again."""
    cheapest = first
    for index in range(first, first + _BUCKET):
        if not _in_use(table, table.entries[index]):
            return table.entries[index]
        if table.entries[index].cards > table.entries[cheapest].cards:
            cheapest = index
    return table.entries[cheapest]


@compiled
def _double(table: Transpositions) -> None:
    """One more bit of the hash counts, so each entry stays in its bucket or moves to a new and empty one."""
    old_entries = table.buckets * _BUCKET
    table.buckets *= 2
    for index in range(old_entries):
        old = table.entries[index]
        if _in_use(table, old):
            stamp, old.stamp = old.stamp, 0
            new = _cheapest(table, _bucket(table, old.cards, old.ranks, old.counters))
            new.stamp, new.cards, new.ranks, new.counters = stamp, old.cards, old.ranks, old.counters
