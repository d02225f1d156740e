"""The network's layers and their sizes, for play and for training alike. Any change needs new weights."""

from typing import NamedTuple

from crewsolve.crew.compiled.rows import (
    CHECK_FACTS,
    GROUPS,
    HOLDER_FACTS,
    MOVE_FACTS,
    SUIT_FACTS,
    TABLE_FACTS,
)

SUIT_WIDTH = 192
SUIT_CODE_WIDTH = 128  # What a suit tells the whole position.
CHECK_WIDTH = 128
CHECK_CODE_WIDTH = 64
POSITION_WIDTH = 320
BLOCK_WIDTH = 256
MOVE_WIDTH = 128
SCORE_WIDTH = 64
GUESS_WIDTH = 64

# The position's inputs: the colours together, the rockets, each group of checks, and the table.
FIRST_CHECK_CODE = 2 * SUIT_CODE_WIDTH
FIRST_TABLE_FACT = FIRST_CHECK_CODE + GROUPS * CHECK_CODE_WIDTH


class Layer(NamedTuple):
    """A matrix with a row for each input. All layers' numbers lie in shared arrays, from these places on."""

    inputs: int
    outputs: int
    first_weight: int
    first_row: int
    first_bias: int


LAYERS: dict[str, Layer] = {}


def _layer(name: str, inputs: int, outputs: int) -> Layer:
    LAYERS[name] = Layer(inputs, outputs, *totals())
    return LAYERS[name]


def totals() -> tuple[int, int, int]:
    """How many weights, rows and biases there are."""
    layers = LAYERS.values()
    return (
        sum(layer.inputs * layer.outputs for layer in layers),
        sum(layer.inputs for layer in layers),
        sum(layer.outputs for layer in layers),
    )


SUIT = _layer("suit", SUIT_FACTS, SUIT_WIDTH)
SUIT_CODE = _layer("suit_code", SUIT_WIDTH, SUIT_CODE_WIDTH)
CHECK = _layer("check", CHECK_FACTS, CHECK_WIDTH)
CHECK_CODE = _layer("check_code", CHECK_WIDTH, CHECK_CODE_WIDTH)
POSITION = _layer("position", FIRST_TABLE_FACT + TABLE_FACTS, POSITION_WIDTH)
BLOCKS_IN = tuple(_layer(f"block_in{block}", POSITION_WIDTH, BLOCK_WIDTH) for block in range(2))
BLOCKS_OUT = tuple(_layer(f"block_out{block}", BLOCK_WIDTH, POSITION_WIDTH) for block in range(2))
MOVE = _layer("move", MOVE_FACTS, MOVE_WIDTH)
MOVE_POSITION = _layer("move_position", POSITION_WIDTH, MOVE_WIDTH)
MOVE_SUIT = _layer("move_suit", SUIT_WIDTH, MOVE_WIDTH)
MOVE_CHECK = _layer("move_check", CHECK_WIDTH, MOVE_WIDTH)
WEIGH = _layer("weigh", MOVE_WIDTH, SCORE_WIDTH)
SCORE = _layer("score", SCORE_WIDTH, 1)
CHANCE = _layer("chance", POSITION_WIDTH, 1)
GUESS_POSITION = _layer("guess_position", POSITION_WIDTH, GUESS_WIDTH)
GUESS_SUIT = _layer("guess_suit", SUIT_WIDTH, GUESS_WIDTH)
GUESS = _layer("guess", GUESS_WIDTH, HOLDER_FACTS)
