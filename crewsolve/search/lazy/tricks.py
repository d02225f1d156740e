"""Push the positions that one more trick can reach without breaking a goal.

A trick is built from its winner outwards: the suit led, who wins and with what, then everything that the
others could play under that card.
"""

from crewsolve.model.bits import lowest, members, mixed, suit_cards, suits_of
from crewsolve.search.lazy.assess import REFUTED, TRICK, assess, is_won
from crewsolve.search.lazy.bounds.trick_count import fit_in, trick_count_refutes
from crewsolve.search.lazy.counters import BROKEN, counters_after
from crewsolve.search.lazy.losses import note_loss, suits_to_try
from crewsolve.search.lazy.options import (
    first_trick,
    fitting_options,
    legal_options,
    list_playable,
    next_trick,
    winning_cards,
)
from crewsolve.search.lazy.patterns import pattern_after
from crewsolve.search.lazy.ranks import IMPOSSIBLE, ranks_after
from crewsolve.search.lazy.state import BLURRED, STACK_SIZE, Node, Search
from crewsolve.search.lazy.transpositions import look_up, store
from crewsolve.search.results import LOST, WON
from crewsolve.support.compiling import compiled

_SORT_DEPTH = 64  # A child sinks at most this far among its siblings, so that huge lists stay cheap.
_HEADROOM = 4  # Above the last child go its twin, the child being built, and a copy for sorting.
_ANYTHING = -1  # As the options of which a trick must have one.
_TWIN_WON = 1_000 * TRICK  # Puts a child whose twin is known to win before all others.

# As `expanded`: which tricks from a position have been pushed. Those that take a goal card mostly do.
TAKING_TRICKS, ALL_TRICKS = 1, 2


@compiled
def push_children(search: Search, parent: Node) -> bool:
    """Push the next lot of children that are not known to be lost, best on top. True if the top one wins."""
    goals, first = search.goals, search.height
    to_play = goals.must_play & parent.live
    in_a_hurry = not fit_in(search, to_play, goals.last_win - parent.trick - 1)
    list_playable(search, parent)
    while parent.expanded != ALL_TRICKS and search.height == first:
        taking = to_play != 0 and not parent.expanded
        wanted, held_back = (to_play, 0) if taking else (_ANYTHING, to_play)
        parent.expanded = TAKING_TRICKS if taking and not in_a_hurry else ALL_TRICKS
        for suit in members(suits_of(parent.to_try & search.options.held[parent.leader])):
            led = suit_cards(suit)
            legal = legal_options(search, parent, led)
            tops = winning_cards(search, led, legal & ~held_back)
            for top in members(tops & _may_win(search, parent, legal & wanted)):
                fitting = fitting_options(search, parent, led, legal, top) & ~held_back
                plays = first_trick(search, fitting) if fitting & wanted else 0
                while plays:
                    breaks_no_goal = plays & wanted and _play(search, parent, suit, plays, top)
                    if breaks_no_goal and _push(search, parent, first, in_a_hurry):
                        return True
                    plays = next_trick(search, fitting, plays)
    return False


@compiled
def _may_win(search: Search, position: Node, wanted: int) -> int:
    """The cards with which a seat may win the trick, and take one of `wanted`."""
    deal, goals, cards = search.deal, search.goals, 0
    for seat in range(deal.seats):
        takes = wanted & ~goals.forbidden_to[seat] != 0
        hand = deal.hands[seat] & ~(goals.forbidden_to[seat] | goals.must_not_win[seat])
        cards |= hand * (takes & ~goals.barred[position.trick] >> seat & 1)
    return cards


@compiled
def _play(search: Search, parent: Node, suit: int, plays: int, top: int) -> bool:
    """Write the blurred child above the stack. False if the trick breaks a goal. `top` is an index here."""
    deal, goals, child = search.deal, search.goals, search.stack[search.height]
    search.nodes += 1
    gone, voids = 0, suit_cards(suit)
    for option in members(plays):
        gone |= lowest(parent.live & search.options.stands_for[option])
    for seat in range(deal.seats):  # Not to follow costs a credit for each plain card of the suit.
        voids &= ~(deal.hands[seat] * (plays & voids & deal.hands[seat] != 0))
    live, taken = parent.live & ~(gone | voids & ~deal.named), plays & deal.named
    for card in members(taken & goals.ordered):
        if goals.before[card] & live:
            return False
    child.live, child.ranks, child.trick, child.leader = live, BLURRED, parent.trick + 1, deal.holder[top]
    child.suit, child.plays, child.top = suit, plays, 1 << top
    child.pattern = pattern_after(search, parent.pattern, plays, voids)
    child.tried = child.expanded = 0
    child.counters = counters_after(search, parent.counters, child.leader, child.top, taken, live)
    return child.counters != BROKEN


@compiled
def _push(search: Search, parent: Node, first: int, in_a_hurry: bool) -> bool:
    """Keep the child unless it is lost. True if it is won. Its siblings start at `first`."""
    child = search.stack[search.height]

    # 1. The cheapest bound, which is quicker than the tables.
    if in_a_hurry and trick_count_refutes(search, child):
        return False

    # 2. The child is still blurred, so this asks about its twin.
    if not suits_to_try(search, child):
        return False
    twin_is_won = look_up(search.transpositions, child) == WON

    # 3. Some choice of ranks must allow the trick.
    if parent.ranks != BLURRED:
        child.ranks = ranks_after(search, parent, child)
        if child.ranks == IMPOSSIBLE or look_up(search.transpositions, child) == LOST:
            return False

    # 4. The goals or the other bounds may settle it.
    if is_won(search, child) or (twin_is_won and child.ranks == BLURRED):
        search.height += 1
        return True
    distance = assess(search, child)
    if distance == REFUTED:
        note_lost(search, child)
        return False

    # 5. Keep it, below the siblings that look better. Restarts shake the order by a few tricks' worth.
    shake = mixed(child.live + ((child.leader + 8 * search.restarts) << 40))
    child.distance = distance + shake % (4 * TRICK) * (search.restarts > 0) - _TWIN_WON * twin_is_won
    _sink(search, max(first, search.height - _SORT_DEPTH))
    if search.height < STACK_SIZE - _HEADROOM:
        search.height += 1
    else:
        search.overflowed = 1
    return False


@compiled
def note_lost(search: Search, position: Node) -> None:
    if position.ranks == BLURRED:
        note_loss(search, position)
    else:
        store(search.transpositions, position, LOST)


@compiled
def _sink(search: Search, floor: int) -> None:
    stack, index = search.stack, search.height
    stack[index + 1] = stack[index]
    while index > floor and stack[index - 1].distance < stack[search.height + 1].distance:
        stack[index] = stack[index - 1]
        index -= 1
    stack[index] = stack[search.height + 1]
