"""Count and sample the paths through a sequence of choices, without listing them.

Paths that reach the same state are merged, so the work grows with the states, not the paths.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from crewsolve.support.interruptions import give_way

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")

HURRIED_WIDTH = 50  # Once time is up, just enough is kept to find a few paths.


class _Node(Generic[Move]):
    __slots__ = ("paths", "ways_in", "weight")

    def __init__(self, paths: int, ways_in: list[tuple["_Node[Move]", Move]]) -> None:
        self.ways_in = ways_in
        self.paths = paths
        self.weight = paths  # More than `paths` if this state also stands for others that were dropped.


class Lattice(Generic[State, Move]):
    """A layer of over `width` states is thinned at random. The count is then an unbiased estimate."""

    def __init__(
        self, starts: Iterable[tuple[State, Move]], width: int, dice: Dice, deadline: Deadline | None = None
    ) -> None:
        self.deadline = deadline or Deadline()
        self.width = width
        self.dice = dice
        self.exact = True
        self.work = 0  # Steps taken from one state to another.
        root: _Node[Move] = _Node(1, [])
        self._layer = {state: _Node(1, [(root, move)]) for state, move in starts}

    @property
    def count(self) -> int:
        return sum(node.weight for node in self._layer.values())

    def extend(self, step: Callable[[State], Iterable[tuple[State, Move]]]) -> bool:
        """Add a layer. If no path goes on, add nothing and return False."""
        if self.deadline.passed:
            self.width = HURRIED_WIDTH
            self._layer = self._thinned(self._layer) if len(self._layer) > self.width else self._layer
        layer: dict[State, _Node[Move]] = {}
        for done, (state, before) in enumerate(self._layer.items()):
            give_way()
            if self.width > HURRIED_WIDTH and done % 256 == 255 and self.deadline.passed:
                return self.extend(step)
            for after, move in step(state):
                if node := layer.get(after):
                    node.ways_in.append((before, move))
                    node.weight = node.paths = node.paths + before.weight
                else:
                    layer[after] = _Node(before.weight, [(before, move)])
        self.work += sum(len(node.ways_in) for node in layer.values())
        if layer:
            self._layer = self._thinned(layer) if len(layer) > self.width else layer
        return bool(layer)

    def paths(self, limit: int) -> list[list[Move]]:
        """Every path, or else `limit` of them drawn uniformly. After thinning some may repeat."""
        count = self.count
        if count <= limit:
            indices: Iterable[int] = range(count)
        else:
            drawn: dict[int, None] = {}
            while len(drawn) < limit:
                drawn[self._below(count)] = None
            indices = drawn
        ends, paths, passed = iter(self._layer.values()), {}, 0
        end = next(ends, None)
        for index in sorted(indices):
            while end and index >= passed + end.weight:
                passed, end = passed + end.weight, next(ends)
            assert end
            paths[index] = self._path(end, index - passed)
        return [paths[index] for index in indices]  # As drawn, so that any first few are a sample too.

    def _path(self, node: _Node[Move], index: int) -> list[Move]:
        moves = []
        while node.ways_in:
            if node.weight != node.paths:
                index = self._below(node.paths)
            for before, move in node.ways_in:
                if index < before.weight:
                    moves.append(move)
                    break
                index -= before.weight
            node = before
        return moves[::-1]

    def _thinned(self, layer: dict[State, _Node[Move]]) -> dict[State, _Node[Move]]:
        """Keep the heavy states. A light one survives with chance weight/threshold, at that threshold."""
        self.exact = False
        weights = sorted(node.weight for node in layer.values())
        light, places = sum(weights), self.width
        while places > 1 and weights[-1] * places >= light:
            light, places = light - weights.pop(), places - 1
        threshold = -(-light // places)
        kept = {}
        for state, node in layer.items():
            if node.weight >= threshold or self.dice.random() < node.weight / threshold:
                node.weight = max(node.weight, threshold)
                kept[state] = node
        return kept

    def _below(self, bound: int) -> int:
        number, bits = 0, 0
        while bits < bound.bit_length() + 32:
            number, bits = number << 53 | int(self.dice.random() * 2**53), bits + 53
        return number * bound >> bits
