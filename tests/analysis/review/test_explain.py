"""Every argument is a proof: wherever one applies, the solver agrees."""

from collections import Counter
from dataclasses import replace

import pytest

from crewsolve.analysis.review.causes.tasks_to_blame import only, with_goals
from crewsolve.analysis.review.explain import arguments, find_argument
from crewsolve.analysis.review.reviewing import review
from crewsolve.formats.files import loads
from crewsolve.model.answer import Verdict
from crewsolve.model.cards import ROCKETS
from crewsolve.support.dice import Dice
from tests.analysis.review.games import corpus, dived, drafted, played, verdict, with_pass
from tests.small_games import random_condition

KINDS = {
    "blocked colour": [47, 43, 12],
    "token order": [49, 23],
    "own task": [17, 47],
    "out of reach": [4, 46],
    "sure tricks": [5, 29, 33, 50],
    "next trick": [34, 41, 50],
    "always beaten": [9, 26, 46],
    "too few left": [26],
    "no chance to trump": [13, 44],
}


def between_tricks(mission, index):
    """The positions of a deal played with some care, for 2 to 5 players and in the challenge variant."""
    players, challenge = [(2, False), (3, False), (4, False), (5, False), (3, True), (2, True)][index % 6]
    attempt = played(drafted(mission, players, index, challenge=challenge), Dice(index), careful=True)
    return (replace(attempt, tricks=attempt.tricks[:end]) for end in range(len(attempt.tricks)))


@pytest.mark.parametrize("kind", KINDS)
def test_the_tasks_of_an_argument_are_doomed(kind):
    checked = Counter()
    for index in range(24):
        for mission in KINDS[kind]:
            for position in between_tricks(mission, index):
                for argument in set(arguments(position)):
                    assert verdict(only(position, argument.tasks)) is Verdict.DOOMED, argument.text
                    checked[argument.kind] += 1
    assert checked[kind] >= 3


def dive_positions(index):
    attempt = played(dived(index), Dice(index), careful=True)
    return [replace(attempt, tricks=attempt.tricks[:end]) for end in range(len(attempt.tricks))]


def test_every_argument_about_tasks_that_are_goals_is_a_proof():
    checked = Counter()
    for index in range(150):
        # A doom lasts, so the first position with each argument is the one that could be wrong.
        firsts = {
            (argument.kind, argument.tasks): (position, argument)
            for position in reversed(dive_positions(index))
            for argument in arguments(position)
        }
        for position, argument in firsts.values():
            found = verdict(only(position, argument.tasks), max_nodes=50_000)
            assert found is not Verdict.WINNABLE, argument.text
            checked[argument.kind] += found is Verdict.DOOMED
    kinds = "too few tricks", "too few cards", "rocket out of reach", "no such trick", "forced lead"
    assert all(checked[kind] >= 3 for kind in kinds), checked


def house_rules(index):
    """The positions of a deal with tasks and up to three random conditions, some on rockets alone."""
    dice = Dice("house rules", index)
    attempt = drafted(dice.choice([1, 3, 7, 14, 22]), 2 + index % 4, index, challenge=index % 8 < 2)
    cards = dice.choice(
        [sorted(attempt.deck), sorted(attempt.deck & ROCKETS), [task.card for task in attempt.tasks]]
    )
    conditions = tuple(random_condition(dice, cards, attempt.total_tricks, "a") for _ in range(1 + index % 3))
    rules = replace(
        attempt.rules, number=None, roles=("a",), commander_takes_role=True, conditions=conditions
    )
    attempt = replace(attempt, mission=rules, roles={"a": dice.choice(range(attempt.seats))})
    attempt = played(with_pass(attempt, dice) if index % 5 == 0 else attempt, dice, careful=True)
    return [replace(attempt, tricks=attempt.tricks[:end]) for end in range(len(attempt.tricks))]


def fewest_conditions(position, argument):
    """The position with only the goals that the argument is made from."""
    kept = position.rules.conditions
    for condition in kept:
        rest = [each for each in kept if each is not condition]
        if argument in arguments(with_goals(position, argument.tasks, rest)):
            kept = rest
    return with_goals(position, argument.tasks, kept)


def test_under_random_house_rules_every_argument_is_a_proof_of_just_its_own_goals():
    checked = Counter()
    for position in (each for index in range(300) for each in house_rules(index)):
        for argument in set(arguments(position)):
            goals = fewest_conditions(position, argument)
            assert verdict(goals) is Verdict.DOOMED, argument.text
            if "may not win with a rocket" in argument.text:
                assert any(rule.cards >= position.deck & ROCKETS for rule in goals.rules.conditions)
            checked[argument.kind] += 1
    only_in_missions_13_and_44 = {"no chance to trump"}
    assert checked.keys() >= {"forbidden task", *KINDS} - only_in_missions_13_and_44


def test_the_argument_of_a_review_needs_every_goal_that_the_review_names():
    starts = (house_rules(index)[0] for index in range(60))
    reviews = (review(start, samples=0) for start in starts if find_argument(start))
    argued = [found for found in reviews if found.doom and found.doom.argument]
    assert len(argued) >= 6
    for found in argued:
        core, argument = found.doom.core, found.doom.argument
        named = with_goals(found.attempt, core.tasks, core.conditions)
        assert argument in arguments(named)
        assert fewest_conditions(named, argument) == named


def test_no_argument_applies_while_a_win_is_left():
    for attempt, expected in corpus():
        for end in range(expected["mistake"]["trick"]):
            assert find_argument(replace(attempt, tricks=attempt.tricks[:end])) is None


def test_an_argument_from_rockets_holds_after_any_pass():
    deals = [drafted(mission, 4, index) for mission in (5, 33) for index in range(40)]
    hopeless = [deal for deal in deals if (found := find_argument(deal)) and found.survives_a_pass]
    assert hopeless
    for deal in hopeless:
        assert all(verdict(with_pass(deal, Dice(key))) is Verdict.DOOMED for key in range(3))


HANDS = """
hands:
  North: P2 P6 B6 B9 G2 G3 G6 G9 R3 R4
  East:  P3 P8 P9 B3 B4 B8 G1 Y3 Y7 R2
  South: P1 P4 P5 B2 B7 G4 G5 G7 Y1 Y9
  West:  rest
"""


@pytest.mark.parametrize(
    ("tasks", "words"),
    [
        (
            "North: P2\nEast: P3",
            "North must win a trick with pink 2 and East with pink 3, as each holds their own task. But "
            "whoever goes first, the other must still follow suit: East has no pink below 2, and North's "
            "only pink below 3 is the task pink 2.",
        ),
        (
            "North: P2(1)\nWest: P9(2)",
            "North holds their own task, pink 2, so must win a trick with it. East has no lower pink, and "
            "so must be out of pink by then: task pink 9 comes first. But the tokens put pink 2 before "
            "pink 9.",
        ),
    ],
)
def test_an_argument_names_the_players_and_cards(tasks, words):
    assert find_argument(loads(f"{HANDS}tasks:\n{tasks}")).text == words
