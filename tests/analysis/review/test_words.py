"""Sentences that have to read well, as well as be true."""

from types import SimpleNamespace

import pytest

from crewsolve.analysis.review.findings import Blocked
from crewsolve.analysis.review.reviewing import review
from crewsolve.formats.files import loads, loads_record
from crewsolve.model.game import Game
from crewsolve.report.review.doubt import readings_words
from crewsolve.report.review.phrases import blocked_words, loss_words
from crewsolve.report.review.words import summary
from tests.analysis.review.games import drafted

HANDS = """hands:
  North: P8 B1 B9 G4 G5 G6 G9 Y2 Y7 R3
  East:  P5 P6 P7 P9 B4 B6 G3 G7 Y4 R1
  South: P2 B3 B7 B8 G1 G8 Y3 Y8 Y9 R4
  West:  rest
"""
TASKS = "tasks: South: B8(1), West: B2(2), North: G3(3)\n"


def said(text):
    return " ".join(summary(review(loads_record(text), samples=0)))


def test_a_few_losing_cards_are_named_instead_of_many_that_keep_the_win():
    words = said(f"{HANDS}{TASKS}tricks: B7 B5 B9 B6")
    assert "Any legal card but blue 3 or 7 would have kept the win." in words


def test_a_short_trick_is_named_with_its_remedy():
    words = said(f"{HANDS}{TASKS}tricks:\n P2 P1 P8\n Y7 Y4 Y3 Y6")
    assert words.startswith("Trick 1 has 3 cards for 4 hands.")
    assert "Write ? for a card" in words


def test_the_only_goal_is_not_said_to_be_lost_twice():
    words = said(f"mission: 16\n{HANDS}tricks: Y9 Y1 Y2 Y4")
    assert "The loss showed at once: South won a trick with yellow 9" in words
    assert "no way" not in words


@pytest.mark.parametrize(("mission", "tricks"), [(9, "a trick"), (26, "2 tricks")])
def test_too_few_wins_name_the_kind_of_card(mission, tricks):
    attempt = loads(f"mission: {mission}\n{HANDS}")
    game = Game.at_start(attempt)
    plays = []
    while not game.over:
        plays.append(min(game.legal_cards(), key=lambda card: (card.rank == 1) == (not game.current)))
        game.play(plays[-1])
    assert loss_words(attempt.with_plays(plays)) == f"{tricks} had to be won with a colour 1, and none was"


def test_a_core_of_every_task_is_not_listed():
    attempt = drafted(47, 4, 0)
    blocked = Blocked(tuple(task.card for task in attempt.tasks), (), False)
    assert blocked_words(attempt, blocked) == "to do all 10 tasks"


def test_an_argument_is_not_given_as_the_reason_for_another_condition():
    hands = "Al: P12345678\nBo: B12345678\nCy: G12345678\nDi: Y12345678\nEve: rest"
    words = said(f"mission: 50\n{hands}\nfirst: Al\nlast: Bo")
    assert "no way for Al to win the first 4 tricks, and no other. Al has to win trick 1, but" in words


def test_a_slip_is_told_in_sentences_without_the_typed_line():
    words = said(f"{HANDS}{TASKS}tricks:\n P2 P1 P8 Y4")
    assert words.startswith("There is a slip in trick 1")
    assert "\n" not in words
    assert "P2 P1 P8 Y4" not in words


def test_a_goal_of_the_whole_crew_does_not_read_as_one_players():
    attempt = drafted(17, 4, 0)
    blocked = Blocked((attempt.tasks[0].card,), attempt.rules.conditions, False)
    assert blocked_words(attempt, blocked).startswith("to avoid winning a trick with a 9 and also for ")


@pytest.mark.parametrize(("counted", "words"), [(True, "1,460,713"), (False, "about 1,500,000")])
def test_an_estimate_of_the_readings_is_rounded(counted, words):
    assert readings_words(SimpleNamespace(readings=1_460_713), SimpleNamespace(counted=counted)) == words
