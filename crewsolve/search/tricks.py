"""Push the positions that one more trick can reach without breaking a goal.

A trick is built from its winner outwards: the suit led, who wins and with what, then everything that the
others could play under that card.
"""

from crewsolve.model.bits import (
    ROCKETS,
    SUITS,
    highest,
    lowest,
    members,
    mixed,
    suit_cards,
    whole_colours,
)
from crewsolve.search.assess import REFUTED, TRICK, assess, is_won
from crewsolve.search.bounds.trick_count import trick_count_refutes
from crewsolve.search.cards_left import possible_cards
from crewsolve.search.counters import BROKEN, counters_after
from crewsolve.search.options import list_fitting, list_legal, next_combination
from crewsolve.search.ranks import IMPOSSIBLE, ranks_after
from crewsolve.search.state import BLURRED, FOLLOW, STACK_SIZE, Node, Search
from crewsolve.search.transpositions import LOST, UNSETTLED, WON, look_up, store
from crewsolve.support.compiling import compiled

_SORT_DEPTH = 64  # A child sinks at most this far among its siblings, so that huge lists stay cheap.
_HEADROOM = 4  # Above the last child go its twin, the child being built, and a copy for sorting.
_TWIN_WON = 1_000 * TRICK  # Puts a child whose twin is known to win before all others.


@compiled
def push_children(search: Search, parent: Node) -> bool:
    """Push the children that are not known to be lost, best on top. True if the top one is a win."""
    deal, goals = search.deal, search.goals
    plain, first = possible_cards(search, parent) & ~deal.named, search.height
    for suit in range(SUITS):
        if not list_legal(search, parent, suit):
            continue
        for winner in range(deal.seats):
            if goals.barred[parent.trick] >> winner & 1:
                continue
            tops = search.options.legal[winner] & (suit_cards(suit) | ROCKETS | FOLLOW)
            tops &= ~(goals.forbidden_to[winner] | goals.must_not_win[winner])
            for index in members(tops):
                top = 1 << index
                more = list_fitting(search, parent, plain & suit_cards(suit), suit, winner, top)
                while more:
                    if _play(search, parent, suit, winner, top) and _push(search, parent, first):
                        return True
                    more = next_combination(search)
    return False


@compiled
def _play(search: Search, parent: Node, suit: int, winner: int, top: int) -> bool:
    """Write the blurred child of the seats' current options above the stack. False if it breaks a goal."""
    deal, goals, child = search.deal, search.goals, search.stack[search.height]
    search.nodes += 1
    live, followers = parent.live, 0
    for seat in range(deal.seats):
        option = lowest(search.options.untried[seat])
        plain = parent.live & deal.hands[seat] & suit_cards(suit) & ~deal.named
        if option == FOLLOW:
            live ^= highest(plain)
            followers |= 1 << seat
        elif option & parent.tried & ~deal.named:
            live ^= highest(parent.live & deal.hands[seat] & whole_colours(option) & ~deal.named)
        else:
            # Not following suit spends a credit on each plain card of it.
            live &= ~(option if option & suit_cards(suit) else option | plain)
    taken = deal.named & (parent.live ^ live)
    for card in members(taken & goals.ordered):
        if goals.before[card] & live:
            return False
    child.live, child.ranks, child.trick, child.leader = live, BLURRED, parent.trick + 1, winner
    child.suit, child.followers, child.top = suit, followers, top
    child.tried = child.expanded = 0
    child.counters = counters_after(search, parent.counters, winner, top, taken, live)
    return child.counters != BROKEN


@compiled
def _push(search: Search, parent: Node, first: int) -> bool:
    """Keep the child unless it is lost. True if it is won. Its siblings start at `first`."""
    child = search.stack[search.height]

    # 1. The cheapest bound, which is quicker than the table.
    if trick_count_refutes(search, child):
        return False

    # 2. Some choice of ranks must allow the trick.
    twin_known = UNSETTLED
    if parent.ranks != BLURRED:
        twin_known = look_up(search.transpositions, child) if search.restarts else UNSETTLED
        child.ranks = IMPOSSIBLE if twin_known == LOST else ranks_after(search, parent, child)
        if child.ranks == IMPOSSIBLE:
            return False

    # 3. The goals or the table may settle it.
    known = WON if is_won(search, child) else look_up(search.transpositions, child)
    if known != UNSETTLED:
        search.height += known == WON
        return known == WON

    # 4. So may the other bounds.
    distance = assess(search, child)
    if distance == REFUTED:
        store(search.transpositions, child, LOST)
        return False

    # 5. Keep it, below the siblings that look better. Restarts shake the order by a few tricks' worth.
    shake = mixed(child.live + ((child.leader + 8 * search.restarts) << 40))
    child.distance = distance + shake % (4 * TRICK if search.restarts else TRICK)
    if twin_known == WON:
        child.distance -= _TWIN_WON
    _sink(search, max(first, search.height - _SORT_DEPTH))
    if search.height < STACK_SIZE - _HEADROOM:
        search.height += 1
    else:
        search.overflowed = 1
    return False


@compiled
def _sink(search: Search, floor: int) -> None:
    stack, index = search.stack, search.height
    stack[index + 1] = stack[index]
    while index > floor and stack[index - 1].distance < stack[search.height + 1].distance:
        stack[index] = stack[index - 1]
        index -= 1
    stack[index] = stack[search.height + 1]
