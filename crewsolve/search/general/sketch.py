"""A rough copy of the problem for the lazy search, which sees from far off whether voids can come in time.

It keeps those duties that need few cards to be named, the most troublesome first, and it blurs the ranks of
all other cards. Every win is a win of the sketch too, so a position whose sketch is lost is lost.
"""

from crewsolve.model.bits import (
    ALL_CARDS,
    RANKS,
    ROCKETS,
    SUITS,
    members,
    size,
    suit_cards,
)
from crewsolve.model.goals.tallies import CARDS, LEADS, NO_LIMIT, NOTHING, RUN, TRICKS, Check, Tally
from crewsolve.search.general.bounds.duties import is_duty
from crewsolve.search.general.state import (
    INDEX_BITS,
    MINUS_SHIFT,
    PLUS_SHIFT,
    STATE_BITS,
    Position,
    Search,
)
from crewsolve.search.general.taking_up import cards_told_apart
from crewsolve.search.kernel import settle_twin, take_up
from crewsolve.search.registers import BITS, DONE, LEVEL, register_of
from crewsolve.search.state import QUOTA_SLOTS
from crewsolve.search.transpositions import WON
from crewsolve.support.compiling import compiled

_SET_UP_NODES = 5
_LAZY_NODES = 8  # So many of them take as long as one of this search.


@compiled
def draw_sketch(search: Search, root: Position, most_named: int) -> None:
    problem, outlook, lazy = search.problem, root.outlook, search.lazy
    lazy.start, lazy.deal, lazy.goals = lazy.blank.start, lazy.blank.deal, lazy.blank.goals
    deal, goals = lazy.deal, lazy.goals
    goals.required = deal.unique = outlook.required
    for claim in range(outlook.top_claims):
        if goals.quotas < QUOTA_SLOTS and size(outlook.tops[claim]) <= 2:
            goals.quota_cards[goals.quotas], goals.quota_wins[goals.quotas] = (
                outlook.tops[claim],
                outlook.top_wins[claim],
            )
            goals.quotas, deal.unique = goals.quotas + 1, deal.unique | outlook.tops[claim]
    deal.named = deal.unique | ROCKETS
    _add_checks(search, root, most_named)
    deal.seats, deal.total_tricks, goals.last_win = problem.seats, problem.total_tricks, problem.total_tricks
    deal.covering = problem.covering & root.live
    for top in members(deal.covering):
        deal.beneath[top] = problem.beneath[top]
        deal.unobliging |= problem.beneath[top] & ~suit_cards(top // RANKS)
        deal.named |= outlook.hands[problem.holder[top]]
    for seat in range(problem.seats):
        deal.hands[seat], deal.spare[seat] = outlook.hands[seat], problem.spare[seat]
        goals.forbidden_to[seat] = outlook.forbidden_to[seat] & deal.unique & root.live
        for suit in range(
            SUITS
        ):  # Other named cards must stay alike, so only a whole suit of them is barred.
            cards = suit_cards(suit) & root.live
            goals.forbidden_to[seat] |= 0 if cards & ~(outlook.forbidden_to[seat] & deal.named) else cards
        for trick in range(root.done, problem.total_tricks):
            goals.barred[trick] |= (~outlook.may_win[seat] >> trick & 1) << seat
    lazy.start.live, lazy.start.trick, lazy.start.leader = root.live, root.done, root.leader
    take_up(lazy, 0)


@compiled
def _add_checks(search: Search, root: Position, most_named: int) -> None:
    problem = search.problem
    for need in range(problem.needs):
        search.priorities[need] = search.failures[need]
    for _ in range(problem.needs):
        worst = 0
        for need in range(problem.needs):
            worst = need if search.priorities[need] > search.priorities[worst] else worst
        search.priorities[worst] = -1
        for place in range(root.open_count):
            item = problem.items[root.open[place] & INDEX_BITS]
            if item.need == worst and is_duty(root, item):
                _add_check(search, root, root.open[place], most_named)


@compiled
def _add_check(search: Search, root: Position, entry: int, most_named: int) -> None:
    deal, goals = search.lazy.deal, search.lazy.goals
    if goals.check_count == len(search.lazy.checks):
        return
    search.lazy.checks[goals.check_count] = search.problem.items[entry & INDEX_BITS].check
    check, plus, minus = (
        search.lazy.checks[goals.check_count],
        entry >> PLUS_SHIFT & STATE_BITS,
        entry >> MINUS_SHIFT,
    )
    is_wish = check.minus.kind == NOTHING and check.high == NO_LIMIT
    if is_wish and check.plus.kind == CARDS and size(check.plus.cards & root.live) == check.low - plus:
        return  # The masks say all of it.
    if is_wish and check.plus.is_picky:
        _roughen(search, root, check.plus, most_named)
    cards = (_mentioned(check.plus) | _mentioned(check.minus)) & root.live
    if not _fits_a_register(check, plus, minus, root.live) or size((deal.named | cards) & ~ROCKETS) > max(
        most_named, size(deal.named & ~ROCKETS)
    ):
        return
    deal.named |= cards
    deal.unique |= (cards_told_apart(check.plus) | cards_told_apart(check.minus)) & root.live & deal.named
    deal.unique |= cards if _splits_a_suit(check) else 0
    goals.checked |= cards
    _admit_plain_cards(check.plus)
    _admit_plain_cards(check.minus)
    search.lazy.start.counters |= register_of(check, plus, minus) << BITS * goals.check_count
    goals.all_done |= DONE << BITS * goals.check_count
    goals.check_count += 1


@compiled
def _splits_a_suit(check: Check) -> bool:
    return cards_told_apart(check.plus) | cards_told_apart(check.minus) != 0


@compiled
def _mentioned(tally: Tally) -> int:
    if tally.kind == CARDS:
        return tally.cards
    if tally.kind != TRICKS or not tally.is_picky:
        return 0
    cards = tally.same_first | tally.same_second | tally.too_soon_for
    for feature in (tally.won_with, tally.holds, tally.catches, tally.only):
        cards |= 0 if feature == ALL_CARDS else feature
    return cards


@compiled
def _roughen(search: Search, root: Position, tally: Tally, most_named: int) -> None:
    """Let a wish for a special trick be met by more tricks, until few enough cards need names."""
    winners = 0
    for seat in members(tally.who):
        winners |= root.outlook.winners[seat]
    tally.won_with = (
        tally.won_with & tally.only & winners if tally.won_with & tally.only != ALL_CARDS else ALL_CARDS
    )
    tally.sum_high, tally.ends_with = 0, ALL_CARDS
    named = search.lazy.deal.named
    if size((named | _mentioned(tally) & root.live) & ~ROCKETS) > most_named:
        tally.only, tally.same_first, tally.same_second = ALL_CARDS, 0, 0
    if size((named | _mentioned(tally) & root.live) & ~ROCKETS) > most_named:
        tally.catches = ALL_CARDS
    if size((named | _mentioned(tally) & root.live) & ~ROCKETS) > most_named:
        tally.won_with = ALL_CARDS
    tally.cards = -1 if tally.won_with == ALL_CARDS else tally.won_with


@compiled
def _admit_plain_cards(tally: Tally) -> None:
    tally.holds = -1 if tally.holds == ALL_CARDS else tally.holds
    tally.catches = -1 if tally.catches == ALL_CARDS else tally.catches
    tally.only = -1 if tally.only == ALL_CARDS else tally.only


@compiled
def _fits_a_register(check: Check, plus: int, minus: int, live: int) -> bool:
    """The lazy search knows neither who leads nor any rank, and a register is small."""
    for tally in (check.plus, check.minus):
        if tally.kind == LEADS or (tally.is_picky and (tally.sum_high or tally.ends_with != ALL_CARDS)):
            return False
        if tally.kind == TRICKS and tally.cards == ALL_CARDS:
            return False
    if check.minus.kind == NOTHING:
        if check.plus.kind == RUN:
            return check.low <= 0 or check.high == NO_LIMIT
        return check.plus.kind != CARDS or plus + size(check.plus.cards & live) < DONE
    if check.plus.kind == RUN or check.minus.kind == RUN:
        return False
    ahead = plus + (size(check.plus.cards & live) if check.plus.kind == CARDS else 13) - minus
    behind = minus + (size(check.minus.cards & live) if check.minus.kind == CARDS else 13) - plus
    return max(ahead, behind) <= LEVEL


@compiled
def settle_sketch(search: Search, limit: int) -> int:
    """WON, LOST, or UNSETTLED once `search.nodes` has reached `limit`. The next call goes on from there."""
    lazy, before = search.lazy, search.lazy.nodes
    result = settle_twin(lazy, before + _LAZY_NODES * (limit - search.nodes))
    search.nodes += _SET_UP_NODES + (lazy.nodes - before) // _LAZY_NODES
    return WON if lazy.overflowed else result
