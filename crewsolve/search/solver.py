"""Answer an attempt with the compiled search: try each choice before play, with more nodes each round."""

import math
import threading
from collections.abc import Iterator
from dataclasses import replace

from crewsolve.model.answer import Answer, Verdict
from crewsolve.model.attempt import Attempt, Direction, Pass
from crewsolve.model.choices import passable_cards, role_choices, token_choices
from crewsolve.model.deadline import Deadline
from crewsolve.search.cache import mark_compiled
from crewsolve.search.encode import decode
from crewsolve.search.plan import Planner
from crewsolve.search.table import LOST, WON

mark_compiled()

_FIRST_ROUND_NODES = 2_000


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.planner = Planner()


_local = _PerThread()


def solve(
    attempt: Attempt,
    deadline: Deadline,
    *,
    must_pass: bool = False,
    within: int | None = None,
    max_nodes: int | None = None,
) -> Answer:
    """Solve an unfinished attempt whose draw, if it has one, is given. The line is not yet refereed."""
    planner, nodes, limit = _local.planner, 0, max_nodes or math.inf
    choices = _choices(attempt, must_pass)
    share = _FIRST_ROUND_NODES if must_pass or attempt.rules.roles or attempt.rules.token_change else math.inf
    while True:
        unsettled = []
        for choice in choices:
            if nodes >= limit or deadline.passed:
                return Answer(Verdict.UNKNOWN, None, nodes)
            result = planner.settle(choice, within, min(share, limit - nodes), deadline)
            nodes += planner.search.nodes
            if planner.search.ranks.overflowed:
                return Answer(Verdict.UNKNOWN, None, nodes)
            if result == WON:
                return Answer(Verdict.WINNABLE, decode(planner.search, choice), nodes)
            if result != LOST:
                unsettled.append(choice)
        if not unsettled:
            return Answer(Verdict.DOOMED, None, nodes)
        choices, share = iter(unsettled), math.inf if len(unsettled) == 1 else share * 8


def _choices(attempt: Attempt, must_pass: bool) -> Iterator[Attempt]:
    """Every choice of pass, tokens and roles. Open owners are left to the search itself."""
    if not (must_pass or attempt.rules.token_change or len(attempt.roles) < len(attempt.rules.roles)):
        yield attempt
        return
    all_tasks, all_roles = token_choices(attempt), role_choices(attempt)
    for passed in _passes(attempt) if must_pass else [attempt.distress]:
        for tasks in all_tasks:
            for roles in all_roles:
                yield replace(attempt, tasks=tasks, roles=roles, distress=passed)


def _passes(attempt: Attempt) -> Iterator[Pass]:
    """Every pass once, in an order that changes all seats' cards from one to the next."""
    options = passable_cards(attempt)
    total = 2 * math.prod(map(len, options))
    for step in range(total):
        # No factor of `total` is as large as this prime, so its multiples reach every number below `total`.
        number, rightwards = divmod(step * 1_000_003 % total, 2)
        cards = []
        for hand in options:
            number, index = divmod(number, len(hand))
            cards.append(hand[index])
        yield Pass(Direction.RIGHT if rightwards else Direction.LEFT, tuple(cards))
