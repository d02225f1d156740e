"""No output option overwrites an input of the same run."""

import json
import os
from pathlib import Path

import pytest

import crewsolve
from tests.commands.support import HANDS, run, typed

HAND_OPTIONS = [word for cards in HANDS.values() for word in ("--hand", cards)]


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text("tasks = 1")
    Path("deal.crew").write_text(typed("North: G4", "mission: mine.toml"))
    hands = [cards.split() for cards in HANDS.values()]
    attempt = {"mission": "mine.toml", "hands": hands, "tasks": [{"card": "G4", "owner": 0}]}
    Path("deal.json").write_text(json.dumps(attempt))


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    ("victim", "words"),
    [
        ("deal.crew", ["solve", "deal.crew", "--html", "out.html"]),
        ("deal.crew", ["review", "deal.crew", "--html", "out.html"]),
        ("mine.toml", ["solve", "deal.crew", "--html", "out.html"]),
        ("mine.toml", ["solve", "deal.json", "--html", "out.html"]),
        ("mine.toml", ["review", "deal.crew", "--html", "out.html"]),
        (
            "mine.toml",
            ["solve", *HAND_OPTIONS, "--task", "G4", "--mission", "mine.toml", "--html", "out.html"],
        ),
        ("mine.toml", ["estimate", "--mission", "1,mine.toml", "--out", "out.jsonl"]),
        ("mine.toml", ["estimate", "--mission", "mine.toml", "--plot", "out.svg"]),
    ],
)
def test_an_input_under_another_name_is_spared(victim, words, link):
    before = Path(victim).read_bytes()
    link(victim, words[-1])
    result = run(*words)
    assert result.exit_code == 2
    assert f"{words[-1]} is an input file" in result.stderr
    assert Path(words[-1]).read_bytes() == before


def test_the_api_spares_a_mission_file_for_that_call_alone():
    with pytest.raises(crewsolve.BadInput, match="is an input file"):
        crewsolve.estimate("mine.toml", deals=1, out="mine.toml")
    os.remove("mine.toml")
    assert crewsolve.estimate(1, deals=1, out="mine.toml").rows
