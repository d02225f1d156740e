"""Which way of each need the move order aims for. It affects no verdict."""

from crewsolve.model.bits import RANKS, lowest_index, members, mixed, size
from crewsolve.model.goals.tallies import CARDS, LEADS, NOTHING, TRICKS, VALUE_BITS
from crewsolve.search.general.owners import narrow_takers, takers_among, ways_for
from crewsolve.search.general.state import INDEX_BITS, MINUS_SHIFT, PLUS_SHIFT, Position, Search
from crewsolve.support.compiling import compiled

_LUCK, _HABIT = 200, 900  # How far a restart shakes a choice, and how much the last one is preferred.


@compiled
def power(card: int) -> int:
    """How good the card is at winning tricks. A 5 has 0."""
    return card % RANKS - 4 if card < 36 else card - 30


@compiled
def luck(search: Search, most: int) -> int:
    """From 0 to `most` after a restart, and the same in every search of one problem."""
    search.noise = mixed(search.noise + 1)
    return (search.noise & 255) * most >> 8 if search.restarts else 0


@compiled
def _strength(cards: int) -> int:
    total = 0
    for card in members(cards):
        total += max(0, power(card))
    return total


@compiled
def _unease(search: Search, position: Position, entry: int) -> int:
    """A guess at how badly the check suits its seat. Its weights were fitted as those of `taste` were."""
    check = search.problem.items[entry & INDEX_BITS].check
    tally, now = check.plus, (entry >> PLUS_SHIFT & VALUE_BITS) - (entry >> MINUS_SHIFT & VALUE_BITS)
    if tally.kind == NOTHING:
        return 0
    seat, lacking = lowest_index(tally.who), check.low - now
    hand = position.outlook.hands[seat]
    strength, own = _strength(hand), hand & tally.cards
    if tally.kind == LEADS:
        return 15 * strength + 125 * size(own)
    if tally.kind == CARDS:
        if lacking <= 0:
            return 15 * strength + 60 * _strength(own)
        needs_most = 2 * lacking > size(tally.cards & position.live)
        weakness = max(0, 4 * size(own) - _strength(own))  # Its own low cards would have to win.
        return 25 * weakness * needs_most - 2 * strength * min(lacking, 4) - 12 * _strength(own)
    if tally.is_picky:
        return -3 * strength - 35 * min(3, size(position.outlook.winners[seat] & tally.won_with & tally.only))
    if tally.kind == TRICKS and check.low == check.high > 0 and check.minus.kind == NOTHING:
        return 7 * abs(strength - 6 * lacking)
    return -2 * strength if lacking > 0 else 9 * strength


@compiled
def choose_aims(search: Search, position: Position) -> None:
    """Choose a way for each need, with legal owners, if one that was planned is gone."""
    problem, is_whole = search.problem, True
    for need in range(problem.needs):
        if size(position.alive[need]) == 1:
            position.planned[need] = position.alive[need]
        is_whole &= position.planned[need] & position.alive[need] != 0
    if is_whole:
        return
    for need in range(problem.needs):
        search.takers[need] = takers_among(problem, need, position.alive[need])
        search.priorities[need] = _best_way(search, position, need, position.alive[need]) >> 8
    for _ in range(problem.needs):  # The need that has most to lose chooses first.
        need = 0
        for other in range(problem.needs):
            need = other if search.priorities[other] > search.priorities[need] else need
        ways = position.alive[need]
        if problem.is_rationed and problem.shared[need] and size(search.takers[need]) > 1:
            narrow_takers(search)
        if problem.is_rationed and problem.shared[need]:
            ways &= ways_for(problem, need, search.takers[need])
        position.planned[need], search.priorities[need] = (
            1 << (_best_way(search, position, need, ways) & 255),
            -1,
        )
        search.takers[need] = takers_among(problem, need, position.planned[need])


@compiled
def _best_way(search: Search, position: Position, need: int, ways: int) -> int:
    """Its index, and above the lowest byte by how much it beats the next best."""
    best, least, second = lowest_index(ways), 1 << 30, 1 << 30
    for way in members(ways if size(ways) > 1 else 0):
        unease = checks = 0
        for place in range(position.open_count):
            item = search.problem.items[position.open[place] & INDEX_BITS]
            if item.need == need and item.way >> way == 1:
                unease, checks = unease + _unease(search, position, position.open[place]), checks + 1
        unease = unease // checks if checks else -(1 << 20)
        unease += luck(search, _LUCK) - _HABIT * (position.planned[need] >> way & 1)
        best, second = way if unease < least else best, min(second, max(least, unease))
        least = min(least, unease)
    return best | second - least << 8
