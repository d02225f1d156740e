"""Deep Sea and people's own tasks, through `solve`, `review` and `logbook`."""

import io
import json
import re
from dataclasses import replace
from functools import cache

import pytest

from crewsolve.analysis.review.causes.tasks_to_blame import only
from crewsolve.analysis.review.findings import Cause, changes
from crewsolve.analysis.review.reviewing import review
from crewsolve.formats.json.form import attempt_from_json, attempt_to_json
from crewsolve.model.answer import Verdict
from crewsolve.model.choices import owner_choices, owners_are_legal
from crewsolve.model.game import Game
from crewsolve.records.record import Record, RecordedTrick
from crewsolve.report.page.lines import page_data
from crewsolve.report.review.json import review_to_json
from crewsolve.report.review.page import review_page
from crewsolve.report.review.terminal import print_review
from crewsolve.report.review.words import review_text
from crewsolve.report.terminal import make_console
from crewsolve.support.dice import Dice
from tests.analysis.review.games import NAMES, dived, played, verdict
from tests.analysis.review.running import lines, run
from tests.commands.support import run as run_plainly

HANDS = [
    "P2 P6 B6 B9 G2 G3 G6 G9 R3 R4",
    "P3 P8 P9 B3 B4 B8 G1 Y3 Y7 R2",
    "P1 P4 P5 B2 B7 G4 G5 G7 Y1 Y9",
    "P7 B1 B5 G8 Y2 Y4 Y5 Y6 Y8 R1",
]
OTHER_GAMES_WORDS = re.compile("rocket|commander|radio|JARVIS", re.IGNORECASE)


def record(*tasks, tricks=(), **more):
    """Each task is its id, then its owner and its prediction if it has them."""
    return {
        "game": "deep-sea",
        "players": ["North", "East", "South", "West"],
        "hands": [hand.split() for hand in HANDS],
        "tasks": [dict(zip(("task", "owner", "prediction"), task, strict=False)) for task in tasks],
        "tricks": [trick.split() for trick in tricks],
    } | more


def reviewed(*tasks, **more):
    return review(attempt_from_json(record(*tasks, **more)), samples=0)


def printed(command, fields, *options):
    return " ".join(run_plainly(command, "-", *options, stdin=json.dumps(fields)).output.split())


@cache
def random_reviews():
    attempts = (played(dived(index, range(1, 20)), Dice(index), careful=True) for index in range(40))
    return [review(attempt, samples=0) for attempt in attempts]


def test_a_core_is_doomed_with_no_task_to_spare_and_a_rescue_is_legal():
    doomed = [found for found in random_reviews() if found.core]
    assert len(doomed) >= 5
    for found in doomed:
        start = found.attempt.with_plays([])
        assert verdict(only(start, found.core)) is Verdict.DOOMED
        for spared in found.core if len(found.core) > 1 else ():
            assert verdict(only(start, set(found.core) - {spared})) is Verdict.WINNABLE
        wins = [
            other
            for tasks in owner_choices(
                replace(start, tasks=tuple(t._replace(owner=None) for t in start.tasks))
            )
            if len(start.tasks) < 4
            if verdict(other := replace(start, tasks=tasks, predictions={})) is Verdict.WINNABLE
        ]
        if found.cause is Cause.DRAFT:
            saved = found.doom.draft.solution
            assert owners_are_legal(saved)
            assert Game(saved).outcome == "won"
            assert not wins or changes(start, saved) == min(changes(start, other) for other in wins)
        else:
            assert not wins


def test_the_losing_card_is_the_first_that_leaves_no_win():
    mistakes = [(found.attempt, found.mistake) for found in random_reviews() if found.mistake]
    assert len(mistakes) >= 15
    for attempt, mistake in mistakes:
        before = attempt.plays[: mistake.step]
        cards = Game(attempt.with_plays(before)).legal_cards()
        keeping = [card for card in cards if verdict(attempt.with_plays([*before, card])) is Verdict.WINNABLE]
        assert list(mistake.instead) == keeping
        assert keeping
        assert mistake.card not in keeping


def test_no_output_has_a_word_of_the_other_game():
    def texts(data):
        if isinstance(data, dict | list | tuple):
            return [
                text for part in (data.values() if isinstance(data, dict) else data) for text in texts(part)
            ]
        return [data] * isinstance(data, str)

    for found in random_reviews()[:20]:
        console = make_console(file=io.StringIO(), width=100)
        print_review(console, found)
        shown = [
            console.file.getvalue(),
            *texts(review_to_json(found)),
            *texts(page_data(review_page(found))),
        ]
        assert not list(filter(OTHER_GAMES_WORDS.search, shown))


def test_names_and_errors_in_the_games_words():
    names = ["Rocket", "commander", "radio star", "West"]
    assert "Rocket holds submarines 3 and 4" in printed("solve", record(("tricks-0", 0), players=names))
    assert "commander has no 5" in printed("solve", record(("with-5", 1), players=names))
    passed = {"direction": "left", "cards": ["R3", "P3", "P1", "P7"]}
    assert "submarines may not be passed" in printed("review", record(("last", 0), distress=passed))


def test_a_forbidden_lead_loses_before_its_trick_is_over():
    for trick in "G9", "G9 G1", "G9 G1 G4 G8":
        found = reviewed(("no-green", 0), ("no-lead-pink-green", 0), tricks=[trick])
        assert (found.outcome, found.ending.trick) == ("lost", 1)
        assert found.ending.reason == "North led G9 but was not allowed to"
    fields = record(("no-lead-pink-green", 0), tricks=["G9"])
    assert "✗no-lead-pink-green lost" in printed("solve", fields)
    found = review(attempt_from_json(fields), samples=0)
    assert found.mistake.step == 0
    assert page_data(review_page(found))["lines"][0]["steps"][1]["outcome"] == "lost"


def test_a_prediction_that_cannot_be_met_is_blamed_and_not_the_draft():
    found = reviewed(("predict-open", 0, 1), ("win-Y1", 2))
    saved = found.doom.draft.solution
    assert (found.cause, saved.tasks) == (Cause.DRAFT, found.attempt.tasks)
    assert review_text(found).startswith("Lost to the prediction")
    assert f"North predicting {next(iter(saved.predictions.values()))} tricks" in review_text(found)


def test_a_solution_shows_the_predictions_that_it_chose():
    assert re.search(
        r"Prediction: North predicts \d+ tricks", printed("solve", record(("predict-hidden", 0)))
    )


def test_nobody_is_held_to_a_prediction_that_they_were_not_told():
    tricks = ["B6 B3 B7 B1"]
    secret = review_text(reviewed(("predict-hidden", 2, 0), tricks=["G6 G1 G7 G8", "Y2 P2 Y3 Y9"]))
    assert "not told" not in secret  # South's own card.
    told, hidden = (
        reviewed((task, 3, 0), tricks=["G2 G1 G4 G8"]) for task in ("predict-open", "predict-hidden")
    )
    assert hidden.mistake.seat != 3
    assert "West's prediction was secret" in review_text(hidden)
    assert "secret" not in review_text(told)
    assert "does not give West's prediction" in review_text(reviewed(("predict-hidden", 3), tricks=tricks))


def test_a_redeal_and_a_clash_get_their_verdict_and_a_sentence():
    hands = [hand.replace("P2", "r").replace("R2", "P2").replace("r", "R2").split() for hand in HANDS]
    redeal = record(("exactly-2-subs", 1), hands=hands)
    assert "North was dealt submarines 2, 3 and 4" in printed("solve", redeal)
    assert "new deal" in printed("review", redeal, "--samples", "0")
    answer = json.loads(printed("solve", record(("first",), ("first-2",)), "--json"))
    assert answer["verdict"] == "doomed"
    assert "Whoever takes them, some tasks clash" in answer["notes"][0]
    assert "With these owners" in review_text(reviewed(("win-P3", 0), ("no-pink", 0), mission=17))


def test_with_open_owners_the_core_is_doomed_under_every_legal_choice():
    found = reviewed(("first",), ("win-Y1",), ("first-2",))
    assert [card.id for card in found.core] == ["first", "first-2"]
    assert len(found.doom.most_tasks) == 2
    # Only North could win R3, and North is the captain, whom this draft skips.
    assert [card.id for card in reviewed(("win-R3",), ("win-Y1",), mission=25).core] == ["win-R3"]


def test_a_record_with_gaps():
    attempt = attempt_from_json(record(("no-green", 0), tricks=["G9 G1 G4 G8"]))

    vague = RecordedTrick((attempt.plays[0], None, None, None))
    found = review(replace(Record.of(attempt), tricks=(vague,)), samples=0)
    assert (found.readings, found.outcome, found.mistake.card.name) == (3, "lost", "G9")


@pytest.mark.parametrize("game", ["planet-nine", "deep-sea"])
def test_a_task_of_ones_own(game):
    own = {"id": "rocket-science", "goal": {"cards": "rockets", "more_than": {"cards": "green"}}}
    mission = {"name": "rocket club", "own_tasks": [own], "game": game}
    mission |= {"tasks": 1} if game == "planet-nine" else {}
    fields = record(("rocket-science", 0), tricks=["G9 G1 G4 G8"], game=game, mission=mission)
    text = printed("review", fields, "--samples", "0")
    word = "submarine" if game == "deep-sea" else "rocket"
    assert f"North could no longer win more {word}s than green cards" in text
    assert "rocket-science" in text
    assert "ocket club" in text


def test_each_game_has_its_own_log(tmp_path):
    lost = record(("first", 0), ("no-pink", 1), tricks=["G9 G1 G4 G8", "P2 P9 P1 P7"])
    other = attempt_to_json(
        attempt_from_json(record(game="planet-nine") | {"tasks": [{"card": "G4", "owner": 0}]})
    )
    path = tmp_path / "both.jsonl"
    path.write_text("\n".join(map(json.dumps, [lost, other])))
    dive, flight = lines(run("logbook", path, "--json", "--samples", 0))
    assert (dive["game"], dive["misplayed"], dive["players"][0]["tasks_done"]) == ("deep-sea", 1, 1)
    assert "game" not in flight
    assert run("logbook", path, "--samples", 0).stdout.count("for a score of 1.") == 2


def test_a_deal_given_as_options():
    hands = [
        part for name, hand in zip(NAMES[:4], HANDS, strict=True) for part in ("--hand", f"{name}: {hand}")
    ]
    result = run_plainly("solve", *hands, "--game", "deep-sea", "--task", "East: no subs", "--json")
    assert json.loads(result.stdout)["solution"]["tasks"] == [{"task": "no-subs", "owner": 1}]
