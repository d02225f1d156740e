"""From the rollouts' chances to those of a crew that goes on thinking."""

import pytest

from crewsolve import Choice, Game, deal
from crewsolve.crew.later_thinking import Lift, Thinking, lifted, thinking_ahead
from crewsolve.model.turns import Option

DIVE = {"game": "deep-sea", "difficulty": 3}


def test_a_lift_keeps_certainties_the_order_and_the_meaning_of_each_gap():
    options = [
        Option(Choice(seat=0), 0.5, 1.0, 0.9, 1.0),
        Option(Choice(seat=1), 0.3, 0.5, 0.4, 0.6, error=0.05),
        Option(Choice(seat=2), 0.2, 0.0, 0.0, 0.1, error=0.02),
    ]
    sure, even, hopeless = lifted(options, Thinking(1, 1))
    assert (sure.chance, hopeless.chance) == (1, 0)
    assert even.chance > 0.5
    assert even.low < even.chance < even.high
    assert (1 - even.chance) / even.error == pytest.approx(10)
    assert lifted(options, Thinking(0, 1))[1].chance == 0.5


def test_less_thinking_lies_ahead_with_fewer_samples_and_after_each_card():
    game = Game(deal(tasks=2, draft="random"))
    start = game.view(0)
    assert [thinking_ahead(start, samples).depth for samples in (0, 10_000)] == [0, 1]
    assert 0 < thinking_ahead(start, 16).depth < 1
    game.play(game.legal_cards()[0])
    assert thinking_ahead(game.view(0), 10_000).left == 35 / 36


def test_thinking_adds_more_at_the_start_of_deep_sea():
    views = [Game(deal(draft="random", **size)).view(0) for size in ({"tasks": 2}, DIVE)]
    planet_nine, deep_sea = (Lift().of(0.5, thinking_ahead(view, 256)) for view in views)
    assert planet_nine < deep_sea
