"""The fields that an attempt and a view have in common, in JSON."""

from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Any

from crewsolve.formats.fields import Value
from crewsolve.formats.mission_file import logbook_mission, mission_fields, read_mission
from crewsolve.formats.parts import named_mission
from crewsolve.formats.task_cards import task_named
from crewsolve.model.attempt import Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.mission import NO_MISSION, Mission, Sonar
from crewsolve.model.setup import Setup
from crewsolve.model.talk import Remark, Topic
from crewsolve.model.tasks import MOST_TRICKS, Task, TaskCard, Token

# In the order in which they are written.
FIELDS = (
    *("id", "game", "mission", "variant", "sonar", "timer"),
    *("players", "seat", "commander", "hands", "jarvis", "holders"),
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


def read_shared(fields: Fields, tasks: list[Value], folder: Path) -> dict[str, Any]:
    """Keyword arguments for an `Attempt` or a `View`, with these of its tasks."""
    if "variant" in fields and fields["variant"].raw != "challenge":
        raise fields["variant"].expected('"challenge"')
    roles = fields["roles"].table() if "roles" in fields else {}
    game = fields["game"].choice(Edition) if "game" in fields else None
    mission = _mission(fields["mission"], folder, game or PLANET_NINE) if "mission" in fields else None
    game = game or (mission.game if mission else PLANET_NINE)
    read = [_task(task, mission or NO_MISSION[game]) for task in tasks]
    return {
        "game": game,
        "sonar": fields["sonar"].choice(Sonar) if "sonar" in fields else None,
        "timer": "timer" in fields and fields["timer"].flag(),
        "tasks": tuple([task for task, _ in read]),
        "predictions": {task.card: tricks for task, tricks in read if tricks is not None},
        "id": _id(fields["id"]) if "id" in fields else None,
        "mission": mission,
        "challenge": "variant" in fields,
        "players": tuple(name.text() for name in fields.listed("players")),
        "roles": {role: read_seat(seat) for role, seat in roles.items()},
        "talk": tuple(_remark(remark, mission or NO_MISSION[game]) for remark in fields.listed("talk")),
        "radio": tuple(map(_signal, fields.listed("radio"))),
    }


def to_json(setup: Setup, own: dict[str, Any]) -> dict[str, Any]:
    """The shared fields and `own`, less those that are empty."""
    mission = setup.mission
    fields = {
        "id": setup.id,
        "game": None if setup.game is PLANET_NINE else str(setup.game),
        "sonar": setup.sonar and str(setup.sonar),
        "timer": setup.timer or None,
        "mission": mission and (mission.number or mission_fields(mission)),
        "variant": "challenge" if setup.challenge else None,
        "players": list(setup.players),
        "tasks": [_task_fields(task, setup) for task in setup.tasks] + own.pop("tasks", []),
        "roles": dict(setup.roles),
        "talk": [_given(remark._asdict()) for remark in setup.talk],
        "radio": [_given(signal._asdict()) for signal in setup.radio],
        **own,
    }
    return {key: fields[key] for key in FIELDS if fields.get(key) not in (None, [], {})}


def card_names(cards: Iterable[Card | None]) -> list[str]:
    return [card.name if card else "?" for card in cards]


def _task_fields(task: Task, setup: Setup) -> dict[str, object]:
    if isinstance(task.card, Card):
        return _given(task._asdict())
    return _given({"task": task.card, "owner": task.owner, "prediction": setup.predictions.get(task.card)})


def _given(fields: dict[str, object]) -> dict[str, object]:
    given = {key: value for key, value in fields.items() if value is not None}
    return {key: str(value) if isinstance(value, Enum | TaskCard) else value for key, value in given.items()}


def _id(value: Value) -> str | int:
    return value.raw if type(value.raw) is int else value.text()


def _mission(value: Value, folder: Path, game: Edition) -> Mission:
    if isinstance(value.raw, str) and value.raw.lower().endswith(".toml"):
        return named_mission(value.raw, folder, game)
    if isinstance(value.raw, dict):
        return read_mission(value)
    if type(value.raw) is not int:
        raise value.expected("a number from the logbook, a .toml file, or an object with a mission's fields")
    return logbook_mission(value.raw, game)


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


def _task(value: Value, rules: Mission) -> tuple[Task, int | None]:
    """A task, and its prediction."""
    fields = value.table(["card", "task", "owner", "token", "prediction"])
    names = [fields[key] for key in ("card", "task") if key in fields]
    if len(names) != 1:
        value.table(required=["card" if rules.game is PLANET_NINE else "task"])
        raise value.fault("A task has either 'card' or 'task', not both.")
    card = names[0].card() if "card" in fields else task_named(names[0], rules.game, rules.own_tasks)
    if "prediction" in fields and not (isinstance(card, TaskCard) and card.predicts):
        raise fields["prediction"].fault(f"There is no prediction to make for {card}.")
    task = Task(
        card,
        read_seat(fields["owner"]) if "owner" in fields else None,
        fields["token"].choice(Token) if "token" in fields else None,
    )
    return task, fields["prediction"].number(0, MOST_TRICKS) if "prediction" in fields else None


def _signal(value: Value) -> Signal:
    fields = value.table(Signal._fields, required=["seat", "before_trick", "card"])
    return Signal(
        read_seat(fields["seat"]),
        fields["before_trick"].number(1, 13),
        fields["card"].card(),
        fields["position"].choice(Position) if "position" in fields else None,
    )


def _remark(value: Value, rules: Mission) -> Remark:
    fields = value.table(Remark._fields, required=["seat", "topic", "says"])
    return Remark(
        read_seat(fields["seat"]),
        fields["topic"].choice(Topic),
        fields["says"].text(),
        task_named(fields["card"], rules.game, rules.own_tasks) if "card" in fields else None,
        read_seat(fields["to"]) if "to" in fields else None,
    )
