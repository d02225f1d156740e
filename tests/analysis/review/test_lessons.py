"""What each player could learn."""

import json
from dataclasses import replace

import pytest

from crewsolve.analysis.logbook.lessons import Example, Habit, card_habit, lessons
from crewsolve.formats.files import loads
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.model.cards import Card
from tests.analysis.review.games import NAMES
from tests.analysis.review.running import lines, run
from tests.commands.support import typed


@pytest.mark.parametrize(
    ("trick", "chosen", "better", "habit"),
    [
        ("", "R3", "G9", "trump-spent"),
        ("", "P2", "R4", "trump-held-back"),
        ("", "P2", "B6", "lead-colour"),
        ("", "G9", "G2", "too-high"),
        ("", "G2", "G6", "too-low"),
        ("G6 G1", "G4", "G5", "task-too-soon"),
        ("G6 G1", "G7", "G4", "task-held-back"),
        ("G6 G1", "G7", "G5", "overtaking"),
        ("G6 G1", "G5", "G7", "ducking"),
        ("G9 G1 G5 G8\n G6", "P3", "P8", "discard"),
    ],
)
def test_the_kind_of_a_costly_card(trick, chosen, better, habit):
    position = loads(typed("North: G4", f"tricks:\n {trick}" * bool(trick)))
    assert card_habit(position, Card[chosen], Card[better]) == habit


def test_only_a_kind_that_shows_in_two_attempts_is_a_lesson_and_the_costliest_leads():
    def example(habit, cost):
        return Example(habit, 1, 0, "", "", 0.9 - cost, 0.9)

    first = [example(Habit.PICK, 0.5), example(Habit.PICK, 0.5), example(Habit.DUCKING, 0.1)]
    later = [example(Habit.DUCKING, 0.1), example(Habit.DISCARD, 0.3)]
    found = lessons([first, later, later[1:]])
    assert [(lesson.habit, len(lesson.examples)) for lesson in found] == [("discard", 2), ("ducking", 2)]


def test_the_logbook_gives_a_recurring_slip_to_the_one_who_made_it(tmp_path):
    # North's green 9 is winning, and South still plays West's task to it.
    slip = replace(loads(typed("West: G4", "tricks:\n G9 G1 G4 G8")), players=NAMES[:4])
    path = tmp_path / "evening.jsonl"
    path.write_text("\n".join([json.dumps(attempt_to_json(slip))] * 2))
    [row] = lines(run("logbook", path, "--json", "--samples", 40))
    taught = {player["name"]: player.get("lessons", []) for player in row["players"]}
    [lesson] = taught["South"]
    assert (lesson["kind"], lesson["times"]) == ("task-too-soon", 2)
    assert [(each["place"][-6:], each["step"]) for each in lesson["examples"]] == [
        ("line 1", 2),
        ("line 2", 2),
    ]
    assert not taught["East"] + taught["West"]
    assert "South: Waiting with a task card" in run("logbook", path, "--samples", 40).stdout
    path.write_text(json.dumps(attempt_to_json(slip)))
    assert "could learn" not in run("logbook", path, "--samples", 40).stdout
