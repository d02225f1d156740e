"""What is said once of a whole attempt: its id, mission, variant and date. Two values are refused."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from crewsolve.formats.fields import Value
from crewsolve.formats.json.parsing import MAX_DIGITS, parse_json
from crewsolve.formats.mission_file import read_mission
from crewsolve.formats.parts import named_mission
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.lexicon import read_literal
from crewsolve.formats.text.lines import excerpt
from crewsolve.formats.text.words import Kind
from crewsolve.model.games import DEEP_SEA, PLANET_NINE, Edition
from crewsolve.model.mission import NO_MISSION, Mission, Sonar
from crewsolve.model.tasks import TaskCard, TaskId
from crewsolve.support.errors import BadInput

Said = TypeVar("Said")

NOTHING = re.compile(r"|[-–—]+|none|no|empty|keine|leer|normal|standard", re.IGNORECASE)


def one_value(what: str, claims: Sequence[tuple[Fact, Said]], findings: Findings) -> Said | None:
    """What all these facts say, or what the last correction says."""
    value = None
    for fact, said in claims:
        if value is None or fact.corrects:
            value = said
            findings.places[what,] = fact.line.place
        elif said != value:
            cause = f"The {what} is given twice, as {excerpt(str(value))} and {excerpt(str(said))}."
            findings.fault(fact.line, cause, "Keep one. A further attempt needs its own hands or result.")
    return value


@dataclass
class Titles:
    id: str | int | None = None
    date: datetime.date | None = None
    game: Edition = PLANET_NINE
    mission_text: str | None = None  # A number, a path or JSON. It is empty for "none".
    mission: Mission | None = None
    challenge: bool | None = None
    mentions_challenge: bool = False
    sonar: Sonar | None = None
    timer: bool = False
    seating: Fact | None = None

    @property
    def rules(self) -> Mission:
        return self.mission or NO_MISSION[self.game]

    @property
    def task_cards(self) -> list[TaskCard]:
        """Those that may be among the tasks."""
        return [*self.rules.own_tasks, *(deep_sea_tasks().values() if self.game is DEEP_SEA else ())]

    def has_all(self, tasks: Sequence[TaskId | None], seats: int) -> bool:
        """Whether the mission shows that no task is missing or spare."""
        if not self.mission or not self.mission.difficulty:
            return self.mission is not None and (self.game is DEEP_SEA or len(tasks) == self.mission.tasks)
        points = sum(task.cost(min(max(seats, 3), 5)) for task in tasks if isinstance(task, TaskCard))
        return points == self.mission.difficulty_with(self.timer)


def read_titles(facts: Sequence[Fact], last: Titles, folder: Path, findings: Findings) -> Titles:
    """The game, the mission, the date and the players carry on from the `last` attempt."""

    def said(meaning: Meaning) -> list[Fact]:
        return [fact for fact in facts if fact.meaning is meaning]

    titles = Titles(
        id=one_value("id", [(fact, _id(fact.value)) for fact in said(Meaning.ID) if fact.value], findings),
        date=next((fact.line.date for fact in said(Meaning.DATE)), last.date),
        mentions_challenge=bool(said(Meaning.CHALLENGE)),
        seating=next(reversed(said(Meaning.SEATING)), last.seating),
    )
    variants = [(fact, _is_challenge(fact, findings)) for fact in said(Meaning.VARIANT)]
    titles.challenge = one_value("variant", variants, findings)
    missions = [(fact, _mission_text(fact)) for fact in said(Meaning.MISSION) if fact.words or fact.value]
    text = one_value("mission", missions, findings)
    titles.mission_text = last.mission_text if text is None else text
    games = [(fact, game_of(fact.text)) for fact in said(Meaning.GAME)]
    game = one_value("game", games, findings)
    with findings.at():
        titles.mission = mission_of(titles.mission_text or "", folder, game or last.game)
    titles.game = game or (titles.mission.game if titles.mission else last.game)
    timers = [(fact, not fact.has(Kind.NO)) for fact in said(Meaning.TIMER)]
    titles.timer = bool(one_value("timer", timers, findings))
    sonars = [(fact, each) for fact in said(Meaning.SONAR) for each in Sonar if each in fact.text.lower()]
    sonar, fixed = one_value("sonar", sonars, findings), titles.rules.sonar_with(None, titles.timer)
    titles.sonar = sonar if sonar is not fixed or titles.rules.sonar is Sonar.UNFAMILIAR else None
    return titles


def game_of(text: str) -> Edition:
    return PLANET_NINE if "planet" in text.lower() else DEEP_SEA


def _id(text: str) -> str | int:
    literal = read_literal(text)
    is_number = re.fullmatch(rf"0|-?[1-9][0-9]{{0,{MAX_DIGITS}}}", text)
    return int(text) if is_number else text if literal is None else literal


def _is_challenge(fact: Fact, findings: Findings) -> bool:
    if re.fullmatch(r"(?i)(?:(?:3|three)[ -]?p\w* |the )?challenge(?: variant| deck| mode)?", fact.value):
        return True
    if not (NOTHING.fullmatch(fact.value) or "jarvis" in fact.value.lower()):
        findings.fault(fact.line, f"There is no variant {excerpt(fact.value)}.", "The only one is: challenge")
    return False


def _mission_text(fact: Fact) -> str:
    text = fact.value if fact.number is None else str(fact.number)
    return "" if NOTHING.fullmatch(text) else text


def mission_of(text: str, folder: Path, game: Edition) -> Mission | None:
    """The mission that a number, a path or a line of JSON stands for."""
    if not text:
        return None
    if text.startswith("{"):
        return read_mission(Value(parse_json(text), ("mission",)))
    if len(text) > 1000:
        raise BadInput(f"There is no mission {excerpt(text)}.", hint="Give its number.", field=("mission",))
    return named_mission(read_literal(text) or text, folder, game)
