"""One thread's search memory, and the two things that Python does with it."""

import math
import threading
from collections.abc import Sequence

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.search.encode import bits_of, encode
from crewsolve.search.kernel import advance, begin, restart
from crewsolve.search.pass_ranking import screen
from crewsolve.search.state import Search
from crewsolve.search.table import UNSETTLED
from crewsolve.support.compiling import allocate
from crewsolve.support.deadline import Deadline

_FIRST_DIVE = 250  # Nodes. Each restart gets half as many again as the run before it.
_SLICE = 100_000  # Nodes between looks at the clock and at Ctrl-C.


class Workspace(threading.local):
    def __init__(self) -> None:
        self.search, self._memory = allocate(Search)

    def settle(self, attempt: Attempt, within: int | None, max_nodes: float, deadline: Deadline) -> int:
        """WON, with the line in `search`, LOST, or UNSETTLED if nodes or time ran out."""
        search, memory = self.search, self._memory
        encode(search, attempt, within)
        begin(memory)
        run = run_end = _FIRST_DIVE
        while not (result := advance(memory, int(min(run_end, max_nodes, search.nodes + _SLICE)))):
            if search.nodes >= max_nodes or deadline.passed or search.ranks.overflowed:
                return UNSETTLED
            if search.nodes >= run_end:
                # A bad early trick can hide an easy win behind a hard proof.
                restart(memory)
                run += run // 2
                run_end = search.nodes + run
        return result

    def screen(
        self, attempt: Attempt, options: Sequence[Sequence[Card]], step: int, numbers: range
    ) -> list[tuple[int, int]]:
        """The distance and the cards of these ways to move one of each seat's `options` by `step` seats."""
        passes = self.search.passes
        encode(self.search, attempt, None)
        passes.cards, passes.total = sum(map(bits_of, options)), math.prod(map(len, options))
        passes.jarvis = attempt.jarvis.seat if attempt.jarvis else -1
        screen(self._memory, numbers.start, len(numbers), step)
        return list(zip(passes.distances[: len(numbers)], passes.moved[: len(numbers)], strict=True))
