"""95% intervals for a share, and for the mean of heavy-tailed weights."""

import math
from dataclasses import dataclass

from crewsolve.support.shares import Z, wilson


def share_interval(winnable: int, unknown: int, deals: int) -> tuple[float, float]:
    """Wilson bounds that hold however the unknown deals would turn out."""
    return wilson(winnable, deals)[0], wilson(winnable + unknown, deals)[1]


@dataclass(slots=True)
class Weights:
    """Running sums of weights from 0 to 1."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    largest: float = 0.0
    positive: int = 0
    logs: float = 0.0  # Of the positive weights.
    log_squares: float = 0.0

    def add(self, weight: float) -> None:
        self.count += 1
        self.total += weight
        self.squares += weight * weight
        self.largest = max(self.largest, weight)
        if weight:
            self.positive += 1
            self.logs += math.log(weight)
            self.log_squares += math.log(weight) ** 2

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def effective_count(self) -> float:
        """How many equal weights would be as informative. It is near 1 when one weight outweighs the rest."""
        return self.total**2 / self.squares if self.squares else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Bounds on the mean from gamma distributions that match the sum's mean and variance.

        A sample usually misses the rarest, largest weights, and then looks both lower and steadier than it
        is. So the upper bound allows for one more weight. It exceeds the largest by more, the wider the
        weights spread and the fewer carry the sum: a rule fitted so that samples of 100 or more real walks
        cover the mean of a far longer run 95 times in 100.
        """
        if not self.total or self.count < 2:
            return 0.0, wilson(int(self.total > 0), self.count)[1]
        variance = max(0.0, self.squares - self.total**2 / self.count) * self.count / (self.count - 1)
        log_variance = max(0.0, self.log_squares / self.positive - (self.logs / self.positive) ** 2)
        unseen = self.largest * (1 + math.exp(math.sqrt(log_variance)) / self.effective_count)
        unseen = min(1.0, unseen) if self.positive > 1 else 1.0  # One weight says nothing of their spread.
        low = _gamma_quantile(self.total, variance + self.largest**2 / self.count, -Z)
        high = _gamma_quantile(self.total + unseen, variance + unseen**2, Z)
        return low / self.count, min(1.0, high / self.count)


def _gamma_quantile(mean: float, variance: float, z: float) -> float:
    """By the Wilson-Hilferty approximation: the cube root of a gamma variable is nearly normal."""
    spread = variance / mean**2 / 9
    return mean * max(0.0, 1 - spread + z * math.sqrt(spread)) ** 3
