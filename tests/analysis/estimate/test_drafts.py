from collections import Counter
from dataclasses import replace

import pytest

from crewsolve.analysis.estimate import rule_of_thumb
from crewsolve.analysis.estimate.drafts import Draft, drafted_deal
from crewsolve.analysis.estimate.role_fit import wants_role
from crewsolve.analysis.estimate.rule_of_thumb import (
    CONFIDENT,
    task_rating,
    with_sensible_choices,
)
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.model.cards import Card
from crewsolve.model.choices import legal_splits, split_of
from crewsolve.model.dealing import deal
from crewsolve.model.validation import validate
from crewsolve.support.dice import Dice


def hand(names):
    return frozenset(Card[name] for name in names.split())


def wants_tasks(cards, tasks):
    return sum(task_rating(cards, task) for task in tasks) >= CONFIDENT * len(tasks)


def redealt(attempt, seats, index):
    """The cards of `seats` shuffled among them. The commander keeps rocket 4."""
    pile = Dice(index).shuffled(sorted(card for seat in seats for card in attempt.hands[seat] - {Card.R4}))
    hands = list(attempt.hands)
    for seat in seats:
        hands[seat] = frozenset(card if card is Card.R4 else pile.pop() for card in hands[seat])
    return replace(attempt, hands=tuple(hands))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_drafts_share_the_deal_and_are_legal(players):
    for number in LOGBOOK:
        best = drafted_deal(logbook_mission(number), players, 3, number, Draft.BEST)
        assert not best.awaits_draw
        for draft in Draft.RANDOM, Draft.SENSIBLE:
            attempt = drafted_deal(logbook_mission(number), players, 3, number, draft)
            validate(attempt)
            assert not attempt.has_open_choices
            assert split_of(attempt) in legal_splits(attempt, handover=draft is Draft.SENSIBLE)
            reopened = tuple(task._replace(owner=None) for task in attempt.tasks)
            assert replace(attempt, tasks=reopened, roles={}) == best


def test_the_random_draft_is_uniform():
    attempts = (drafted_deal(3, 3, 0, index, Draft.RANDOM) for index in range(1200))
    orders = Counter(tuple((task.owner - each.commander) % 3 for task in each.tasks) for each in attempts)
    assert len(orders) == 6
    assert sum((count - 200) ** 2 / 200 for count in orders.values()) < 20.5  # Chi-squared, p = 0.001.


@pytest.mark.parametrize("pickers", [1, 2, 3])
def test_a_pick_does_not_depend_on_the_hands_of_those_who_pick_later(pickers):
    later_picks_changed = 0
    for index in range(40):
        attempt = deal(5, 5, 0, index)
        later = [(attempt.commander + step) % 5 for step in range(pickers, 5)]
        before, after = (with_sensible_choices(each) for each in (attempt, redealt(attempt, later, index)))
        assert [task for task in before.tasks if task.owner not in later] == [
            task for task in after.tasks if task.owner not in later
        ]
        later_picks_changed += before.tasks != after.tasks
    assert later_picks_changed


def answers(attempt):
    cards = [task.card for task in attempt.tasks]
    offers = [cards] if attempt.rules.owners == "decision" else [[card] for card in cards]
    return [
        [wants_tasks(each, offer) for offer in offers]
        + [wants_role(each, role, attempt) for role in attempt.rules.roles]
        for each in attempt.hands
    ]


@pytest.mark.parametrize("number", [5, 20, 24, 33, 37, 41, 50])
def test_the_commander_hears_only_yes_or_no_and_each_answers_for_their_own_hand(number):
    same_answers = 0
    for index in range(150):
        attempt = deal(logbook_mission(number), 4, 0, index)
        other = redealt(attempt, [1, 2], index)
        assert answers(other)[0] == answers(attempt)[0]
        if answers(other) == answers(attempt):
            same_answers += 1
            before, after = with_sensible_choices(attempt), with_sensible_choices(other)
            assert (before.tasks, before.roles) == (after.tasks, after.roles)
    assert 0 < same_answers < 150


@pytest.mark.parametrize("number", [10, 24, 37, 41, 50])
def test_every_opinion_comes_from_one_seats_face_up_cards(number, monkeypatch):
    seen = set()
    for name in "task_rating", "wants_role":
        opinion = getattr(rule_of_thumb, name)
        monkeypatch.setattr(rule_of_thumb, name, lambda own, *rest, f=opinion: seen.add(own) or f(own, *rest))
    attempt = deal(logbook_mission(number), 2, 0)
    with_sensible_choices(attempt)
    assert seen
    assert seen <= {*attempt.hands[:2], frozenset(attempt.jarvis.covers)}


def test_a_handover_takes_one_task_from_a_no_to_a_yes():
    handed_over = 0
    for index in range(30):
        attempt = deal(logbook_mission(47), 5, 0, index)
        without = replace(attempt, mission=replace(attempt.mission, handover=False))
        pairs = zip(with_sensible_choices(without).tasks, with_sensible_choices(attempt).tasks, strict=True)
        moves = [
            [wants_tasks(attempt.hands[task.owner], [task.card]) for task in pair]
            for pair in pairs
            if pair[0] != pair[1]
        ]
        assert moves in ([], [[False, True]])
        handed_over += len(moves)
    assert handed_over


def test_task_ratings():
    cards = hand("P2 P5 P8 B9 R1 R3")
    ratings = {task: task_rating(cards, Card[task]) for task in ("P2", "P8", "P6", "P9", "B1", "G4")}
    assert ratings == {"P2": 4, "P8": 10, "P6": 10, "P9": 2, "B1": 11, "G4": 2}


def test_roles_go_to_hands_that_fit():
    weak, strong = hand("P1 P2 P3 B1 B2 B3 G1 G2 Y1 Y2"), hand("P9 P2 P3 B9 B2 B3 G8 G2 Y1 R2")
    no_tricks, four_tricks = deal(logbook_mission(5), 4, 0), deal(logbook_mission(50), 4, 0)
    assert [wants_role(each, "chosen", no_tricks) for each in (weak, strong)] == [True, False]
    assert [wants_role(each, "first", four_tricks) for each in (weak, strong)] == [False, True]
