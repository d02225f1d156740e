"""From wins to chances, on options whose true chances are known."""

import math

from crewsolve.crew.evidence import Evidence
from crewsolve.model.turns import Choice
from crewsolve.support.dice import Dice
from crewsolve.support.shares import Z


def weighed(chances, preferences, seed, samples=256, insist=(), price=0.25):
    """Half of the deals' luck is shared by the options. The price is that of a rollout late in a game."""
    dice, choices = Dice(seed), [Choice(seat=seat) for seat in range(len(chances))]
    evidence = Evidence(
        choices, list(map(math.log, preferences)), chances[0], [choices[each] for each in insist]
    )
    while round_ := evidence.next_round(samples, price):
        options, deals = round_
        wins = [0] * len(options)
        for deal in range(deals):
            shared, is_shared = dice.random(), dice.random() < 0.5
            for place, option in enumerate(options):
                wins[place] |= ((shared if is_shared else dice.random()) < chances[option]) << deal
        evidence.add(options, wins, deals)
    return sorted(evidence.options(), key=lambda option: -(option.chance or 0))


def is_equal(option, best):
    return best.chance - option.chance <= Z * option.error


def test_rollouts_overrule_the_policy_when_it_is_clearly_wrong():
    overruled = [weighed([0.4, 0.7], [0.7, 0.3], seed)[0].choice.seat for seed in range(100)]
    assert sum(overruled) >= 85


def test_dear_rollouts_are_fewer_unless_more_samples_are_allowed():
    def deals(**options):
        return sum(weighed([0.6, 0.55], [0.6, 0.4], seed, **options)[1].samples for seed in range(50))

    assert 2 * deals(price=1) < min(deals(price=0.25), deals(price=1, samples=1024))


def test_options_that_are_the_same_are_mostly_called_equal_and_a_bad_one_never():
    results = [weighed([0.6, 0.6, 0.05], [0.5, 0.49, 0.01], seed) for seed in range(100)]
    assert sum(is_equal(options[1], options[0]) for options in results) >= 80
    assert not any(
        is_equal(option, options[0]) for options in results for option in options if option.choice.seat == 2
    )


def test_the_favourites_interval_covers_its_chance():
    options = [weighed([0.3], [1], seed)[0] for seed in range(200)]
    assert sum(option.low <= 0.3 <= option.high for option in options) >= 185


def test_a_bad_option_drops_out_early_unless_it_is_insisted_on():
    arguments = [0.9, 0.1], [0.999, 0.001], 1, 128
    assert weighed(*arguments)[1].samples < 32
    assert weighed(*arguments, insist=[1])[1].samples == 128
    assert abs(weighed(*arguments, insist=[1])[1].chance - 0.1) < 0.2


def test_without_samples_only_the_policys_favourite_has_a_chance():
    best, other = weighed([0.6, 0.9], [0.2, 0.8], 1, samples=0)
    assert (best.choice.seat, best.chance, best.low, other.chance) == (1, 0.6, None, None)


def test_an_option_that_always_loses_is_given_next_to_no_chance():
    stated = [weighed([0.9, 0.0], [0.999, 0.001], seed)[1].chance for seed in range(100)]
    assert sum(stated) / 100 < 0.025
