"""Missions as data: the logbook's TOML files, a user's own, and the same fields in JSON."""

import dataclasses
import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from crewsolve.formats.fields import Value
from crewsolve.model.cards import CARDS, ROCKETS, SUIT_CARDS, Card, Suit
from crewsolve.model.conditions import (
    COMMANDER,
    EVERYONE,
    MAX_QUOTAS,
    Balance,
    Collects,
    Condition,
    DealtTo,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    Who,
    WinsTricks,
    WinWith,
)
from crewsolve.model.mission import Mission, Owners, TokenChange
from crewsolve.model.tasks import Token
from crewsolve.support.encoding import decode
from crewsolve.support.errors import BadInput
from crewsolve.support.fence import inside_fence
from crewsolve.support.inputs import note_input
from crewsolve.support.package import data_folder

LOGBOOK = range(1, 51)
_MAX_FILE_BYTES = 100_000
_MAX_DOTS = 200  # On one line. The time to read a dotted key grows with the square of its parts.
_MAX_TRICKS = 13

_KINDS: dict[str, type[Condition]] = {
    "collects": Collects,
    "never-takes": NeverTakes,
    "win-with": WinWith,
    "never-win-with": NeverWinWith,
    "wins-tricks": WinsTricks,
    "trick-count": TrickCount,
    "balance": Balance,
    "in-last-trick": InLastTrick,
}
_OFFSETS = {"holder": 0, "left": 1, "right": -1}
_CARD_GROUPS = {
    **{suit.word: SUIT_CARDS[suit] for suit in Suit if suit is not Suit.ROCKET},
    "rockets": ROCKETS,
    **{f"{rank}s": frozenset(card for card in CARDS if card.rank == rank) - ROCKETS for rank in range(1, 10)},
}


@cache
def logbook_mission(number: int) -> Mission:
    if number not in LOGBOOK:
        raise BadInput(f"There is no mission {number}.", hint="The logbook has 1 to 50.", field=("mission",))
    return dataclasses.replace(load_mission(data_folder() / "missions" / f"{number:02}.toml"), number=number)


def find_mission(reference: str, folder: Path = Path()) -> Mission:
    """A logbook mission by its number, or else a mission file by its path from `folder`."""
    if re.fullmatch(r"-?[0-9]{1,9}", reference.strip()):
        return logbook_mission(int(reference))
    return load_mission(inside_fence(folder / reference))


def load_mission(path: Path) -> Mission:
    """Read a mission file. Without a name, the mission takes the file's."""
    note_input(path)
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = f"The mission file {path} cannot be read: {getattr(error, 'strerror', error)}."
        raise BadInput(cause, hint="A mission is a number from 1 to 50, or a TOML file.") from None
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
    fields = value.table(_MISSION_FIELDS)
    mission = Mission(**{key: _MISSION_FIELDS[key](field) for key, field in fields.items()})
    if "tasks" not in fields:
        mission = dataclasses.replace(mission, tasks=len(mission.task_cards))
    if len(mission.task_cards) > mission.tasks:
        raise fields["task_cards"].fault("There are more task cards than tasks.", "Leave out `tasks`.")
    if len(set(mission.tokens)) < len(mission.tokens):
        raise fields["tokens"].fault("A token is listed twice.", "There is one of each token.")
    if len(mission.tokens) > mission.tasks:
        raise fields["tokens"].fault("There are more tokens than tasks.")
    if len(set(mission.roles)) < len(mission.roles):
        raise fields["roles"].fault("A role is listed twice.")
    if not mission.tasks and not mission.conditions:
        raise value.fault("The mission has no goal.", "Give it tasks or conditions.")
    if mission.conditions:
        conditions = tuple(_with_everyone(condition, mission.roles) for condition in mission.conditions)
        mission = dataclasses.replace(mission, conditions=conditions)
        for condition, source in zip(mission.conditions, fields["conditions"].items(), strict=True):
            if cause := _objection(condition, mission):
                raise source.fault(f"Condition {int(source.field[-1]) + 1}: {cause}")
    if (
        sum(isinstance(each, WinWith) and each.at_least is not None for each in mission.conditions)
        > MAX_QUOTAS
    ):
        raise fields["conditions"].fault(f"At most {MAX_QUOTAS} win-with conditions may have at_least.")
    return mission


def mission_fields(mission: Mission) -> dict[str, Any]:
    """The fields that `read_mission` reads back as this mission, without its logbook number."""
    fields = _changed_fields(mission)
    fields.pop("number", None)
    return fields


def _with_everyone(condition: Condition, roles: tuple[str, ...]) -> Condition:
    """A role may be called "everyone", so only now is it known what the word means."""
    if condition.player != EVERYONE.value or condition.player in roles:
        return condition
    everyone = None if isinstance(condition, NeverWinWith) else EVERYONE
    return dataclasses.replace(condition, player=everyone)  # type: ignore[arg-type]


def _objection(condition: Condition, mission: Mission) -> str | None:
    player = condition.player
    if isinstance(player, str) and player not in mission.roles:
        return (
            f'there is no player {player!r}. Use "everyone", "commander", "left of commander", '
            '"right of commander", "holder of P9", "left of P9", "right of P9", or a name listed under roles.'
        )
    match condition:
        case Collects() | WinsTricks() if player is EVERYONE:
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
    return None


def _read_condition(value: Value) -> Condition:
    kind = value.table(required=["kind"])["kind"]
    if kind.text() not in _KINDS:
        raise kind.expected("one of " + ", ".join(_KINDS))
    condition = _KINDS[kind.text()]
    declared = dataclasses.fields(condition)
    required = [field.name for field in declared if field.default is dataclasses.MISSING]
    fields = value.table(["kind", *(field.name for field in declared)], required)
    return condition(**{key: _CONDITION_FIELDS[key](field) for key, field in fields.items() if key != "kind"})


def _read_cards(value: Value) -> frozenset[Card]:
    cards: set[Card] = set()
    for item in [value] if isinstance(value.raw, str) else value.items():
        name = item.text()
        if name.lower() not in _CARD_GROUPS and name.upper() not in Card.__members__:
            raise item.expected('a card such as "P9", a colour, "rockets", or a rank such as "9s"')
        cards |= _CARD_GROUPS.get(name.lower()) or {item.card()}
    if not cards:
        raise value.expected("at least one card")
    return frozenset(cards)


def _read_task_cards(value: Value) -> tuple[Card, ...]:
    cards: list[Card] = []
    for item in value.items():
        if item.card() in ROCKETS:
            raise item.fault(f"{item.card()} is a rocket, and no task is.", "Pink is P.")
        if item.card() in cards:
            raise item.fault(f"{item.card()} is a task twice.", "There is one task card of each.")
        cards.append(item.card())
    return tuple(cards)


def _read_player(value: Value) -> Who:
    words = " ".join(word for word in value.text().lower().split() if word != "the") or value.text()
    if found := re.fullmatch(r"(?:player )?(holder|left|right) of (\S+)", words):
        card = COMMANDER.card if found[2] == "commander" else Value(found[2], value.field).card()
        return DealtTo(card, _OFFSETS[found[1]])
    return COMMANDER if words == "commander" else words


def _read_role(value: Value) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", value.text()) or value.text() == "commander":
        raise value.expected('one lower-case word other than "commander"')
    return value.text()


def _read_tricks(value: Value) -> tuple[int, ...]:
    tricks = tuple(item.number(-_MAX_TRICKS, _MAX_TRICKS) for item in value.items())
    if not tricks or 0 in tricks:
        raise value.expected("a list of tricks, where 1 is the first and -1 the last")
    return tricks


_CONDITION_FIELDS: dict[str, Callable[[Value], Any]] = {
    "player": _read_player,
    "cards": _read_cards,
    "tricks": _read_tricks,
    "token": lambda value: value.choice(Token),
    "at_least": lambda value: value.number(0, _MAX_TRICKS),
    "at_most": lambda value: value.number(0, _MAX_TRICKS),
    "max_lead": lambda value: value.number(1, _MAX_TRICKS),
    "rising": Value.flag,
    "only": Value.flag,
}
_MISSION_FIELDS: dict[str, Callable[[Value], Any]] = {
    "name": Value.text,
    "summary": Value.text,
    "tasks": lambda value: value.number(0, 36),
    "task_cards": _read_task_cards,
    "tokens": lambda value: tuple(item.choice(Token) for item in value.items()),
    "token_change": lambda value: value.choice(TokenChange),
    "owners": lambda value: value.choice(Owners),
    "handover": Value.flag,
    "roles": lambda value: tuple(map(_read_role, value.items())),
    "commander_takes_role": Value.flag,
    "draw": Value.flag,
    "dead_zone": Value.flag,
    "radio_from": lambda value: value.number(1, _MAX_TRICKS),
    "silent_player": Value.flag,
    "conditions": lambda value: tuple(map(_read_condition, value.items())),
}


def _changed_fields(record: Mission | Condition) -> dict[str, Any]:
    values = ((field, getattr(record, field.name)) for field in dataclasses.fields(record))
    return {field.name: _as_data(value) for field, value in values if value != field.default}


def _as_data(value: object) -> object:
    if isinstance(value, Condition):
        kind = next(name for name, each in _KINDS.items() if isinstance(value, each))
        return {"kind": kind, **_changed_fields(value)}
    if isinstance(value, DealtTo):
        side = next(word for word, offset in _OFFSETS.items() if offset == value.offset)
        return "commander" if value == COMMANDER else f"{side} of {value.card}"
    if value is EVERYONE:
        return EVERYONE.value
    if isinstance(value, Card):
        return value.name
    if isinstance(value, frozenset):
        return [card.name for card in sorted(value)]
    if isinstance(value, tuple):
        return [_as_data(item) for item in value]
    return str(value) if isinstance(value, str) else value
