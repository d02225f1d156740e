"""A time limit that several questions can share, and that another thread can cut short."""

import math
from time import perf_counter

from crewsolve.support.interruptions import give_way


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self.end = math.inf if seconds is None else perf_counter() + seconds
        self._whole: Deadline | None = None  # The one of which this is a share.

    @property
    def remaining(self) -> float:
        """Seconds left, which can be infinite."""
        return 0.0 if self.passed else max(0.0, self.end - perf_counter())

    @property
    def passed(self) -> bool:
        give_way()
        return perf_counter() >= self.end or (self._whole is not None and self._whole.passed)

    def share(self, fraction: float) -> "Deadline":
        """An earlier deadline, so that one question leaves time for the next."""
        return self.within(self.remaining * fraction)

    def within(self, seconds: float) -> "Deadline":
        """This deadline, or so many seconds from now if that is earlier."""
        part = Deadline(min(seconds, self.remaining))
        part._whole = self
        return part

    def postpone(self, seconds: float) -> None:
        """Give back time that went on something which does not count, also to the whole of a share."""
        self.end += seconds
        if self._whole:
            self._whole.postpone(seconds)

    def cancel(self) -> None:
        """Make this deadline and its shares pass now. Any thread may call this."""
        self.end = -math.inf
