"""List the tricks that can be played from a position without breaking a goal.

A trick is built from its winner outwards: the suit led, who wins and with what, then everything that the
others could play under that card.
"""

from crewsolve.search.assess import REFUTED, distance_to_win, is_won
from crewsolve.search.bits import (
    ALL_CARDS,
    COLOURS,
    ROCKETS,
    SUITS,
    highest,
    lowest,
    lowest_index,
    mixed,
    size,
    suit_cards,
)
from crewsolve.search.cards_left import credits, face_down, possible_cards
from crewsolve.search.compiling import compiled
from crewsolve.search.ranks import BLURRED, IMPOSSIBLE, rank_id, ranks_after
from crewsolve.search.state import DISCARD, FOLLOW, Position, Search
from crewsolve.search.table import LOST, UNSETTLED, WON, look_up, store
from crewsolve.search.tally import BROKEN, tally_after

_SORT_DEPTH = 64  # A child sinks at most this far among its siblings, so that huge lists stay cheap.


@compiled
def push_children(search: Search, parent: Position) -> bool:
    """Push the positions one trick on that are not yet lost, best on top. True if the top one is a win."""
    deal, goals, choices = search.deal, search.goals, search.choices
    possible, first = possible_cards(search, parent), search.height
    for suit in range(SUITS):
        if not _list_legal(search, parent, suit):
            continue
        for winner in range(deal.seats):
            if goals.barred[parent.trick] >> winner & 1:
                continue
            tops = choices.legal[winner] & (suit_cards(suit) | ROCKETS | FOLLOW)
            tops &= ~(goals.forbidden_to[winner] | goals.must_not_win[winner])
            while tops:
                top = lowest(tops)
                tops ^= top
                more = _list_fitting(search, parent, possible, suit, winner, top)
                while more:
                    if _push_child(search, parent, suit, winner, top, first):
                        return True
                    more = _next_combination(search)
    return False


@compiled
def _list_legal(search: Search, position: Position, suit: int) -> bool:
    """Fill `choices.legal` for a lead of this suit. False if some seat has no option."""
    deal, goals = search.deal, search.goals
    opening = position.trick == search.start.trick
    led, hidden = suit_cards(suit), face_down(deal, position)
    for seat in range(deal.seats):
        held = position.live & (deal.opening_holds[seat] if opening else deal.hands[seat] & ~hidden)
        named, plain, paid = held & deal.named, held & ~deal.named, credits(deal, position, seat)
        has_plain = size(plain) > paid
        options = named & led | (FOLLOW if has_plain and plain & led else 0)
        if seat != position.leader and not named & led and size(plain & led) <= paid:
            options |= named | (DISCARD if has_plain else 0)
        if opening:
            options &= deal.opening_options[seat]
        if position.trick < deal.total_tricks - 1:
            options &= ~goals.last_only
        if not options:
            return False
        search.choices.legal[seat] = options & ~_repeated_rockets(search, position, options)
    return True


@compiled
def _repeated_rockets(search: Search, position: Position, options: int) -> int:
    """Rockets that play just like the next lower one, because the same hand has it and no goal names either."""
    repeated, alike = 0, options & ROCKETS & ~search.deal.unique_rockets
    rockets = alike & alike - 1
    while rockets:
        if highest(position.live & lowest(rockets) - 1) & alike:
            repeated |= lowest(rockets)
        rockets &= rockets - 1
    return repeated


@compiled
def _list_fitting(
    search: Search, position: Position, possible: int, suit: int, winner: int, top: int
) -> bool:
    """Fill `choices.fitting` and `untried` with what loses to `top`. False if some seat has nothing."""
    deal, goals, choices = search.deal, search.goals, search.choices
    plain = possible & suit_cards(suit) & ~deal.named
    tops = plain & deal.hands[winner] if top == FOLLOW else top
    beaten = (
        highest(tops) - 1 if top & ROCKETS else ALL_CARDS & ~ROCKETS & ~(suit_cards(suit) & -highest(tops))
    )
    exact = suit < COLOURS and rank_id(position, suit) != BLURRED
    for seat in range(deal.seats):
        options = choices.legal[seat] & (beaten & ~(goals.forbidden_to[winner] | goals.must_win) | DISCARD)
        mine = plain & deal.hands[seat]
        if choices.legal[seat] & FOLLOW and mine & beaten:
            options |= FOLLOW
            # Following now and paying to be void later comes to the same, unless it narrows the ranks.
            if not exact or highest(mine) < lowest(tops):
                options &= ~DISCARD
        if seat == winner:
            options = top
        if not options:
            return False
        choices.fitting[seat] = choices.untried[seat] = options
    return True


@compiled
def _next_combination(search: Search) -> bool:
    choices = search.choices
    for seat in range(search.deal.seats):
        choices.untried[seat] &= choices.untried[seat] - 1
        if choices.untried[seat]:
            return True
        choices.untried[seat] = choices.fitting[seat]
    return False


@compiled
def _push_child(search: Search, parent: Position, suit: int, winner: int, top: int, first: int) -> bool:
    deal, goals, child = search.deal, search.goals, search.stack[search.height]
    search.nodes += 1

    # 1. Play the current choice of each seat.
    live, followers = parent.live, 0
    for seat in range(deal.seats):
        option = lowest(search.choices.untried[seat])
        plain = parent.live & deal.hands[seat] & suit_cards(suit) & ~deal.named
        if option == FOLLOW:
            live ^= highest(plain)
            followers |= 1 << seat
        else:
            live &= ~(option if option & suit_cards(suit) else option | plain)
    taken = deal.named & (parent.live ^ live)

    # 2. Drop the trick if it breaks an order or a count, or if no choice of ranks allows it.
    ordered = taken & goals.ordered
    while ordered:
        if goals.before[lowest_index(ordered)] & live:
            return False
        ordered &= ordered - 1
    child.tally = tally_after(search, parent.tally, winner, top, taken)
    if child.tally == BROKEN:
        return False
    child.live, child.trick, child.leader = live, parent.trick + 1, winner
    child.suit, child.followers, child.top, child.expanded = suit, followers, top, 0
    child.ranks, blurred = 0, UNSETTLED
    if parent.ranks:
        blurred = look_up(search.table, child)
        child.ranks = IMPOSSIBLE if blurred == LOST else ranks_after(search, parent, child)
        if child.ranks == IMPOSSIBLE:
            return False

    # 3. Settle it at once if the goals, the table or a bound can.
    known = WON if is_won(search, child) else look_up(search.table, child)
    if known == WON:
        search.height += 1
        return True
    if known == LOST:
        return False
    distance = distance_to_win(search, child)
    if distance == REFUTED:
        store(search.table, child, LOST)
        return False

    # 4. Keep it, below the siblings that look better.
    child.distance = (
        distance
        - 10000 * (blurred == WON)
        + (mixed(live + (winner + 8 * search.restarts << 40)) & search.noise)
    )
    _sink(search, max(first, search.height - _SORT_DEPTH))
    search.height += 1
    return False


@compiled
def _sink(search: Search, floor: int) -> None:
    stack, index = search.stack, search.height
    stack[index + 1] = stack[index]
    while index > floor and stack[index - 1].distance < stack[search.height + 1].distance:
        stack[index] = stack[index - 1]
        index -= 1
    stack[index] = stack[search.height + 1]
