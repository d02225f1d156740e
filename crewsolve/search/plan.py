"""Decide which searches to run on one problem, and for how long. All of it goes by node counts."""

from crewsolve.model.attempt import Attempt
from crewsolve.model.deadline import Deadline
from crewsolve.search.compiling import allocate
from crewsolve.search.encode import encode
from crewsolve.search.kernel import EXACT, advance, prepare, restart
from crewsolve.search.state import Search
from crewsolve.search.table import LOST, UNSETTLED, WON

_SLICE = 100_000  # Nodes between looks at the clock and at Ctrl-C.


class Planner:
    def __init__(self) -> None:
        self.search, self._memory = allocate(Search)

    def settle(self, attempt: Attempt, within: int | None, max_nodes: float, deadline: Deadline) -> int:
        """WON, with the line in `search`, LOST, or UNSETTLED if nodes or time ran out."""
        search = self.search
        self._max_nodes, self._deadline = max_nodes, deadline
        encode(search, attempt, within)
        prepare(self._memory)
        named, nodes, blurred = search.problem.start.named, 500, UNSETTLED
        while search.nodes < max_nodes and not deadline.passed:
            if result := self._run(named, EXACT, nodes):
                return result
            search.filter_count = 0
            if blurred == UNSETTLED and (blurred := self._run(named, 0, 2 * nodes)) == LOST:
                return LOST
            if blurred == WON:
                search.filter_count, search.filters[0], search.filter_nodes = 1, named, 50_000
            nodes *= 2
        return UNSETTLED

    def _run(self, named: int, colours: int, nodes: int) -> int:
        search = self.search
        end = min(search.nodes + nodes, self._max_nodes)
        restart(self._memory, named, colours)
        while not (result := advance(self._memory, int(min(end - search.nodes, _SLICE)))):
            if search.nodes >= end or self._deadline.passed:
                break
        return result
