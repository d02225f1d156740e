"""One choice of a training game, packed as bits. training/batches.py spreads it out again."""

from ctypes import c_int32
from typing import TYPE_CHECKING, Annotated

from crewsolve.crew.compiled.rows import CHECK_FACTS, MOVE_FACTS, SUIT_FACTS, TABLE_FACTS
from crewsolve.model.bits import SUITS
from crewsolve.support.compiling import Struct, struct

if TYPE_CHECKING:
    HalfWord = int
else:
    HalfWord = c_int32

MOST_MOVES = 16  # No game of the syllabus has a choice with more.
MOST_CHECKS = 16  # Any further rows, the least pressing, are left out.

# The bits of a move's link: whether there is a move, its suit, its checks, and a bonus in binary.
IS_MOVE, FIRST_SUIT = 0, 1
FIRST_CHECK = FIRST_SUIT + SUITS
FIRST_BONUS = FIRST_CHECK + MOST_CHECKS

# The bits of `notes`: how the game's last move turned out, and who makes this one.
HAS_ENDED, WAS_WON, BY_NOVICE, IS_CARELESS, CREW_PLAYS_ON = range(5)


@struct
class Record(Struct):
    suits: Annotated[list[int], SUITS * SUIT_FACTS // 64]
    table: Annotated[list[int], TABLE_FACTS // 64]
    checks: Annotated[list[int], MOST_CHECKS * CHECK_FACTS // 64]  # A row that is in no group is stale.
    moves: Annotated[list[int], MOST_MOVES * MOVE_FACTS // 64]
    links: Annotated[list[HalfWord], MOST_MOVES]
    groups: Annotated[list[HalfWord], 8]  # The check rows of each.
    notes: int

    # The truth, for the critic and as the target of the guesses.
    holders: Annotated[list[int], SUITS]  # For each live card of a suit, from the top, five bits: who has it.
    in_doubt: Annotated[list[int], SUITS]  # The same bits, set for the cards that the mover has not seen.
    secrets: int  # The partners' habits, and a hidden prediction.
