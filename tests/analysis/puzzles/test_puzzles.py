"""Puzzles are what they claim to be, by the other engine's word."""

import datetime
import json
import os
import re
import subprocess
import sys
from itertools import product

import pytest

from crewsolve.analysis.puzzles.answering import refute_obvious, reply
from crewsolve.analysis.puzzles.finding import daily_seed, puzzle_from_loss, seeded_puzzle
from crewsolve.analysis.puzzles.obvious import obvious_card
from crewsolve.analysis.puzzles.puzzle import Grade
from crewsolve.analysis.review.causes.tasks_to_blame import with_goals
from crewsolve.analysis.unseen.fitting_deals import FittingDeals
from crewsolve.formats.files import loads
from crewsolve.formats.json.form import attempt_from_json, attempt_to_json
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA, Edition
from crewsolve.model.validation import validate, warnings
from crewsolve.report.puzzle.words import explanation, question, refutation_words
from crewsolve.support.dice import Dice
from tests.analysis.review.games import corpus, dived, played, verdict
from tests.commands.support import objects, run, typed

KINDS = list(product(Edition, Grade))
SEEDS = 50 if os.environ.get("CREWSOLVE_FULL_TESTS") else 4  # Of each kind: 300 puzzles in all.


def winning_cards(position, **options):
    after = {card: position.with_plays([*position.plays, card]) for card in Game(position).legal_cards()}
    verdicts = {card: verdict(each, **options) for card, each in after.items()}
    assert Verdict.UNKNOWN not in verdicts.values()
    return tuple(card for card in after if verdicts[card] is Verdict.WINNABLE)


def check(puzzle):
    game = Game(puzzle.attempt)
    validate(puzzle.attempt)
    assert game.outcome == "unfinished"
    assert puzzle.obvious in set(game.legal_cards()) - set(puzzle.cards)
    in_play = set().union(*game.hands, game.current)
    assert {card for card in in_play if puzzle.cards[0] <= card <= puzzle.cards[-1]} == set(puzzle.cards)
    assert len({card.suit for card in puzzle.cards}) == 1
    assert puzzle.line.plays[: len(game.plays) + 1] == [*game.plays, puzzle.cards[0]]
    assert Game(puzzle.line).outcome == "won"


@pytest.mark.parametrize(("game", "grade"), KINDS)
def test_cpsat_agrees_that_the_solution_wins_and_no_other_card_does(game, grade):
    puzzles = [seeded_puzzle(seed, game, grade) for seed in range(SEEDS)]
    assert len({puzzle.attempt.hands for puzzle in puzzles}) == SEEDS
    for puzzle in puzzles:
        check(puzzle)
        assert (puzzle.attempt.game, puzzle.grade, warnings(puzzle.attempt)) == (game, grade, [])
        assert winning_cards(puzzle.attempt, engine=Engine.CPSAT) == puzzle.cards


@pytest.mark.parametrize(("game", "grade"), KINDS)
def test_from_one_hand_just_the_solution_wins_in_every_deal(game, grade):
    for seed in range(2):
        puzzle = seeded_puzzle(seed, game, grade, one_hand=True)
        check(puzzle)
        fitting = FittingDeals(Game(puzzle.attempt).view(puzzle.viewer))
        deals = [fitting.deal(number) for number in range(fitting.count)]
        assert puzzle.unseen.deals == len(deals) >= {"easy": 2, "medium": 4, "hard": 10}[grade]
        assert len(puzzle.unseen.upsets) > (grade is Grade.HARD)
        assert set.intersection(*(set(winning_cards(deal)) for deal in deals)) == set(puzzle.cards)
        for card, deal in puzzle.unseen.upsets.items():
            assert deal in deals
            assert card not in winning_cards(deal, engine=Engine.CPSAT)
            assert "Suppose that" in refutation_words(puzzle, reply(puzzle, puzzle.attempt, card).refutation)


@pytest.mark.parametrize(("game", "grade"), KINDS)
def test_a_wrong_card_is_refuted_on_the_table_and_the_right_ones_finish_the_line(game, grade):
    puzzle = seeded_puzzle(100, game, grade)
    for card in set(Game(puzzle.attempt).legal_cards()) - set(puzzle.cards):
        line, refutation = reply(puzzle, puzzle.attempt, card)
        after = puzzle.attempt.with_plays([*puzzle.attempt.plays, card])
        assert line.plays[: len(after.plays)] == after.plays
        assert Game(line).outcome == "lost"
        assert (
            verdict(with_goals(after, refutation.broke.tasks, refutation.broke.conditions)) is Verdict.DOOMED
        )
    position = puzzle.attempt
    while Game(position).outcome == "unfinished":
        assert Game(position).turn == puzzle.seat
        position, refutation = reply(puzzle, position, winning_cards(position)[-1])
        assert not refutation
    assert Game(position).outcome == "won"


def test_an_explanation_is_true_of_the_line():
    checked = set()
    for seed, game in product(range(12), Edition):
        puzzle = seeded_puzzle(seed, game, Grade.EASY)
        text, end = (
            " ".join([question(puzzle), *explanation(puzzle, refute_obvious(puzzle))]),
            Game(puzzle.line),
        )
        assert game is not DEEP_SEA or not re.search("ocket|ommander", text)

        def winner(number, end=end):
            return end.setup.name(end.tricks[int(number) - 1].winner)

        facts = {
            r"(\w+) wins? trick (\d+)": lambda name, number: name == "to" or name == winner(number),
            r"trick (\d+), which (\w+) wins": lambda number, name: name == winner(number),
            r"In trick (\d+) (\w+) (?:takes|completes)": lambda number, name: name == winner(number),
            r"kept to win trick (\d+)": lambda number, end=end, card=puzzle.obvious: (
                end.tricks[int(number) - 1].winning_card is card
            ),
            r"in trick (\d+) \w+ can discard (\w+)": lambda number, colour, end=end: (
                end.tricks[int(number) - 1].cards[0].suit.word != colour
            ),
        }
        for pattern, is_true in facts.items():
            for found in re.finditer(pattern, text):
                assert is_true(*found.groups()), (found[0], text)
                checked.add(pattern)
    assert len(checked) == len(facts)


def test_the_obvious_card_does_a_task_now_or_else_is_the_lowest():
    assert obvious_card(Game(loads(typed("North: G4")))) is Card.G9
    assert obvious_card(Game(loads(typed("North: G4", "tricks:\n G9 G1")))) is Card.G4
    assert obvious_card(Game(loads(typed("North: Y9", "tricks:\n G9 G1")))) is Card.G4
    assert obvious_card(Game(loads(typed("East: G4", "tricks:\n G9 G1")))) is Card.G5


def test_a_groups_own_losses_give_puzzles():
    losses = [attempt for attempt, _ in corpus()[::6]]
    losses += [played(dived(index, range(1, 12)), Dice(index), careful=True) for index in range(15)]
    found = [(attempt, puzzle) for attempt in losses if (puzzle := puzzle_from_loss(attempt))]
    assert {puzzle.attempt.game for _, puzzle in found} == set(Edition)
    assert {puzzle.played is None for _, puzzle in found} == {True, False}
    for attempt, puzzle in found:
        check(puzzle)
        assert puzzle.attempt.hands == attempt.hands
        assert winning_cards(puzzle.attempt) == puzzle.cards
        if puzzle.played:
            assert attempt.plays[: len(puzzle.attempt.plays) + 1] == [*puzzle.attempt.plays, puzzle.played]


def test_the_command(tmp_path):
    [fields] = objects(run("puzzle", "--game", "deep-sea", "--seed", 5, "--json"))
    assert [card.name for card in winning_cards(attempt_from_json(fields["attempt"]))] == fields["cards"]
    asked = ["puzzle", "--game", "deep-sea", "--seed", 5]
    assert "keeps the win." not in run(*asked).stdout
    assert "Right." in run(*asked, "--try", fields["cards"][0].lower()).stdout
    assert "No. After" in run(*asked, "--try", fields["obvious"]).stdout
    assert run(*asked, "--try", fields["attempt"]["tricks"][0][0]).exit_code == 2
    today = daily_seed(datetime.date.today())
    assert objects(run("puzzle", "--json")) == objects(run("puzzle", "--json", "--seed", today))
    won = tmp_path / "won.json"
    won.write_text(json.dumps(fields["solution"]))
    assert "No puzzle" in run("puzzle", won).stderr
    lost = next(attempt for attempt, _ in corpus() if puzzle_from_loss(attempt))
    won.write_text(json.dumps(attempt_to_json(lost)))
    assert "Which card keeps the win?" in run("puzzle", won).stdout


def test_a_puzzle_from_one_hand_shows_no_other():
    puzzle = seeded_puzzle(3, one_hand=True)
    rows = run("puzzle", "--seed", 3, "--one-hand").stdout.split("This trick")[1].splitlines()[2:]
    assert ["?" in row for row in rows[: puzzle.attempt.seats]] == [
        seat != puzzle.viewer for seat in range(puzzle.attempt.seats)
    ]


def test_puzzles_need_nothing_that_a_browser_lacks():
    script = """
import sys
from crewsolve.analysis.puzzles.answering import refute_obvious
from crewsolve.analysis.puzzles.finding import DEEP_SEA, seeded_puzzle
from crewsolve.report.puzzle.json import puzzle_to_json
puzzle = seeded_puzzle(1, DEEP_SEA, one_hand=True)
puzzle_to_json(puzzle, refute_obvious(puzzle))
print(*{"numpy", "ortools", "rich", "click", "loky"} & sys.modules.keys())
"""
    seeded_puzzle(1, DEEP_SEA)  # Compiling does need NumPy.
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
    )
