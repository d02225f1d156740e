"""The referee: judges an attempt's tricks and says won, lost and why, or unfinished.

Goals are judged after each whole trick, and a limit on leads at the lead. A goal that is met stays met.
"""

from collections.abc import Sequence
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from crewsolve.model.cards import Card
from crewsolve.model.conditions import Condition, goal_of
from crewsolve.model.demands import bound_condition, prediction_of, seating_of, task_at, wording_at
from crewsolve.model.goals.algebra import OWNER, Count, Goal, Seats
from crewsolve.model.goals.measuring import Past, value
from crewsolve.model.goals.reasons import evidence, plain_reason
from crewsolve.model.goals.standing import has_failed, is_met
from crewsolve.model.setup import Setup, users_text
from crewsolve.model.tasks import Task, task_goal, task_order
from crewsolve.model.tricks import Trick
from crewsolve.model.words import counted


class Status(StrEnum):
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"


class Outcome(NamedTuple):
    """How a goal, or a whole attempt, stands. `trick` is the one that settled it, counted from 1."""

    status: Status
    trick: int = 0
    reason: str = ""  # For a loss: a clause such as "East won G4, which is North's task".


UNFINISHED = Outcome(Status.UNFINISHED)
_Demand = tuple[Goal[Seats], Task | Condition]  # A goal, and where it comes from.


def judge(setup: Setup, tricks: Sequence[Trick], current: Sequence[Card] = ()) -> Outcome:
    """The outcome after these finished tricks and the `current` one. Owners and roles must be settled."""
    if not (tricks or current):
        return UNFINISHED
    card_tasks = [task for task in setup.tasks if isinstance(task.card, Card)]
    if len(card_tasks) == len(setup.tasks) and not setup.rules.conditions:
        return _judge_card_tasks(setup, card_tasks, tricks)
    demands: list[_Demand] = [(bound_condition(setup, each), each) for each in setup.rules.conditions]
    if len(card_tasks) < len(setup.tasks):
        seating = seating_of(setup)
        demands[:0] = [
            (task_at(task.card, task.owner, prediction_of(setup, task.card), seating), task)
            for task in setup.tasks
            if task.owner is not None and not isinstance(task.card, Card)
        ]
    outcome = _judge_goals(setup, demands, past_of(setup, tricks, current))
    return _together(_judge_card_tasks(setup, card_tasks, tricks), outcome) if card_tasks else outcome


def judge_task(task: Task, setup: Setup, tricks: Sequence[Trick], current: Sequence[Card] = ()) -> Outcome:
    """How one task that has an owner stands, whatever the rest of the mission does. Tokens play no part."""
    assert task.owner is not None
    goal = task_at(task.card, task.owner, prediction_of(setup, task.card), seating_of(setup))
    return _judge_goals(setup, [(goal, task)], past_of(setup, tricks, current))


def judge_condition(
    condition: Condition, setup: Setup, tricks: Sequence[Trick], current: Sequence[Card] = ()
) -> Outcome:
    """How one condition stands, whatever the rest of the mission does."""
    demand = bound_condition(setup, condition), condition
    return _judge_goals(setup, [demand], past_of(setup, tricks, current))


def past_of(setup: Setup, tricks: Sequence[Trick], current: Sequence[Card] = ()) -> Past:
    live = setup.deck.difference(chain.from_iterable([trick.cards for trick in tricks]))
    lead = (tricks[-1].winner if tricks else setup.commander, current[0]) if current else None
    return Past(tricks, setup.total_tricks - len(tricks), live, setup.seats, lead)


def _together(*outcomes: Outcome) -> Outcome:
    """The first loss, or else the last win once every goal is met."""
    if losses := [each for each in outcomes if each.status is Status.LOST]:
        return min(losses, key=lambda loss: loss.trick)
    if UNFINISHED in outcomes:
        return UNFINISHED
    return max(outcomes, key=lambda win: win.trick)


def _judge_goals(setup: Setup, demands: list[_Demand], now: Past) -> Outcome:
    """Look at the present first, and go back in time only to find when the matter was settled."""
    past = now._replace(lead=None) if now.lead else now
    if past.tricks and all(is_met(goal, past) for goal, _ in demands):
        while len(past.tricks) > 1:
            before = past.earlier()
            if not all(is_met(goal, before) for goal, _ in demands):
                break
            past = before
        return Outcome(Status.WON, len(past.tricks))
    if not past.tricks or not (failed := [demand for demand in demands if has_failed(demand[0], past)]):
        for goal, source in demands if now.lead else ():
            if has_failed(goal, now) and not has_failed(goal, past):
                return Outcome(Status.LOST, len(now.tricks) + 1, _reason(setup, goal, source, now))
        return UNFINISHED
    while len(past.tricks) > 1:
        before = past.earlier()
        if not (earlier := [demand for demand in failed if has_failed(demand[0], before)]):
            break
        past, failed = before, earlier
    if len(failed) > 1:  # A forbidden lead comes before whatever else its trick spoils.
        led = past.earlier()._replace(lead=(past.tricks[-1].leader, past.tricks[-1].cards[0]))
        failed.sort(key=lambda demand: not has_failed(demand[0], led))
    return Outcome(Status.LOST, len(past.tricks), _reason(setup, *failed[0], past))


def _reason(setup: Setup, goal: Goal[Seats], source: Task | Condition, past: Past) -> str:
    wording = wording_at(setup, source.owner if isinstance(source, Task) else None)
    predicted = prediction_of(setup, source.card) if isinstance(source, Task) else None
    if isinstance(goal, Count) and predicted is not None:
        wins = value(goal.measure, past)
        left = f", with only {past.left} left" * (wins < predicted and past.left > 0)
        return f"{wording.player(OWNER)} won {counted(wins, 'trick')} but had predicted {predicted}{left}"
    if not (reason := plain_reason(goal, past, wording, setup.name, [task.card for task in setup.tasks])):
        written = (
            task_goal(source.card) if isinstance(source, Task) else goal_of(source, setup.deck, setup.tasks)
        )
        reason = wording.lapse(written, over=not past.left) + evidence(goal, past, wording, setup.name)
    return setup.game.says(reason, users_text(setup))


def _judge_card_tasks(setup: Setup, tasks: list[Task], tricks: Sequence[Trick]) -> Outcome:
    """The commonest goals, in one pass for speed. A test holds this equal to judging their goals."""
    to_do = {card: owner for card, owner, _ in tasks}
    order = task_order(tasks)
    for number, trick in enumerate(tricks, 1):
        for card in trick.cards:
            if card in to_do and (owner := to_do.pop(card)) != trick.winner:
                whose = "an open" if owner is None else f"{setup.name(owner)}'s"
                return _lost(number, f"{setup.name(trick.winner)} won {card}, which is {whose} task")
        for first, second in order:
            if first in to_do and second not in to_do:
                return _lost(number, f"task {second} was done before task {first}, against the tokens")
        if not to_do:
            return Outcome(Status.WON, number)
    if len(tricks) == setup.total_tricks:
        return _lost(len(tricks), f"task card {next(iter(to_do))} was never played")
    return UNFINISHED


def _lost(trick: int, reason: str) -> Outcome:
    return Outcome(Status.LOST, trick, reason)
