"""An attempt as a JSON object."""

from collections.abc import Iterable
from enum import Enum
from typing import Any

from crewsolve.model.attempt import Attempt, Direction, Jarvis, Pass, Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.fields import Value
from crewsolve.model.mission import Mission
from crewsolve.model.mission_file import logbook_mission, mission_fields, read_mission
from crewsolve.model.tasks import Task, Token
from crewsolve.model.validation import validate

_FIELDS = (
    *("id", "mission", "variant", "players", "hands", "jarvis"),
    *("tasks", "roles", "distress", "draw", "radio", "tricks"),
)


def attempt_from_json(data: object) -> Attempt:
    """A valid attempt from parsed JSON, or BadInput."""
    fields = Value(data).table(_FIELDS, required=["hands"])

    def listed(key: str) -> list[Value]:
        return fields[key].items() if key in fields else []

    if "variant" in fields and fields["variant"].raw != "challenge":
        raise fields["variant"].expected('"challenge"')
    roles = fields["roles"].table() if "roles" in fields else {}
    attempt = Attempt(
        id=_id(fields["id"]) if "id" in fields else None,
        mission=_mission(fields["mission"]) if "mission" in fields else None,
        challenge="variant" in fields,
        players=tuple(name.text() for name in listed("players")),
        hands=tuple(map(_hand, listed("hands"))),
        jarvis=_jarvis(fields["jarvis"]) if "jarvis" in fields else None,
        tasks=tuple(map(_task, listed("tasks"))),
        roles={role: _seat(seat) for role, seat in roles.items()},
        distress=_pass(fields["distress"]) if "distress" in fields else None,
        draw=_cards(fields["draw"]) if "draw" in fields else None,
        radio=tuple(map(_signal, listed("radio"))),
        tricks=tuple(map(_cards, listed("tricks"))),
    )
    validate(attempt)
    return attempt


def attempt_to_json(attempt: Attempt) -> dict[str, Any]:
    """The object that `attempt_from_json` reads back as this attempt."""
    mission, jarvis, passed = attempt.mission, attempt.jarvis, attempt.distress
    fields = {
        "id": attempt.id,
        "mission": mission and (mission.number or mission_fields(mission)),
        "variant": "challenge" if attempt.challenge else None,
        "players": list(attempt.players),
        "hands": [_names(sorted(hand)) for hand in attempt.hands],
        "jarvis": jarvis
        and {"seat": jarvis.seat, "covers": {top.name: under.name for top, under in jarvis.covers.items()}},
        "tasks": [_record(task._asdict()) for task in attempt.tasks],
        "roles": dict(attempt.roles),
        "distress": passed and {"direction": str(passed.direction), "cards": _names(passed.cards)},
        "draw": attempt.draw and _names(attempt.draw),
        "radio": [_record(signal._asdict()) for signal in attempt.radio],
        "tricks": [_names(trick) for trick in attempt.tricks],
    }
    return {key: value for key, value in fields.items() if value not in (None, [], {})}


def _names(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


def _record(fields: dict[str, object]) -> dict[str, object]:
    given = {key: value for key, value in fields.items() if value is not None}
    return {key: str(value) if isinstance(value, Enum) else value for key, value in given.items()}


def _id(value: Value) -> str | int:
    return value.raw if type(value.raw) is int else value.text()


def _mission(value: Value) -> Mission:
    if isinstance(value.raw, dict):
        return read_mission(value)
    if type(value.raw) is not int:
        raise value.expected("a number from 1 to 50, or an object with a mission's fields")
    return logbook_mission(value.raw)


def _seat(value: Value) -> int:
    return value.number(0, 4)


def _cards(value: Value) -> tuple[Card, ...]:
    return tuple(item.card() for item in value.items())


def _hand(value: Value) -> frozenset[Card]:
    cards = _cards(value)
    if len(set(cards)) < len(cards):
        raise value.fault(f"{max(cards, key=cards.count)} is in this hand twice.")
    return frozenset(cards)


def _jarvis(value: Value) -> Jarvis:
    fields = value.table(["seat", "covers"], required=["seat", "covers"])
    piles = fields["covers"].table().items()
    return Jarvis(
        _seat(fields["seat"]), {Value(top, under.field).card(): under.card() for top, under in piles}
    )


def _task(value: Value) -> Task:
    fields = value.table(["card", "owner", "token"], required=["card"])
    return Task(
        fields["card"].card(),
        _seat(fields["owner"]) if "owner" in fields else None,
        fields["token"].choice(Token) if "token" in fields else None,
    )


def _pass(value: Value) -> Pass:
    fields = value.table(["direction", "cards"], required=["direction", "cards"])
    return Pass(fields["direction"].choice(Direction), _cards(fields["cards"]))


def _signal(value: Value) -> Signal:
    fields = value.table(Signal._fields, required=["seat", "before_trick", "card"])
    return Signal(
        _seat(fields["seat"]),
        fields["before_trick"].number(1, 13),
        fields["card"].card(),
        fields["position"].choice(Position) if "position" in fields else None,
    )
