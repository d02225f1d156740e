"""Missions as the app shows them."""

from typing import Any

from crewsolve.formats.mission_file import mission_fields
from crewsolve.model.mission import Mission
from crewsolve.model.talk import role_answers
from crewsolve.report.missions import mission_rules
from crewsolve.report.text import capitalised, plain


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
        "rules": [(label, plain(words)) for label, words in mission_rules(mission)],
    }
