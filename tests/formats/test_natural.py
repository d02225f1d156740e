"""Records as tables write them: each is read as it was meant, or refused with its cause."""

import random
import re
from dataclasses import replace

import pytest

from crewsolve.formats.files import load, loads, loads_entries, loads_record, read_entries
from crewsolve.formats.text.writer import view_to_text
from crewsolve.model.cards import card_list
from crewsolve.model.game import Game
from crewsolve.support.errors import BadInput
from tests.formats.form_typist import FormTypist, random_record
from tests.formats.tables import CLEAN, CLEAN_ATTEMPT, INPUTS
from tests.formats.test_views import random_views
from tests.formats.typist import Typist, random_attempt

MARKS = [
    "?",
    "rest",
    "(",
    ")",
    "{",
    "}",
    ":",
    "->",
    "/",
    "#",
    '"',
    "|",
    "0",
    "10",
    "JARVIS",
    "won by",
    "radio",
]


def gist(attempt):
    """The attempt less the order in which its tasks and signals are listed."""
    tasks = tuple(sorted(attempt.tasks, key=lambda task: task.card))
    return replace(attempt, tasks=tasks, radio=tuple(sorted(attempt.radio, key=lambda signal: signal.seat)))


@pytest.mark.parametrize("path", sorted((INPUTS / "natural").glob("*.crew")), ids=lambda path: path.stem)
def test_a_natural_record_equals_its_clean_form(path):
    read, clean = load(path), load(path.with_suffix(".clean"))
    assert gist(replace(read, radio=read.radio * bool(clean.radio))) == gist(clean)  # One leaves it out.


@pytest.mark.parametrize("path", sorted((INPUTS / "styles").iterdir()), ids=lambda path: path.stem)
def test_each_style_equals_the_clean_form_above_it(path):
    clean, *styles = path.read_text("utf-8").split("\n%%\n")
    for style in styles:
        assert gist(loads(style)) == gist(loads(clean)), style


@pytest.mark.parametrize(
    ("after", "remark"),
    [
        ("mission: 8", "\nWe got through missions 5, 6 and 7 tonight"),
        ("G4(1)", " (has to be in the first trick)"),
        ("Y9(3)", "\nSouth grumbled about the yellow 9."),
        ("G4 G8", " <- task!"),
        ("G4 G8", " (East only had the one green)"),
        ("G4 G8", "\nNorth still had P6, B9 and R4 in hand"),
        ("G4 G8", "\x1b[0m"),
        ("P2 P8", "\nNot one rocket played. Should South have played P1?"),
        ("P2 P8", " ?\nWhat should South play now?"),
    ],
)
def test_a_remark_changes_nothing(after, remark):
    assert after in CLEAN
    assert loads(CLEAN.replace(after, after + remark)) == CLEAN_ATTEMPT


def test_records_that_a_model_typed_without_sight_of_the_reader():
    entries = list(read_entries(str(INPUTS / "varied" / "attempts.jsonl")))
    assert len(entries) == len(list((INPUTS / "varied").glob("*.txt")))
    for entry in entries:
        read = load(INPUTS / "varied" / f"{entry.id}.txt")
        assert gist(replace(read, id=entry.id, players=())) == gist(entry.attempt()), entry.id


def test_random_mixtures_of_habits_are_read_back_equal_or_refused():
    refused = 0
    for seed in range(140):
        attempt = random_attempt(seed)
        text = Typist(seed).text(attempt)
        try:
            assert gist(loads(text)) == gist(attempt), text
        except BadInput as refusal:
            refused += bool(refusal.cause)
    assert refused <= 4


def test_whatever_the_first_releases_form_allowed_reads_back_equal():
    for seed in range(120):
        record = random_record(seed)
        text = FormTypist(seed).text(record)
        read = loads_record(text)
        expected = replace(record, setup=gist(record.setup), origin=read.origin)
        assert replace(read, setup=gist(read.setup)) == expected, text


def mutated(text, dice):
    pieces = re.findall(r"\w+|\s+|.", text)
    for _ in range(dice.randint(1, 4)):
        at, other = dice.randrange(len(pieces)), dice.choice([*pieces, *MARKS])
        pieces[at : at + dice.choice([0, 1, 1, 2, 9])] = [dice.choice([other, f" {other} ", "", "\n"])]
    return "".join(pieces)


def test_a_mutated_file_is_read_or_refused_and_never_crashes():
    dice, outcomes = random.Random(0), set()
    for path in sorted((INPUTS / "natural").glob("*.crew")) * 12:
        for entry in loads_entries(mutated(path.read_text("utf-8"), dice)):
            try:
                outcomes.add(bool(entry.attempt()))
            except BadInput as refusal:
                outcomes.add(not refusal.cause)
    assert outcomes == {True, False}


def ambiguous(name):
    [entry] = loads_entries((INPUTS / "ambiguous" / f"{name}.crew").read_text())
    return entry


def test_hands_that_are_not_clockwise_are_reseated_and_it_is_said():
    entry = ambiguous("hands-not-clockwise")
    assert entry.attempt().players == ("North", "East", "South")
    assert "The hands are not listed clockwise. The play fits only North, East, South." in entry.notes


def test_players_named_like_cards_own_their_tasks():
    tasks = ambiguous("players-named-like-cards").attempt().tasks
    assert [(task.card.name, task.owner) for task in tasks] == [("G1", 1), ("G8", 3)]


def test_t_is_the_rocket():
    assert {"R2", "R4"} <= {card.name for card in ambiguous("t-for-trump").attempt().hands[0]}


def test_a_line_of_tasks_for_each_seat_never_loses_its_owners():
    assert "a line of tasks for each seat, but no names" in ambiguous("task-line-a-seat").error.cause


@pytest.mark.parametrize(
    "line", ["Mission no. 8", "M8", "Level 8", "Mission Nr. 8", "mission eight", "The Crew - 8th mission"]
)
def test_a_mission_is_never_dropped_as_a_title(line):
    assert loads(CLEAN.replace("mission: 8", line)) == CLEAN_ATTEMPT


def test_an_unused_line_and_a_missing_mission_are_said():
    [entry] = loads_entries(CLEAN.replace("mission: 8", "") + "East was not allowed to talk")
    assert entry.notes[0].startswith("Read as: clockwise North, East, South, West; tasks North G4(1), ")
    assert entry.notes[1].endswith("is a remark: 'East was not allowed to talk'")
    assert entry.notes[2] == "No mission is given, so the tasks are the whole goal."


def test_all_of_a_files_faults_are_told_at_once():
    with pytest.raises(BadInput) as refusal:
        loads(
            CLEAN.replace("P2 P6", "P2 pnik 6")
            .replace("East:  P8(2)", "Eats: P8(2)")
            .replace("G4 G8", "G4 G0")
        )
    assert re.findall(r"^line (\d+)", str(refusal.value), re.MULTILINE) == ["5", "12", "16"]
    assert all(typed in str(refusal.value) for typed in ("pnik 6", "Eats", "G0"))


def test_an_endgame_is_played_on_from_its_hands_and_leader():
    hands = ["P2 B6", "P3 B8", "P1 G5", "B1 Y2"]
    lines = [f"{name}: {hand}" for name, hand in zip(CLEAN_ATTEMPT.players, hands, strict=True)]
    game = Game(loads("\n".join([*lines, "tasks: East B1", "South to lead"])))
    assert [card_list(hand) for hand in game.hands] == hands
    assert (game.turn, game.outcome) == (2, "unfinished")


def test_an_evening_holds_attempts_with_their_dates():
    again = CLEAN.split("mission: 8")[1]
    entries = loads_entries(f"25.12.2026\n{CLEAN}lost\n\nSecond try{again}\n2026-12-26\nMission 9: won")
    records = [entry.read() for entry in entries]
    told = [(each.setup.mission.number, each.date.day, each.result) for each in records]
    assert told == [(8, 25, "lost"), (8, 25, None), (9, 26, "won")]
    assert entries[1].attempt() == CLEAN_ATTEMPT


@pytest.mark.parametrize("remark", ["the end of mission 8", "as in attempt 3"])
def test_a_mission_named_after_a_tricks_cards_begins_no_attempt(remark):
    [entry] = loads_entries(f"{CLEAN.rstrip()}, {remark}")
    assert entry.attempt() == CLEAN_ATTEMPT


def test_every_typed_view_reads_back_equal():
    for view in list(random_views())[::-3]:
        [entry] = loads_entries(view_to_text(view))
        assert entry.view == view, (entry.error, view_to_text(view))


def test_a_views_hand_may_be_typed_as_it_was_after_the_pass():
    others = "East: ?\nSouth: ?\nWest: ?\ntasks: North G4\ndistress: left P2 ? ? P7"
    [before], [after] = (
        loads_entries(f"hands:\nNorth: {card} P6 B6 B9 G2 G3 G6 G9 R3 R4\n{others}") for card in ("P2", "P7")
    )
    assert before.view
    assert after.view == before.view


NORTH, EAST = "North: P2 P6 B6 B9 G2 G3 G6 G9 R3 R4", "East: P3 P8 P9 B3 B4 B8 G1 Y3 Y7 R2"
THREE_HANDS = f"{NORTH}\n{EAST}\nSouth: P1 P4 P5 B2 B7 G4 G5 G7 Y1 Y9\n"
TWELVE = f"mission: 12\n{THREE_HANDS}West: rest\ntasks: North G4(omega), East P8, South Y9, West B1\ndraw:\n"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (
            f"Players: North, East, South, West\n{THREE_HANDS}tasks: North G4",
            f"{THREE_HANDS}West: rest\ntasks: North G4",
        ),
        (
            f"{TWELVE}East: P2\nSouth: P3\nWest: P1\nNorth: P7",
            f"{TWELVE}North: P2\nEast: P3\nSouth: P1\nWest: P7",
        ),
        (
            "hands:\nAnn: P2\nBen: P3 B3\nCy: P4 B4 G1\ntasks: Cy P3\nleader: Ann\ntricks:\nB2",
            "hands:\nAnn: P2 B2\nBen: P3 B3\nCy: P4 B4 G1\ntasks: Cy P3\nleader: Ann\ntricks:\nB2",
        ),
    ],
    ids=["a hand left out", "a draw by who got the card", "an endgame within a trick"],
)
def test_what_the_cards_settle_need_not_be_spelled_out(typed, clean):
    assert loads(typed) == loads(clean)


def test_the_heading_of_the_talk_is_no_remark():
    hands = "hands:\n  North: P3 P6 B1 B3 G8 G9 Y3 Y6 Y8 R4\n  East: ?\n  South: ?\n  West: ?\n"
    [entry] = loads_entries(f"mission: 5\n{hands}talk:\n  East: roles no\nwhat a day")
    assert [note for note in entry.notes if "remark" in note] == ["Line 9 is a remark: 'what a day'"]
