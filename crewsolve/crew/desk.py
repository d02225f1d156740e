"""The compiled crew's memory, as Python handles it."""

from functools import cache
from pathlib import Path
from zipfile import BadZipFile

from crewsolve.crew.compiled.entries import KNOWN, NO_MOVE, PLAYED, Desk, list_moves, take_step
from crewsolve.crew.compiled.network import Weights
from crewsolve.crew.compiled.world import World
from crewsolve.model.bits import members
from crewsolve.support.arrays import copy_floats, read_arrays
from crewsolve.support.compile_cache import mark_compiled
from crewsolve.support.compiling import zeroed
from crewsolve.support.errors import BadInput

mark_compiled("crew")


@cache
def load_weights(path: Path) -> Weights:
    weights = zeroed(Weights)
    try:
        arrays = read_arrays(path)
        for name in Weights.__annotations__:
            layer, _, part = name.rpartition("_")
            copy_floats(getattr(weights, name), arrays[f"{layer}.{part}"])
    except (OSError, ValueError, KeyError, BadZipFile) as error:
        raise BadInput(f"{path} does not hold weights for this version of the crew: {error}") from None
    return weights


class Workplace:
    """A world on a desk of its own, so that threads share nothing but the weights."""

    def __init__(self, world: World) -> None:
        self.desk = Desk()
        self.desk.worlds[KNOWN] = world
        self.world = self.desk.worlds[KNOWN]
        self.table = self.world.table

    def moves(self, world: int = KNOWN) -> list[int]:
        return list(members(list_moves(self.desk, world)))

    def move(self, move: int) -> None:
        take_step(self.desk, KNOWN, move)

    def ask_again(self) -> None:
        """After a change to what is still to be asked."""
        take_step(self.desk, KNOWN, NO_MOVE)

    def try_move(self, move: int) -> None:
        """Make the move in a copy of the world, PLAYED."""
        self.desk.worlds[PLAYED] = self.world
        take_step(self.desk, PLAYED, move)
