"""List a position's tricks, the likeliest first.

Once it is fixed which suit is led and which card wins, the other seats choose independently. So tricks come
in *plans*, one for each such pair. First the best trick of every plan is tried, and then the rest of each.
"""

from crewsolve.model.bits import RANKS, ROCKETS, lowest, members, suit_cards
from crewsolve.model.goals.tallies import Played, Tally, is_of_kind
from crewsolve.search.general.aims import luck
from crewsolve.search.general.state import ROW, Position, Search
from crewsolve.search.general.taste import WISH, work_out_taste
from crewsolve.support.compiling import compiled

_NOISE = 1_800  # How far a restart shakes the scores of the plans.
_MOST_TRIES = 60  # In looking for a trick of a special kind, which only helps the order.


@compiled
def _playable(search: Search, position: Position, seat: int, suit: int) -> int:
    """The seat's cards for a trick led in this suit, one of each kind."""
    outlook, opening = (
        position.outlook,
        search.problem.opening[seat] if position.done == search.start.done else 0,
    )
    following = outlook.obliging[seat] & suit_cards(suit)
    cards = (following or outlook.obliging[seat]) & (opening or position.choices) & ~outlook.not_yet
    return cards & following & ~outlook.no_lead[seat] if seat == position.leader else cards


@compiled
def _fill_options(search: Search, position: Position, suit: int, top: int) -> bool:
    """Set `search.options` to each seat's cards that let `top` win. False if a seat has none."""
    winner, bit = search.problem.holder[top], 1 << top
    beaten = ~((suit_cards(top // RANKS) | ROCKETS) & -bit) & ~position.outlook.forbidden_to[winner]
    for seat in range(search.problem.seats):
        search.options[seat] = bit if seat == winner else search.playable[seat] & beaten
        if not search.options[seat]:
            return False
    return True


@compiled
def _worth(search: Search, position: Position, winner: int, card: int) -> int:
    taste, is_lead = position.taste, search.problem.holder[card] == position.leader
    return taste.taking[40 * winner + card] + taste.playing[card] + is_lead * taste.leading[card]


@compiled
def make_plans(search: Search, position: Position) -> None:
    problem, outlook = search.problem, position.outlook
    work_out_taste(search, position)
    position.plan_count = position.next_plan = position.is_listing = 0
    for suit in range(5):
        if not _playable(search, position, position.leader, suit):
            continue
        tops = 0
        for seat in range(problem.seats):
            search.playable[seat] = _playable(search, position, seat, suit)
            if outlook.may_win[seat] >> position.done & 1 and outlook.most[seat]:
                tops |= search.playable[seat] & outlook.winners[seat]
        for top in members(tops & (suit_cards(suit) | ROCKETS)):
            if _fill_options(search, position, suit, top):
                _add_plan(search, position, suit, top)


@compiled
def _add_plan(search: Search, position: Position, suit: int, top: int) -> None:
    problem, winner, best = search.problem, search.problem.holder[top], 0
    for seat in range(problem.seats):
        most, chosen = -(1 << 40), 0
        for card in members(search.options[seat]):
            worth = _worth(search, position, winner, card)
            if worth > most:
                most, chosen = worth, 1 << card
        best |= chosen
    score = position.taste.trick[winner]
    for wish in range(position.taste.wishes):
        tally = problem.items[position.taste.wished[wish]].check.plus
        if tally.who >> winner & 1 and tally.won_with >> top & 1:
            found = _trick_of_kind(search, position, tally, top, best)
            if found:
                best, score = found, score + WISH
    for card in members(best):
        score += _worth(search, position, winner, card)
    score += luck(search, _NOISE)
    place = position.plan_count
    while place and position.plans[place - 1].score < score:
        position.plans[place] = position.plans[place - 1]
        place -= 1
    plan = position.plans[place]
    plan.score, plan.suit, plan.top, plan.best = score, suit, top, best
    position.plan_count += 1


@compiled
def _trick_of_kind(search: Search, position: Position, tally: Tally, top: int, best: int) -> int:
    """The cards of the best trick among `search.options` that the tally counts, or 0."""
    problem, trick, cards, usable = search.problem, search.scratch, 0, 0
    for seat in range(problem.seats):
        if not search.options[seat] & tally.only:
            return 0
        cards |= lowest(search.options[seat] & tally.only)
        usable |= search.options[seat] & tally.only
    if not (usable & tally.holds and (usable ^ 1 << top) & tally.catches and tally.at >> position.done & 1):
        return 0
    describe_trick(search, position, best, top, trick)
    if is_of_kind(tally, trick):
        return best
    found, most, last = 0, -(1 << 40), problem.hands[(position.leader + problem.seats - 1) % problem.seats]
    for _ in range(_MOST_TRIES):
        trick.cards, trick.last = cards, cards & last
        if is_of_kind(tally, trick):
            worth = 0
            for card in members(cards):
                worth += _worth(search, position, trick.winner, card)
            if worth > most:
                found, most = cards, worth
        seat = 0
        while seat < problem.seats:
            options = search.options[seat] & tally.only
            higher = lowest(options & -2 * (cards & options))
            cards = cards & ~options | (higher or lowest(options))
            if higher:
                break
            seat += 1
        if seat == problem.seats:
            break
    return found


@compiled
def describe_trick(search: Search, position: Position, cards: int, top: int, trick: Played) -> None:
    problem, leader = search.problem, position.leader
    trick.number, trick.leader, trick.winner = position.done, leader, problem.holder[top]
    trick.cards, trick.top, trick.live = cards, 1 << top, position.live ^ cards
    trick.first = cards & problem.hands[leader]
    trick.last = cards & problem.hands[leader - 1 if leader else problem.seats - 1]


@compiled
def next_trick(search: Search, position: Position, trick: Played) -> bool:
    """Fill in `trick` with one that has not been tried yet. False if there is none."""
    count = position.plan_count
    if position.next_plan < count:
        plan = position.plans[position.next_plan]
        position.next_plan += 1
        describe_trick(search, position, plan.best, plan.top, trick)
        return True
    while position.next_plan < 2 * count:
        plan = position.plans[position.next_plan - count]
        if not position.is_listing:
            _start_listing(search, position, plan.suit, plan.top)
        cards, carry = 0, 1
        for seat in range(search.problem.seats):
            cards |= 1 << position.lists[ROW * seat + position.places[seat]]
            position.places[seat] += carry
            carry = position.places[seat] == position.lengths[seat]
            position.places[seat] *= not carry
        if carry:
            position.next_plan += 1
            position.is_listing = 0
        if cards != plan.best:
            describe_trick(search, position, cards, plan.top, trick)
            return True
    return False


@compiled
def _start_listing(search: Search, position: Position, suit: int, top: int) -> None:
    """Sort each seat's cards for this plan."""
    winner = search.problem.holder[top]
    for seat in range(search.problem.seats):
        search.playable[seat] = _playable(search, position, seat, suit)
    _fill_options(search, position, suit, top)
    for seat in range(search.problem.seats):
        first = end = ROW * seat
        for card in members(search.options[seat]):
            place, worth = end, _worth(search, position, winner, card)
            while place > first and _worth(search, position, winner, position.lists[place - 1]) < worth:
                position.lists[place] = position.lists[place - 1]
                place -= 1
            position.lists[place] = card
            end += 1
        position.lengths[seat], position.places[seat] = end - first, 0
    position.is_listing = 1
