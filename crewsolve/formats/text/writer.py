"""Attempts and records in the typed form. What is written reads back equal."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from crewsolve.formats.mission_file import mission_fields
from crewsolve.formats.text.lexicon import JARVIS
from crewsolve.formats.text.names import quoted, usual_seat_names, write_name
from crewsolve.model.attempt import Attempt, Pass, Signal
from crewsolve.model.cards import Card, card_list
from crewsolve.model.games import DEEP_SEA, Edition
from crewsolve.model.mission import Mission
from crewsolve.model.setup import Setup
from crewsolve.model.talk import Remark
from crewsolve.model.tasks import Task
from crewsolve.model.view import SeenPass, View
from crewsolve.records.record import Record, RecordedTrick


def attempt_to_text(attempt: Attempt) -> str:
    """The attempt as a person would type it. A user's own mission is spelled out, so it needs no file."""
    return record_to_text(Record.of(attempt))


def record_to_text(record: Record) -> str:
    setup = record.setup
    names = typed_names(setup, setup.jarvis.seat if setup.jarvis else None) if record.has_deal else []
    blocks = [
        [*header_lines(setup), *_fact_lines(record, names, setup)],
        section(_hands_heading(record), _hand_rows(record, names)),
        *_choices(setup, names, [], setup.distress),
        section("draw:", _one_each(names, setup.draw or ())),
        *_play(setup, names, record.tricks),
        section("played:", [(names[seat], card.name) for card, seat in record.played_by.items()]),
    ]
    return join_blocks(blocks)


def _fact_lines(record: Record, names: list[str], setup: Attempt | View) -> list[str]:
    facts = {
        "date": record.date,
        "players": None if record.has_deal else ", ".join(map(write_name, record.setup.players)) or None,
        setup.game.says("commander"): None if record.commander is None else names[record.commander],
        "leader": None if record.endgame_leader is None else names[record.endgame_leader],
        "result": record.result,
        "distress": "on" if record.distress_on and not setup.distress else None,
    }
    return [f"{label}: {value}" for label, value in facts.items() if value]


def view_to_text(view: View, told: Record | None = None) -> str:
    """The view as a person would type it, with a ? for all that its seat has not seen. See `Entry.told`."""
    names = typed_names(view, view.jarvis.seat if view.jarvis else None)
    hands = []
    for seat, (name, size) in enumerate(zip(names, view.sizes, strict=True)):
        announced = card_list(card for card, holder in view.holders.items() if holder == seat)
        text = f"{announced} ?".lstrip() + f" ({size} cards)" * (size > view.total_tricks)
        if view.jarvis and seat == view.jarvis.seat:
            piles = " ".join(f"{top}/{under or '?'}" for top, under in sorted(view.jarvis.covers.items()))
            unseen = [card for card in announced.split() if card not in piles]
            name, text = _as_jarvis(name, view.game), " ".join([piles, *unseen])
        hands.append((name, card_list(view.hand) if seat == view.seat else text))
    draw = _one_each(names, view.draw or ())
    if view.jarvis and view.jarvis.drawn_from:
        name, card = draw[view.jarvis.seat]
        draw[view.jarvis.seat] = name, f"{card} under {view.jarvis.drawn_from}"
    face_down = [f"?({token})" if token else "?" for token in view.face_down]
    blocks = [
        [
            *header_lines(view),
            f"{view.game.says('commander')}: {names[view.commander]}",
            *(_fact_lines(told, names, view) if told else []),
        ],
        section("hands:", hands),
        *_choices(view, names, face_down, view.distress),
        section("draw:", draw),
        *_play(view, names, list(map(RecordedTrick, view.tricks))),
    ]
    return join_blocks(blocks)


def _choices(
    setup: Setup, names: list[str], face_down: list[str], passed: Pass | SeenPass | None
) -> list[list[str]]:
    runs = groupby(setup.tasks, key=lambda task: task.owner)
    tasks = [
        ("open" if owner is None else names[owner], _tasks_text(list(run), setup)) for owner, run in runs
    ]
    return [
        section("tasks:", [*tasks, *[("open", " ".join(face_down))] * bool(face_down)]),
        section("roles:", [(role_text(role), names[seat]) for role, seat in setup.roles.items()]),
        section("talk:", [(names[remark.seat], _remark_text(remark, names)) for remark in setup.talk]),
        section(f"distress: {passed.direction}", _one_each(names, passed.cards)) if passed else [],
    ]


def _tasks_text(tasks: Sequence[Task], setup: Setup) -> str:
    predicted = {card.id: f" (predicts {tricks})" for card, tricks in setup.predictions.items()}
    between = " " if all(isinstance(task.card, Card) for task in tasks) else ", "
    return between.join(task_text(task) + predicted.get(task.card.name, "") for task in tasks)


def _play(setup: Setup, names: list[str], tricks: Sequence[RecordedTrick]) -> list[list[str]]:
    signals = [(names[signal.seat], _signal_text(signal)) for signal in setup.radio]
    return [
        section(setup.game.says("radio:"), signals),
        ["tricks:", *(f"  {_trick_text(trick, names)}" for trick in tricks)] if tricks else [],
    ]


def join_blocks(blocks: Iterable[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def section(heading: str, rows: Sequence[tuple[str, str]]) -> list[str]:
    width = max((len(label) for label, _ in rows), default=0) + 1
    return [heading, *(f"  {label + ':':{width}} {text}".rstrip() for label, text in rows)] if rows else []


def header_lines(setup: Setup) -> list[str]:
    return [
        *([f"id: {_id_text(setup.id)}"] if setup.id is not None else []),
        *(["game: deep sea"] if setup.game is DEEP_SEA else []),
        *([f"mission: {_mission_text(setup.mission)}"] if setup.mission else []),
        *(["variant: challenge"] if setup.challenge else []),
        *([f"sonar: {setup.sonar}"] if setup.sonar else []),
        *(["timer: yes"] if setup.timer else []),
    ]


def typed_names(setup: Setup, jarvis: int | None) -> list[str]:
    """Each seat's name as it is typed. Quotes mark a person who is called JARVIS, or Seat 0."""
    robot = setup.game.robot
    usual = usual_seat_names(setup.seats, jarvis, setup.game)
    if not setup.players:
        return usual
    return [
        quoted(name)
        if name.startswith("Seat ") or (name in (JARVIS, robot) and name != usual[seat])
        else write_name(name)
        for seat, name in enumerate(setup.players)
    ]


def task_text(task: Task) -> str:
    return f"{task.card}({task.token})" if task.token else task.card.name


def role_text(role: str) -> str:
    is_plain = role in ("chosen", "first", "last") or write_name(role.title()) == role.title()
    return role if is_plain else quoted(role)


def _id_text(id_: str | int) -> str:
    plain = isinstance(id_, int) or re.fullmatch(r"[A-Za-z][\w.-]*", id_)
    return str(id_) if plain else quoted(str(id_))


def _mission_text(mission: Mission) -> str:
    return str(mission.number or json.dumps(mission_fields(mission)))


def _hands_heading(record: Record) -> str:
    if record.left_over:
        return "left-over hands:"
    return "hands:" if record.is_complete and record.rest is None else "dealt hands:"


def _hand_rows(record: Record, names: list[str]) -> list[tuple[str, str]]:
    jarvis, rows = record.setup.jarvis, []
    for seat, (name, hand) in enumerate(zip(names, record.setup.hands, strict=False)):
        cards = [card_list(hand), *"?" * record.forgotten.get(seat, 0)]
        if jarvis and seat == jarvis.seat:
            piles = [f"{top}/{under}" for top, under in sorted(jarvis.covers.items())]
            cards = [*piles, card_list(hand.difference(jarvis.covers, jarvis.covers.values()))]
            name = _as_jarvis(name, record.setup.game)
        rows.append((name, "rest" if seat == record.rest else " ".join(cards).strip() or "-"))
    return rows


def _as_jarvis(name: str, game: Edition) -> str:
    return name if name == game.robot else f"{name} ({game.robot})"


def _one_each(names: list[str], cards: Sequence[Card | None]) -> list[tuple[str, str]]:
    return [(name, str(card or "?")) for name, card in zip(names, cards, strict=False)]


def _signal_text(signal: Signal) -> str:
    position = f" {signal.position}" if signal.position else ""
    return f"{signal.card}{position} before trick {signal.before_trick}"


def _remark_text(remark: Remark, names: list[str]) -> str:
    says = remark.says if re.fullmatch("[a-z0-9_-]+", remark.says) else quoted(remark.says)
    card = f" {remark.card}" if remark.card else ""
    return f"{remark.topic} {says}{card}" + ("" if remark.to is None else f" to {names[remark.to]}")


def _trick_text(trick: RecordedTrick, names: list[str]) -> str:
    leader = "" if trick.leader is None else f"{names[trick.leader]}: "
    return f"{leader}{trick}" + ("" if trick.winner is None else f" won by {names[trick.winner]}")
