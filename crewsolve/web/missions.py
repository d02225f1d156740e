"""Missions as the app shows them."""

import csv
from functools import cache
from typing import Any

from crewsolve.formats.mission_file import mission_fields
from crewsolve.model.mission import Mission
from crewsolve.model.talk import role_answers
from crewsolve.report.missions import mission_rules
from crewsolve.report.text import capitalised, plain
from crewsolve.support.package import data_folder


def mission_data(mission: Mission) -> dict[str, Any]:
    """The `Mission` of static/types.js."""
    return {
        "value": mission.number or mission_fields(mission),
        "title": plain(capitalised(mission.title)),
        "summary": plain(mission.summary),
        "tasks": mission.tasks,
        "tokens": mission.tokens,
        "tokenChange": mission.token_change,
        "owners": mission.owners,
        "roles": mission.roles,
        "roleAnswers": role_answers(mission) if mission.roles else (),
        "commanderTakesRole": mission.commander_takes_role,
        "deadZone": mission.dead_zone,
        "difficulty": _difficulty().get(mission.number or 0, []),
        "rules": [(label, plain(words)) for label, words in mission_rules(mission)],
    }


@cache
def _difficulty() -> dict[int, list[dict[str, float | None]]]:
    """How often the bots win each mission of the logbook, a row for each number of players."""
    rows: dict[int, list[dict[str, float | None]]] = {}
    with (data_folder() / "crew" / "difficulty.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            keys = ("players", "deals", "share", "low", "high", "attempts")
            figures = {key: float(row[key]) if row[key] else None for key in keys}
            rows.setdefault(int(row["mission"]), []).append(figures)
    return rows
