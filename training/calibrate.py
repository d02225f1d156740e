"""Fit what later thinking adds to the rollouts' chances, for the weights in use: python -m training.calibrate

It prints the class of crewsolve/crew/later_thinking.py, with the values to put in as its defaults.
"""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import click
from scipy.optimize import minimize

from crewsolve.analysis.advise.weighing import Weighing, choose
from crewsolve.crew.evidence import DEFAULT_SAMPLES
from crewsolve.crew.later_thinking import Lift, Thinking, thinking_ahead
from crewsolve.crew.match import Match
from crewsolve.crew.thinking import Thought
from crewsolve.model.referee import Status
from crewsolve.support.dice import Dice
from crewsolve.support.workers import ordered_map
from training.tune import tuning_match

_NEVER_SURE = 1e-6
_SLIPS = 0.4  # The share of a careless crew's choices that are random.


class Estimate(NamedTuple):
    of_rollouts: float
    ahead: Thinking
    was_won: bool
    weight: float = 1


@click.command(help=__doc__)
@click.option("--games", default=2500, show_default=True)
@click.option("--samples", default=DEFAULT_SAMPLES, show_default=True)
@click.option("--workers", type=int)
def main(games: int, samples: int, workers: int | None) -> None:
    jobs = [(index, samples) for index in range(games)]
    click.echo(fitted_lift(list(chain.from_iterable(ordered_map(estimates_of_game, jobs, workers=workers)))))


def fitted_lift(estimates: list[Estimate]) -> Lift:
    def surprise(values: Sequence[float]) -> float:
        lift = Lift(*values)
        return -sum(
            weight * math.log(max(_NEVER_SURE, 1 - abs(lift.of(chance, ahead) - was_won)))
            for chance, ahead, was_won, weight in estimates
        )

    return Lift(*(round(float(value), 2) for value in minimize(surprise, Lift(), method="Nelder-Mead").x))


def estimates_of_game(job: tuple[int, int]) -> list[Estimate]:
    """Those for the choices of a crew that thinks at every turn. What is certain or counted is left out.

    Only the first is of a position that the crew had no hand in. It weighs as much as the rest together.
    """
    index, samples = job
    match, made = begun_carelessly(index) if index % 2 else tuning_match(index), []
    while turn := match.turn:
        best = 0
        if len(turn.choices) > 1:
            view = match.view(turn.seat)
            weighing = Weighing(Thought(view, turn), samples)
            best = weighing.best()
            option = weighing.evidence.options()[best]
            if option.chance and not option.exact and not weighing.options()[0].certain:
                made.append((option.chance, thinking_ahead(view, samples)))
        match.choose(turn.choices[best])
    return [
        Estimate(chance, ahead, match.outcome is Status.WON, 1 / (len(made) - 1) if place else 1)
        for place, (chance, ahead) in enumerate(made)
    ]


def begun_carelessly(index: int) -> Match:
    """Advice is mostly asked for in positions that other players have reached. It may be lost already."""
    match, dice = tuning_match(index), Dice("careless", index)
    cards = dice.choice(range(1, 17))
    while (turn := match.turn) and len(match.attempt.plays) < cards:
        slips = dice.random() < _SLIPS
        match.choose(dice.choice(turn.choices) if slips else choose(match.view(turn.seat), turn, samples=0))
    return match


if __name__ == "__main__":
    main()
