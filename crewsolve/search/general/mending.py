"""Look for a win by mending a whole play-out, which sees the last trick as clearly as the first.

Each hand is a row of cards in the order in which they are to be played. A step swaps two cards or moves a
trick, and is kept if the checks miss by less, or by chance. Checks that keep missing weigh more. This finds
wins that a search from trick 1 takes long to reach, but it proves nothing.
"""

from crewsolve.model.bits import RANKS, ROCKETS, lowest_index, members, size, suit_cards
from crewsolve.model.goals.tallies import NOTHING, VALUE_BITS, Played, Tally, rank_sum, tallied
from crewsolve.search.general.state import INDEX_BITS, MINUS_SHIFT, PLUS_SHIFT, ROW, STATE_BITS, Rows, Search
from crewsolve.support.compiling import compiled

_MISS = 4  # For each card or trick too few or too many.
_WEIGHT, _HEAVIER, _REWEIGH_EVERY = 16, 60, 60  # A check's least weight, and what it gains if it misses then.
_HEAT = 3  # A step that costs this much more is kept half of the time.
_WHOLE_TRICKS, _TWO_HANDS = 28, 23  # Of 100 steps, those that move a trick, and those that swap in two hands.


@compiled
def _random(search: Search, choices: int) -> int:
    search.mending.dice = search.mending.dice * 6364136223846793005 + 1442695040888963407
    return (search.mending.dice >> 33 & 0x7FFFFFFF) * choices >> 31


@compiled
def start_mending(search: Search) -> None:
    mending, root = search.mending, search.path[0]
    mending.dice, mending.steps = search.restarts, 0
    for place in range(root.open_count):
        mending.weights[place] = _WEIGHT
    for seat in range(search.problem.seats):
        row, end = mending.kept.cards, ROW * seat
        for card in members(root.outlook.hands[seat]):
            place = ROW * seat + _random(search, end - ROW * seat + 1)
            row[end] = row[place]
            row[place] = card
            end += 1


@compiled
def mend(search: Search, limit: int) -> bool:
    """True if no check misses. The play-out is then in `mending.tricks`."""
    mending, cost = search.mending, 0
    for step in range(2 * (limit - search.nodes)):  # A step takes half as long as a node.
        search.nodes += ~step & 1
        mending.tried = mending.kept
        is_reweighing = step == 0 or not mending.steps % _REWEIGH_EVERY
        if not is_reweighing:
            _change(search, mending.tried)
        elif step:
            for place in range(search.path[0].open_count):
                change = _HEAVIER if mending.misses[place] else -1
                mending.weights[place] = max(_WEIGHT, mending.weights[place] + change)
        mending.steps += 1
        _play_out(search, mending.tried)
        new_cost = _cost(search)
        if not new_cost:
            return True
        chance = _random(search, 1 << 24) | 1 << 24  # Each further zero bit is half as likely.
        if is_reweighing or new_cost <= cost + (_HEAT * (8 * lowest_index(chance) + (chance >> 20 & 7)) >> 3):
            mending.kept, cost = mending.tried, new_cost
            for place in range(search.path[0].open_count):
                mending.misses[place] = mending.new_misses[place]
    return False


@compiled
def _change(search: Search, rows: Rows) -> None:
    problem, cards, kind = search.problem, rows.cards, _random(search, 100)
    left, seat = problem.total_tricks - search.path[0].done, _random(search, problem.seats)
    is_whole_trick = kind < _WHOLE_TRICKS
    places = left + (0 if is_whole_trick else problem.spare[seat])
    one = _random(search, places)
    other = (one + 1 + _random(search, places - 1)) % places
    if is_whole_trick:
        step = 1 if other > one else -1
        for row in range(0, ROW * problem.seats, ROW):
            for place in range(row + one, row + other, step):
                cards[place], cards[place + step] = cards[place + step], cards[place]
        return
    for _ in range(1 + (kind >= 100 - _TWO_HANDS and max(one, other) < left)):
        cards[ROW * seat + one], cards[ROW * seat + other] = (
            cards[ROW * seat + other],
            cards[ROW * seat + one],
        )
        seat = (seat + 1 + _random(search, problem.seats - 1)) % problem.seats


@compiled
def _play_out(search: Search, rows: Rows) -> None:
    """Each seat plays the first card of its row that is legal, which changes places with the one due."""
    problem, root, cards = search.problem, search.path[0], rows.cards
    live, leader = root.live, root.leader
    for number in range(problem.total_tricks - root.done):
        trick, showing, seat, led = search.mending.tricks[number], live, leader, -1
        for card in members(problem.covering & live):
            showing &= ~problem.beneath[card]
        played = top = winner = card = 0
        for turn in range(problem.seats):
            due = place = ROW * seat + number
            legal = problem.hands[seat] & showing & led or problem.hands[seat] & showing
            if number == 0 and problem.opening[seat]:
                legal = problem.opening[seat]
            while not legal >> cards[place] & 1:
                place += 1
            cards[due], cards[place] = cards[place], cards[due]
            card = 1 << cards[due]
            if turn == 0:
                led, trick.first = suit_cards(cards[due] // RANKS), card
            if card & (led | ROCKETS) and card > top:
                top, winner = card, seat
            played, seat = played | card, seat + 1 if seat + 1 < problem.seats else 0
        trick.number, trick.leader, trick.winner = root.done + number, leader, winner
        trick.cards, trick.top, trick.last, trick.live = played, top, card, live ^ played
        live, leader = live ^ played, winner


@compiled
def _cost(search: Search) -> int:
    problem, root, mending, cost = search.problem, search.path[0], search.mending, 0
    left = problem.total_tricks - root.done
    for place in range(root.open_count):
        entry, miss = root.open[place], 0
        item = problem.items[entry & INDEX_BITS]
        if item.way == root.planned[item.need]:
            check, plus, minus = item.check, entry >> PLUS_SHIFT & STATE_BITS, entry >> MINUS_SHIFT
            if check.always or check.minus.kind != NOTHING:
                for number in range(left):
                    plus = tallied(check.plus, plus, mending.tricks[number])
                    minus = tallied(check.minus, minus, mending.tricks[number])
                    now = (plus & VALUE_BITS) - (minus & VALUE_BITS)
                    miss += check.always and not check.low <= now <= check.high
            else:
                for number in range(left):
                    plus = tallied(check.plus, plus, mending.tricks[number])
            now = (plus & VALUE_BITS) - (minus & VALUE_BITS)
            if check.plus.is_picky and now < check.low:
                nearest = 1 << 10
                for number in range(left):
                    nearest = min(nearest, _how_unlike(search, check.plus, mending.tricks[number]))
                miss += 2 * (check.low - now) + nearest
            else:
                miss += _MISS * max(0, check.low - now, now - check.high)
        mending.new_misses[place] = miss
        cost += miss * mending.weights[place]
    return cost


@compiled
def _how_unlike(search: Search, tally: Tally, trick: Played) -> int:
    """A guess at how much must change for the trick to be of the tally's kind."""
    cards = trick.cards
    gap = (not tally.who >> trick.winner & 1) + size(cards & ~tally.only) + (not trick.last & tally.ends_with)
    gap = 2 * (gap + (not cards & tally.holds) + (not cards & tally.catches)) + 3 * (
        not tally.at >> trick.number & 1
    )
    if not trick.top & tally.won_with:
        own = cards & tally.won_with & search.problem.hands[lowest_index(tally.who)]
        colour = suit_cards(lowest_index(own) // RANKS) if own else 0
        gap += 1 + size(cards & (colour | ROCKETS) & -2 * own) + 2 * (not trick.first & colour) if own else 8
    if tally.sum_high:
        gap += (max(0, tally.sum_low - rank_sum(cards), rank_sum(cards) - tally.sum_high) + 1) // 2
    if tally.same_first:
        first, second = size(cards & tally.same_first), size(cards & tally.same_second)
        gap += abs(first - second) + 2 * (first == 0) + 2 * (second == 0)
    return gap
