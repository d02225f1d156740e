import math
from dataclasses import replace
from fractions import Fraction
from statistics import fmean, variance

import pytest

from crewsolve.analysis.estimate.drafts import Draft, drafted_deal
from crewsolve.analysis.estimate.estimating import estimate
from crewsolve.analysis.estimate.forgiveness import walk
from crewsolve.analysis.estimate.intervals import Weights
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.model.referee import Status, judge
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice


def random_play_wins(attempt, dice):
    """One game of uniformly random cards, with no solver, and any draw made after trick 1."""
    attempt = replace(attempt, draw=None)
    game = Game.at_start(attempt)
    while (status := judge(attempt, game.tricks).status) is Status.UNFINISHED:
        if attempt.awaits_draw and game.tricks:
            attempt = with_random_draw(replace(attempt, tricks=(game.tricks[0].cards,)), dice)
            game = Game(attempt)
        for _ in attempt.hands:
            game.play(dice.choice(game.legal_cards()))
    return status is Status.WON


def standard_errors_apart(first, second):
    return abs(fmean(first) - fmean(second)) / math.sqrt(sum(variance(s) / len(s) for s in (first, second)))


@pytest.mark.parametrize(
    ("goal", "players"),
    [(1, 3), (2, 5), (logbook_mission(9), 5), (replace(logbook_mission(12), tasks=1, tokens=()), 5)],
)
def test_walks_agree_with_direct_random_play(goal, players):
    setting = {"tasks" if isinstance(goal, int) else "mission": goal}
    result = estimate(**setting, players=players, deals=80, draft="random", forgiveness=True, workers=1)
    weights = [row["random_weight"] for row in result.rows]
    attempts, dice = [drafted_deal(goal, players, 0, index, Draft.RANDOM) for index in range(80)], Dice()
    direct = [float(random_play_wins(attempt, dice)) for attempt in attempts * 25]
    assert standard_errors_apart(weights, direct) < 3
    (row,) = result.summary
    assert row["bits"] == pytest.approx(-math.log2(fmean(weights)))
    assert row["bits_low"] < row["bits"] < row["bits_high"]


def exact_chance(attempt, game):
    if not game.current and (status := judge(attempt, game.tricks).status) is not Status.UNFINISHED:
        return Fraction(status is Status.WON)
    cards, total = game.legal_cards(), 0
    for card in cards:
        (after := game.copy()).play(card)
        total += exact_chance(attempt, after)
    return total / len(cards)


class EveryChoice:
    """Dice that lead a walk down each of its paths in turn, and know the chance of the one taken."""

    def __init__(self):
        self.path, self.widths = [], []

    def choice(self, options):
        if len(self.path) == len(self.widths):
            self.path.append(0)
        self.widths.append(len(options))
        return options[self.path[len(self.widths) - 1]]

    def advance(self):
        while self.path and self.path[-1] + 1 == self.widths[len(self.path) - 1]:
            self.path.pop()
        if self.path:
            self.path[-1] += 1
        self.widths = []
        return bool(self.path)


def undecided_endings(count):
    """Random play up to the last three tricks, where chance has not yet had its say."""
    for index in range(2000):
        attempt, dice = drafted_deal(2, 3, 0, index, Draft.RANDOM, challenge=True), Dice(index)
        game = Game.at_start(attempt)
        while len(game.tricks) < 7:
            game.play(dice.choice(game.legal_cards()))
        if 0 < (chance := exact_chance(attempt, game)) < 1:
            yield replace(attempt, tricks=tuple(trick.cards for trick in game.tricks)), chance
            if not (count := count - 1):
                return
    raise AssertionError("too few endings")


@pytest.mark.parametrize("seconds", [None, 0])
def test_the_mean_over_all_walks_is_exactly_the_chance_even_with_no_time(seconds):
    for attempt, chance in undecided_endings(3):
        dice, walks, mean = EveryChoice(), [], 0.0
        while not walks or dice.advance():
            walks.append(walk(attempt, dice, Deadline(seconds)))
            mean += walks[-1].weight / math.prod(dice.widths)
        assert mean == pytest.approx(chance)
        assert all(each.guided and each.weight for each in walks) == (seconds is None)


def test_doomed_deals_count_as_zero():
    result = estimate(15, players=5, deals=12, draft="random", forgiveness=True, workers=1)
    assert {(row["random"], row["random_weight"] > 0) for row in result.rows} == {
        ("winnable", True),
        ("doomed", False),
    }
    assert result.summary[0]["forgiveness"] == pytest.approx(
        fmean(row["random_weight"] for row in result.rows)
    )


def test_no_win_at_all_still_has_a_bound():
    (row,) = estimate(tasks=36, deals=3, draft="random", forgiveness=True, workers=1).summary
    assert (row["forgiveness"], row["bits"], row["bits_high"]) == (0, None, None)
    assert 0 < row["bits_low"] < 1


@pytest.mark.parametrize("steps", [3, 15, 30])
def test_the_interval_covers_the_mean_of_heavy_tailed_weights(steps):
    """Products of shares, as a walk makes them, over deals from kind to harsh. Their mean is known."""
    shares, harshness = (1, 2 / 3, 1 / 2, 1 / 3, 1 / 4), (0.3, 0.5, 0.7, 0.9)
    mean = fmean((1 - harsh + harsh * fmean(shares)) ** steps for harsh in harshness)
    dice, covered, widths = Dice(steps), 0, []
    for _ in range(200):
        weights = Weights()
        for _ in range(100):
            harsh = dice.choice(harshness)
            weights.add(math.prod(dice.choice(shares) for _ in range(steps) if dice.random() < harsh))
        low, high = weights.interval
        covered += low <= mean <= high
        widths.append(math.log2(high / low))
    assert covered >= 185
    assert fmean(widths) < steps / 4
