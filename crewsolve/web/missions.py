"""Missions as the app shows them."""

import csv
from contextlib import suppress
from functools import cache
from typing import Any, TypedDict

from crewsolve.formats.mission_file import LOGBOOK, find_mission, logbook_mission, mission_fields
from crewsolve.model.mission import Mission, Owners, TokenChange
from crewsolve.model.talk import role_answers
from crewsolve.report.missions import mission_rules
from crewsolve.report.text import capitalised, plain
from crewsolve.support.errors import BadInput
from crewsolve.support.package import data_folder
from crewsolve.web.call import Call


class DifficultyData(TypedDict):
    """How often the bots win a mission with so many players."""

    players: int
    deals: int
    share: float
    low: float
    high: float
    attempts: float | None


class MissionData(TypedDict):
    value: int | dict[str, Any]  # What an attempt says to name it.
    title: str
    summary: str
    tasks: int
    tokens: list[str]
    tokenChange: TokenChange | None
    owners: Owners
    roles: list[str]
    roleAnswers: list[str]
    commanderTakesRole: bool
    deadZone: bool
    difficulty: list[DifficultyData]  # Only the logbook's missions have it.
    rules: list[tuple[str, str]]  # A label and its words.


def missions(call: Call) -> list[MissionData]:
    """The logbook's, and then those whose files lie in the folder."""
    found = list(map(logbook_mission, LOGBOOK))
    for name in call.folder.files(suffix=".toml"):
        with suppress(BadInput):  # Other programs keep TOML files too.
            found += [find_mission(name, call.folder.path)] if call.folder.store.stamp(name) else []
    return list(map(mission_data, found))


def mission_data(mission: Mission) -> MissionData:
    return {
        "value": mission.number or mission_fields(mission),
        "title": plain(capitalised(mission.title)),
        "summary": plain(mission.summary),
        "tasks": mission.tasks,
        "tokens": list(mission.tokens),
        "tokenChange": mission.token_change,
        "owners": mission.owners,
        "roles": list(mission.roles),
        "roleAnswers": list(role_answers(mission)) if mission.roles else [],
        "commanderTakesRole": mission.commander_takes_role,
        "deadZone": mission.dead_zone,
        "difficulty": _difficulty().get(mission.number or 0, []),
        "rules": [(label, plain(words)) for label, words in mission_rules(mission)],
    }


@cache
def _difficulty() -> dict[int, list[DifficultyData]]:
    rows: dict[int, list[DifficultyData]] = {}
    with (data_folder() / "crew" / "difficulty.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            rows.setdefault(int(row["mission"]), []).append(
                {
                    "players": int(row["players"]),
                    "deals": int(row["deals"]),
                    "share": float(row["share"]),
                    "low": float(row["low"]),
                    "high": float(row["high"]),
                    "attempts": float(row["attempts"]) if row["attempts"] else None,
                }
            )
    return rows
