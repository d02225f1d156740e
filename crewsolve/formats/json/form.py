"""An attempt as a JSON object."""

from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Any

from crewsolve.formats.fields import Value
from crewsolve.formats.mission_file import logbook_mission, mission_fields, read_mission
from crewsolve.formats.parts import hand_of, named_mission
from crewsolve.model.attempt import Attempt, Direction, Jarvis, Pass, Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.model.tasks import Task, Token
from crewsolve.records.record import NOWHERE, Origin, Record, RecordedTrick
from crewsolve.support.errors import BadInput

_FIELDS = (
    *("id", "mission", "variant", "players", "hands", "jarvis"),
    *("tasks", "roles", "distress", "draw", "radio", "tricks"),
    *("left_over", "commander", "played", "result", "distress_on"),
)
_CARDS = dict(Card.__members__)


def attempt_from_json(data: object) -> Attempt:
    """A valid attempt from parsed JSON, or BadInput."""
    return record_from_json(data).attempt()


def record_from_json(data: object, origin: Origin = NOWHERE, folder: Path = Path()) -> Record:
    """A record from parsed JSON, or BadInput. A mission file is looked for from `folder`."""
    try:
        return _read_record(Value(data), origin, folder)
    except BadInput as error:
        raise origin.locate(error) from None


def _read_record(value: Value, origin: Origin, folder: Path) -> Record:
    fields = value.table(_FIELDS)
    if "hands" not in fields and "result" not in fields:
        raise value.fault("The field 'hands' is missing.", "It has one list of cards a seat.")

    def listed(key: str) -> list[Value]:
        return fields[key].items() if key in fields else []

    def named(key: str) -> dict[str, Value]:
        return fields[key].table() if key in fields else {}

    if "variant" in fields and fields["variant"].raw != "challenge":
        raise fields["variant"].expected('"challenge"')
    hands = listed("hands")
    rests = [seat for seat, hand in enumerate(hands) if hand.raw == "rest"]
    if len(rests) > 1:
        raise hands[rests[1]].fault('Only one hand may be "rest".')
    held = [() if hand.raw == "rest" else _remembered(hand) for hand in hands]
    setup = Attempt(
        id=_id(fields["id"]) if "id" in fields else None,
        mission=_mission(fields["mission"], folder) if "mission" in fields else None,
        challenge="variant" in fields,
        players=tuple(name.text() for name in listed("players")),
        hands=tuple(hand_of(cards, seat) for seat, cards in enumerate(held)),
        jarvis=_jarvis(fields["jarvis"]) if "jarvis" in fields else None,
        tasks=tuple(map(_task, listed("tasks"))),
        roles={role: _seat(seat) for role, seat in named("roles").items()},
        distress=_pass(fields["distress"]) if "distress" in fields else None,
        draw=_cards(fields["draw"]) if "draw" in fields else None,
        radio=tuple(map(_signal, listed("radio"))),
    )
    return Record(
        setup,
        tuple(map(_trick, listed("tricks"))),
        left_over="left_over" in fields and fields["left_over"].flag(),
        forgotten={seat: cards.count(None) for seat, cards in enumerate(held) if None in cards},
        rest=rests[0] if rests else None,
        commander=_seat(fields["commander"]) if "commander" in fields else None,
        played_by={Value(card, seat.field).card(): _seat(seat) for card, seat in named("played").items()},
        result=_result(fields["result"]) if "result" in fields else None,
        distress_on="distress_on" in fields and fields["distress_on"].flag(),
        origin=origin,
    )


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
        "tasks": [_given(task._asdict()) for task in attempt.tasks],
        "roles": dict(attempt.roles),
        "distress": passed and {"direction": str(passed.direction), "cards": _names(passed.cards)},
        "draw": attempt.draw and _names(attempt.draw),
        "radio": [_given(signal._asdict()) for signal in attempt.radio],
        "tricks": [_names(trick) for trick in attempt.tricks],
    }
    return {key: value for key, value in fields.items() if value not in (None, [], {})}


def _names(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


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


def _seat(value: Value) -> int:
    return value.number(0, 4)


def _cards(value: Value) -> tuple[Card, ...]:
    return tuple(item.card() for item in value.items())


def _remembered(value: Value) -> tuple[Card | None, ...]:
    if isinstance(value.raw, list):
        with suppress(KeyError, TypeError):  # Batches are nearly all plain names, which need no paths.
            return tuple([_CARDS[name] for name in value.raw])
    return tuple(None if item.raw == "?" else item.card() for item in value.items())


def _trick(value: Value) -> RecordedTrick:
    if not isinstance(value.raw, dict):
        return RecordedTrick(_remembered(value))
    fields = value.table(RecordedTrick._fields, required=["cards", "ordered"])
    return RecordedTrick(
        _remembered(fields["cards"]),
        fields["ordered"].flag(),
        _seat(fields["leader"]) if "leader" in fields else None,
        _seat(fields["winner"]) if "winner" in fields else None,
    )


def _result(value: Value) -> Status:
    if value.raw not in (Status.WON, Status.LOST):
        raise value.expected('"won" or "lost"')
    return value.choice(Status)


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
