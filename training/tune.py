"""Fit the constants of the crew's thinking to its weights: python -m training.tune --help

Each command prints a class with the values to put in as its defaults.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

import click
from scipy.optimize import minimize

from crewsolve.crew.evidence import DEFAULT_SAMPLES
from crewsolve.crew.leads import Lead, Prior, likelihoods
from crewsolve.crew.lift import Lift, Thinking, thinking_ahead
from crewsolve.crew.match import Match
from crewsolve.crew.thinking import gather, weigh
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.model.dealing import deal
from crewsolve.model.referee import Status
from crewsolve.model.turns import Turn
from crewsolve.support.dice import Dice
from crewsolve.support.workers import ordered_map

_SEED = 9001  # Not one of the seeds that the published figures use.
_LONG_SAMPLES = 256
_TURNS_SAMPLED = 0.1


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--games", default=400, show_default=True)
@click.option("--workers", type=int)
def prior(games: int, workers: int | None) -> None:
    """How a choice's lead over the favourite depends on the policy's dislike of it (crew/leads.py)."""
    rows = list(chain.from_iterable(ordered_map(_long_rollouts, range(games), workers=workers)))

    def surprise(values: Sequence[float]) -> float:
        parts = Prior(*values).parts
        return -sum(
            math.log(sum(likelihoods(parts(chance, dislike), seen))) for chance, dislike, seen in rows
        )

    click.echo(Prior(*_fitted(surprise, Prior())))


@main.command()
@click.option("--games", default=4000, show_default=True)
@click.option("--workers", type=int)
def lift(games: int, workers: int | None) -> None:
    """How much more often the thinking crew wins than its rollouts say (crew/lift.py). Fit it last."""
    rows = list(chain.from_iterable(ordered_map(_thoughtful_game, range(games), workers=workers)))

    def squared_error(values: Sequence[float]) -> float:
        lifted = Lift(*values).of
        return sum((lifted(chance, ahead) - won) ** 2 for chance, ahead, won in rows)

    click.echo(Lift(*_fitted(squared_error, Lift())))


def _fitted(cost: Callable[[Sequence[float]], float], start: Sequence[float]) -> list[float]:
    return [round(float(value), 2) for value in minimize(cost, start, method="Nelder-Mead").x]


def _match(index: int) -> Match:
    dice = Dice("tune", index)
    if index % 2:
        return Match(deal(dice.choice(range(4, 11)), 4, _SEED, index))
    return Match(deal(logbook_mission(dice.choice(LOGBOOK)), dice.choice([2, 3, 4, 5]), _SEED, index))


def _real_turns(match: Match) -> Iterator[Turn]:
    """The caller makes each of these choices; the forced ones are made here."""
    while turn := match.turn:
        if len(turn.choices) == 1:
            match.choose(turn.choices[0])
        else:
            yield turn


def _long_rollouts(index: int) -> list[tuple[float, float, Lead]]:
    match, dice, rows = _match(index), Dice("turns", index), []
    for turn in _real_turns(match):
        view = match.view(turn.seat)
        if dice.random() < _TURNS_SAMPLED:
            evidence = gather(view, turn, samples=_LONG_SAMPLES, insist=turn.choices)
            rows += [evidence.comparison(option) for option in evidence.rivals]
        match.choose(weigh(view, turn, samples=0)[0].choice)
    return rows


def _thoughtful_game(index: int) -> list[tuple[float, Thinking, bool]]:
    match, stated = _match(index), []
    for turn in _real_turns(match):
        view = match.view(turn.seat)
        best = gather(view, turn).options()[0]
        stated.append((best.chance or 0.0, thinking_ahead(view, DEFAULT_SAMPLES)))
        match.choose(best.choice)
    return [(chance, ahead, match.outcome is Status.WON) for chance, ahead in stated]


if __name__ == "__main__":
    main()
