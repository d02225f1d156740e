"""The compiled crew, as Python handles it."""

from ctypes import memmove, sizeof
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from crewsolve.crew.compiled import entries
from crewsolve.crew.compiled.entries import KNOWN, NO_MOVE, PLAYED, Memory, work
from crewsolve.crew.compiled.layers import Weights
from crewsolve.crew.goal_book import BookWriter
from crewsolve.crew.weights import weights_path
from crewsolve.model.bits import members
from crewsolve.model.tasks import TaskId
from crewsolve.support.arrays import read_arrays
from crewsolve.support.compile_cache import mark_compiled
from crewsolve.support.compiling import zeroed
from crewsolve.support.errors import BadInput

mark_compiled("crew")


@cache
def load_weights(path: Path) -> Weights:
    weights = zeroed(Weights)
    try:
        arrays = read_arrays(path)
        for name, kind in ("bytes", "|i1"), ("scales", "<f4"), ("biases", "<f4"):
            field, (found, numbers) = getattr(weights, name), arrays[name]
            if (found, len(numbers)) != (kind, sizeof(field)):
                raise ValueError("an array has another size or type")
            memmove(field, numbers, len(numbers))
    except (OSError, ValueError, KeyError, BadZipFile) as error:
        raise BadInput(f"{path} does not hold weights for this version of the crew: {error}") from None
    return weights


class Opinion(NamedTuple):
    """What the policy makes of the table's question."""

    scores: dict[int, float]  # Each legal move's logit.
    sensible: int  # The moves that it would consider.
    notes: list[int]  # By move: a card's sure outcome in this trick, or how much a signal tells.
    chance: float


class Simulator:
    """One world, with memory of its own, so that threads share nothing but the weights."""

    def __init__(self, weights: Weights | None = None) -> None:
        self.weights = weights or load_weights(weights_path())
        self.memory = zeroed(Memory)
        self.book = BookWriter(self.memory.book)
        self.world = self.memory.worlds[KNOWN]
        self.table = self.world.table
        self.tasks: dict[int, TaskId] = {}  # By their numbers.

    def _work(self, job: int, first: int = 0, second: int = 0) -> int:
        return work(self.weights, self.memory, job, first, second)

    def catch_up(self) -> None:
        """Make the world from the memory's history."""
        self._work(entries.CATCH_UP)

    def moves(self, world: int = KNOWN) -> list[int]:
        return list(members(self._work(entries.LIST_MOVES, world)))

    def move(self, move: int) -> None:
        self._work(entries.MOVE, KNOWN, move)

    def ask_again(self) -> None:
        """After a change to what is still to be asked."""
        self._work(entries.MOVE, KNOWN, NO_MOVE)

    def try_move(self, move: int) -> None:
        """Make the move in a copy of the world, PLAYED."""
        self.memory.worlds[PLAYED] = self.world
        self._work(entries.MOVE, PLAYED, move)

    def fit(self, viewer: int) -> int:
        """Place the cards that the viewer has not seen. Returns what `find_placing` does."""
        return self._work(entries.FIT, viewer)

    def opinion(self, world: int = KNOWN) -> Opinion:
        """For the known world, after `fit`, this also makes ready to deal."""
        self._work(entries.OPINION, world)
        memory, inputs = self.memory, self.memory.mind.inputs
        scores = {inputs.moves[index].move: memory.mind.scores[index] for index in range(inputs.move_count)}
        return Opinion(scores, memory.sensible, memory.notes[:], memory.chance)

    def take_each_deal(self, limit: int) -> int | None:
        """If at most so many deals fit: how many. Each then comes once, in place of a sample."""
        count = self._work(entries.COUNT_DEALS, limit)
        return count if count <= limit else None

    def deal(self) -> None:
        """Fill the world DEALT with the next deal."""
        self._work(entries.DEAL)

    def roll_out(self, options: list[tuple[int, ...]], deals: int) -> list[entries.Rollouts]:
        """Play each option's moves out on the same next deals, at most `MOST_DEALS`."""
        self.memory.option_count = len(options)
        for rollouts, moves in zip(self.memory.options, options, strict=False):
            rollouts.first_move, rollouts.second_move = (*moves, NO_MOVE)[:2]
        self._work(entries.ROLL_OUT, deals)
        return self.memory.options[: len(options)]

    def steps_to_win_anyhow(self, card: int, limit: int) -> int:
        """If every line after that card wins the world DEALT: the cards tried, at most `limit`. Or else 0."""
        return self._work(entries.TRY_ALL_LINES, card, limit)

    def play_out(self) -> list[entries.Step]:
        """Let the policy finish the known world."""
        self._work(entries.PLAY_OUT)
        return self.memory.steps[: self.memory.step_count]
