"""The 95% interval of a share."""

import math
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def wilson(hits: float, trials: int) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    centre = (hits + Z**2 / 2) / (trials + Z**2)
    reach = Z * math.sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    return centre - reach if hits else 0.0, centre + reach if hits < trials else 1.0
