"""Missions and task cards on the terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import Mission
from crewsolve.model.tasks import TaskCard
from crewsolve.report.missions import mission_rules
from crewsolve.report.task_cards import task_notes
from crewsolve.report.terminal import fact_list, grid, sentence
from crewsolve.report.text import capitalised


def mission_list(missions: Sequence[Mission]) -> RenderableType:
    if missions[0].game is DEEP_SEA:
        return _deep_sea_list(missions)
    rows = grid("#", "Tasks", "Tokens", "Mission")
    for column in rows.columns[:2]:
        column.justify = "right"
    for mission in missions:
        rows.add_row(str(mission.number), str(mission.tasks or ""), " ".join(mission.tokens), mission.summary)
    return rows


def _deep_sea_list(missions: Sequence[Mission]) -> RenderableType:
    rows = grid("#", "Mission")
    rows.columns[0].justify = "right"
    for mission in missions:
        rows.add_row(str(mission.number), mission.summary)
    later = "From mission 33 on, the difficulty is the number less 15, and the split is free."
    return Group(rows, Text(later, "dim"))


def mission_view(mission: Mission) -> RenderableType:
    title = sentence(capitalised(mission.title), "bold")
    summary = sentence(f": {mission.summary}" if mission.summary else "")
    return Group(Text.assemble(title, summary), fact_list(mission_rules(mission)))


def task_list(cards: Sequence[TaskCard]) -> RenderableType:
    rows = grid("Task", "Difficulty", "Its owner must")
    rows.columns[0].no_wrap = True
    for card in cards:
        words = ". ".join([card.words, *(note.rstrip(".") for note in task_notes(card))])
        rows.add_row(card.id, " ".join(map(str, card.difficulty)), sentence(DEEP_SEA.says(words)))
    return Group(
        rows, Text("Difficulties are for three, four and five hands. Two players have three.", "dim")
    )
