"""The checks of every goal that a game may come to have. It never changes in play, so worlds share it."""

from ctypes import c_int16
from typing import TYPE_CHECKING, Annotated

from crewsolve.model.goals.tallies import Check
from crewsolve.support.compiling import Struct, struct

if TYPE_CHECKING:
    Short = int
else:
    Short = c_int16

MAX_ENTRIES = 6144
MAX_IN_PLAY = 96  # The checks of one game.
CARD_TO_COME = 1 << 40  # A lone lead catches this, for a kind of trick that may catch any card.
NO_TASK = 40  # Stands for a task's number in a condition's checks.


@struct
class Entry(Struct):
    """A goal's entries lie together, way by way. It is met when all the checks of any one way are."""

    check: Check
    ends_way: int
    ends_goal: int
    has_other_ways: int
    role_seats: int  # If it depends on the roles: whose they are, three bits for each.


@struct
class Book(Struct):
    entries: Annotated[list[Entry], MAX_ENTRIES]


@struct
class Offer(Struct):
    """A stretch of entries. After that of a task that predicts comes one for each prediction, from 0."""

    first: Short
    count: Short


@struct
class Progress(Struct):
    """How one entry stands in a game."""

    entry: Short
    task: Short
    plus: Short  # The states of the check's tallies.
    minus: Short
    standing: Short
    matters: Short  # Whether it is open, and so are its way and its goal.
