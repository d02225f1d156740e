"""Attempts and records in the typed form. What is written reads back equal."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from crewsolve.formats.mission_file import mission_fields
from crewsolve.formats.text.lines import JARVIS, LEFT_OVER, OPEN, quoted, write_name
from crewsolve.model.attempt import Attempt, Signal
from crewsolve.model.cards import Card, card_list
from crewsolve.model.mission import Mission
from crewsolve.model.tasks import Task
from crewsolve.records.record import Record, RecordedTrick


def attempt_to_text(attempt: Attempt) -> str:
    """The attempt as a person would type it. A user's own mission is spelled out, so it needs no file."""
    return record_to_text(Record.of(attempt))


def record_to_text(record: Record) -> str:
    setup = record.setup
    names = typed_names(setup)
    facts = [
        *([f"commander: {names[record.commander]}"] if record.commander is not None else []),
        *([f"result: {record.result}"] if record.result else []),
        *(["distress: on"] if record.distress_on and not setup.distress else []),
    ]
    runs = groupby(setup.tasks, key=lambda task: task.owner)
    tasks = [(OPEN if owner is None else names[owner], " ".join(map(task_text, run))) for owner, run in runs]
    passed = setup.distress
    blocks = [
        [*header_lines(setup), *facts],
        section(_hands_heading(record), _hand_rows(record, names)),
        section("tasks:", tasks),
        section("roles:", [(role_text(role), names[seat]) for role, seat in setup.roles.items()]),
        section(f"distress: {passed.direction}", _one_each(names, passed.cards)) if passed else [],
        section("draw:", _one_each(names, setup.draw or ())),
        section("radio:", [(names[signal.seat], _signal_text(signal)) for signal in setup.radio]),
        ["tricks:", *(f"  {_trick_text(trick, names)}" for trick in record.tricks)] if record.tricks else [],
        section("played:", [(names[seat], card.name) for card, seat in record.played_by.items()]),
    ]
    return join_blocks(blocks)


def join_blocks(blocks: Iterable[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def section(heading: str, rows: Sequence[tuple[str, str]]) -> list[str]:
    width = max((len(label) for label, _ in rows), default=0) + 1
    return [heading, *(f"  {label + ':':{width}} {text}".rstrip() for label, text in rows)] if rows else []


def header_lines(setup: Attempt) -> list[str]:
    return [
        *([f"id: {_id_text(setup.id)}"] if setup.id is not None else []),
        *([f"mission: {_mission_text(setup.mission)}"] if setup.mission else []),
        *(["variant: challenge"] if setup.challenge else []),
    ]


def typed_names(setup: Attempt) -> list[str]:
    """Each seat's name as it is typed. Quotes mark a person who is called JARVIS, or Seat 0."""
    usual = [replace(setup, players=()).name(seat) for seat in range(setup.seats)]
    if not setup.players:
        return usual
    return [
        quoted(name) if name.startswith("Seat ") or name == JARVIS != usual[seat] else write_name(name)
        for seat, name in enumerate(setup.players)
    ]


def task_text(task: Task) -> str:
    return f"{task.card}({task.token})" if task.token else task.card.name


def role_text(role: str) -> str:
    return (
        role
        if write_name(role.title()) == role.title() or role in ("chosen", "first", "last")
        else quoted(role)
    )


def _id_text(id_: str | int) -> str:
    plain = isinstance(id_, int) or re.fullmatch(r"[A-Za-z][\w.-]*", id_)
    return str(id_) if plain else quoted(str(id_))


def _mission_text(mission: Mission) -> str:
    return str(mission.number or json.dumps(mission_fields(mission)))


def _hands_heading(record: Record) -> str:
    if record.left_over:
        return f"{LEFT_OVER}:"
    return "hands:" if record.is_complete and record.rest is None else "dealt hands:"


def _hand_rows(record: Record, names: list[str]) -> list[tuple[str, str]]:
    jarvis, rows = record.setup.jarvis, []
    for seat, (name, hand) in enumerate(zip(names, record.setup.hands, strict=True)):
        cards = [card_list(hand), *"?" * record.forgotten.get(seat, 0)]
        if jarvis and seat == jarvis.seat:
            piles = [f"{top}/{under}" for top, under in sorted(jarvis.covers.items())]
            cards = [*piles, card_list(hand.difference(jarvis.covers, jarvis.covers.values()))]
            name = name if name == JARVIS else f"{name} ({JARVIS})"
        rows.append((name, "rest" if seat == record.rest else " ".join(cards).strip() or "-"))
    return rows


def _one_each(names: list[str], cards: Sequence[Card]) -> list[tuple[str, str]]:
    return [(name, card.name) for name, card in zip(names, cards, strict=False)]


def _signal_text(signal: Signal) -> str:
    position = f" {signal.position}" if signal.position else ""
    return f"{signal.card}{position} before trick {signal.before_trick}"


def _trick_text(trick: RecordedTrick, names: list[str]) -> str:
    leader = "" if trick.leader is None else f"{names[trick.leader]}: "
    return f"{leader}{trick}" + ("" if trick.winner is None else f" won by {names[trick.winner]}")
