"""The calls that ask the hidden-hand crew, and its answers as the app shows them."""

from typing import NotRequired, TypedDict

from crewsolve.analysis.advise.advice import Advice
from crewsolve.analysis.advise.advising import advise_view
from crewsolve.analysis.advise.weighing import weigh
from crewsolve.analysis.solve.marks import cards_to_mark
from crewsolve.crew.match import with_true_radio
from crewsolve.crew.thinking import turns_of
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.setup import said
from crewsolve.model.tasks import Task, TaskCard
from crewsolve.model.turns import NOTHING, Ask, Choice, Turn
from crewsolve.model.view import View, seen_by
from crewsolve.report.advise import words
from crewsolve.report.page.lines import task_data
from crewsolve.report.page.shapes import TaskData
from crewsolve.report.text import capitalised, plain
from crewsolve.web.board import as_the_table_knew, position
from crewsolve.web.call import Call

_CARD_ASKS = (Ask.TASK, Ask.PASS, Ask.RADIO, Ask.CARD)  # Their choices are shown as cards.


class ChoiceData(TypedDict):
    words: str
    card: str | None  # Set if the choice is shown as a card.
    position: str | None
    goal: TaskData | None  # Set if it is the pick of a task that is a goal.
    number: int | None  # Of a prediction.
    changesNothing: bool
    # These come with advice.
    chance: NotRequired[float | None]
    low: NotRequired[float | None]
    high: NotRequired[float | None]
    equal: NotRequired[bool]  # The best, or within noise of it.


class TurnData(TypedDict):
    ask: Ask
    question: str
    choices: list[ChoiceData]
    best: NotRequired[int]
    reason: NotRequired[str]


class AdviceData(TypedDict):
    parts: list[TurnData]
    waiting: str
    caveat: str


def chances(call: Call) -> dict[str, float]:
    """A bot's chance after each legal card, from the view of the player on turn."""
    attempt = with_true_radio(as_the_table_knew(position(call)))
    if not cards_to_mark(attempt):
        return {}
    view = seen_by(attempt, Game(attempt).turn)
    turns = [turn for turn in turns_of(view) if turn.ask is Ask.CARD]
    options = weigh(view, turns[0], deadline=call.deadline) if turns else []
    return {str(option.choice.card): option.chance for option in options if option.chance is not None}


def advice(call: Call) -> AdviceData:
    """For an attempt that shows one hand."""
    view = call.folder.entry(call.name).seen_by()
    return advice_data(advise_view(view, deadline=call.deadline))


def turn_data(view: View, turn: Turn) -> TurnData:
    return {
        "ask": turn.ask,
        "question": plain(words.question_words(view, turn)),
        "choices": [_choice_data(view, turn, choice) for choice in turn.choices],
    }


def _choice_data(view: View, turn: Turn, choice: Choice) -> ChoiceData:
    is_goal = turn.ask is Ask.TASK and isinstance(choice.card, TaskCard)
    return {
        "words": plain(capitalised(words.choice_words(view, turn, choice))),
        "card": choice.card.name if isinstance(choice.card, Card) and turn.ask in _CARD_ASKS else None,
        "position": choice.position,
        "goal": task_data(view, Task(choice.card)) if is_goal and choice.card else None,
        "number": choice.number,
        "changesNothing": choice == NOTHING,
    }


def advice_data(found: Advice) -> AdviceData:
    view, parts = found.view, []
    for part in found.parts:
        turn = turn_data(view, part.turn)
        for option in part.options:
            turn["choices"][part.turn.choices.index(option.choice)].update(
                {"chance": option.chance, "low": option.low, "high": option.high, "equal": option.equal}
            )
        turn["best"], turn["reason"] = part.turn.choices.index(part.best), plain(words.reason(view, part))
        parts.append(turn)
    return {"parts": parts, "waiting": plain(said(view, found.waiting)), "caveat": words.WHOSE_CHANCE}
