"""From the chances that rollouts give to those of a crew that goes on thinking.

In a rollout the policy alone makes all later choices, so a crew that weighs them too wins more often. In log
odds the gap is about 1, and more at the start of Deep Sea, where the policy has the most to learn.
`python -m training.calibrate` fits the constants, and `python -m benchmarks.crew strength` checks them.
"""

import math
from typing import NamedTuple

from crewsolve.crew.evidence import DEFAULT_SAMPLES
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.turns import Option
from crewsolve.model.view import View

_MENDED = 0.75  # Of the endgames that the policy loses and open hands win, thinking wins about this share.


class Thinking(NamedTuple):
    depth: float  # 1 with the default samples or more, and 0 without samples.
    left: float  # 1 before the first card, and 0 in the last trick.
    is_deep_sea: bool = False


class Lift(NamedTuple):
    """What is added to the log odds at each end of the game. Early ones are noisy, and also flattened."""

    first: float = 0.89
    last: float = 1.01
    flattening: float = 0.14
    more_in_deep_sea: float = 0.46  # At first.

    def of(self, chance: float, ahead: Thinking) -> float:
        early, first = ahead.left**2, self.first + self.more_in_deep_sea * ahead.is_deep_sea
        shift, keep = self.last + (first - self.last) * early, 1 - ahead.depth * self.flattening * early
        wins = math.exp(ahead.depth * shift) * math.pow(chance, keep)
        return wins / (wins + math.pow(1 - chance, keep))


def thinking_ahead(view: View, samples: int) -> Thinking:
    left = max(0, 1 - len(view.plays) / (view.seats * max(1, view.total_tricks - 1)))
    depth = min(1, math.log1p(samples) / math.log1p(DEFAULT_SAMPLES)) ** 2
    return Thinking(depth, left, view.game is DEEP_SEA)


def lifted(options: list[Option], ahead: Thinking) -> list[Option]:
    """The order stays, and so does each gap's ratio to its error. A count over all deals stays as it is."""
    lift, result, best = Lift(), [], max(option.chance or 0.0 for option in options)
    for option in options:
        if (
            option.chance is not None
            and option.low is not None
            and option.high is not None
            and not option.exact
        ):
            chance, low, high, top = (
                lift.of(each, ahead) for each in (option.chance, option.low, option.high, best)
            )
            error = option.error * ((top - chance) / (best - option.chance) if best > option.chance else 1)
            option = option._replace(chance=chance, low=low, high=high, error=error)
        result.append(option)
    return result


def mended(counted: Option, missed_wins: int, ahead: Thinking) -> Option:
    """For a count over all deals. Where no later choice matters, no win is missed, and it stays exact."""
    chance = (counted.chance or 0.0) + ahead.depth * _MENDED * missed_wins / counted.samples
    return counted._replace(chance=chance, low=chance, high=chance)
