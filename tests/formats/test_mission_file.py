"""A user's own mission file, and what is said of a faulty one."""

import pytest

from crewsolve.formats.mission_file import find_mission
from crewsolve.model.cards import Card
from crewsolve.model.conditions import Collects
from crewsolve.model.goals.algebra import DealtTo
from crewsolve.support.errors import BadInput


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_and_named_however_it_was_saved(tmp_path, encoding):
    text = 'summary = "Grün"\n[[conditions]]\nkind = "collects"\nplayer = "right of G9"\ncards = ["g1", "G2"]'
    (tmp_path / "greens.toml").write_text(text, encoding=encoding)
    mission = find_mission("greens.toml", tmp_path)
    assert (mission.number, mission.name, mission.summary) == (None, "greens", "Grün")
    assert mission.conditions == (Collects(DealtTo(Card.G9, -1), frozenset({Card.G1, Card.G2})),)


def condition(fields):
    return f"conditions = [{{{fields}}}]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no goal"),
        ("tasks = ", "not valid TOML"),
        ("task = 3", "Did you mean 'tasks'"),
        ("tasks = 37", "from 0 to 36"),
        ("tasks = true", "whole number"),
        ("tasks = 2\nnumber = 8", "no field 'number'"),
        ('tasks = 2\ntokens = ["6"]', r"tokens\[0\] must be one of"),
        ('tasks = 2\ntokens = ["1", "1"]', "listed twice"),
        ('tasks = 1\ntokens = ["1", "2"]', "more tokens than tasks"),
        ('tasks = 2\nowners = "auction"', '"draft", "decision", "distribution"'),
        ('tasks = 2\nroles = ["a", "a"]', "listed twice"),
        ('tasks = 2\nroles = ["commander"]', "other than"),
        (condition('kind = "lose"'), "one of collects"),
        (condition('cards = "9s"'), "needs one limit"),
        (condition('kind = "win-with"'), "cards' is missing"),
        (condition('kind = "win-with", cards = "purple"'), "a card such as"),
        (condition('kind = "win-with", cards = []'), "at least one card"),
        (condition('kind = "win-with", cards = "1s", at_least = 5'), "from 1 to the number of cards, 4"),
        (condition('kind = "win-with", cards = "1s", at_least = 2, rising = true'), "leave out at_least"),
        (condition('kind = "collects", cards = "pink", player = "pilot"'), "no player 'pilot'"),
        (condition('kind = "wins-tricks", player = "commander", tricks = [0]'), "1 is the first"),
        (condition('kind = "trick-count", player = "commander"'), "at_least, at_most or both"),
        (
            condition('kind = "trick-count", player = "commander", at_least = 2, at_most = 1'),
            "more than at_most",
        ),
        (condition('kind = "in-last-trick", token = "omega"'), "no token omega"),
        (condition('kind = "balance", only = true'), r"no field 'conditions\[0\].only'"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("tasks = 1\n" + "a." * 30_000 + "a = 1", "Line 2 has more than 200 dots", id="dotted"),
        pytest.param("[" + '"a" . ' * 10_000 + "a]", "more than 200 dots", id="dotted table"),
        (condition('kind = "collects", cards = "pink", player = "everyone"'), "cannot hold for everyone"),
        (condition('kind = "never-takes", cards = "pink"'), "player' is missing"),
        ('task_cards = ["P1", "p1"]', "a task twice"),
        ('task_cards = ["R1"]', "is a rocket"),
        ('tasks = 1\ntask_cards = ["P1", "P2"]', "more task cards than tasks"),
        pytest.param("#" * 200_000, "too large", id="huge"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(tmp_path, text, message):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(BadInput, match=message) as refusal:
        find_mission("own.toml", tmp_path)
    assert "own.toml" in refusal.value.place


@pytest.mark.parametrize(
    ("reference", "message"),
    [("0", "no mission 0"), ("51", "1 to 50"), ("absent.toml", "cannot be read"), (".", "cannot be read")],
)
def test_a_mission_that_is_not_there_is_refused(tmp_path, reference, message):
    with pytest.raises(BadInput, match=message):
        find_mission(reference, tmp_path)
