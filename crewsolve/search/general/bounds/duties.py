"""What follows directly from the checks that must be met: those of a need with only one way left."""

from crewsolve.model.bits import ALL_CARDS, ROCKETS, lowest_index, members, size
from crewsolve.model.goals.tallies import CARDS, LEADS, NOTHING, RUN, RUN_SHIFT, TRICKS, VALUE_BITS, Tally
from crewsolve.search.general.state import (
    INDEX_BITS,
    MAX_CLAIMS,
    PLUS_SHIFT,
    STATE_BITS,
    Item,
    Outlook,
    Position,
    Search,
)
from crewsolve.support.compiling import compiled


@compiled
def is_duty(position: Position, item: Item) -> bool:
    return position.alive[item.need] == item.way


@compiled
def note_duties(search: Search, position: Position) -> None:
    problem, outlook = search.problem, position.outlook
    tricks = (1 << problem.total_tricks) - (1 << position.done)
    outlook.required &= position.live
    outlook.not_yet = outlook.claim_count = outlook.top_claims = 0
    for seat in range(problem.seats):
        outlook.no_lead[seat] = outlook.fewest[seat] = 0
        outlook.may_win[seat] &= tricks
        outlook.most[seat] = problem.total_tricks - position.done
    for place in range(position.open_count):
        entry = position.open[place]
        item = problem.items[entry & INDEX_BITS]
        check, state = item.check, entry >> PLUS_SHIFT & STATE_BITS
        if not is_duty(position, item) or check.minus.kind != NOTHING:
            continue
        tally, lacking, room = check.plus, check.low - (state & VALUE_BITS), check.high - (state & VALUE_BITS)
        if tally.kind == CARDS:
            _cards(search, position, tally, lacking, room)
        elif tally.kind == TRICKS:
            _tricks(search, position, tally, lacking, room)
        elif tally.kind == RUN:
            _run(search, position, tally, state >> RUN_SHIFT, check.low if lacking > 0 else 0, check.high)
        elif tally.kind == LEADS and not room:
            for seat in range(problem.seats):
                outlook.no_lead[seat] |= tally.cards if tally.who >> seat & 1 else 0


@compiled
def _must_take(search: Search, outlook: Outlook, who: int, cards: int) -> None:
    outlook.required |= cards
    for seat in range(search.problem.seats):
        outlook.forbidden_to[seat] |= 0 if who >> seat & 1 else cards


@compiled
def _only_for(search: Search, outlook: Outlook, who: int, tricks: int) -> None:
    for seat in range(search.problem.seats):
        outlook.may_win[seat] &= -1 if who >> seat & 1 else ~tricks


@compiled
def _needs_tricks(outlook: Outlook, who: int, tricks: int) -> None:
    if size(who) == 1:
        outlook.fewest[lowest_index(who)] = max(outlook.fewest[lowest_index(who)], tricks)


@compiled
def _must_win_with(outlook: Outlook, who: int, cards: int, wins: int) -> None:
    if size(who) > 1 or outlook.top_claims == MAX_CLAIMS:
        return
    cards &= outlook.hands[lowest_index(who)] & outlook.winners[lowest_index(who)]
    for claim in range(outlook.top_claims):
        if outlook.tops[claim] & cards:
            if size(cards) < size(outlook.tops[claim]) and not cards & ~outlook.tops[claim]:
                outlook.tops[claim], outlook.top_wins[claim] = cards, wins
            return
    if cards:
        outlook.tops[outlook.top_claims], outlook.top_wins[outlook.top_claims] = cards, wins
        outlook.top_claims += 1


@compiled
def _cards(search: Search, position: Position, tally: Tally, lacking: int, room: int) -> None:
    outlook, cards = position.outlook, 0
    for seat in members(tally.who):
        cards |= tally.cards & position.live & ~outlook.forbidden_to[seat]
    if not room:
        for seat in members(tally.who):
            outlook.forbidden_to[seat] |= cards
        return
    if lacking == size(cards):
        _must_take(search, outlook, tally.who, cards)
    elif lacking > 0 and not cards & ~ROCKETS:
        _must_win_with(outlook, tally.who, ROCKETS, 1)
    if size(tally.who) == 1 and outlook.claim_count < MAX_CLAIMS:
        claim = outlook.claims[outlook.claim_count]
        claim.seat, claim.cards, claim.fewest, claim.most = lowest_index(tally.who), cards, lacking, room
        outlook.claim_count += 1
    tricks = 0
    while lacking > 0 and tricks < 14:  # A trick has one card from each hand.
        for seat in range(search.problem.seats):
            lacking -= size(outlook.hands[seat] & cards) > tricks
        tricks += 1
    _needs_tricks(outlook, tally.who, tricks)


@compiled
def _tricks(search: Search, position: Position, tally: Tally, lacking: int, room: int) -> None:
    problem, outlook = search.problem, position.outlook
    slots = tally.at & -(1 << position.done)
    _needs_tricks(outlook, tally.who, lacking)
    if lacking == size(slots):
        _only_for(search, outlook, tally.who, slots)
    if not tally.is_picky:
        for seat in range(problem.seats):
            if tally.who >> seat & 1:
                outlook.may_win[seat] &= -1 if room else ~slots
                others = problem.total_tricks - position.done - size(slots)
                outlook.most[seat] = min(outlook.most[seat], room + others)
    elif lacking > 0:
        _special_tricks(search, position, tally, lacking)
    elif not room and size(slots) == problem.total_tricks - position.done:
        others = tally.holds & tally.catches & tally.only & tally.ends_with
        if others == ALL_CARDS and not (tally.same_first or tally.too_soon_for):
            for seat in range(problem.seats):
                outlook.winners[seat] &= ~tally.won_with if tally.who >> seat & 1 else -1


@compiled
def _special_tricks(search: Search, position: Position, tally: Tally, lacking: int) -> None:
    """Each such trick uses up a card of several sets. One with none to spare goes to the tally's seats."""
    outlook, usable, tops, own = position.outlook, 0, 0, 0
    for seat in members(tally.who):
        usable |= position.live & tally.only & ~outlook.forbidden_to[seat]
        tops |= outlook.winners[seat] & outlook.hands[seat] & tally.won_with & tally.only
        own = outlook.hands[seat] if size(tally.who) == 1 else 0
    _must_win_with(outlook, tally.who, tops, lacking)
    for place in range(4 + search.problem.seats):
        if place < 4:
            cards = usable & (tops, tally.holds, tally.catches & ~own, tally.ends_with)[place]
        else:
            cards = usable & outlook.hands[place - 4]
        if size(cards) == lacking:
            _must_take(search, outlook, tally.who, cards)
            outlook.not_yet |= 0 if tally.at >> position.done & 1 else cards


@compiled
def _run(search: Search, position: Position, tally: Tally, current: int, wanted: int, longest: int) -> None:
    outlook, left = position.outlook, search.problem.total_tricks - position.done
    _needs_tricks(outlook, tally.who, wanted - current)
    for seat in range(search.problem.seats):
        if tally.who >> seat & 1 and longest < left + current:
            outlook.may_win[seat] &= ~((current == longest) << position.done)
            outlook.most[seat] = min(outlook.most[seat], left - (left + current) // (longest + 1))
