"""Rules that no logbook mission has, from the file to the referee, the engines and the commands."""

import json
import tomllib
from dataclasses import replace
from typing import get_args

import pytest
from click.testing import CliRunner

import crewsolve
from crewsolve.analysis.check.house_rules import random_condition, random_mission
from crewsolve.cli import main
from crewsolve.formats.fields import Value
from crewsolve.formats.mission_file import mission_fields, read_mission
from crewsolve.model.cards import CARDS, ROCKETS, Card
from crewsolve.model.conditions import NeverTakes, NeverWinWith, Shorthand, TrickCount
from crewsolve.model.dealing import deal, with_random_choices
from crewsolve.model.game import Game, replay
from crewsolve.model.goals.algebra import EVERYONE, DealtTo
from crewsolve.model.mission import Mission
from crewsolve.model.validation import validate
from crewsolve.report.missions import mission_rules
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput
from tests.model.tiny import tiny

CONDITIONS = [random_condition(Dice("kinds", index), CARDS, 8, ["chosen"]) for index in range(200)]
HOUSE = """
task_cards = ["G9"]
conditions = [
    {kind = "never-takes", cards = "B1", player = "left of commander"},
    {kind = "trick-count", at_least = 1, player = "everyone"},
]
"""


def mission(text):
    return read_mission(Value(tomllib.loads(text)))


def only_condition(fields, roles=""):
    return mission(f"roles = [{roles}]\nconditions = [{{{fields}}}]").conditions[0]


def outcome(condition, plays):
    attempt = replace(tiny("R4 P9 B1 | P1 B9 G1 | P2 B2 G9"), mission=Mission(conditions=(condition,)))
    return replay(attempt.with_plays([Card[name] for name in plays.split()]))


def test_every_shorthand_is_tried():
    assert {type(condition) for condition in CONDITIONS} >= set(get_args(Shorthand))


@pytest.mark.parametrize(
    ("words", "player"),
    [
        ("everyone", EVERYONE),
        ("Everyone", EVERYONE),
        ("left of commander", DealtTo(Card.R4, 1)),
        ("the player right of the commander", DealtTo(Card.R4, -1)),
        ("the commander", DealtTo(Card.R4)),
    ],
)
def test_players_are_read_as_people_write_them(words, player):
    read = only_condition(f'kind = "never-takes", cards = "rockets", player = "{words}"')
    assert read == NeverTakes(ROCKETS, player)


def test_a_role_called_everyone_stays_a_role():
    fields = 'kind = "never-win-with", cards = "rockets", player = "everyone"'
    assert only_condition(fields, '"everyone"') == NeverWinWith(ROCKETS, "everyone")
    assert only_condition(fields) == NeverWinWith(ROCKETS)


def test_never_takes_is_lost_by_the_trick_and_met_once_the_cards_are_gone():
    assert outcome(NeverTakes(frozenset({Card.P2}), DealtTo(Card.R4)), "P9 P1 P2")[:2] == ("lost", 1)
    assert outcome(NeverTakes(frozenset({Card.P9}), DealtTo(Card.R4)), "P9 P1 P2")[:2] == ("lost", 1)
    assert outcome(NeverTakes(frozenset({Card.P2}), DealtTo(Card.R4, 1)), "P9 P1 P2")[:2] == ("won", 1)
    assert outcome(NeverTakes(frozenset({Card.G1}), DealtTo(Card.R4, 1)), "P9 P1 P2").status == "unfinished"


def test_a_condition_for_everyone_holds_for_each_seat():
    assert outcome(TrickCount(EVERYONE, 1), "P9 P1 P2 B1 B9 B2").status == "unfinished"
    assert outcome(TrickCount(EVERYONE, 1), "P9 P1 P2 B1 B9 B2 G1 G9 R4")[:2] == ("lost", 3)
    assert outcome(TrickCount(EVERYONE, 0, 1), "P9 P1 P2 R4 G1 G9")[:2] == ("lost", 2)
    assert outcome(TrickCount(EVERYONE, 0, 2), "P9 P1 P2 B1 B9 B2 G1 G9 R4")[:2] == ("won", 3)


def test_fixed_task_cards_are_dealt_first_and_required():
    rules = mission('tasks = 3\ntask_cards = ["G9", "P1"]\ntokens = ["1"]')
    deals = [deal(rules, 4, 1, index) for index in range(10)]
    assert {attempt.tasks[:2] for attempt in deals} == {((Card.G9, None, "1"), (Card.P1, None, None))}
    assert len({attempt.tasks[2].card for attempt in deals} - {Card.G9, Card.P1}) > 5
    assert mission('task_cards = ["G9", "P1"]').tasks == 2
    with pytest.raises(BadInput, match="P2 is always a task"):
        validate(replace(deals[0], mission=replace(rules, task_cards=(Card.G9, Card.P1, Card.P2))))
    with pytest.raises(BadInput, match="G9 is not in this deck"):
        deal(rules, 3, 1, challenge=True)


def test_house_rules_are_put_in_words():
    rules = mission(
        """task_cards = ["G9", "P1"]
        conditions = [
            {kind = "never-takes", cards = "9s", player = "left of commander"},
            {kind = "trick-count", at_least = 1, player = "everyone"},
        ]"""
    )
    assert {
        ("Tasks", "Always G9 and P1."),
        ("Goal", "The player left of the commander may not win a 9."),
        ("Goal", "Everyone must win a trick."),
    } <= set(mission_rules(rules))


def test_both_engines_agree_under_house_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A disagreement would be saved there.
    (tmp_path / "house.toml").write_text(HOUSE)
    words = "check --mission house.toml --house-rules 6 --players 5 --attempts 21 --workers 1 --json"
    result = CliRunner().invoke(main, words.split())
    totals = json.loads(result.stdout.splitlines()[-1])["totals"]
    assert result.exit_code == 0, result.stderr
    assert totals["winnable"] + totals["doomed"] == 21
    assert min(totals["winnable"], totals["doomed"]) > 0


def test_the_hidden_hand_crew_plays_under_house_rules():
    outcomes = set()
    for index in range(60):
        seats = 3 + index % 3
        played = crewsolve.play(deal(mission(HOUSE), seats, 0, index), samples=0).attempt
        outcome = replay(played)
        outcomes.add(outcome.status)
        assert outcome.trick == len(played.tricks)  # The crew stops just when the referee does.
        if outcome.status == "won":
            tricks = Game(played).tricks
            assert {trick.winner for trick in tricks} == set(range(seats))
            assert all(
                trick.winner != (played.commander + 1) % seats for trick in tricks if Card.B1 in trick.cards
            )
    assert outcomes == {"won", "lost"}


def test_random_missions_are_written_and_read_back():
    for index in range(200):
        rules = random_mission(0, index)
        assert read_mission(Value(mission_fields(rules))) == rules


def test_random_play_under_house_rules_is_reviewed_and_estimated():
    lost = 0
    for index in range(25):
        dice, rules = Dice("review", index), random_mission(1, index)
        game = Game(with_random_choices(deal(rules, 3 + index % 3, index), dice))
        while game.outcome == "unfinished":
            game.play(dice.choice(game.legal_cards()))
        review = crewsolve.review(game.attempt, samples=0)
        assert review.outcome == game.outcome
        lost += review.lost_to is not None
    assert lost > 15
    rules = Mission(name="Too many", tasks=1, task_cards=(Card.P9,), conditions=(TrickCount(EVERYONE, 3),))
    assert crewsolve.estimate(rules, players=4, deals=3, workers=1).summary[0]["doomed"] == 3
