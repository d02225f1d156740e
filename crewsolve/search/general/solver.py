"""Answer an attempt with the general search: try each case before play, with more nodes each round."""

import ctypes
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Self

from crewsolve.model.answer import Answer, Found, Verdict
from crewsolve.model.attempt import Attempt, Direction, Pass
from crewsolve.model.cards import CARDS, Card
from crewsolve.model.choices import pass_choices, passable_cards, tokens_and_roles
from crewsolve.model.demands import unpredicted, with_predictions_met
from crewsolve.model.game import Game
from crewsolve.model.goals.lowering import as_bits
from crewsolve.model.tasks import Task
from crewsolve.search.general.entry_points import GO_ON, NEW_OPENING, NEW_PROBLEM, advance
from crewsolve.search.general.problem import Packed, owner_cases, packed
from crewsolve.search.general.state import Problem, Search
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compile_cache import mark_compiled
from crewsolve.support.compiling import use_large_pages, zeroed
from crewsolve.support.deadline import Deadline

NO_LIMIT = 1 << 60  # Nodes.
_FIRST_RUN = 60  # Nodes.
_FIRST_ROUND_NODES = 500
_SET_UP_NODES = 100  # Setting up one case takes as long as this many, so it counts against a budget.
_SLICE = 20_000  # Nodes between looks at the clock and at Ctrl-C.
_MOST_IDLE = 2
_VERDICTS = {WON: Verdict.WINNABLE, LOST: Verdict.DOOMED, UNSETTLED: Verdict.UNKNOWN}
_idle: list["_Workspace"] = []

mark_compiled("search.general")


class _Workspace:
    """The memory for one search at a time. No other thread has it for the length of a `with` block."""

    def __init__(self) -> None:
        self.search = zeroed(Search)
        self.items, self.line = (
            ctypes.addressof(self.search.problem) + Problem.__dict__["items"].offset,
            self.search.line,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if len(_idle) < _MOST_IDLE:
            _idle.append(self)

    def settle(
        self,
        problem: Packed,
        max_nodes: int,
        deadline: Deadline,
        *,
        card: Card | None = None,
        passable: int = 0,
        stage: int = NEW_PROBLEM,
    ) -> int:
        """WON, LOST, or UNSETTLED if nodes or time ran out. `card` is played next."""
        search, opening = self.search, as_bits([*problem.opening, card] if card else problem.opening)
        if stage == NEW_PROBLEM:
            ctypes.memmove(self.items, problem.items, len(problem.items))
        limit = min(max_nodes, _SLICE)
        while not (result := advance(search, stage, problem.rows, opening, passable, _FIRST_RUN, limit)):
            if search.nodes >= max_nodes or deadline.passed:
                return UNSETTLED
            stage, limit = GO_ON, min(max_nodes, search.nodes + _SLICE)
            use_large_pages(search)
        return result

    def plays(self) -> list[Card]:
        """The line just found, from the start of the trick that was under way."""
        return [CARDS[card] for card in bytes(self.line)[: self.search.line_length]]

    def solution(self, attempt: Attempt, must_pass: bool) -> Attempt:
        search, seats = self.search, attempt.seats
        finished = attempt.plays[: len(attempt.plays) // seats * seats] if attempt.tricks else []
        tasks = attempt.tasks
        if attempt.has_open_choices:
            takers = search.takers[: len(attempt.tasks)]
            tasks = tuple(
                [
                    Task(card, bit.bit_length() - 1 if owner is None else owner, token)
                    for (card, owner, token), bit in zip(tasks, takers, strict=True)
                ]
            )
        if must_pass:
            cards = [card for hand in attempt.hands for card in hand if search.passes.moved >> card & 1]
            direction = Direction.LEFT if search.passes.step > 0 else Direction.RIGHT
            attempt = replace(attempt, distress=Pass(direction, tuple(cards)))
        solution = attempt.with_plays(finished + self.plays(), tasks)
        if not finished and unpredicted(solution):  # The quick referee takes only those that are given.
            winners = [position.leader for position in search.path[1 : len(solution.tricks) + 1]]
            return with_predictions_met(solution, winners)
        return solution


def _borrow_workspace() -> _Workspace:
    try:
        return _idle.pop()
    except IndexError:
        return _Workspace()


def solve(
    attempt: Attempt,
    deadline: Deadline,
    *,
    must_pass: bool = False,
    within: int | None = None,
    max_nodes: int | None = None,
) -> Answer:
    """Solve an unfinished attempt whose draw, if it has one, is given. The line is not yet refereed."""
    listed = [case for settled in tokens_and_roles(attempt) for case in owner_cases(settled)]
    cases: Iterable[tuple[Attempt, Sequence[int]]] = listed
    share = NO_LIMIT if len(listed) == 1 else _FIRST_ROUND_NODES
    passable = 0
    if _is_before_a_draw(attempt):
        cases = ((after, room) for case, room in listed for after in _first_tricks(case, must_pass))
        share = _FIRST_ROUND_NODES
    elif must_pass:
        passable = as_bits(chain.from_iterable(passable_cards(attempt)))
        if not all(passable_cards(attempt)):
            return Answer(Verdict.DOOMED)
    nodes, limit = 0, NO_LIMIT if max_nodes is None else max_nodes
    with _borrow_workspace() as workspace:
        while cases:
            unsettled = []
            for case, room in cases:
                if nodes >= limit or deadline.passed or not (problem := packed(case, room, within)):
                    return Answer(Verdict.UNKNOWN, None, nodes)
                result = workspace.settle(problem, min(share, limit - nodes), deadline, passable=passable)
                nodes, limit = nodes + workspace.search.nodes, limit - _SET_UP_NODES
                if result == WON:
                    return Answer(Verdict.WINNABLE, workspace.solution(case, bool(passable)), nodes)
                if result != LOST:
                    unsettled.append((case, room))
            cases, share = unsettled, NO_LIMIT if len(unsettled) == 1 else 8 * share
    return Answer(Verdict.DOOMED, None, nodes)


def _is_before_a_draw(attempt: Attempt) -> bool:
    return bool(attempt.draw) and len(attempt.plays) < attempt.seats


def _first_tricks(attempt: Attempt, must_pass: bool) -> Iterator[Attempt]:
    """The search's hands never change, so it starts after trick 1 and the draw, however that trick goes."""
    for distress in pass_choices(attempt) if must_pass else [attempt.distress]:
        yield from (game.attempt for game in Game(replace(attempt, distress=distress)).played_through(1))


def solve_cards(
    game: Game, cards: Sequence[Card], deadline: Deadline, max_nodes: int | None = None
) -> dict[Card, Found]:
    """The answer after each of these legal cards. The game is unfinished, and has no open choice."""
    attempt, limit = game.attempt, NO_LIMIT if max_nodes is None else max_nodes
    answers = dict.fromkeys(cards, Found(Verdict.UNKNOWN, [], 0))
    if _is_before_a_draw(attempt):
        for card in cards:
            verdict, win, nodes = solve(
                attempt.with_plays([*game.plays, card]), deadline, max_nodes=max_nodes
            )
            answers[card] = Found(verdict, win.plays[len(game.plays) :] if win else [], nodes)
        return answers
    if not (problem := packed(attempt, [0] * attempt.seats, None)):
        return answers
    with _borrow_workspace() as workspace:
        stage = NEW_PROBLEM
        # Quick cards first, so that a hard one does not take the time of the others.
        for share in dict.fromkeys([min(limit, _SLICE), limit]):
            for card in cards:
                if answers[card].verdict is Verdict.UNKNOWN and not deadline.passed:
                    result = workspace.settle(problem, share, deadline, card=card, stage=stage)
                    plays = workspace.plays()[len(problem.opening) :] if result == WON else []
                    answers[card] = Found(
                        _VERDICTS[result], plays, answers[card].nodes + workspace.search.nodes
                    )
                    stage = NEW_OPENING
    return answers
