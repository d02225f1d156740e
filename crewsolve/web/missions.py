"""Missions as the app shows them."""

from contextlib import suppress
from typing import Any, TypedDict

from crewsolve.formats.json.form import record_from_json
from crewsolve.formats.mission_file import (
    LOGBOOKS,
    find_mission,
    last_mission,
    logbook_mission,
    mission_fields,
)
from crewsolve.model.games import Edition
from crewsolve.model.mission import Mission, Owners, Sonar, TokenChange
from crewsolve.model.talk import role_answers
from crewsolve.report.missions import mission_rules
from crewsolve.report.text import capitalised, plain
from crewsolve.support.errors import BadInput
from crewsolve.web.bots import DifficultyData, difficulty
from crewsolve.web.call import Call


class MissionData(TypedDict):
    game: Edition
    value: int | dict[str, Any]  # What an attempt of that game says to name it.
    title: str
    summary: str
    printed: bool  # In the game's logbook.
    tasks: int
    points: int  # What the difficulties of Deep Sea's tasks add up to.
    timedPoints: int | None
    fixed: list[str]  # The tasks that are in every attempt.
    own: list[str]  # The tasks that it defines itself.
    tokens: list[str]
    tokenChange: TokenChange | None
    owners: Owners
    skipsCommander: bool
    roles: list[str]
    roleAnswers: list[str]
    commanderTakesRole: bool
    sonar: Sonar
    difficulty: list[DifficultyData]  # Only the logbook's missions have it.
    rules: list[tuple[str, str]]  # A label and its words.


def missions(call: Call) -> list[MissionData]:
    """Each game's, and then those whose files lie in the folder."""
    found = [logbook_mission(number + 1, game) for game in Edition for number in range(last_mission(game))]
    for name in call.folder.files(suffix=".toml"):
        with suppress(BadInput):  # Other programs keep TOML files too.
            found += [find_mission(name, call.folder.path)] if call.folder.store.stamp(name) else []
    return list(map(mission_data, found))


def mission_in(call: Call) -> Mission:
    """The rules that the call's `game` and `mission` name."""
    named = {key: call.field(key).raw for key in ("game", "mission") if call.has(key)}
    return record_from_json(named | {"hands": []}).setup.rules


def mission_data(mission: Mission) -> MissionData:
    return {
        "game": mission.game,
        "value": mission.number or mission_fields(mission),
        "title": plain(capitalised(mission.title)),
        "summary": plain(mission.summary),
        "printed": mission.number in LOGBOOKS[mission.game],
        "tasks": mission.tasks,
        "points": mission.difficulty,
        "timedPoints": mission.timed_difficulty,
        "fixed": [card.name for card in mission.fixed_tasks],
        "own": [card.id for card in mission.own_tasks],
        "tokens": list(mission.tokens),
        "tokenChange": mission.token_change,
        "owners": mission.owners,
        "skipsCommander": mission.draft_skips_commander,
        "roles": list(mission.roles),
        "roleAnswers": list(role_answers(mission)) if mission.roles else [],
        "commanderTakesRole": mission.commander_takes_role,
        "sonar": mission.sonar,
        "difficulty": difficulty(mission),
        "rules": [(label, plain(words)) for label, words in mission_rules(mission, ids=False)],
    }
