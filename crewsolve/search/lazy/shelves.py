"""Where the patterns of lost twins are kept. See `losses`.

A shelf holds those of the twins that agree in everything else, side by side, so that the processor compares
several at once. It holds that everything whole, as a hash collision would doom falsely.
"""

from crewsolve.model.bits import mixed
from crewsolve.search.lazy.state import MAX_PATTERNS, MAX_SHELVES, Shelf, Shelves
from crewsolve.support.compiling import compiled

_FIRST_CHAINS = 256
_BLOCK = 8  # A shelf's room is a multiple of this, and zeros fill what is free.


@compiled
def clear_shelves(shelves: Shelves) -> None:
    shelves.count = shelves.patterns_used = 0
    _chain_up(shelves, _FIRST_CHAINS)


@compiled
def find_shelf(shelves: Shelves, key: int, counters: int) -> Shelf:
    """Shelf 0, which has no room, if there is none."""
    shelf = shelves.shelves[shelves.chains[_chain(shelves, key, counters)]]
    while shelf.room and shelf.key ^ key | shelf.counters ^ counters:
        shelf = shelves.shelves[shelf.next]
    return shelf


@compiled
def union_of_supersets(shelves: Shelves, shelf: Shelf, wanted: int) -> int:
    found = 0
    for block in range(shelf.first, shelf.first + shelf.count, _BLOCK):
        for place in range(_BLOCK):
            pattern = shelves.patterns[block + place]
            found |= 0 if wanted & ~pattern else pattern
    return found


@compiled
def shelve(shelves: Shelves, key: int, counters: int, pattern: int, mergeable: int) -> None:
    """Add the pattern, or merge it with one that it holds or that differs only in the bits `mergeable`."""
    shelf = find_shelf(shelves, key, counters)
    if shelves.count == MAX_SHELVES - 1 or shelves.patterns_used + 2 * shelf.room + _BLOCK > MAX_PATTERNS:
        clear_shelves(shelves)  # To forget costs time, but no truth.
        shelf = shelves.shelves[0]
    if not shelf.room:
        shelf = _new_shelf(shelves, key, counters)
    for place in range(shelf.first, shelf.first + shelf.count):
        old = shelves.patterns[place]
        if not old & ~pattern or not (old ^ pattern) & ~mergeable:
            shelves.patterns[place] = old | pattern
            return
    if shelf.count == shelf.room:
        _double(shelves, shelf)
    shelves.patterns[shelf.first + shelf.count] = pattern
    shelf.count += 1


@compiled
def _double(shelves: Shelves, shelf: Shelf) -> None:
    old, new = shelf.first, shelves.patterns_used
    shelf.first, shelf.room = new, max(_BLOCK, 2 * shelf.room)
    shelves.patterns_used += shelf.room
    for place in range(shelf.room):
        shelves.patterns[new + place] = shelves.patterns[old + place] if place < shelf.count else 0


@compiled
def _new_shelf(shelves: Shelves, key: int, counters: int) -> Shelf:
    if 2 * shelves.count >= shelves.chain_count and shelves.chain_count < MAX_SHELVES:
        _chain_up(shelves, 2 * shelves.chain_count)
    shelves.count += 1
    shelf = shelves.shelves[shelves.count]
    shelf.key, shelf.counters, shelf.count, shelf.room = key, counters, 0, 0
    _link(shelves, shelves.count)
    return shelf


@compiled
def _chain_up(shelves: Shelves, chain_count: int) -> None:
    shelves.chain_count = chain_count
    for chain in range(chain_count):
        shelves.chains[chain] = 0
    for number in range(1, shelves.count + 1):
        _link(shelves, number)


@compiled
def _link(shelves: Shelves, number: int) -> None:
    shelf = shelves.shelves[number]
    chain = _chain(shelves, shelf.key, shelf.counters)
    shelf.next, shelves.chains[chain] = shelves.chains[chain], number


@compiled
def _chain(shelves: Shelves, key: int, counters: int) -> int:
    return mixed(key + counters * 0x3C6EF372FE94F82B) & shelves.chain_count - 1
