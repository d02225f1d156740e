"""How often a table of bots wins."""

from collections.abc import Mapping
from pathlib import Path

from crewsolve.analysis.advise.advice import WinRate
from crewsolve.analysis.advise.playing import play_valid
from crewsolve.analysis.deals import deal
from crewsolve.model.mission import Target
from crewsolve.model.referee import Status
from crewsolve.model.turns import Bot
from crewsolve.support.shares import wilson


def measure(
    goal: Target,
    players: int,
    bots: Mapping[int, Bot],
    *,
    games: int,
    seed: int,
    samples: int = 0,
    distress: bool = False,
    challenge: bool = False,
    weights: Path | None = None,
) -> WinRate:
    """Over the deals that `estimate` plays for this seed. The crew has the seats without a bot."""
    dealt = (deal(goal, players, seed, index, challenge=challenge) for index in range(games))
    played = (
        play_valid(each, bots, samples=samples, seed=seed, distress=distress, weights=weights)
        for each in dealt
    )
    won = sum(game.outcome is Status.WON for game in played)
    return WinRate(won, games, *wilson(won, games))
