"""A quick look at a file in the clean form, so that a long campaign has its score at once.

The reader weighs every word, which takes ten times as long. This only guesses at the record, and the guess
counts only if the writer gives the same lines back.
"""

import re
from contextlib import suppress
from typing import Any

from crewsolve.formats.json.form import record_from_json
from crewsolve.formats.text.writer import record_to_text
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.records.record import Record

Rows = list[tuple[str, str]]  # Each line's label and the text after it.

_SIGNAL = re.compile(r"(\w+) (?:(\w+) )?before trick (\d+)")
_TASK = re.compile(r"([\w-]+)(?:\((.*?)\))?(?: \(predicts (\d+)\))?")


def skimmed(text: str) -> Record | None:
    """None unless the text is one record of a numbered mission as the writer puts it, but for comments."""
    facts, sections = _parts(text)
    with suppress(LookupError, ValueError):  # BadInput is one too.
        record = record_from_json(_fields(dict(facts), sections))
        written_facts, written_sections = _parts(record_to_text(record))
        if sorted(facts) == sorted(written_facts) and sections == written_sections:
            return record
    return None


def _parts(text: str) -> tuple[Rows, list[tuple[str, Rows]]]:
    """The lines that stand alone, and each heading with the lines under it."""
    headed: list[tuple[str, Rows]] = []
    for line in text.split("\n"):
        if words := " ".join(line.partition("#")[0].split()):
            if line[0].isspace() and headed:
                label, _, rest = words.rpartition(":")
                headed[-1][1].append((label, rest.strip()))
            else:
                headed.append((words, []))
    facts = [(line.partition(":")[0], line.partition(":")[2].strip()) for line, rows in headed if not rows]
    return facts, [(line.replace("dealt hands", "hands"), rows) for line, rows in headed if rows]


def _fields(facts: dict[str, str], sections: list[tuple[str, Rows]]) -> dict[str, Any]:
    """As in JSON."""
    rows = dict(sections)
    game = Edition(facts.get("game", PLANET_NINE).replace(" ", "-"))
    hands = rows.get("hands:") or rows.get("left-over hands:") or []
    names = [name for name, _ in hands] or [name for name in facts.get("players", "").split(", ") if name]
    seat = {name: number for number, name in enumerate(names)} | {"open": None, "": None}
    fields: dict[str, Any] = {key: facts.get(key) for key in ("id", "variant", "sonar", "date", "result")}
    fields |= {
        "game": game.value,
        "timer": "timer" in facts,
        "mission": int(facts["mission"]),
        "players": [] if any(name.startswith("Seat ") for name in names) else names,
        "commander": seat[facts.get(game.says("commander"), "")],
        "distress_on": "distress" in facts,
        "left_over": "left-over hands:" in rows,
        "hands": [cards if cards == "rest" else re.findall(r"\w\d|\?", cards) for _, cards in hands],
        "tasks": [
            {"card" if len(task) == 2 else "task": task, "owner": seat[name], "token": token or None}
            | {"prediction": int(predicted) if predicted else None}
            for name, tasks in rows.get("tasks:", ())
            for task, token, predicted in _TASK.findall(tasks)
        ],
        "roles": {role: seat[name] for role, name in rows.get("roles:", ())},
        "draw": [card for _, card in rows.get("draw:", ())] or None,
        "radio": [
            {"seat": seat[name], "card": card, "position": position or None, "before_trick": int(trick)}
            for name, signal in rows.get(game.says("radio:"), ())
            for card, position, trick in _SIGNAL.findall(signal)
        ],
        "tricks": [
            {
                "cards": cards.strip("{}").split(),
                "ordered": "{" not in cards,
                "leader": seat[name],
                "winner": seat[winner],
            }
            for name, trick in rows.get("tricks:", ())
            for cards, _, winner in [trick.partition(" won by ")]
        ],
        "played": {card: seat[name] for name, card in rows.get("played:", ())},
    }
    for direction in "left", "right":
        if passed := rows.get(f"distress: {direction}"):
            fields["distress"] = {"direction": direction, "cards": [card for _, card in passed]}
    for name, cards in hands:
        if "/" in cards:
            fields["jarvis"] = {"seat": seat[name], "covers": dict(re.findall(r"(\w+)/(\w+)", cards))}
    return fields
