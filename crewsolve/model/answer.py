"""What an engine answers, and the referee's check of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import chain
from typing import NamedTuple, Protocol

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.choices import (
    drawable_cards,
    owners_are_legal,
    passable_cards,
    role_choices,
    token_choices,
)
from crewsolve.model.demands import with_predictions_met
from crewsolve.model.game import Game
from crewsolve.model.referee import Status, judge
from crewsolve.model.tricks import Trick
from crewsolve.support.errors import IllegalPlay, IllegalSolution


class Engine(StrEnum):
    AUTO = "auto"
    SEARCH = "search"
    CPSAT = "cpsat"

    @property
    def other(self) -> "Engine":
        """The engine that checks this one."""
        return Engine.SEARCH if self is Engine.CPSAT else Engine.CPSAT


class Verdict(StrEnum):
    WINNABLE = "winnable"
    DOOMED = "doomed"  # Only ever after a complete proof.
    UNKNOWN = "unknown"
    CHANCE = "chance"  # It depends on a draw that is not given.


class Answer(NamedTuple):
    verdict: Verdict
    solution: Attempt | None = None  # When winnable: every choice made, and tricks from trick 1 to a win.
    nodes: int = 0


class Found(NamedTuple):
    verdict: Verdict
    plays: list[Card]  # When winnable: the cards still to play. They are not yet refereed.
    nodes: int


class Confirms(Protocol):
    """See `quick_referee`."""

    def __call__(self, attempt: Attempt, plays: Iterable[Card], packed: bytes | None = None) -> bool: ...


def checked_solution(
    asked: Attempt, solution: Attempt, *, may_pass: bool = False, confirms: Confirms | None = None
) -> Attempt:
    """`solution`, cut off at the winning trick, if it completes `asked` legally and wins.

    Otherwise raises IllegalSolution. A prediction that is open becomes the number of tricks that are won.
    """
    if fault := choice_fault(asked, solution, may_pass):
        raise IllegalSolution(fault)
    if asked.tricks and solution.plays[: len(asked.plays)] != asked.plays:
        raise IllegalSolution("the line does not continue the recorded play")
    if confirms and confirms(solution, chain.from_iterable(solution.tricks)):
        return solution
    try:
        game = Game(solution)
    except IllegalPlay as illegal:
        raise IllegalSolution(illegal.cause) from illegal
    solution = with_predictions_met(solution, [trick.winner for trick in game.tricks])
    outcome = judge(solution, game.tricks, game.current)
    if outcome.status is not Status.WON:
        raise IllegalSolution(f"the line does not win: {outcome.reason or 'it stops early'}")
    if solution.awaits_draw and outcome.trick > 1:
        raise IllegalSolution("the line goes past trick 1 without a draw")
    if outcome.trick < len(solution.tricks):
        return replace(solution, tricks=solution.tricks[: outcome.trick])
    return solution


def checked_ending(game: Game, plays: Sequence[Card]) -> list[Trick]:
    """All the tricks up to the win, if `plays` continue the game legally to one. Or else IllegalSolution."""
    end = game.copy()
    try:
        end.play_all(plays)
    except IllegalPlay as illegal:
        raise IllegalSolution(illegal.cause) from illegal
    outcome = judge(end.setup, end.tricks)
    if outcome.status is not Status.WON:
        raise IllegalSolution(f"the line does not win: {outcome.reason or 'it stops early'}")
    return end.tricks[: outcome.trick]


def choice_fault(asked: Attempt, solution: Attempt, may_pass: bool) -> str | None:
    if _deal_of(solution) != _deal_of(asked):
        return "the deal or the mission was changed"
    if solution.has_open_choices:
        return "an owner or a role is still open"
    if solution.tasks != asked.tasks and (fault := _task_fault(asked, solution)):
        return fault
    if not asked.predictions.items() <= solution.predictions.items():
        return "a prediction was changed"
    if solution.roles != asked.roles and solution.roles not in role_choices(asked):
        return "the roles are not legal"
    if solution.distress != asked.distress:
        if asked.distress or not solution.distress or not may_pass:
            return "the distress pass was not the solver's to choose"
        if not _one_from_each(solution.distress.cards, passable_cards(asked)):
            return "the distress pass is not legal"
    if solution.draw != asked.draw:
        if not asked.awaits_draw or not solution.draw:
            return "the draw was changed"
        if not _one_from_each(solution.draw, drawable_cards(solution)):
            return "the draw is not possible"
    return None


def _deal_of(attempt: Attempt) -> tuple[object, ...]:
    return attempt.hands, attempt.mission, attempt.jarvis, attempt.challenge, attempt.game


def _one_from_each(cards: Sequence[Card], options: list[list[Card]]) -> bool:
    return len(cards) == len(options) and all(card in each for card, each in zip(cards, options, strict=True))


def _task_fault(asked: Attempt, solution: Attempt) -> str | None:
    if len(solution.tasks) != len(asked.tasks):
        return "the task cards were changed"
    are_tokens_moved = False
    for (card, owner, token), (new_card, new_owner, new_token) in zip(
        asked.tasks, solution.tasks, strict=True
    ):
        if new_card is not card and new_card != card:
            return "the task cards were changed"
        if owner is not None and new_owner != owner:
            return "an owner that was given was changed"
        are_tokens_moved |= new_token != token
    if are_tokens_moved:
        tokens = [task.token for task in solution.tasks]
        if all(tokens != [task.token for task in choice] for choice in token_choices(asked)):
            return "the token change is not legal"
    if not owners_are_legal(solution):
        return "no legal draft and handover give these owners"
    return None
