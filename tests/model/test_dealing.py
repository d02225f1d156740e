"""Seeded deals: legal, uniform, and the same for ever."""

from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest

from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.model.cards import Card, card_list
from crewsolve.model.choices import owner_choices
from crewsolve.model.dealing import deal, with_random_choices, with_random_draw
from crewsolve.model.validation import validate, warnings
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput


def assert_uniform(samples, outcomes):
    """Chi-squared, within four standard deviations of its mean."""
    counts = Counter(samples)
    expected, freedom = counts.total() / outcomes, outcomes - 1
    assert len(counts) == outcomes
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < freedom + 4 * sqrt(
        2 * freedom
    )


def test_a_seed_gives_the_same_deal_in_every_release():
    attempt = deal(logbook_mission(8), 4, seed=1, index=2)
    assert [card_list(hand) for hand in attempt.hands] == [
        "P5 P6 P9 B2 B4 B5 B6 G5 G8 Y3",
        "P1 P8 B3 B7 B9 G1 G6 Y1 Y5 R1",
        "P2 B1 B8 G3 G4 Y2 Y4 Y6 Y8 Y9",
        "P3 P4 P7 G2 G7 G9 Y7 R2 R3 R4",
    ]
    assert card_list(task.card for task in attempt.tasks) == "G5 Y1 Y7"


@pytest.mark.parametrize(("players", "challenge"), [(2, 0), (3, 0), (4, 0), (5, 0), (2, 1), (3, 1)])
def test_every_mission_is_dealt_and_settled_legally(players, challenge):
    for number in LOGBOOK:
        dealt, dice = deal(logbook_mission(number), players, 0, challenge=bool(challenge)), Dice(number)
        settled = with_random_draw(with_random_choices(dealt, dice), dice)
        validate(dealt)
        validate(settled)
        assert not any([settled.has_open_choices, settled.awaits_draw, *warnings(settled)])


def test_cards_tasks_and_the_long_hand_fall_uniformly():
    deals = [deal(2, 3, 0, index) for index in range(2000)]
    assert_uniform(((card, each.dealt_to(card)) for each in deals for card in Card), 40 * 3)
    assert_uniform((each.tasks[0].card for each in deals), 36)
    assert_uniform((tuple(map(len, each.hands)) for each in deals), 3)


def test_any_card_but_rocket_4_is_as_likely_to_lie_face_down():
    deals = [deal(2, 2, 0, index) for index in range(1000)]
    assert_uniform((card for each in deals for card in each.jarvis.covers.values()), 39)
    assert_uniform((each.commander for each in deals), 2)


def test_every_legal_distribution_is_as_likely():
    dealt = deal(replace(logbook_mission(24), tasks=4), 3, 0)
    drafts = [with_random_choices(dealt, Dice(index)).tasks for index in range(1500)]
    assert set(drafts) == set(owner_choices(dealt))
    assert_uniform(drafts, 36)


@pytest.mark.parametrize(
    ("tasks", "players", "challenge"),
    [(3, 1, False), (3, 6, False), (3, 4, True), (0, 4, False), (28, 3, True)],
)
def test_an_impossible_table_is_refused(tasks, players, challenge):
    with pytest.raises(BadInput):
        deal(tasks, players, 0, challenge=challenge)
