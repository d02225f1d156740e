"""Missions as data: the logbook's TOML files, a user's own, and the same fields in JSON."""

import dataclasses
import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from crewsolve.formats.fields import Value
from crewsolve.formats.goal_fields import (
    goal_data,
    player_data,
    read_cards,
    read_goal,
    read_player,
    read_tricks,
)
from crewsolve.formats.task_cards import deep_sea_tasks, read_task_card, task_card_data, task_named
from crewsolve.model.cards import FULL_DECK, ROCKETS, Card
from crewsolve.model.conditions import (
    Balance,
    Collects,
    Condition,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    Shorthand,
    TrickCount,
    WinsTricks,
    WinWith,
    goal_of,
)
from crewsolve.model.games import DEEP_SEA, PLANET_NINE, Edition
from crewsolve.model.goals.algebra import ANYONE, EVERYONE, DealtTo, Party
from crewsolve.model.goals.binding import players_in
from crewsolve.model.mission import MOST_DIFFICULTY, Mission, Owners, Sonar, TokenChange
from crewsolve.model.tasks import MOST_TASKS, MOST_TRICKS, TaskCard, TaskId, Token
from crewsolve.support.encoding import decode
from crewsolve.support.errors import BadInput
from crewsolve.support.fence import inside_fence
from crewsolve.support.inputs import note_input
from crewsolve.support.package import data_folder

LOGBOOK = range(1, 51)
LOGBOOKS = {PLANET_NINE: LOGBOOK, DEEP_SEA: range(1, 33)}  # The missions that are printed.
# Deep Sea goes on after its last mission, with the number less this as difficulty.
_LATER_MISSIONS_OFFSET = 15
_FOLDERS = {PLANET_NINE: "missions", DEEP_SEA: "deep-sea/missions"}
_MAX_FILE_BYTES = 100_000
_MAX_DOTS = 200  # On one line. The time to read a dotted key grows with the square of its parts.

_KINDS: dict[str, type[Shorthand]] = {
    "collects": Collects,
    "never-takes": NeverTakes,
    "win-with": WinWith,
    "never-win-with": NeverWinWith,
    "wins-tricks": WinsTricks,
    "trick-count": TrickCount,
    "balance": Balance,
    "in-last-trick": InLastTrick,
}
_ONLY_IN = {
    PLANET_NINE: ("tasks", "tokens", "token_change", "handover", "draw", "dead_zone"),
    DEEP_SEA: ("difficulty", "timed_difficulty", "sonar", "hardest_first"),
}


@cache
def logbook_mission(number: int, game: Edition = PLANET_NINE) -> Mission:
    if number in LOGBOOKS[game]:
        path = data_folder() / _FOLDERS[game] / f"{number:02}.toml"
        return dataclasses.replace(load_mission(path), number=number)
    last = last_mission(game)
    if not 1 <= number <= last:
        hint = f"The logbook has 1 to {last}." if game is PLANET_NINE else f"The missions are 1 to {last}."
        raise BadInput(f"There is no mission {number}.", hint=hint, field=("mission",))
    difficulty = number - _LATER_MISSIONS_OFFSET
    summary = f"Difficulty {difficulty}, split freely."
    return Mission(number, str(number), summary, owners=Owners.FREE, game=game, difficulty=difficulty)


def last_mission(game: Edition) -> int:
    return LOGBOOK[-1] if game is PLANET_NINE else MOST_DIFFICULTY + _LATER_MISSIONS_OFFSET


def find_mission(reference: str, folder: Path = Path(), game: Edition = PLANET_NINE) -> Mission:
    """A mission of this game's logbook by its number, or else a mission file by its path from `folder`."""
    if re.fullmatch(r"-?[0-9]{1,9}", reference.strip()):
        return logbook_mission(int(reference), game)
    return load_mission(inside_fence(folder / reference))


def load_mission(path: Path) -> Mission:
    """Read a mission file. Without a name, the mission takes the file's."""
    note_input(path)
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = f"The mission file {path} cannot be read: {getattr(error, 'strerror', error)}."
        raise BadInput(cause, hint="A mission is a number from the logbook, or a TOML file.") from None
    try:
        if len(data) > _MAX_FILE_BYTES:
            raise BadInput("This is too large to be a mission file.")
        return read_mission(Value({"name": path.stem, **tomllib.loads(_without_long_keys(decode(data)))}))
    except BadInput as error:
        error.place = str(path)
        raise
    except (ValueError, RecursionError) as error:
        raise BadInput(f"This is not valid TOML: {error}.", place=str(path)) from None


def _without_long_keys(text: str) -> str:
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MAX_DOTS and not line.lstrip().startswith("#"):
            raise BadInput(f"Line {number} has more than {_MAX_DOTS} dots, which is the limit.")
    return text


def read_mission(value: Value) -> Mission:
    """A user's mission from the fields of its file."""
    fields = value.table([*_MISSION_FIELDS, "task_cards", "conditions"])
    if "tasks" in fields and isinstance(fields["tasks"].raw, list | dict):
        hint = "Tasks of your own go under [[own_tasks]], and the game's under task_cards."
        raise fields["tasks"].expected("the number of tasks", hint)
    mission = Mission(**{key: read(fields[key]) for key, read in _MISSION_FIELDS.items() if key in fields})
    for game, keys in _ONLY_IN.items():
        if game is not mission.game and (foreign := [key for key in keys if key in fields]):
            hint = f'For that game, write game = "{game}".'
            raise fields[foreign[0]].fault(f"Only {game.full_name} has `{foreign[0]}`.", hint)
    if "task_cards" in fields:
        mission = dataclasses.replace(mission, task_cards=_read_task_cards(fields["task_cards"], mission))
    if "tasks" not in fields:
        mission = dataclasses.replace(mission, tasks=len(mission.fixed_tasks) * (mission.game is PLANET_NINE))
    _check_numbers(mission, fields)
    if "conditions" in fields:
        mission = dataclasses.replace(mission, conditions=_read_conditions(fields["conditions"], mission))
    if not (mission.tasks or mission.difficulty or mission.fixed_tasks or mission.conditions):
        tasks = "tasks" if mission.game is PLANET_NINE else "a difficulty"
        drawn = " Tasks that are `drawn` are not always in play." * bool(mission.own_tasks)
        raise value.fault("The mission has no goal.", f"Give it {tasks} or conditions." + drawn)
    return mission


def mission_fields(mission: Mission) -> dict[str, Any]:
    """The fields that `read_mission` reads back as this mission, without its logbook number."""
    fields = _changed_fields(dataclasses.replace(mission, number=None, conditions=(), own_tasks=()))
    if mission.own_tasks:
        fields["own_tasks"] = [task_card_data(card) for card in mission.own_tasks]
    if mission.conditions:
        fields["conditions"] = [_condition_data(condition) for condition in mission.conditions]
    return fields


def _check_numbers(mission: Mission, fields: dict[str, Value]) -> None:
    own = sum(isinstance(card, TaskCard) for card in {*mission.fixed_tasks, *mission.own_tasks})
    if mission.game is PLANET_NINE and len(mission.fixed_tasks) > mission.tasks:
        cause = "There are more task cards than tasks."
        raise fields.get("task_cards", fields["tasks"]).fault(cause, "Leave out `tasks`.")
    if len(set(mission.tokens)) < len(mission.tokens):
        raise fields["tokens"].fault("A token is listed twice.", "There is one of each token.")
    if mission.tokens and len(mission.tokens) > mission.tasks - own:
        raise fields["tokens"].fault("There are more tokens than tasks.", "Own tasks take none." * bool(own))
    for key in "hardest_first", "draft_skips_commander":
        if getattr(mission, key) and mission.owners is not Owners.DRAFT:
            raise fields[key].fault(f"`{key}` is for a draft, and the owners here are {mission.owners}.")
    if len(set(mission.roles)) < len(mission.roles):
        raise fields["roles"].fault("A role is listed twice.")


def _read_conditions(value: Value, mission: Mission) -> tuple[Condition, ...]:
    conditions = []
    for number, item in enumerate(value.items(), 1):
        is_goal = "kind" not in item.table()
        condition = (
            read_goal(item, ANYONE, mission.roles) if is_goal else _read_shorthand(item, mission.roles)
        )
        if cause := _objection(condition, mission):
            raise item.fault(f"Condition {number}: {cause}")
        conditions.append(condition)
    return tuple(conditions)


def _objection(condition: Condition, mission: Mission) -> str | None:
    match condition:
        case Collects(Party()) | WinsTricks(Party()):
            return "a trick has one winner, so this cannot hold for everyone."
        case WinWith(at_least=int(), rising=True):
            return "rising needs every card to win, so leave out at_least."
        case WinWith(cards=cards, at_least=int(at_least)) if not 1 <= at_least <= len(cards):
            return f"at_least must be from 1 to the number of cards, {len(cards)}."
        case TrickCount(at_least=0, at_most=None):
            return "give at_least, at_most or both."
        case TrickCount(at_least=at_least, at_most=int(at_most)) if at_least > at_most:
            return "at_least is more than at_most."
        case InLastTrick(token=token) if token not in mission.tokens:
            return f"the mission has no token {token}."
    for player in players_in(goal_of(condition, FULL_DECK)):
        if isinstance(player, str) and player not in mission.roles:
            return (
                f'there is no player {player!r}. Use "everyone", "commander", "left of commander", '
                '"right of commander", "holder of P9", "left of P9", "right of P9", '
                "or a name listed under roles."
            )
    return None


def _read_shorthand(value: Value, roles: tuple[str, ...]) -> Shorthand:
    kind = value.table(required=["kind"])["kind"]
    if kind.text() not in _KINDS:
        raise kind.expected("one of " + ", ".join(_KINDS))
    shorthand = _KINDS[kind.text()]
    declared = dataclasses.fields(shorthand)
    required = [field.name for field in declared if field.default is dataclasses.MISSING]
    fields = value.table(["kind", *(field.name for field in declared)], required)
    given = {key: read(fields[key]) for key, read in _SHORTHAND_FIELDS.items() if key in fields}
    if "player" in fields:
        player = read_player(fields["player"], roles, [EVERYONE])
        given["player"] = None if player is EVERYONE and shorthand is NeverWinWith else player
    return shorthand(**given)


def _read_task_cards(value: Value, mission: Mission) -> tuple[TaskId, ...]:
    cards: list[TaskId] = []
    for item in value.items():
        card = task_named(item, mission.game, mission.own_tasks)
        if card in ROCKETS:
            raise item.fault(f"{card} is a rocket, and no task is.", "Pink is P.")
        if card in cards:
            raise item.fault(f"{card} is a task twice.", "There is one task card of each.")
        cards.append(card)
    return tuple(cards)


def _read_own_tasks(value: Value) -> tuple[TaskCard, ...]:
    if isinstance(value.raw, dict):
        raise value.expected("a list", "Start each task with [[own_tasks]], in double brackets.")
    if len(value.items()) > MOST_TASKS:
        raise value.fault(f"A mission can have {MOST_TASKS} tasks of its own at the most.")
    cards: list[TaskCard] = []
    for item in value.items():
        card = read_task_card(item)
        taken = [*deep_sea_tasks(), *Card.__members__, *(each.id for each in cards)]
        if card.id.casefold() in map(str.casefold, taken):
            raise item.fault(f"There is a task {card} already.", "Give this one another id.")
        cards.append(card)
    return tuple(cards)


def _read_role(value: Value) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", value.text()) or value.text() == "commander":
        raise value.expected('one lower-case word other than "commander"')
    return value.text()


_SHORTHAND_FIELDS: dict[str, Callable[[Value], Any]] = {
    "cards": read_cards,
    "tricks": read_tricks,
    "token": lambda value: value.choice(Token),
    "at_least": lambda value: value.number(0, MOST_TRICKS),
    "at_most": lambda value: value.number(0, MOST_TRICKS),
    "max_lead": lambda value: value.number(1, MOST_TRICKS),
    "rising": Value.flag,
    "only": Value.flag,
}
_MISSION_FIELDS: dict[str, Callable[[Value], Any]] = {
    "name": Value.text,
    "summary": Value.text,
    "game": lambda value: value.choice(Edition),
    "tasks": lambda value: value.number(0, MOST_TASKS),
    "difficulty": lambda value: value.number(0, MOST_DIFFICULTY),
    "timed_difficulty": lambda value: value.number(1, MOST_DIFFICULTY),
    "own_tasks": _read_own_tasks,
    "tokens": lambda value: tuple(item.choice(Token) for item in value.items()),
    "token_change": lambda value: value.choice(TokenChange),
    "owners": lambda value: value.choice(Owners),
    "hardest_first": Value.flag,
    "draft_skips_commander": Value.flag,
    "handover": Value.flag,
    "roles": lambda value: tuple(map(_read_role, value.items())),
    "commander_takes_role": Value.flag,
    "draw": Value.flag,
    "dead_zone": Value.flag,
    "sonar": lambda value: value.choice(Sonar),
    "radio_from": lambda value: value.number(1, MOST_TRICKS),
    "silent_player": Value.flag,
}


def _condition_data(condition: Condition) -> dict[str, Any]:
    if not isinstance(condition, Shorthand):
        return goal_data(condition, ANYONE)
    kind = next(name for name, each in _KINDS.items() if isinstance(condition, each))
    return {"kind": kind, **_changed_fields(condition)}


def _changed_fields(record: Mission | Shorthand) -> dict[str, Any]:
    values = ((field, getattr(record, field.name)) for field in dataclasses.fields(record))
    return {field.name: _as_data(value) for field, value in values if value != field.default}


def _as_data(value: object) -> object:
    if isinstance(value, DealtTo | Party):
        return player_data(value)
    if isinstance(value, Card | TaskCard):
        return value.name
    if isinstance(value, frozenset):
        return [card.name for card in sorted(value)]
    if isinstance(value, tuple):
        return [_as_data(item) for item in value]
    return str(value) if isinstance(value, str) else value
