"""Mission Deep Sea in the typed form: its tasks by id and in a player's words."""

import re
from dataclasses import replace

import pytest

from crewsolve.analysis.deals import deal
from crewsolve.formats.files import loads, loads_entries
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.formats.text.task_words import find_tasks
from crewsolve.formats.text.writer import attempt_to_text, view_to_text
from crewsolve.model.dealing import with_random_choices
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import Sonar
from crewsolve.model.view import seen_by
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput
from tests.formats.tables import CLEAN

CARDS = deep_sea_tasks()
HANDS = "game: deep sea\n" + CLEAN[CLEAN.index("hands:") : CLEAN.index("tasks:")]


def tasks(text):
    attempt = loads(HANDS + text)
    said = [
        f"{'-NESW'[1 + (-1 if task.owner is None else task.owner)]} {task.card}" for task in attempt.tasks
    ]
    return ", ".join([*said, *(f"={tricks}" for tricks in attempt.predictions.values())])


def test_each_card_is_found_by_its_id_and_by_its_own_words():
    for card in CARDS.values():
        assert find_tasks(card.id.upper(), CARDS.values()) == [card]
        assert find_tasks(DEEP_SEA.says(card.words), CARDS.values()) == [card]


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("exactly 2 green", "exactly-2-green"),
        ("no subs", "no-subs"),
        ("the 3 submarine", "win-R3"),
        ("3 submarines", "exactly-3-subs"),
        ("I won't take any nines", "no-9s"),
        ("a 5 with a 7", "5-with-7"),
        ("2 tricks in a row", "run-2"),
        ("exactly two tricks in a row", "only-run-2"),
        ("more pinks than greens", "pink-gt-green"),
        ("never open a trick with pink or green", "no-lead-pink-green"),
        ("prediction", "predict-open predict-hidden"),
        ("yellow 9", "win-Y9-B7"),
        ("almost no subs", ""),
    ],
)
def test_words_find_their_card_or_the_candidates(words, ids):
    assert [card.id for card in find_tasks(words, CARDS.values())] == ids.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "tasks:\nNorth: exactly 2 green, no 1s, 2s or 3s\nEast: no subs",
            "N exactly-2-green, N no-1s-2s-3s, E no-subs",
        ),
        ("Tasks: North first trick, last trick; East pink 3", "N first, N last, E win-P3"),
        ("North must win the first and the last trick.\nEast takes no-subs", "N first-and-last, E no-subs"),
        ("All tasks to West: no subs; no 9s", "W no-subs, W no-9s"),
        ("West took all three tasks:\n- no subs\n- no 9s\n- no 1s", "W no-subs, W no-9s, W no-1s"),
        (
            "East's tasks\n* no subs / no 9s\nPlay\nNorth G9 | East G1 | South G4 | West G8",
            "E no-subs, E no-9s",
        ),
        ("open: win-P3 tricks-0", "- win-P3, - tricks-0"),
        ("tasks:\n- blue 1, 2 and 3 (West)\n- no pink (2) -> East", "W win-B1-B2-B3, E no-pink"),
        ("tasks:\nEast: secret prediction of 3 tricks", "E predict-hidden, =3"),
        ("tasks:\nEast: predict-open\nEast predicts 0", "E predict-open, =0"),
        ("tasks:\nEast: no tricks\nG9 G1 G4 G8\nNorth won the first trick", "E tricks-0"),
    ],
)
def test_tasks_as_people_write_them(text, expected):
    assert tasks(text) == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("East: exactly 2", "fits several tasks. It could be: exactly-2-blue, exactly-2-green"),
        ("East: predict the tricks", "fits several tasks. It could be: predict-open, predict-hidden"),
        ("East: win a 9", "fits several tasks"),
        ("East: a 7 with a 5", "is no task"),
        ("East: more green than pink", "is no task"),
        ("East: hardly any subs", "is no task"),
        ("East: G4", "G4 alone is no task"),
        ("East: no subs (he declined)", "may change the record"),
    ],
)
def test_words_that_are_not_one_card_are_never_guessed(line, said):
    with pytest.raises(BadInput, match=said):
        tasks(f"tasks:\n{line}")


def test_the_sonar_and_the_timer():
    def read(title):
        attempt = loads(f"{title}\n{HANDS}tasks:\nEast: no subs")
        return attempt.sonar, attempt.timer

    assert read("Mission 20, rapture of the deep") == (Sonar.RAPTURE, False)
    assert loads(f"deep sea 1\n{HANDS}tasks:\nEast: pink 3").mission.number == 1
    assert read("Mission 9 (currents)") == (None, False)
    assert read("Mission 14, against the clock") == (None, True)


@pytest.mark.parametrize("number", [1, 6, 12, 14, 20, 26, 32, 40])
def test_what_is_written_reads_back_equal(number):
    for players in range(2, 6):
        dealt = deal(logbook_mission(number, DEEP_SEA), players, number, 0, timer=number == 26)
        for attempt in (dealt, with_random_choices(dealt, Dice("test", players))):
            text = attempt_to_text(attempt)
            assert loads(text) == attempt
            assert not re.search("JARVIS|commander|radio", text)
        [entry] = loads_entries(view_to_text(view := seen_by(attempt, attempt.commander)))
        assert entry.view == view


def test_tonoja_under_another_name_and_a_person_called_tonoja():
    attempt = deal(logbook_mission(3, DEEP_SEA), 2, 0, 0)
    names = ["Tonoja", "Ben"]
    names.insert(attempt.jarvis.seat, "Robot")
    attempt = replace(attempt, players=tuple(names))
    assert loads(attempt_to_text(attempt)) == attempt
