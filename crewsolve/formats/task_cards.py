"""Task cards as data: Deep Sea's 96, and people's own in the same form."""

import re
import tomllib
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any

from crewsolve.formats.fields import Value
from crewsolve.formats.goal_fields import goal_data, read_by_seats, read_cards, read_goal
from crewsolve.model.cards import Card
from crewsolve.model.games import DEEP_SEA, Edition
from crewsolve.model.goals.algebra import COMMANDER, OWNER, DealtTo, Party
from crewsolve.model.goals.binding import players_in
from crewsolve.model.tasks import ANY_PREDICTION, Prediction, TaskCard, TaskId
from crewsolve.support.package import data_folder

_FIELDS = ("id", "goal", "predicts", "difficulty", "commander_barred", "redeal", "drawn")
_MOST_DIFFICULTY = 20


@cache
def deep_sea_tasks() -> dict[str, TaskCard]:
    """The 96 cards, by id."""
    data = tomllib.loads((data_folder() / "deep-sea" / "tasks.toml").read_text(encoding="utf-8"))
    return {card.id: card for card in map(read_task_card, Value(data["tasks"]).items())}


@cache
def _deep_sea_tasks_in_any_case() -> dict[str, TaskCard]:
    return {name.casefold(): card for name, card in deep_sea_tasks().items()}


def task_named(value: Value, game: Edition, own: Sequence[TaskCard] = ()) -> TaskId:
    """One of the game's tasks or of a mission's `own`, by its id in any letter case."""
    name = value.raw.casefold() if isinstance(value.raw, str) else ""
    if card := next((card for card in own if card.id.casefold() == name), None):
        return card
    if game is not DEEP_SEA:
        if name.upper() not in Card.__members__ and name in _deep_sea_tasks_in_any_case():
            raise value.fault(f"{value.raw} is a task of Mission Deep Sea.", 'Give "game": "deep-sea".')
        return value.card()
    if card := _deep_sea_tasks_in_any_case().get(name):
        return card
    close = get_close_matches(name[:40], [*deep_sea_tasks(), *(card.id for card in own)])
    hint = f"Did you mean {' or '.join(close)}? " * bool(close) + "'crewsolve tasks' lists them."
    raise value.expected("the id of a task", hint)


def read_task_card(value: Value) -> TaskCard:
    if loose := [key for key in ("cards", "tricks", "leads", "run") if key in value.table()]:
        hint = 'Write it as goal = {cards = "blue", at_least = 3}.'
        raise value.fault(f"`{loose[0]}` belongs inside the task's `goal`.", hint)
    fields = value.table(_FIELDS, required=["id"])
    if not re.fullmatch(r"[A-Za-z0-9]+(-[A-Za-z0-9]+)*", name := fields["id"].text()) or len(name) > 40:
        raise fields["id"].expected('up to 40 letters, digits and hyphens, such as "more-blue"')
    if ("goal" in fields) == ("predicts" in fields):
        raise value.fault(f"Task {name} needs either `goal` or `predicts`.")
    goal = read_goal(fields["goal"], OWNER) if "goal" in fields else ANY_PREDICTION
    for player in players_in(goal):
        if not isinstance(player, Party) and not (
            isinstance(player, DealtTo) and player.card is COMMANDER.card
        ):
            parties = ", ".join(f'"{party.value}"' for party in Party)
            hint = f'Use {parties}, "commander", "left of commander" or "right of commander".'
            raise fields["goal"].fault(f"Task {name} speaks of a player whom a task cannot name.", hint)
    return TaskCard(
        name,
        goal,
        read_by_seats(fields["difficulty"], 1, _MOST_DIFFICULTY) if "difficulty" in fields else (1, 1, 1),
        "commander_barred" in fields and fields["commander_barred"].flag(),
        tuple(map(_read_redeal, fields["redeal"].items())) if "redeal" in fields else (),
        fields["predicts"].choice(Prediction) if "predicts" in fields else None,
        "drawn" in fields and fields["drawn"].flag(),
    )


def _read_redeal(value: Value) -> frozenset[Card]:
    if len(cards := read_cards(value)) < 2:
        raise value.expected("two cards or more, since someone always holds one")
    return cards


def task_card_data(card: TaskCard) -> dict[str, Any]:
    """The table that `read_task_card` reads back as this card."""
    fields = {
        "id": card.id,
        "predicts": card.predicts and str(card.predicts),
        "goal": not card.predicts and goal_data(card.goal, OWNER),
        "difficulty": list(card.difficulty),
        "commander_barred": card.commander_barred,
        "redeal": [[each.name for each in sorted(cards)] for cards in card.redeal],
        "drawn": card.drawn,
    }
    return {key: value for key, value in fields.items() if value}
