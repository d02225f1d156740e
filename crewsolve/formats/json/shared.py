"""The fields that an attempt and a view have in common, in JSON."""

from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Any

from crewsolve.formats.fields import Value
from crewsolve.formats.mission_file import logbook_mission, mission_fields, read_mission
from crewsolve.formats.parts import named_mission
from crewsolve.model.attempt import Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.mission import Mission
from crewsolve.model.setup import Setup
from crewsolve.model.talk import Remark, Topic
from crewsolve.model.tasks import Task, Token

# In the order in which they are written.
FIELDS = (
    *("id", "mission", "variant", "players", "seat", "commander", "hands", "jarvis", "holders"),
    *("tasks", "roles", "talk", "distress", "draw", "radio", "tricks"),
)
_CARDS = dict(Card.__members__)
_CARDS_OR_UNKNOWN = {**_CARDS, "?": None}


class Fields(dict[str, Value]):
    """The fields of an object. One that is absent counts as empty."""

    def listed(self, key: str) -> list[Value]:
        return self[key].items() if key in self else []

    def seats_by_card(self, key: str) -> dict[Card, int]:
        seats = self[key].table() if key in self else {}
        return {Value(card, seat.field).card(): read_seat(seat) for card, seat in seats.items()}


def read_shared(fields: Fields, folder: Path) -> dict[str, Any]:
    """Keyword arguments for an `Attempt` or a `View`."""
    if "variant" in fields and fields["variant"].raw != "challenge":
        raise fields["variant"].expected('"challenge"')
    roles = fields["roles"].table() if "roles" in fields else {}
    return {
        "id": _id(fields["id"]) if "id" in fields else None,
        "mission": _mission(fields["mission"], folder) if "mission" in fields else None,
        "challenge": "variant" in fields,
        "players": tuple(name.text() for name in fields.listed("players")),
        "roles": {role: read_seat(seat) for role, seat in roles.items()},
        "talk": tuple(map(_remark, fields.listed("talk"))),
        "radio": tuple(map(_signal, fields.listed("radio"))),
    }


def to_json(setup: Setup, own: dict[str, Any]) -> dict[str, Any]:
    """The shared fields and `own`, less those that are empty."""
    mission = setup.mission
    fields = {
        "id": setup.id,
        "mission": mission and (mission.number or mission_fields(mission)),
        "variant": "challenge" if setup.challenge else None,
        "players": list(setup.players),
        "tasks": [_given(task._asdict()) for task in setup.tasks] + own.pop("tasks", []),
        "roles": dict(setup.roles),
        "talk": [_given(remark._asdict()) for remark in setup.talk],
        "radio": [_given(signal._asdict()) for signal in setup.radio],
        **own,
    }
    return {key: fields[key] for key in FIELDS if fields.get(key) not in (None, [], {})}


def card_names(cards: Iterable[Card | None]) -> list[str]:
    return [card.name if card else "?" for card in cards]


def _given(fields: dict[str, object]) -> dict[str, object]:
    given = {key: value for key, value in fields.items() if value is not None}
    return {key: str(value) if isinstance(value, Enum) else value for key, value in given.items()}


def _id(value: Value) -> str | int:
    return value.raw if type(value.raw) is int else value.text()


def _mission(value: Value, folder: Path) -> Mission:
    if isinstance(value.raw, str) and value.raw.lower().endswith(".toml"):
        return named_mission(value.raw, folder)
    if isinstance(value.raw, dict):
        return read_mission(value)
    if type(value.raw) is not int:
        raise value.expected("a number from 1 to 50, a .toml file, or an object with a mission's fields")
    return logbook_mission(value.raw)


def read_seat(value: Value) -> int:
    return value.number(0, 4)


def read_cards(value: Value) -> tuple[Card, ...]:
    if isinstance(value.raw, list):
        with suppress(KeyError, TypeError):  # Batches are nearly all plain names, which need no paths.
            return tuple([_CARDS[name] for name in value.raw])
    return tuple(item.card() for item in value.items())


def read_cards_or_unknown(value: Value) -> tuple[Card | None, ...]:
    if isinstance(value.raw, list):
        with suppress(KeyError, TypeError):
            return tuple([_CARDS_OR_UNKNOWN[name] for name in value.raw])
    return tuple(None if item.raw == "?" else item.card() for item in value.items())


def read_task(value: Value) -> Task:
    fields = value.table(["card", "owner", "token"], required=["card"])
    return Task(
        fields["card"].card(),
        read_seat(fields["owner"]) if "owner" in fields else None,
        fields["token"].choice(Token) if "token" in fields else None,
    )


def _signal(value: Value) -> Signal:
    fields = value.table(Signal._fields, required=["seat", "before_trick", "card"])
    return Signal(
        read_seat(fields["seat"]),
        fields["before_trick"].number(1, 13),
        fields["card"].card(),
        fields["position"].choice(Position) if "position" in fields else None,
    )


def _remark(value: Value) -> Remark:
    fields = value.table(Remark._fields, required=["seat", "topic", "says"])
    return Remark(
        read_seat(fields["seat"]),
        fields["topic"].choice(Topic),
        fields["says"].text(),
        fields["card"].card() if "card" in fields else None,
        read_seat(fields["to"]) if "to" in fields else None,
    )
