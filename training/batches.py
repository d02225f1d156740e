"""Packed choices, spread out into the network's input tensors."""

from typing import NamedTuple

import numba
import numpy as np
import torch
from torch import Tensor

from crewsolve.crew.compiled.rows import HOLDER_FACTS, MOVE_FACTS, SUIT_FACTS, TABLE_FACTS
from crewsolve.model.bits import SUITS
from training.games import MOST_MOVES, Array, Choices

# Each byte as eight bfloat16 zeros and ones, in two words.
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_SPREAD = torch.from_numpy(_BITS).bfloat16().view(torch.int64).numpy()
_MOVE_ROWS_STEP = 256  # PyTorch prepares a kernel for each new shape, so the shapes are kept few.


class Batch(NamedTuple):
    suits: Tensor  # Suit, choice, fact.
    table: Tensor
    holders: Tensor
    in_doubt: Tensor
    moves: Tensor  # All choices' moves in one list, then padding.
    move_suits: Tensor  # For each move, a row of `suits` flattened.
    move_places: Tensor  # For each move, its place among `MOST_MOVES` a choice. Padding lies past them all.


def spread(choices: Choices, rows: Array, dtype: torch.dtype) -> Batch:
    count = len(rows)
    moves = -(-int(choices.move_count[rows].sum()) // _MOVE_ROWS_STEP) * _MOVE_ROWS_STEP
    shapes = [(SUITS, count, SUIT_FACTS), (count, TABLE_FACTS), *[(SUITS, count, HOLDER_FACTS)] * 2]
    facts = [torch.empty(shape, dtype=torch.bfloat16) for shape in (*shapes, (moves, MOVE_FACTS))]
    facts[-1][-_MOVE_ROWS_STEP:] = 0
    places = [np.zeros(moves, np.int64), np.full(moves, count * MOST_MOVES)]
    _fill(choices, rows, *(tensor.view(torch.int64).numpy() for tensor in facts), *places)
    suits, table, holders, in_doubt, move_facts = (tensor.to(dtype) for tensor in facts)
    move_suits, move_places = map(torch.from_numpy, places)
    return Batch(suits, table, holders, in_doubt, move_facts, move_suits, move_places)


@numba.njit(inline="always")
def _spread_row(words: Array, out: Array) -> None:
    for byte in range(len(out) // 2):
        value = words[byte >> 3] >> 8 * (byte & 7) & 255
        out[2 * byte], out[2 * byte + 1] = _SPREAD[value, 0], _SPREAD[value, 1]


@numba.njit(_nrt=False)
def _fill(
    choices: Choices,
    rows: Array,
    suits: Array,
    table: Array,
    holders: Array,
    in_doubt: Array,
    moves: Array,
    move_suits: Array,
    move_places: Array,
) -> None:
    count, listed = len(rows), 0
    for index in range(count):
        row = rows[index]
        for suit in range(SUITS):
            _spread_row(choices.suits[row, suit], suits[suit, index])
            _spread_row(choices.holders[row, suit], holders[suit, index])
            _spread_row(choices.in_doubt[row, suit], in_doubt[suit, index])
        _spread_row(choices.table[row], table[index])
        for move in range(choices.move_count[row]):
            _spread_row(choices.move_rows[row, move], moves[listed])
            move_suits[listed] = choices.move_suits[row, move] * count + index
            move_places[listed] = index * MOST_MOVES + move
            listed += 1
