"""From the chances that rollouts give to those of a crew that goes on thinking.

In a rollout the policy alone makes all later choices, so a crew that weighs them too wins more often. The
gap closes as the tricks run out. The constants come from `python -m training.tune lift`.
"""

import math
from typing import NamedTuple

from crewsolve.crew.evidence import DEFAULT_SAMPLES
from crewsolve.model.turns import Option
from crewsolve.model.view import View


class Lift(NamedTuple):
    """With all thinking ahead, the log odds are flattened by this share and then shifted."""

    shift: float = 0.6
    flattening: float = 0.0

    def of(self, chance: float, ahead: float) -> float:
        keep = 1 - self.flattening * ahead
        wins = math.exp(self.shift * ahead) * math.pow(chance, keep)
        return wins / (wins + math.pow(1 - chance, keep))


def thinking_ahead(view: View, samples: int) -> float:
    """1 before the first card with the default samples or more; 0 in the last trick, or without samples."""
    choices_left = max(0, 1 - len(view.plays) / (view.seats * max(1, view.total_tricks - 1)))
    return choices_left * min(1, math.log1p(samples) / math.log1p(DEFAULT_SAMPLES)) ** 2


def lifted(options: list[Option], ahead: float) -> list[Option]:
    """The order stays, and so does each gap's ratio to its error."""
    lift, result = Lift(), []
    for option in options:
        if option.chance is not None and option.low is not None and option.high is not None:
            best = min(1.0, option.chance + option.behind)
            chance, low, high, top = (
                lift.of(each, ahead) for each in (option.chance, option.low, option.high, best)
            )
            error = option.error * ((top - chance) / option.behind if option.behind else 1)
            option = option._replace(chance=chance, low=low, high=high, behind=top - chance, error=error)
        result.append(option)
    return result
