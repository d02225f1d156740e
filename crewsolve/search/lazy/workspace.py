"""The memory for one search at a time, and the things that Python does with it."""

import math
from collections.abc import Sequence
from typing import Self

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.search.lazy.encode import bits_of, encode
from crewsolve.search.lazy.entry_points import advance, begin, begin_packed
from crewsolve.search.lazy.passes import assess_passes
from crewsolve.search.lazy.state import Search
from crewsolve.search.results import UNSETTLED
from crewsolve.support.compiling import use_large_pages, zeroed
from crewsolve.support.deadline import Deadline

NO_LIMIT = 1 << 60  # Nodes.

_FIRST_RUN = 250  # Nodes.
_SLICE = 100_000  # Nodes between looks at the clock and at Ctrl-C.
_MOST_IDLE = 2  # Workspaces that are kept for the next question. A crowd of threads gives the rest back.
_idle: list["Workspace"] = []


def borrow_workspace() -> "Workspace":
    """A workspace that no other thread has, for the length of a `with` block."""
    try:
        return _idle.pop()
    except IndexError:
        return Workspace()


class Workspace:
    def __init__(self) -> None:
        self.search = zeroed(Search)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if len(_idle) < _MOST_IDLE:
            _idle.append(self)

    def settle(self, attempt: Attempt, within: int | None, max_nodes: int, deadline: Deadline) -> int:
        """WON, with the line in `search`, LOST, or UNSETTLED if nodes or time ran out."""
        encode(self.search, Game(attempt), within)
        begin(self.search, _FIRST_RUN, 0)
        return self._finish(max_nodes, deadline)

    def settle_packed(self, packed: bytes, seats: int, max_nodes: int, deadline: Deadline) -> int:
        """As `settle`, from the first trick on."""
        begin_packed(self.search, _FIRST_RUN, packed, seats)
        return self._finish(max_nodes, deadline)

    def _finish(self, max_nodes: int, deadline: Deadline) -> int:
        search = self.search
        while not (result := advance(search, min(max_nodes, search.nodes + _SLICE))):
            if search.nodes >= max_nodes or deadline.passed or search.overflowed:
                return UNSETTLED
            use_large_pages(search)
        return result

    def settle_cards(self, game: Game, cards: Sequence[Card], max_nodes: int, deadline: Deadline) -> None:
        """Fill in `search.turn` for these legal cards, each of which gets `max_nodes`."""
        search, turn = self.search, self.search.turn
        encode(search, game, None)
        turn.seat, turn.max_nodes = game.turn, max_nodes
        begin(search, _FIRST_RUN, bits_of(cards))
        while turn.unsettled and not deadline.passed and not search.overflowed:
            advance(search, search.nodes + _SLICE)

    def assess_passes(
        self, attempt: Attempt, options: Sequence[Sequence[Card]], step: int, numbers: range
    ) -> list[tuple[int, int]]:
        """The distance and the cards of these ways to move one of each seat's `options` by `step` seats."""
        passes = self.search.passes
        encode(self.search, Game(attempt), None)
        passes.cards, passes.total = sum(map(bits_of, options)), math.prod(map(len, options))
        passes.jarvis = attempt.jarvis.seat if attempt.jarvis else -1
        assess_passes(self.search, numbers.start, len(numbers), step)
        return list(zip(passes.distances[: len(numbers)], passes.moved[: len(numbers)], strict=True))
