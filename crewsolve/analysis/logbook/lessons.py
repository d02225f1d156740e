"""What a player could learn: their costly choices, sorted into kinds, and the kinds that recur."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from crewsolve.analysis.review.judgements import Moment
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, Suit
from crewsolve.model.demands import bound_task
from crewsolve.model.game import Game
from crewsolve.model.goals.algebra import Cards, Count, parts_of
from crewsolve.model.standings import task_label
from crewsolve.model.tasks import TaskId
from crewsolve.model.tricks import winning_card
from crewsolve.model.turns import Ask

MOST_LESSONS = 3  # A longer list would teach nobody.


class Habit(StrEnum):
    """How the choice that was made differs from the better one."""

    PICK = "pick"
    SIGNAL = "signal"
    TASK_TOO_SOON = "task-too-soon"
    TASK_HELD_BACK = "task-held-back"
    ROCKET_SPENT = "trump-spent"
    ROCKET_HELD_BACK = "trump-held-back"
    LEAD_COLOUR = "lead-colour"
    DISCARD = "discard"
    OVERTAKING = "overtaking"
    DUCKING = "ducking"
    TOO_HIGH = "too-high"
    TOO_LOW = "too-low"


class Example(NamedTuple):
    """A choice that was costly, from what its player knew. The chances are a bot crew's."""

    habit: Habit
    trick: int  # From 1; 0 for a pick.
    step: int  # How many cards were played before it.
    chosen: str  # The card or the task, in the game's words.
    better: str
    chance: float
    better_chance: float
    place: str = ""  # Where its attempt is written down.


class Lesson(NamedTuple):
    habit: Habit
    examples: list[Example]  # In the order played.


def example_of(attempt: Attempt, moment: Moment) -> Example:
    def words(card: TaskId) -> str:
        return task_label(attempt, card) if isinstance(card, Card) else f'"{task_label(attempt, card)}"'

    chosen, better = words(moment.card), words(moment.best)
    return Example(
        _habit(attempt, moment), moment.trick, moment.step, chosen, better, moment.after, moment.before
    )


def lessons(by_attempt: Iterable[Iterable[Example]]) -> list[Lesson]:
    """The kinds that show in two attempts or more, led by the one that cost most in all."""
    attempts = [list(examples) for examples in by_attempt]
    found = [
        Lesson(habit, [each for examples in attempts for each in examples if each.habit is habit])
        for habit in Habit
        if sum(any(each.habit is habit for each in examples) for examples in attempts) > 1
    ]
    found.sort(key=lambda lesson: sum(each.chance - each.better_chance for each in lesson.examples))
    return found[:MOST_LESSONS]


def _habit(attempt: Attempt, moment: Moment) -> Habit:
    chosen, better = moment.card, moment.best
    if moment.ask is not Ask.CARD:
        return Habit.SIGNAL if moment.ask is Ask.RADIO else Habit.PICK
    assert isinstance(chosen, Card)
    assert isinstance(better, Card)
    return card_habit(attempt.with_plays(attempt.plays[: moment.step]), chosen, better)


def card_habit(position: Attempt, chosen: Card, better: Card) -> Habit:
    """The first difference that a player would notice. It rests on nothing that they could not see."""
    current, wanted = Game(position).current, _wanted_cards(position)
    if (chosen.suit is Suit.ROCKET) != (better.suit is Suit.ROCKET):
        return Habit.ROCKET_SPENT if chosen.suit is Suit.ROCKET else Habit.ROCKET_HELD_BACK
    if (chosen in wanted) != (better in wanted):
        return Habit.TASK_TOO_SOON if chosen in wanted else Habit.TASK_HELD_BACK
    if not current and chosen.suit is not better.suit:
        return Habit.LEAD_COLOUR
    if current and chosen.suit not in (current[0].suit, Suit.ROCKET):
        return Habit.DISCARD
    takes, would_take = (winning_card([*current, card]) is card for card in (chosen, better))
    if takes != would_take:
        return Habit.OVERTAKING if takes else Habit.DUCKING
    return Habit.TOO_HIGH if chosen > better else Habit.TOO_LOW


def _wanted_cards(attempt: Attempt) -> set[Card]:
    """The very cards that a task's owner has to win."""
    return {
        card
        for task in attempt.tasks
        for goal in parts_of(bound_task(attempt, task))
        if isinstance(goal, Count) and isinstance(goal.measure, Cards) and goal.low == len(goal.measure.cards)
        for card in goal.measure.cards
    }
