"""All that an attempt demands, as goals at its table: the one way from tasks and conditions to an engine."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.conditions import Condition, goal_of
from crewsolve.model.goals.algebra import OWNER, DealtTo, Goal, Order, Seats, Who
from crewsolve.model.goals.binding import Table, anchors, bind
from crewsolve.model.goals.words import Wording
from crewsolve.model.setup import Setup
from crewsolve.model.tasks import Task, TaskCard, TaskId, task_goal, task_order


class Seating(NamedTuple):
    """All that a task's goal can depend on, beside its owner: it counts seats from the commander alone."""

    seats: int
    total_tricks: int
    deck: frozenset[Card]
    commander: int


_seating = cache(Seating)  # Looking one up is quicker than making it.


def seating_of(setup: Setup) -> Seating:
    return _seating(setup.seats, setup.total_tricks, setup.deck, setup.commander)


def task_at(card: TaskId, owner: int, prediction: int | None, seating: Seating) -> Goal[Seats]:
    """The task's goal if `owner` has it."""
    return _task_at(card, owner, prediction, seen_from(0, card, seating))


def seen_from(seat: int, card: TaskId, seating: Seating) -> Seating:
    """The table as the task sees it, with `seat` counted as 0. Few care where the commander sits."""
    seats, total_tricks, deck, commander = seating
    return _seating(seats, total_tricks, deck, (commander - seat) % seats if needs_commander(card) else 0)


@lru_cache(maxsize=256)
def needs_commander(card: TaskId) -> bool:
    return bool(anchors(task_goal(card)))


@lru_cache(maxsize=4096)
def _task_at(card: TaskId, owner: int, prediction: int | None, seating: Seating) -> Goal[Seats]:
    return bind(task_goal(card, prediction), Table(*seating[:3], {Card.R4: seating.commander}, {}, owner))


def bound_task(setup: Setup, task: Task, owner: int | None = None) -> Goal[Seats]:
    """The goal of a task that has an owner, or else if `owner` were to take it."""
    owner = task.owner if owner is None else owner
    assert owner is not None, "an open task has no one goal"
    return task_at(task.card, owner, prediction_of(setup, task.card), seating_of(setup))


def prediction_of(setup: Setup, card: TaskId) -> int | None:
    return None if isinstance(card, Card) else setup.predictions.get(card)


def unpredicted(setup: Setup) -> list[Task]:
    """The tasks whose prediction is not given."""
    return [
        task
        for task in setup.tasks
        if isinstance(task.card, TaskCard) and task.card.predicts and task.card not in setup.predictions
    ]


def bound_condition(setup: Setup, condition: Condition) -> Goal[Seats]:
    """The roles that it mentions must be settled."""
    goal, needed = _written(condition, setup.deck, tuple([task for task in setup.tasks if task.token]))
    holders = tuple([(card, setup.dealt_to(card)) for card in needed])
    return _condition_at(goal, setup.seats, setup.total_tricks, setup.deck, holders, *setup.roles.items())


@lru_cache(maxsize=256)
def _written(
    condition: Condition, deck: frozenset[Card], tasks: tuple[Task, ...]
) -> tuple[Goal[Who], set[Card]]:
    goal = goal_of(condition, deck, tasks)
    return goal, anchors(goal)


@lru_cache(maxsize=1024)
def _condition_at(
    goal: Goal[Who],
    seats: int,
    total_tricks: int,
    deck: frozenset[Card],
    holders: tuple[tuple[Card, int], ...],
    *roles: tuple[str, int],
) -> Goal[Seats]:
    return bind(goal, Table(seats, total_tricks, deck, dict(holders), dict(roles)))


def crew_goals(setup: Setup) -> list[Goal[Seats]]:
    """What binds the whole crew, whoever owns the tasks: the tokens' order, and the conditions."""
    order = [Order(first, second) for first, second in task_order(setup.tasks)]
    return [*order, *(bound_condition(setup, condition) for condition in setup.rules.conditions)]


def all_goals(setup: Setup) -> list[Goal[Seats]]:
    """Everything that must be met. Owners and roles must be settled."""
    return [*(bound_task(setup, task) for task in setup.tasks), *crew_goals(setup)]


def wording_at(setup: Setup, owner: int | None = None) -> Wording:
    """Words for goals at this table, with the name of each player who is known. They are Planet Nine's."""

    def name_of(who: Who) -> str | None:
        if who is OWNER and owner is not None:
            return setup.name(owner)
        if isinstance(who, DealtTo):
            return setup.name((setup.dealt_to(who.card) + who.offset) % setup.seats)
        return setup.name(setup.roles[who]) if isinstance(who, str) and who in setup.roles else None

    return Wording(name_of, setup.seats, setup.deck)


def with_predictions_met(solution: Attempt, winners: list[int]) -> Attempt:
    """The attempt with each open prediction set to the number of `winners` that are its owner."""
    missing = {
        card: winners.count(owner)
        for card, owner, _ in solution.tasks
        if not isinstance(card, Card)
        and card.predicts
        and owner is not None
        and card not in solution.predictions
    }
    return replace(solution, predictions=solution.predictions | missing) if missing else solution
