"""A time limit that several questions can share."""

import math
from time import perf_counter


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self.end = math.inf if seconds is None else perf_counter() + seconds

    @property
    def remaining(self) -> float:
        """Seconds left, which can be infinite."""
        return max(0.0, self.end - perf_counter())

    @property
    def passed(self) -> bool:
        return perf_counter() >= self.end

    def share(self, fraction: float) -> "Deadline":
        """An earlier deadline, so that one question leaves time for the next."""
        return Deadline(self.remaining * fraction)
