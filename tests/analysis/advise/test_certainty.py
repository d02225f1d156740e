"""What is certain comes first, and words mean what people mean."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import crewsolve
from crewsolve import Card, Choice
from crewsolve.analysis.advise.weighing import weigh
from crewsolve.analysis.unseen.fitting_deals import FittingDeals
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.game import Game, replay
from crewsolve.model.referee import Status
from crewsolve.model.tasks import Prediction
from crewsolve.model.turns import Ask
from crewsolve.support.dice import Dice
from tests.crew.games import random_match, turns
from tests.crew.test_simulator import by_policy

INPUTS = Path(__file__).parent / "inputs"


def advice(name, samples=256):
    return crewsolve.advise(INPUTS / f"{name}.crew", samples=samples)


def chances(found):
    return {option.choice.card: option.chance for option in found.parts[-1].options}


@pytest.mark.parametrize(
    ("name", "ask", "expected"),
    [
        ("cash-the-nine", "card", {"card": Card.P9}),
        ("wins-now", "card", {"card": Card.B2}),
        ("eight-and-nine", "radio", {"card": Card.G8, "position": "lowest"}),
        ("partners-task-bare", "radio", {"card": Card.B2, "position": "only"}),
        ("give-it-to-the-volunteer", "role", {"seat": 2}),
        ("unfit-for-the-role", "role_answer", {"word": "no"}),
    ],
)
def test_the_plain_choice_is_made(name, ask, expected):
    assert advice(name).choice(ask) == Choice(**expected)


@pytest.mark.parametrize("samples", [0, 256])
def test_what_this_trick_settles_is_known_even_to_the_policy_alone(samples):
    assert chances(advice("forced-loss", samples)) == {Card.B9: 0}
    assert chances(advice("sure-loss-by-radio", samples))[Card.B8] == 0
    best, *others = advice("wins-now", samples).parts[-1].options
    assert best.chance == 1
    assert not any(option.equal or option.chance == 1 for option in others)


@pytest.mark.parametrize("name", ["own-nine-barred", "three-rockets-chosen"])
def test_a_hopeless_view_has_no_chance_and_says_on_which_deals(name):
    found = advice(name)
    assert {option.chance for part in found.parts for option in part.options} == {0}
    assert "Every choice loses in each of 64 random deals that fit" in str(found)


def endings(attempt):
    """How the attempt can end, by trying every line."""
    if (status := replay(attempt).status) is not Status.UNFINISHED:
        return {status}
    lines = (attempt.with_plays([*attempt.plays, card]) for card in Game(attempt).legal_cards())
    return set().union(*map(endings, lines))


def has_secret(attempt):
    return any(card.predicts is Prediction.HIDDEN for card in attempt.predictions)


def test_every_choice_that_ends_the_mission_and_every_small_endgame_has_its_exact_chance():
    seen = Counter()
    for index in range(110):
        match, distress = random_match(index)
        for turn in turns(match, Dice(index), by_policy(match, distress)):
            if turn.ask is not Ask.CARD or has_secret(attempt := match.attempt) or attempt.rules.draw:
                continue
            view, cards_left = (
                match.view(turn.seat),
                attempt.seats * attempt.total_tricks - len(attempt.plays),
            )
            if len(attempt.plays) % attempt.seats == attempt.seats - 1:
                for option in weigh(view, turn, samples=0):
                    status = replay(attempt.with_plays([*attempt.plays, option.choice.card])).status
                    expected = {Status.WON: 1, Status.LOST: 0}.get(status)
                    assert option.chance == expected if expected is not None else option.chance not in (0, 1)
                    seen[attempt.game, status] += 1
            if cards_left <= attempt.seats + 2 and (fitting := FittingDeals(view)).count <= 30:
                deals = [fitting.deal(number) for number in range(fitting.count)]
                for option in weigh(view, turn):
                    ends = [endings(deal.with_plays([*deal.plays, option.choice.card])) for deal in deals]
                    sure, possible = ends.count({Status.WON}), sum(Status.WON in each for each in ends)
                    assert sure / len(deals) <= option.chance <= possible / len(deals)
                    if option.exact:
                        assert bool(option.certain) == (sure == len(deals) or not possible)
                    seen[attempt.game, "endgame"] += 1
    assert len(seen) == 8
    assert min(seen.values()) >= 3


def test_a_hidden_prediction_changes_nobody_elses_choice():
    attempt = crewsolve.deal(game="deep-sea", difficulty=3, seed=1)
    secret = deep_sea_tasks()["predict-hidden"]
    owner = (attempt.commander + 1) % 4
    attempt = replace(attempt, tasks=(crewsolve.Task(secret, owner),))
    guesses = [replace(attempt, predictions={secret: tricks}) for tricks in (0, 6)]
    captains, owners = (
        [crewsolve.advise(each, seat, samples=8).parts for each in guesses]
        for seat in (attempt.commander, owner)
    )
    assert captains[0] == captains[1]
    assert owners[0] != owners[1]


def test_an_endgame_that_open_hands_can_win_is_not_given_up_with_the_policy():
    attempt = crewsolve.load(INPUTS / "beyond-the-policy.crew")
    fitting = FittingDeals(Game(attempt).view(2))
    winnable = [Status.WON in endings(fitting.deal(number)) for number in range(fitting.count)]
    assert sorted(winnable) == [False, True]
    assert 0.25 < crewsolve.advise(attempt, 2).parts[-1].options[0].chance <= 0.5
