"""The network's inputs: rows of yes-or-no facts, packed as bits."""

from typing import Annotated

from crewsolve.crew.compiled.world import CARDS, MAX_SEATS
from crewsolve.model.bits import RANKS, SUITS
from crewsolve.support.compiling import Struct, compiled, struct

CARD_FACTS = 64
SEAT_FACTS = 48
SUIT_FACTS = RANKS * CARD_FACTS + 128
TABLE_FACTS = 384
CHECK_FACTS = 192
MOVE_FACTS = 256
HOLDER_FACTS = 48  # For each live card of a suit, from the top, one for each seat; then three unused.
ROW_WORDS = SUIT_FACTS // 64
MAX_MOVES = CARDS
MAX_CHECK_ROWS = 48

# A check is in the group of the seat that it is about, or in one of these.
STILL_OPEN, SEVERAL_SEATS = MAX_SEATS, MAX_SEATS + 1
GROUPS = MAX_SEATS + 2


@struct
class Row(Struct):
    words: Annotated[list[int], ROW_WORDS + 1]  # One spare, so that `put` needs no test.
    length: int


@struct
class Move(Struct):
    move: int
    suit: int  # Of the card, or of the task in question; else rockets.
    check_rows: int  # Those of the task in question.
    row: Row


@struct
class Inputs(Struct):
    """One choice, as the network sees it. Seats count from the mover."""

    suits: Annotated[list[Row], SUITS]
    table: Row
    check_count: int
    check_rows: Annotated[list[Row], MAX_CHECK_ROWS]
    groups: Annotated[list[int], GROUPS]  # The check rows of each.
    move_count: int
    moves: Annotated[list[Move], MAX_MOVES]

    # Worked out once, for several rows.
    card_facts: Annotated[list[int], CARDS]
    card_fact_count: int
    seat_facts: Annotated[list[int], MAX_SEATS]
    rows_of_task: Annotated[list[int], CARDS + 1]  # Of an open one. The last is for the roles.
    cards_of_task: Annotated[list[int], CARDS + 1]
    role_facts: int  # Eight for the role that is given out next, and eight for any later one.
    scratch: Row


@compiled
def clear(row: Row) -> None:
    for word in range(ROW_WORDS + 1):
        row.words[word] = 0
    row.length = 0


@compiled
def put(row: Row, bits: int, width: int) -> None:
    """Append up to 63 facts."""
    word, offset = row.length >> 6, row.length & 63
    row.words[word] |= bits << offset
    row.words[word + 1] |= bits >> 1 >> 63 - offset
    row.length += width


@compiled
def put_flag(row: Row, value: int) -> None:
    row.words[row.length >> 6] |= (1 if value else 0) << (row.length & 63)
    row.length += 1


@compiled
def put_one_of(row: Row, index: int, width: int) -> None:
    """One fact for each value. The last stands for all higher ones, and a negative value sets none."""
    put(row, 1 << min(index, width - 1) if index >= 0 else 0, width)


@compiled
def put_count(row: Row, count: int, width: int) -> None:
    """At least one, at least two, and so on."""
    put(row, (1 << max(0, min(count, width))) - 1, width)
