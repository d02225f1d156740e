"""How each task and condition of an attempt stands, in its game's words: for tables, pages and the app."""

from collections.abc import Sequence

from crewsolve.model.cards import Card
from crewsolve.model.conditions import Condition, goal_of
from crewsolve.model.demands import bound_condition, bound_task, prediction_of, wording_at
from crewsolve.model.goals.algebra import Goal, Seats
from crewsolve.model.goals.progress import Progress, State, progress
from crewsolve.model.goals.words import Wording
from crewsolve.model.referee import past_of
from crewsolve.model.setup import Setup, said
from crewsolve.model.tasks import Task, TaskId, task_goal
from crewsolve.model.tricks import Trick
from crewsolve.model.words import counted


def task_label(setup: Setup, card: TaskId) -> str:
    """One line for the task at this table: "pink 3", "win at least 5 pink cards". It names no player."""
    if isinstance(card, Card) or (card.predicts and card not in setup.predictions):
        return said(setup, card.words)
    if card.predicts:
        return f"win exactly {counted(setup.predictions[card], 'trick')}, as predicted"
    goal = task_goal(card, prediction_of(setup, card))
    return said(setup, Wording(seats=setup.seats, deck=setup.deck).label(goal))


def condition_label(setup: Setup, condition: Condition) -> str:
    """As in "nobody may lead a pink card"."""
    return said(setup, wording_at(setup).demand(goal_of(condition, setup.deck, setup.tasks)))


def task_progress(
    setup: Setup, task: Task, tricks: Sequence[Trick], current: Sequence[Card] = ()
) -> Progress:
    """After these finished tricks and the `current` one. Tokens play no part."""
    if task.owner is None:
        return Progress(State.OPEN)
    return _progress(setup, bound_task(setup, task), tricks, current)


def condition_progress(
    setup: Setup, condition: Condition, tricks: Sequence[Trick], current: Sequence[Card] = ()
) -> Progress:
    if len(setup.roles) < len(setup.rules.roles):
        return Progress(State.OPEN)
    return _progress(setup, bound_condition(setup, condition), tricks, current)


def _progress(setup: Setup, goal: Goal[Seats], tricks: Sequence[Trick], current: Sequence[Card]) -> Progress:
    found = progress(goal, past_of(setup, tricks, current), wording_at(setup), setup.name)
    return found._replace(words=said(setup, found.words))
