"""Tasks in reports: their words, when each was settled, and what the rules say of the deal they are in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.clashes import Clash, clashes
from crewsolve.model.deep_sea_dealing import calls_for_redeal
from crewsolve.model.demands import bound_condition, prediction_of, wording_at
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.algebra import Count, Tricks, parts_of
from crewsolve.model.referee import Status, judge_task
from crewsolve.model.setup import Setup, said
from crewsolve.model.standings import task_label
from crewsolve.model.tasks import Task, TaskCard, TaskId, card_tasks, task_goal, task_order
from crewsolve.model.words import listing, spoken


def task_words(setup: Setup, card: TaskId) -> str:
    """A task within a sentence: its card, or its goal in quotes."""
    return card.words if isinstance(card, Card) else f'"{task_label(setup, card)}"'


def tasks_words(setup: Setup, cards: Iterable[TaskId]) -> str:
    """Several tasks, with no word on what was predicted."""
    cards = list(cards)
    if len(cards) == len(setup.tasks) > 1 and not card_tasks(setup.tasks):
        return "both tasks" if len(cards) == 2 else "all the tasks"
    if len(plain := [card for card in cards if isinstance(card, Card)]) == len(cards):
        return spoken(plain)
    return listing(
        f"the {card.predicts} prediction"
        if isinstance(card, TaskCard) and card.predicts
        else task_words(setup, card)
        for card in cards
    )


def doing_words(setup: Setup, tasks: Sequence[Task]) -> str:
    """To follow "there was no way": "for North to win green 4", "to do both North's pink 2 and ..."."""
    how_many, (card, owner, _) = {1: "", 2: "both "}.get(len(tasks), "all of "), tasks[0]
    if owner is None or any(task.owner != owner for task in tasks):
        shares = [
            ("" if seat is None else f"{setup.name(seat)}'s ")
            + listing(task_words(setup, task.card) for task in tasks if task.owner == seat)
            for seat in dict.fromkeys(task.owner for task in tasks)
        ]
        return f"to do {how_many}{', and '.join(shares) if len(shares) < len(tasks) else listing(shares)}"
    if len(tasks) == 1 and isinstance(card, TaskCard):
        aim = wording_at(setup, owner).aim(task_goal(card, prediction_of(setup, card)))
        return aim + " as predicted" * (card in setup.predictions)
    verb = "win" if len(card_tasks(tasks)) == len(tasks) else "do"
    goals = listing(task_words(setup, task.card) for task in tasks)
    return f"for {setup.name(owner)} to {verb} {how_many}{goals}"


def rule_notes(attempt: Attempt, *, doomed: bool) -> list[str]:
    """Sentences on why the rules would not have had this deal played. They change no verdict.

    Only an attempt that is `doomed` can have a clash.
    """
    notes = [
        f"{attempt.name(seat)} was dealt {spoken(cards)}, "
        f"so with the task {task_words(attempt, card)} the rules call for a new deal."
        for card, seat in calls_for_redeal(attempt)
        for cards in [next(each for each in card.redeal if each <= attempt.hands[seat])]
    ]
    if doomed and (found := clashes(attempt)):
        notes.append(_clash_words(attempt, found[0]))
    return [said(attempt, note) for note in notes]


def _clash_words(attempt: Attempt, clash: Clash) -> str:
    unowned = replace(
        attempt, tasks=tuple(task._replace(owner=None) for task in attempt.tasks), predictions={}
    )
    if always := clashes(unowned):
        rule = " The rules have such a task replaced before play." * (attempt.game is DEEP_SEA)
        example = listing(task_words(attempt, card) for card in always[0])
        such = "such as" if len(always) > 1 else "namely"
        return f"Whoever takes them, some tasks clash, {such} {example}. No deal could be won.{rule}"
    if len(clash) == 1:
        return f"The commander can meet {task_words(attempt, clash[0])} on no deal."
    if attempt.has_open_choices:
        return (
            "With the owners that are given, some tasks clash whoever takes the rest: no deal could be won."
        )
    pair = listing(task_words(attempt, card) for card in clash)
    return f"With these owners, {pair} clash: no deal lets both be met."


class Settled(NamedTuple):
    task: Task
    trick: int  # From 1.
    done: bool


def settled_tasks(game: Game) -> list[Settled]:
    """Each task that is done or has failed. One that is a card has to fall to its owner, and in its time."""
    attempt, found = game.setup, []
    if attempt.has_open_choices:
        return []
    for task in attempt.tasks:
        if not isinstance(task.card, Card):
            status, trick, _ = judge_task(task, attempt, game.tricks, game.current)
            found += [Settled(task, trick, status is Status.WON)] * (status is not Status.UNFINISHED)
    fell = {card: number for number, trick in enumerate(game.tricks, 1) for card in trick.cards}
    for task in attempt.tasks:
        if isinstance(card := task.card, Card) and card in fell:
            earlier = (first for first, second in task_order(attempt.tasks) if second is card)
            in_time = all(fell.get(first, inf) <= fell[card] for first in earlier)
            in_time &= fell[card] == attempt.total_tricks or card not in _due_last(attempt)
            found.append(
                Settled(task, fell[card], in_time and game.tricks[fell[card] - 1].winner == task.owner)
            )
    return found


def _due_last(attempt: Attempt) -> set[Card]:
    """The cards that a condition wants in the last trick."""
    goals = (part for rule in attempt.rules.conditions for part in parts_of(bound_condition(attempt, rule)))
    kinds = [
        goal.measure.kind
        for goal in goals
        if isinstance(goal, Count) and goal.low and isinstance(goal.measure, Tricks)
    ]
    last = frozenset({attempt.total_tricks})
    return {min(kind.holds) for kind in kinds if kind.at == last and kind.holds and len(kind.holds) == 1}
