"""By how much a choice's chance exceeds that of the policy's favourite.

Both are played out on the same deals, which takes out most of the deals' luck. What the policy thinks of the
choice gives a prior, so a few lucky deals cannot overrule it. The prior is a mixture: most choices matter
little, some are blunders, and some of those lose for sure. `python -m training.tune` fits its
constants by likelihood. The defaults have wider spreads than that fit, as they then pick better choices.
"""

import math
from statistics import NormalDist
from typing import NamedTuple

_NORMAL = NormalDist()
_TINY = 1e-5
_HALF_DISLIKE = 42


class Advantage(NamedTuple):
    mean: float
    variance: float


class Prior(NamedTuple):
    """`dislike` is in nats, and is squeezed to lie between 0 and 1."""

    blunder_odds: float = -3.0  # As a logit, for a choice that the policy likes as much as its favourite.
    blunder_odds_by_dislike: float = 10.6
    fatal_odds: float = -1.0  # As a logit, among the blunders.
    blunder_loss: float = 0.41  # That of the rest, as a share of the chance.
    blunder_spread: float = 0.32
    loss_by_dislike: float = 0.28  # These three are of the others, over the spread of one game's result.
    spread: float = 0.04
    spread_by_dislike: float = 0.4

    def parts(self, chance: float, dislike: float) -> list[tuple[float, Advantage]]:
        """The weight and shape of each part of the mixture."""
        dislike /= dislike + _HALF_DISLIKE
        blunder = _share(self.blunder_odds + self.blunder_odds_by_dislike * dislike)
        fatal = blunder * _share(self.fatal_odds)
        scale = math.sqrt(chance * (1 - chance))
        spread = scale * (self.spread + self.spread_by_dislike * dislike)
        return [
            (1 - blunder, Advantage(-self.loss_by_dislike * dislike * scale, spread**2 + _TINY)),
            (
                blunder - fatal,
                Advantage(-self.blunder_loss * chance, self.blunder_spread**2 * chance + _TINY),
            ),
            (fatal, Advantage(-chance, _TINY)),
        ]


def _share(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def observed(ours: int, theirs: int, deals: int, chance: float) -> Advantage:
    """`ours` and `theirs` have a bit for each deal won."""
    difference = (ours.bit_count() - theirs.bit_count()) / deals
    # Two more deals of usual disagreement, so that a few alike do not pass for certainty.
    disagreement = ((ours ^ theirs).bit_count() + 2 * chance * (1 - chance) + 0.2) / (deals + 2)
    return Advantage(difference, max(disagreement - difference**2, disagreement / deals) / deals)


def likelihoods(parts: list[tuple[float, Advantage]], seen: Advantage) -> list[float]:
    return [
        weight * NormalDist(part.mean, math.sqrt(part.variance + seen.variance)).pdf(seen.mean) + 1e-300
        for weight, part in parts
    ]


def posterior(parts: list[tuple[float, Advantage]], seen: Advantage) -> Advantage:
    weights = likelihoods(parts, seen)
    mean = square = 0.0
    for weight, (_, part) in zip(weights, parts, strict=True):
        trust = part.variance / (part.variance + seen.variance)
        centre = part.mean + trust * (seen.mean - part.mean)
        mean += weight * centre / sum(weights)
        square += weight * (centre**2 + trust * seen.variance) / sum(weights)
    return Advantage(mean, max(square - mean**2, 1e-12))


def gain(rival: Advantage, best: Advantage) -> float:
    """What is won on average by taking the rival whenever it is truly the better."""
    spread, gap = math.sqrt(rival.variance + best.variance), best.mean - rival.mean
    return spread * _NORMAL.pdf(gap / spread) - gap * _NORMAL.cdf(-gap / spread)
