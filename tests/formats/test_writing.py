"""What is written reads back equal."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crewsolve.formats.files import loads, read_entries
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.text.writer import attempt_to_text
from crewsolve.model.attempt import Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.mission import Mission
from crewsolve.records.readings import readings_of
from tests.formats.tables import corpus, played_at_random

AWKWARD = [
    *(
        "JARVIS",
        "Jarvis",
        "open",
        "Open",
        "Mission",
        "Mission 8",
        "Tricks",
        "Last",
        "Commander",
        "rest",
        "Rest",
    ),
    *(
        "None",
        "Seat 0",
        "Seat 1",
        "seat 2",
        "0",
        "1",
        "007",
        "Trick 1",
        "Pink 9",
        "Blue",
        "O",
        "Won By",
        "?",
        "-",
    ),
    *(
        "A won by B",
        "A (JARVIS)",
        "A: B",
        "A, B: C",
        '"A"',
        "#1",
        "{A}",
        " A ",
        "NORTH",
        "McCoy",
        "\ud800",
        "\x00",
    ),
    *("Keine", "Left", "İ", "I", "ı", "A  B", "A B", "x;y"),
]
texts = st.one_of(st.sampled_from(AWKWARD), st.text(max_size=8))
names = st.lists(
    texts.filter(str.strip), min_size=5, max_size=5, unique_by=lambda name: name.strip().casefold()
)


@pytest.mark.parametrize("name", ["missions", "positions", "open"])
def test_the_corpus(name):
    for attempt in corpus(name)[::3]:
        assert loads(attempt_to_text(attempt)) == attempt


@settings(max_examples=250, derandomize=True, deadline=None)
@given(
    names=names,
    id_=st.one_of(st.none(), st.integers(), texts),
    players=st.integers(2, 5),
    mission=st.sampled_from([8, 12, 50]),
    role=st.sampled_from(["first", "open", "hands", "mission", "p9", "x_1", "hero"]),
    own=st.booleans(),
)
def test_any_names_and_ids(names, id_, players, mission, role, own):
    attempt = played_at_random(0, players, 6, mission=mission, distress=True)
    radio = (Signal(1, 2, Card.B8, Position.ONLY), Signal(0, 1, Card.P1))
    attempt = replace(attempt, players=tuple(names[: attempt.seats]), id=id_, radio=radio)
    if own and mission == 8:
        rules = Mission(
            None, names[0], names[1], 3, attempt.mission.tokens, roles=(role,), commander_takes_role=True
        )
        attempt = replace(attempt, mission=rules, roles={role: 2})
    assert loads(attempt_to_text(attempt)) == attempt
    assert loads(json.dumps(attempt_to_json(attempt))) == attempt


def test_every_example_can_be_read():
    examples = [
        path
        for path in (Path(__file__).parents[2] / "examples").iterdir()
        if path.suffix in (".crew", ".jsonl")
    ]
    entries = [entry for path in examples for entry in read_entries(str(path))]
    readings = [readings_of(entry.read()) for entry in entries if not entry.view]
    assert len(readings) >= 8
    assert not any(each.slip for each in readings)
