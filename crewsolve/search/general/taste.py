"""The move order: what each open check would like of the next trick. None of it affects a verdict."""

from crewsolve.model.bits import (
    ALL_CARDS,
    RANKS,
    ROCKETS,
    lowest,
    lowest_index,
    members,
    mixed,
    size,
    suit_cards,
)
from crewsolve.model.goals.tallies import (
    CARDS,
    LEADS,
    NOTHING,
    RUN,
    RUN_SHIFT,
    TRICKS,
    VALUE_BITS,
    Tally,
)
from crewsolve.search.general.owners import narrow_takers, takers_among, ways_for
from crewsolve.search.general.state import (
    INDEX_BITS,
    MINUS_SHIFT,
    PLUS_SHIFT,
    STATE_BITS,
    Position,
    Search,
)
from crewsolve.support.compiling import compiled

NAMES = dict(  # noqa: C408
    W_NOISE=200,
    W_GROWTH=64,
    W_WISH=400,
    W_TAKE=200,
    W_WASTE=150,
    W_SHUN=150,
    W_RID=40,
    W_TRICK=200,
    W_AVOID=200,
    W_RUN=200,
    W_KEEP=100,
    W_HUNGER=20,
    W_SATED=20,
    W_VOID=30,
    W_LEADS=40,
    W_JITTER=40,
    W_ROCKET=4,
    W_FIRST=40,
    W_HELP=10,
    W_OWNRID=60,
    W_BASE=0,
    W_NAMED=10,
    W_MODE=0,
    W_SKETCH=1,
    W_ASK=50,
    W_SPLIT=1,
    W_ROOT=4,
)
(
    W_NOISE,
    W_GROWTH,
    W_WISH,
    W_TAKE,
    W_WASTE,
    W_SHUN,
    W_RID,
    W_TRICK,
    W_AVOID,
    W_RUN,
    W_KEEP,
    W_HUNGER,
    W_SATED,
    W_VOID,
    W_LEADS,
    W_JITTER,
    W_ROCKET,
    W_FIRST,
    W_HELP,
    W_OWNRID,
    W_BASE,
    W_NAMED,
    W_MODE,
    W_SKETCH,
    W_ASK,
    W_SPLIT,
    W_ROOT,
) = range(27)


@compiled
def _power(search: Search, card: int) -> int:
    return card % RANKS - 4 if card < 36 else card - 32 + search.weights[W_ROCKET]


@compiled
def _strength(search: Search, hand: int) -> int:
    total = 0
    for card in members(hand):
        total += max(0, _power(search, card))
    return total


@compiled
def _unease(search: Search, position: Position, entry: int) -> int:
    """A guess at how badly the check suits its seat."""
    problem, outlook = search.problem, position.outlook
    check = problem.items[entry & INDEX_BITS].check
    tally, now = check.plus, (entry >> PLUS_SHIFT & VALUE_BITS) - (entry >> MINUS_SHIFT & VALUE_BITS)
    seat = lowest_index(tally.who)
    hand = outlook.hands[seat]
    strength = _strength(search, hand)
    if tally.kind == CARDS:
        strength = strength // 2 + _strength(search, hand & tally.cards)
    elif tally.kind == LEADS:
        strength += 3 * size(hand & tally.cards)
    elif tally.is_picky and tally.won_with != ALL_CARDS:
        strength = strength // 2 + 8 * size(outlook.winners[seat] & tally.won_with)
    if tally.kind == TRICKS and check.low == check.high > 0 and check.minus.kind == NOTHING:
        return abs(strength - 6 * (check.low - now))
    return -strength if now < check.low else strength


@compiled
def _plan_ways(search: Search, position: Position) -> None:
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
    first = mixed(search.noise) % problem.needs
    for turn in range(problem.needs):
        need = (first + turn) % problem.needs
        ways = position.alive[need]
        if problem.is_rationed and problem.shared[need]:
            narrow_takers(search)
            ways &= ways_for(problem, need, search.takers[need])
        best, least = lowest(ways), 1 << 40
        for way in members(ways if size(ways) > 1 else 0):
            unease = checks = 0
            for place in range(position.open_count):
                item = problem.items[position.open[place] & INDEX_BITS]
                if item.need == need and item.way >> way == 1:
                    unease, checks = unease + _unease(search, position, position.open[place]), checks + 1
            unease = unease // checks if checks else -100
            unease -= 20 * (position.planned[need] >> way & 1)
            if search.restarts:
                search.noise = mixed(search.noise + 1)
                unease += search.noise % 20
            if unease < least:
                best, least = 1 << way, unease
        position.planned[need] = best
        search.takers[need] = takers_among(problem, need, best)


@compiled
def work_out_taste(search: Search, position: Position) -> None:
    problem, taste, weights = search.problem, position.taste, search.weights
    _plan_ways(search, position)
    taste.wishes = 0
    for place in range(40 * problem.seats):
        taste.taking[place] = 0
    for card in range(40):
        taste.losing[card] = taste.winning[card] = taste.leading[card] = 0
    for seat in range(problem.seats):
        taste.trick[seat] = 0
        search.left[seat] = weights[W_BASE]  # Its appetite for tricks.
    for place in range(position.open_count):
        entry = position.open[place]
        item = problem.items[entry & INDEX_BITS]
        if item.way == position.planned[item.need]:
            check, plus, minus = item.check, entry >> PLUS_SHIFT & STATE_BITS, entry >> MINUS_SHIFT
            now = (plus & VALUE_BITS) - (minus & VALUE_BITS)
            _heed(
                search,
                position,
                entry & INDEX_BITS,
                check.plus,
                plus,
                check.low - now,
                check.high - now,
                check.minus.kind != NOTHING,
            )
            if check.minus.kind != NOTHING:
                _heed(search, position, -1, check.minus, minus, now - check.high, now - check.low, True)
    for card in members(position.live):
        cost = _power(search, card) * search.left[problem.holder[card]]
        if search.restarts:
            search.noise = mixed(search.noise + 1)
            cost += (search.noise & 255) * weights[W_JITTER] >> 8
        taste.losing[card] -= cost
        taste.winning[card] -= cost


@compiled
def _heed(
    search: Search,
    position: Position,
    index: int,
    tally: Tally,
    state: int,
    lacking: int,
    room: int,
    is_compared: bool,
) -> None:
    problem, outlook, taste, weights = search.problem, position.outlook, position.taste, search.weights
    cards = tally.cards & position.live
    wants = lacking > 0 or (is_compared and room > 40)
    if tally.kind == CARDS:
        for seat in range(problem.seats):
            is_mine, worth = tally.who >> seat & 1, 0
            if wants:
                worth = (
                    weights[W_TAKE]
                    if is_mine
                    else -weights[W_WASTE] * 2 * max(lacking, 1) // max(size(cards), 1)
                )
            elif room < 40:
                worth = -weights[W_SHUN] * 4 // (max(room, 0) + 1) if is_mine else weights[W_RID]
            for card in members(cards):
                taste.taking[40 * seat + card] += worth
            if is_mine:
                search.left[seat] += (
                    weights[W_HUNGER] * min(lacking, 4) // 4 if wants else -weights[W_SATED] // 2
                )
                for card in members(0 if wants else cards & outlook.hands[seat]):
                    taste.losing[card] += weights[W_OWNRID] * (_power(search, card) + 5) // 8
        return
    if tally.kind == LEADS:
        for seat in members(tally.who):
            held = cards & outlook.hands[seat]
            for card in members(held):
                taste.leading[card] += weights[W_TAKE] if wants else -4 * weights[W_SHUN]
                taste.losing[card] += 0 if wants else weights[W_LEADS]
            if not wants:
                search.left[seat] -= weights[W_SATED] // 2
                taste.trick[seat] -= weights[W_AVOID] * size(held) // max(1, size(outlook.hands[seat]))
        return
    if tally.kind == RUN:
        current = state >> RUN_SHIFT
        for seat in members(tally.who):
            taste.trick[seat] += weights[W_RUN] * (1 + 2 * current) if wants else -weights[W_AVOID] * current
            search.left[seat] += weights[W_HUNGER] if wants else -weights[W_SATED] // 2
        return
    slots = size(tally.at >> position.done)
    is_now = tally.at >> position.done & 1
    if tally.is_picky:
        if wants and index >= 0:
            _wish(search, position, index, tally)
        return
    for seat in members(tally.who):
        if wants:
            taste.trick[seat] += (
                is_now * weights[W_TRICK] * 2 * max(lacking, 1) // max(slots, 1) // size(tally.who)
            )
            search.left[seat] += weights[W_HUNGER] * (1 if room > 40 or 3 * lacking > slots else 0)
        elif room < 40:
            taste.trick[seat] -= is_now * weights[W_AVOID] * 2 // (max(room, 0) + 1)
            search.left[seat] -= weights[W_SATED] * (room < 2)


@compiled
def _wish(search: Search, position: Position, index: int, tally: Tally) -> None:
    problem, outlook, taste, weights = search.problem, position.outlook, position.taste, search.weights
    if taste.wishes < len(taste.wished):
        taste.wished[taste.wishes] = index
        taste.wishes += 1
    winners = 0
    for seat in members(tally.who):
        winners |= outlook.winners[seat] & tally.won_with & tally.only
        search.left[seat] += weights[W_HELP]
    for cards in (
        winners,
        tally.holds & position.live,
        tally.catches & position.live,
        tally.ends_with & position.live,
    ):
        if size(cards) <= 4:
            for card in members(cards):
                taste.losing[card] -= weights[W_KEEP] * 2 // size(cards)
                taste.winning[card] -= weights[W_KEEP] * 2 // size(cards)
    if tally.won_with != ALL_CARDS and winners & ~ROCKETS:
        top = lowest_index(winners)
        for card in members(winners & ~ROCKETS):
            if size(outlook.hands[problem.holder[card]] & suit_cards(card // RANKS)) > size(
                outlook.hands[problem.holder[top]] & suit_cards(top // RANKS)
            ):
                top = card
        for card in members(
            position.live & suit_cards(top // RANKS) & ~outlook.hands[problem.holder[top]] & -(1 << top)
        ):
            taste.losing[card] += weights[W_VOID]
            taste.winning[card] += weights[W_VOID]
