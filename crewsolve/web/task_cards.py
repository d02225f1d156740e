"""The calls behind the finder of tasks that are goals: Deep Sea's, and a mission's own."""

import secrets
from typing import Literal, TypedDict

from crewsolve.analysis.deals import deal
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.formats.text.task_words import find_tasks
from crewsolve.model.attempt import Attempt
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.algebra import ANY_TRICK, Cards, Count, LongestRun, TrickIs, Tricks, measures_in
from crewsolve.model.mission import Mission, Sonar
from crewsolve.model.standings import task_label
from crewsolve.model.tasks import TaskCard
from crewsolve.records.record import Record
from crewsolve.report.page.pictures import task_picture
from crewsolve.report.page.shapes import GlyphData
from crewsolve.report.text import plain
from crewsolve.web.call import Call
from crewsolve.web.entry.form import Form, TakenData
from crewsolve.web.missions import mission_in

Group = Literal["cards", "none", "amounts", "trick", "timing", "tricks", "own"]


class TaskCardData(TypedDict):
    id: str
    words: str
    picture: list[GlyphData]
    group: Group
    cost: int
    barred: bool  # For the commander.
    predicts: bool


class DrawnData(TypedDict):
    tasks: list[TakenData]
    sonar: Sonar | None


def cards(call: Call) -> list[TaskCardData]:
    """All that the `mission` can have, at a table of so many `seats`."""
    mission = mission_in(call)
    table = Attempt((frozenset(),) * call.field("seats").number(3, 5), mission=mission, game=mission.game)
    return [task_card_data(table, card) for card in _deck(mission)]


def find(call: Call) -> list[str]:
    """The ids of those that a player's `words` may mean."""
    return [card.id for card in find_tasks(call.field("words").text(), _deck(mission_in(call)))]


def draw(call: Call) -> DrawnData:
    """Tasks for the `mission`, as its rules have them drawn."""
    players, timer = call.field("players").number(2, 5), call.gives("timer", True)
    dealt = drawn(mission_in(call), players, challenge=call.has("variant"), timer=timer)
    form = Form(Record(dealt)).to_json()
    return {"tasks": form["tasks"], "sonar": form["sonar"]}


def drawn(mission: Mission, players: int, *, challenge: bool, timer: bool) -> Attempt:
    """A random deal, for its tasks and its sonar."""
    return deal(mission, players, secrets.randbits(63), challenge=challenge, timer=timer)


def _deck(mission: Mission) -> list[TaskCard]:
    return [*mission.own_tasks, *(deep_sea_tasks().values() if mission.game is DEEP_SEA else ())]


def task_card_data(table: Attempt, card: TaskCard) -> TaskCardData:
    return {
        "id": card.id,
        "words": plain(task_label(table, card)),
        "picture": task_picture(card, table.seats),
        "group": "own" if card in table.rules.own_tasks else _group(card),
        "cost": card.cost(table.seats),
        "barred": card.commander_barred,
        "predicts": bool(card.predicts),
    }


def _group(card: TaskCard) -> Group:
    """By what a player sees first on the card."""
    goal, (measure, *_) = card.goal, measures_in(card.goal)
    if isinstance(measure, LongestRun):
        return "timing"
    if isinstance(measure, Tricks):
        if measure.kind == ANY_TRICK:
            return "tricks"
        return "timing" if measure.kind == TrickIs(at=measure.kind.at) else "trick"
    if isinstance(goal, Count) and goal.high == 0:
        return "none"
    wins_all = isinstance(goal, Count) and isinstance(measure, Cards) and goal.low == len(measure.cards)
    return "cards" if wins_all else "amounts"
