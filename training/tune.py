"""Fit the prior of the crew's rollouts to its weights: python -m training.tune

It prints the class of crewsolve/crew/advantages.py, with the values to put in as its defaults.
"""

import math
from collections.abc import Sequence
from itertools import chain

import click
from scipy.optimize import minimize

from crewsolve.analysis.advise.weighing import choose
from crewsolve.analysis.deals import deal
from crewsolve.crew.advantages import Advantage, Prior, likelihoods
from crewsolve.crew.match import Match
from crewsolve.crew.thinking import Thought
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.model.mission import Difficulty, Target
from crewsolve.support.dice import Dice
from crewsolve.support.workers import ordered_map

_SEED = 9001  # Not one of the seeds that the published figures use.
_TURNS_SAMPLED = 0.06

Row = tuple[float, float, Advantage]  # As `Evidence.comparison` gives them.


@click.command(help=__doc__)
@click.option("--games", default=400, show_default=True)
@click.option("--samples", default=192, show_default=True)
@click.option("--workers", type=int)
def main(games: int, samples: int, workers: int | None) -> None:
    jobs = [(index, samples) for index in range(games)]
    click.echo(fitted_prior(list(chain.from_iterable(ordered_map(long_rollouts, jobs, workers=workers)))))


def fitted_prior(rows: list[Row]) -> Prior:
    def surprise(values: Sequence[float]) -> float:
        parts = Prior(*values).parts
        return -sum(
            math.log(sum(likelihoods(parts(chance, dislike), seen))) for chance, dislike, seen in rows
        )

    return Prior(*(round(float(value), 2) for value in minimize(surprise, Prior(), method="Nelder-Mead").x))


def tuning_match(index: int) -> Match:
    """Plain tasks, a mission and Deep Sea's tasks, by turns."""
    dice = Dice("tune", index)
    targets: list[Target] = [
        dice.choice(range(4, 11)),
        logbook_mission(dice.choice(LOGBOOK)),
        Difficulty(dice.choice(range(5, 16))),
    ]
    return Match(deal(targets[index % 3], dice.choice([2, 3, 4, 4, 5]), _SEED, index))


def long_rollouts(job: tuple[int, int]) -> list[Row]:
    """For some turns of one game, how each choice did beside the policy's favourite."""
    index, samples = job
    dice, rows = Dice("turns", index), []
    match = tuning_match(index)
    while turn := match.turn:
        view = match.view(turn.seat)
        if len(turn.choices) > 1 and dice.random() < _TURNS_SAMPLED:
            thought = Thought(view, turn)
            evidence = thought.gather(samples, insist=turn.choices)
            rows += [evidence.comparison(option) for option in evidence.rivals if thought.is_sensible[option]]
        match.choose(choose(view, turn, samples=0))
    return rows


if __name__ == "__main__":
    main()
