"""The move order: what each open check would like of the next trick. None of it affects a verdict.

The weights are in one unit, and were fitted to the nodes that random deals take.
"""

from crewsolve.model.bits import ALL_CARDS, RANKS, ROCKETS, highest, lowest_index, members, size, suit_cards
from crewsolve.model.goals.tallies import CARDS, LEADS, NOTHING, RUN, RUN_SHIFT, TRICKS, VALUE_BITS, Tally
from crewsolve.search.general.aims import choose_aims, luck, power
from crewsolve.search.general.state import INDEX_BITS, MINUS_SHIFT, PLUS_SHIFT, STATE_BITS, Position, Search
from crewsolve.support.compiling import compiled

WISH = 4_200  # A trick of a special kind that a check wants.
_WANTED_CARD, _SHUNNED_CARD, _RIDDANCE = 700, 180, 120
_WANTED_TRICK, _SHUNNED_TRICK, _RUN, _RUN_GOES_ON, _AHEAD, _BEHIND = 1_700, 3_300, 250, 1_600, 260, 125
_NEEDED_LATER, _CATCHER, _SUITABLE, _BLOCKER = (
    380,
    200,
    250,
    600,
)  # What it costs, or is worth, to play such a card.
_APPETITE = 20  # For each step of a card's power, where its holder needs tricks.
_JITTER = 120
_ANY_NUMBER = 40  # More room than this is no limit.


@compiled
def work_out_taste(search: Search, position: Position) -> None:
    problem, taste = search.problem, position.taste
    choose_aims(search, position)
    taste.wishes = 0
    for place in range(40 * problem.seats):
        taste.taking[place] = 0
    for card in range(40):
        taste.playing[card] = taste.leading[card] = 0
    for seat in range(problem.seats):
        taste.trick[seat] = taste.appetite[seat] = 0
    for place in range(position.open_count):
        entry = position.open[place]
        item = problem.items[entry & INDEX_BITS]
        if item.way == position.planned[item.need]:
            check, plus, minus = item.check, entry >> PLUS_SHIFT & STATE_BITS, entry >> MINUS_SHIFT
            now, is_compared = (plus & VALUE_BITS) - (minus & VALUE_BITS), check.minus.kind != NOTHING
            if check.plus.is_picky and now < check.low:
                _wish(search, position, entry & INDEX_BITS, check.plus)
            _heed(search, position, check.plus, plus, check.low - now, check.high - now, is_compared)
            if is_compared:
                _heed(search, position, check.minus, minus, now - check.high, now - check.low, is_compared)
    for card in members(position.live):
        taste.playing[card] -= _APPETITE * power(card) * taste.appetite[problem.holder[card]] + luck(
            search, _JITTER
        )


@compiled
def _heed(
    search: Search, position: Position, tally: Tally, state: int, lacking: int, room: int, is_compared: bool
) -> None:
    """The tally must grow by `lacking`, and may grow by `room`."""
    taste, wants = position.taste, lacking > 0 or (is_compared and room > _ANY_NUMBER)
    for seat in members(tally.who):
        taste.appetite[seat] += wants and not tally.is_picky
    if tally.kind == CARDS:
        if wants:
            _seek_cards(search, position, tally, lacking)
        elif room < _ANY_NUMBER:
            _shun_cards(search, position, tally, max(room, 0))
    elif tally.kind == LEADS:
        for card in members(tally.cards):
            is_counted = tally.who >> search.problem.holder[card] & 1
            taste.leading[card] += is_counted * (_WANTED_CARD if wants else -_SHUNNED_CARD)
    elif tally.kind == RUN and wants:
        for seat in members(tally.who):
            taste.trick[seat] += _RUN + _RUN_GOES_ON * (state >> RUN_SHIFT)
    elif tally.kind == TRICKS and not tally.is_picky and tally.at >> position.done & 1:
        if is_compared:
            worth = _AHEAD if wants else -_BEHIND * (room < 0 or lacking < -_ANY_NUMBER)
        elif wants:
            worth = _WANTED_TRICK * lacking // size(tally.at >> position.done)
        else:
            worth = -_SHUNNED_TRICK // (room + 1) * (room < _ANY_NUMBER)
        for seat in members(tally.who):
            taste.trick[seat] += worth // size(tally.who)


@compiled
def _seek_cards(search: Search, position: Position, tally: Tally, lacking: int) -> None:
    taste, cards = position.taste, tally.cards & position.live
    for seat in members(tally.who):
        hand = position.outlook.hands[seat]
        for card in members(cards):
            taste.taking[40 * seat + card] += _WANTED_CARD
        for card in members(cards if 2 * lacking >= size(cards) else 0):
            if hand >> card & 1:
                _clear_the_way(search, position, card)
            else:
                catcher = highest(hand & suit_cards(card // RANKS) & -(1 << card)) or highest(hand & ROCKETS)
                for kept in members(catcher):
                    taste.playing[kept] -= _CATCHER


@compiled
def _clear_the_way(search: Search, position: Position, top: int) -> None:
    """For a card to win, each other hand must keep a lower one of its colour, or else shed the colour."""
    for seat in range(search.problem.seats):
        held = position.outlook.hands[seat] & suit_cards(top // RANKS) & ~ROCKETS
        if held >> top & 1:
            continue
        if held & (1 << top) - 1:
            position.taste.playing[lowest_index(held)] -= _CATCHER
        else:
            for card in members(held):
                position.taste.playing[card] += _BLOCKER


@compiled
def _shun_cards(search: Search, position: Position, tally: Tally, room: int) -> None:
    for seat in range(search.problem.seats):
        worth = -_SHUNNED_CARD // (room + 1) if tally.who >> seat & 1 else _RIDDANCE
        for card in members(tally.cards & position.live):
            position.taste.taking[40 * seat + card] += worth


@compiled
def _wish(search: Search, position: Position, index: int, tally: Tally) -> None:
    """Look out for a trick of a special kind, and keep the cards that it takes."""
    problem, outlook, taste, live = search.problem, position.outlook, position.taste, position.live
    if taste.wishes < len(taste.wished):
        taste.wished[taste.wishes] = index
        taste.wishes += 1
    tops = 0
    for seat in members(tally.who):
        tops |= outlook.winners[seat] & tally.won_with & tally.only
    for cards in (tops, tally.holds & live, tally.catches & live, tally.ends_with & live):
        for card in members(cards if size(cards) <= 4 else 0):
            taste.playing[card] -= _NEEDED_LATER // size(cards)
    middling = 5 * problem.seats
    for card in members(live & tally.only if tally.only != ALL_CARDS else 0):
        if tally.sum_high:
            taste.playing[card] -= (
                _APPETITE * power(card) * (int(tally.sum_low > middling) - int(tally.sum_high < middling))
            )
        else:
            taste.playing[card] -= _SUITABLE // size(outlook.hands[problem.holder[card]] & tally.only)
    if tally.won_with != ALL_CARDS and tops & ~ROCKETS:
        _clear_the_way(search, position, _likeliest_top(search, position, tops & ~ROCKETS))


@compiled
def _likeliest_top(search: Search, position: Position, tops: int) -> int:
    """The one whose holder is longest in its colour, compared with the hands that have only higher cards."""
    best, least = 0, RANKS
    for top in members(tops):
        colour, wait = suit_cards(top // RANKS), 0
        for seat in range(search.problem.seats):
            held = position.outlook.hands[seat] & colour
            wait = max(wait, 0 if held & (2 << top) - 1 else size(held))
        wait -= size(position.outlook.hands[search.problem.holder[top]] & colour)
        best, least = top if wait < least else best, min(wait, least)
    return best
