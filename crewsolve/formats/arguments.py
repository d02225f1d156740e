"""Attempts and missions from a program's own values: strings of cards, lists and dicts."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeVar

from crewsolve.formats.fields import Value
from crewsolve.formats.files import Entry, is_content, loads_entries, read_entries
from crewsolve.formats.mission_file import (
    find_mission,
    load_mission,
    logbook_mission,
    mission_fields,
    read_mission,
)
from crewsolve.formats.task_cards import task_named
from crewsolve.formats.text.reader import attempt_from_options
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.games import DEEP_SEA, PLANET_NINE, Edition
from crewsolve.model.mission import Difficulty, Mission, Target, game_of
from crewsolve.model.tasks import Task, TaskCard, TaskId
from crewsolve.model.validation import validate
from crewsolve.support.errors import BadInput

T = TypeVar("T", Mission, Difficulty, int)

# Text is read as in a typed file: "P2 P6", "P26", "pink 2", "rest".
Cards = str | TaskId | Iterable[TaskId | str]
Player = str | int  # A name, or a seat from 0.
# A logbook number, the path of a mission file, the fields of such a file, or a Mission.
AnyMission = int | str | PathLike[str] | Mapping[str, Any] | Mission


def attempt(
    hands: Mapping[str, Cards] | Iterable[Cards],
    tasks: Mapping[Player, Cards] | Iterable[Task | TaskId | str] | str = (),
    *,
    mission: AnyMission | None = None,
    roles: Mapping[str, Player] | None = None,
    tricks: Iterable[Cards] = (),
    challenge: bool = False,
    game: str | None = None,
    predictions: Mapping[str, int] | None = None,
) -> Attempt:
    """An attempt from strings of cards, which are read as in a typed file. Raises BadInput.

    `hands` go clockwise: a list, or a dict by name. `tasks` is a dict by owner, such as {"Ann": "G4(1) P8"},
    or a list of `Task`. Text alone is open tasks, as is the owner "open". `mission` is a number, a path, a
    `Mission`, or a dict with the fields of a mission file. `tricks` has each trick's cards in play order.

    With `game` "deep-sea" tasks go by their ids, as do `predictions`: {"predict-open": 2}.
    """
    for name, value in ("hands", hands), ("tricks", tricks):
        if isinstance(value, str):
            raise BadInput(f"The {name} are one string.", hint="Give a list, with a string for each.")
    held = dict(hands) if isinstance(hands, Mapping) else {f"Seat {i}": hand for i, hand in enumerate(hands)}
    names = list(held)
    edition = game_from(game)
    rules = None if mission is None else mission_from(mission, edition)
    try:
        read = attempt_from_options(
            [f"{name}: {_text(cards)}" for name, cards in held.items()],
            list(_task_lines(tasks, names)),
            mission=_mission_text(rules) if rules else None,
            game=rules.game if rules else edition,
            challenge=challenge,
            roles=[f"{role}: {_name(player, names)}" for role, player in (roles or {}).items()],
            tricks=list(map(_text, tricks)),
        )
    except BadInput as error:
        error.place = error.place.removeprefix("--")  # Arguments here, not options.
        raise
    return _with_predictions(read, predictions) if predictions else read


def _with_predictions(read: Attempt, predictions: Mapping[str, int]) -> Attempt:
    made = dict(read.predictions)
    for name, tricks in predictions.items():
        field = "predictions", str(name)
        card = task_named(Value(str(name), field), read.game, read.rules.own_tasks)
        if not isinstance(card, TaskCard):
            raise BadInput(f"There is no prediction to make for {card}.", field=field)
        made[card] = Value(tricks, field).number(0, read.total_tricks)
    return checked_attempt(replace(read, predictions=made))


def checked_attempt(given: Attempt) -> Attempt:
    """An attempt from a caller, who may have built it by hand. Raises TypeError or BadInput."""
    if not isinstance(given, Attempt):
        raise TypeError(f"This takes an Attempt, not {type(given).__name__}: use attempt() or load().")
    tasks = [task[0] for task in given.tasks if not isinstance(task[0], TaskCard)]
    cards = [*chain(*given.hands, *given.tricks), *tasks]
    if set(map(type, cards)) - {Card}:
        raise TypeError("An Attempt holds Card values. To build one from strings, use crewsolve.attempt().")
    validate(given)
    return given


def entry_from(given: str | PathLike[str]) -> Entry:
    """The one record or view in a file, or in text: JSON, or several lines."""
    is_text = isinstance(given, str) and is_content(given)
    first, *others = loads_entries(str(given)) if is_text else islice(read_entries(fspath(given)), 2)
    if others:
        raise BadInput("There is more than one attempt here.", place=others[0].place)
    return first


def game_from(name: str | None, *, has_difficulty: bool = False) -> Edition | None:
    """The game that is named, however it is spaced. With no name, a difficulty tells it."""
    if name is None:
        return DEEP_SEA if has_difficulty else None
    for game in Edition:
        if re.sub(r"[\s_-]", "", str(name).lower()) == game.replace("-", ""):
            return game
    raise BadInput(f"There is no game {str(name)[:40]!r}.", hint=f"Choose {' or '.join(Edition)}.")


def goal_from(
    mission: AnyMission | None, tasks: int | None, difficulty: int | None = None, game: str | None = None
) -> Target:
    """What to deal for: the one of the three that is given."""
    edition = game_from(game)
    if mission is not None and tasks is None and difficulty is None:
        return mission_from(mission, edition)
    if mission is None and tasks is not None and difficulty is None:
        return of_game(tasks, edition)
    if mission is None and tasks is None and difficulty is not None:
        return of_game(Difficulty(difficulty), edition)
    raise BadInput("Give either a mission, a number of tasks or, for Deep Sea, a difficulty.")


def of_game(target: T, game: Edition | None) -> T:
    """The target, unless it is of another game than the one that was asked for."""
    if game is None or game_of(target) is game:
        return target
    if isinstance(target, Mission):
        cause = f"The game is {game.full_name}, but {target.title} is of {target.game.full_name}."
        raise BadInput(cause, hint=f'A mission file names its game, as in game = "{game}".')
    if game is DEEP_SEA:
        raise BadInput("Deep Sea's tasks are not dealt by number.", hint="Give a difficulty or a mission.")
    raise BadInput("Only Deep Sea has difficulties.", hint="Give a number of tasks or a mission.")


def mission_from(given: AnyMission, game: Edition | None = None) -> Mission:
    """The mission, checked as its file would be. A number is of Planet Nine unless `game` says otherwise."""
    return of_game(_mission(given, game or PLANET_NINE), game)


def _mission(given: AnyMission, game: Edition) -> Mission:
    if isinstance(given, Mission):
        if given.number and given == logbook_mission(given.number, given.game):
            return given
        given = mission_fields(given)
    if isinstance(given, Mapping):
        return read_mission(Value(_as_parsed(given), ("mission",)))
    return load_mission(Path(given)) if isinstance(given, PathLike) else find_mission(str(given), game=game)


def _as_parsed(value: object) -> object:
    """With the types that a parser gives."""
    if isinstance(value, Mapping):
        return {str(key): _as_parsed(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset | range):
        return list(map(_as_parsed, value))
    return value.name if isinstance(value, Card) else value


def _mission_text(mission: Mission) -> str:
    return json.dumps(mission.number or mission_fields(mission))


def _task_lines(
    tasks: Mapping[Player, Cards] | Iterable[Task | TaskId | str] | str, names: list[str]
) -> Iterator[str]:
    if isinstance(tasks, Mapping):
        yield from (f"{_name(owner, names)}: {_text(cards)}" for owner, cards in tasks.items())
        return
    for task in [tasks] if isinstance(tasks, str | Task | Card | TaskCard) else tasks:
        if isinstance(task, Task):
            owner = "" if task.owner is None else f"{_name(task.owner, names)}: "
            yield f"{owner}{task.card}" + (f"({task.token})" if task.token else "")
        else:
            yield str(task)


def _name(player: Player, names: list[str]) -> str:
    if isinstance(player, str):
        return player
    if player not in range(len(names)):
        raise BadInput(f"There is no seat {player}.", hint=f"Seats are 0 to {len(names) - 1}.")
    return names[player]


def _text(cards: Cards) -> str:
    return (
        " ".join(map(str, cards))
        if isinstance(cards, Iterable) and not isinstance(cards, str)
        else str(cards)
    )
