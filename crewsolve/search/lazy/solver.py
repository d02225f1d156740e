"""Answer an attempt with the lazy search: try each choice before play, with more nodes each round."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from crewsolve.model.answer import Answer, Found, Verdict
from crewsolve.model.attempt import Attempt, Direction, Pass
from crewsolve.model.cards import CARDS, Card
from crewsolve.model.choices import passable_cards, tokens_and_roles
from crewsolve.model.game import Game
from crewsolve.model.tasks import card_tasks
from crewsolve.search.lazy.assess import REFUTED
from crewsolve.search.lazy.encode import cards_of, decode, masks_for
from crewsolve.search.lazy.state import MAX_PASSES
from crewsolve.search.lazy.workspace import NO_LIMIT, Workspace, borrow_workspace
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compile_cache import mark_compiled
from crewsolve.support.deadline import Deadline

_FIRST_ROUND_NODES = 1_000
_SET_UP_NODES = 200  # Setting up one choice takes as long as this many, so it counts against a budget.
_FIRST_BATCH = 32
_VERDICTS = {WON: Verdict.WINNABLE, LOST: Verdict.DOOMED, UNSETTLED: Verdict.UNKNOWN}

mark_compiled("search.lazy")


def solve(
    attempt: Attempt,
    deadline: Deadline,
    *,
    must_pass: bool = False,
    within: int | None = None,
    max_nodes: int | None = None,
) -> Answer:
    """Solve an unfinished attempt whose draw, if it has one, is given. The line is not yet refereed."""
    settled = tokens_and_roles(attempt)  # An open task goes to whoever takes it.
    with borrow_workspace() as workspace:
        search, nodes, limit = workspace.search, 0, NO_LIMIT if max_nodes is None else max_nodes
        choices: Iterable[Attempt | None] = _with_passes(workspace, settled) if must_pass else settled
        share = _FIRST_ROUND_NODES if must_pass or len(settled) > 1 else NO_LIMIT
        while True:
            unsettled = []
            for choice in choices:
                if nodes >= limit or deadline.passed:
                    return Answer(Verdict.UNKNOWN, None, nodes)
                if choice is None:
                    continue
                result = workspace.settle(choice, within, min(share, limit - nodes), deadline)
                nodes += search.nodes
                limit -= _SET_UP_NODES
                if result == WON:
                    return Answer(Verdict.WINNABLE, decode(search, choice), nodes)
                if result != LOST:
                    if search.overflowed:
                        return Answer(Verdict.UNKNOWN, None, nodes)
                    unsettled.append(choice)
            if not unsettled:
                return Answer(Verdict.DOOMED, None, nodes)
            choices, share = unsettled, NO_LIMIT if len(unsettled) == 1 else 8 * share


def solve_packed(packed: bytes, seats: int, deadline: Deadline, max_nodes: int | None) -> Found:
    """Solve an attempt of which its packed deal says all, with no choice left."""
    if deadline.passed:
        return Found(Verdict.UNKNOWN, [], 0)
    with borrow_workspace() as workspace:
        result = workspace.settle_packed(
            packed, seats, NO_LIMIT if max_nodes is None else max_nodes, deadline
        )
        search = workspace.search
        return Found(_VERDICTS[result], cards_of(search.line) if result == WON else [], search.nodes)


def solve_cards(
    game: Game, cards: Sequence[Card], deadline: Deadline, max_nodes: int | None = None
) -> dict[Card, Found]:
    """The answer after each of these legal cards. The game is unfinished, and has no open choice or draw."""
    with borrow_workspace() as workspace:
        workspace.settle_cards(game, cards, NO_LIMIT if max_nodes is None else max_nodes, deadline)
        turn, played, answers = workspace.search.turn, len(game.current), {}
        for card in cards:
            stand_in, nodes = CARDS[turn.stand_in[card]], turn.nodes[card]
            if turn.won >> stand_in & 1:
                plays = cards_of(turn.lines[stand_in])[played:]
                if card is not stand_in:
                    plays = [card, *[stand_in if each is card else each for each in plays[1:]]]
                answers[card] = Found(Verdict.WINNABLE, plays, nodes)
            else:
                verdict = Verdict.DOOMED if turn.lost >> stand_in & 1 else Verdict.UNKNOWN
                answers[card] = Found(verdict, [], nodes)
        return answers


def can_solve(attempt: Attempt) -> bool:
    """Whether the attempt's goals fit this search. The general one takes all others."""
    if len(card_tasks(attempt.tasks)) < len(attempt.tasks):
        return False
    return not attempt.mission or all(map(masks_for, tokens_and_roles(attempt)))


def _with_passes(workspace: Workspace, settled: list[Attempt]) -> Iterator[Attempt | None]:
    """Every pass that no bound refutes, in growing batches, each with the most promising first.

    None comes in between, so that the caller can look at the clock even when every pass is refuted.
    """
    options = passable_cards(settled[0])
    for numbers in _batches(options):
        found = []
        for (index, choice), direction in product(enumerate(settled), Direction):
            for distance, cards in workspace.assess_passes(choice, options, direction.step, numbers):
                if distance != REFUTED or choice.draw:  # The bounds do not hold before a draw.
                    found.append((distance, index, direction, cards))
            yield None
        for _, index, direction, cards in sorted(found):
            yield replace(settled[index], distress=Pass(direction, _one_of_each(options, cards)))


def _batches(options: list[list[Card]]) -> Iterator[range]:
    total, start, size = math.prod(map(len, options)), 0, _FIRST_BATCH
    while start < total:
        yield range(start, min(start + size, total))
        start, size = start + size, min(4 * size, MAX_PASSES)


def _one_of_each(options: list[list[Card]], cards: int) -> tuple[Card, ...]:
    return tuple([card for hand in options for card in hand if cards >> card & 1])
