"""The network's inputs: rows of yes-or-no facts, packed as bits."""

from typing import Annotated

from crewsolve.crew.compiled.world import CARDS, MAX_SEATS
from crewsolve.model.bits import SUITS
from crewsolve.support.compiling import Struct, compiled, struct

SUIT_FACTS = 384
TABLE_FACTS = 256
MOVE_FACTS = 160
FACTS_EACH = 32  # Of one card, or of one seat.
HOLDER_FACTS = 48  # For each live card of a suit, from the top, one for each seat; then three unused.
ROW_WORDS = SUIT_FACTS // 64
MAX_MOVES = CARDS


@struct
class Row(Struct):
    words: Annotated[list[int], ROW_WORDS + 1]  # One spare, so that `put` needs no test.
    length: int


@struct
class Inputs(Struct):
    """One choice, as the network sees it. Seats count from the mover."""

    suits: Annotated[list[Row], SUITS]
    table: Row
    move_count: int
    moves: Annotated[list[int], MAX_MOVES]
    move_suits: Annotated[list[int], MAX_MOVES]  # Of the card, or of the task in question; else rockets.
    move_rows: Annotated[list[Row], MAX_MOVES]

    # Worked out once, for several rows.
    card_facts: Annotated[list[int], CARDS]
    card_fact_count: int
    seat_facts: Annotated[list[int], MAX_SEATS]
    may_hold: Annotated[list[int], MAX_SEATS]
    holds: Annotated[list[int], MAX_SEATS]
    scratch: Row


@compiled
def clear(row: Row) -> None:
    for word in range(ROW_WORDS + 1):
        row.words[word] = 0
    row.length = 0


@compiled
def put(row: Row, bits: int, width: int) -> None:
    """Append up to 32 facts."""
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
