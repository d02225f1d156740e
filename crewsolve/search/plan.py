"""Decide how to search one problem. All of it goes by node counts, so that results repeat."""

from crewsolve.model.attempt import Attempt
from crewsolve.model.deadline import Deadline
from crewsolve.search.compiling import allocate
from crewsolve.search.encode import encode
from crewsolve.search.kernel import EXACT, advance, prepare, restart
from crewsolve.search.state import Search
from crewsolve.search.table import UNSETTLED

_SLICE = 100_000  # Nodes between looks at the clock and at Ctrl-C.
P = dict(dive=400, first=400, grow=1.5, blame=0, refine=1e18)


class Planner:
    def __init__(self) -> None:
        self.search, self._memory = allocate(Search)

    def settle(self, attempt: Attempt, within: int | None, max_nodes: float, deadline: Deadline) -> int:
        """WON, with the line in `search`, LOST, or UNSETTLED if nodes or time ran out."""
        search = self.search
        self._max_nodes, self._deadline = max_nodes, deadline
        encode(search, attempt, within)
        prepare(self._memory)
        if result := self._run(P["dive"]):
            return result
        search.twin_colours[:] = [0] * 16
        nodes = P["first"]
        while search.nodes < max_nodes and not deadline.passed and not search.ranks.overflowed:
            if P["blame"]:
                blame = search.blame[:]
                top = max(blame) or 1
                search.weight[:] = [16 + P["blame"] * b // top for b in blame]
            if sum(search.refusals) > P["refine"]:
                order = sorted(range(4), key=lambda c: -search.refusals[c])
                chain = [0, *[sum(1 << c for c in order[:n]) for n in P["chain"]], EXACT]
                for coarse, fine in zip(chain, chain[1:]):
                    search.twin_colours[fine] = coarse
            if result := self._run(nodes):
                return result
            nodes *= P["grow"]
        return UNSETTLED

    def _run(self, nodes: float) -> int:
        search = self.search
        end = int(min(search.nodes + nodes, self._max_nodes))
        restart(self._memory)
        while not (result := advance(self._memory, min(end - search.nodes, _SLICE))):
            if search.nodes >= end or self._deadline.passed or search.ranks.overflowed:
                break
        return result
