"""A rough copy of the problem for the lazy search, which sees from far off whether voids can come in time.

It keeps those duties of the first position that fit that search's masks, and it blurs ranks. Every win is a win
of the sketch too, so a position whose sketch is lost is lost.
"""

from crewsolve.model.bits import RANKS, ROCKETS, lowest, members, size, suit_cards
from crewsolve.search.assess import is_won
from crewsolve.search.counters import BROKEN, counters_after
from crewsolve.search.general.state import Position, Search
from crewsolve.search.general.taste import W_NAMED
from crewsolve.search.kernel import settle_twin, take_up
from crewsolve.search.patterns import pattern_after
from crewsolve.search.state import QUOTA_SLOTS
from crewsolve.support.compiling import compiled

_LAZY_NODES = 8  # So many of them take as long as one of this search.


@compiled
def draw_sketch(search: Search, root: Position) -> bool:
    """False if no duty fits."""
    problem, outlook, lazy = search.problem, root.outlook, search.lazy
    lazy.start, lazy.deal, lazy.goals = lazy.blank.start, lazy.blank.deal, lazy.blank.goals
    deal, goals, left = lazy.deal, lazy.goals, problem.total_tricks - root.done
    goals.required = named = outlook.required & root.live
    for claim in range(outlook.top_claims):
        if goals.quotas < QUOTA_SLOTS and size(outlook.tops[claim]) <= 4:
            goals.quota_cards[goals.quotas], goals.quota_wins[goals.quotas] = (
                outlook.tops[claim],
                outlook.top_wins[claim],
            )
            goals.quotas, named = goals.quotas + 1, named | outlook.tops[claim]
    if size((named | outlook.shunned) & ~ROCKETS) <= search.weights[W_NAMED]:
        goals.pending, named = outlook.shunned & root.live, named | outlook.shunned & root.live
    deal.seats, deal.total_tricks, goals.last_win = problem.seats, problem.total_tricks, problem.total_tricks
    deal.unique, deal.named, deal.covering = named, named | ROCKETS, problem.covering & root.live
    for top in members(deal.covering):
        deal.beneath[top] = problem.beneath[top]
        deal.unobliging |= problem.beneath[top] & ~suit_cards(top // RANKS)
        deal.named |= outlook.hands[problem.holder[top]]
    for seat in range(problem.seats):
        deal.hands[seat], deal.spare[seat] = outlook.hands[seat], problem.spare[seat]
        goals.forbidden_to[seat] = outlook.forbidden_to[seat] & named
        goals.min_wins[seat], goals.max_wins[seat] = 0, left
        for trick in members(outlook.timed & ~outlook.may_win[seat] & -(1 << root.done)):
            goals.barred[trick] |= 1 << seat
            goals.first_win = max(goals.first_win, trick + 1)
        if outlook.counted >> seat & 1:
            goals.counted |= 1 << seat
            goals.min_wins[seat], goals.max_wins[seat] = outlook.fewest[seat], outlook.most[seat]
        if outlook.capped >> seat & 1:
            goals.first_win = problem.total_tricks
    goals.last_only = outlook.for_last_trick & named
    lazy.start.live, lazy.start.trick, lazy.start.leader = root.live, root.done, root.leader
    take_up(lazy, 0)
    root.sketch = lazy.start
    return not is_won(lazy, root.sketch)


@compiled
def follow_in_sketch(search: Search, parent: Position, child: Position) -> bool:
    """Play the child's last trick in the sketch. False if that breaks it."""
    lazy, trick, before, after, gone = search.lazy, child.last_trick, parent.sketch, child.sketch, 0
    for card in members(trick.cards):
        gone |= lowest(before.live & lazy.options.stands_for[card])
    after.live, after.trick, after.leader = before.live ^ gone, child.done, child.leader
    after.pattern = pattern_after(lazy, before.pattern, trick.cards, 0)
    after.counters = counters_after(lazy, before.counters, trick.winner, trick.top, 0, after.live)
    return after.counters != BROKEN


@compiled
def settle_sketch(search: Search, position: Position, nodes: int) -> int:
    """The lazy search's WON or LOST, or UNSETTLED after about as long as `nodes` of this search take."""
    lazy, before = search.lazy, search.lazy.nodes
    result = settle_twin(lazy, position.sketch, before + _LAZY_NODES * nodes)
    search.nodes += (lazy.nodes - before) // _LAZY_NODES
    return result
