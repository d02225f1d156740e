"""The trained network, for play. training/network.py is its twin in PyTorch, and explains its shape."""

import math
from typing import Annotated

from crewsolve.crew.compiled.features import describe
from crewsolve.crew.compiled.layers import Active, Half, Real, add_facts, add_positive, apply, dot
from crewsolve.crew.compiled.rows import (
    HOLDER_FACTS,
    MAX_MOVES,
    MOVE_FACTS,
    ROW_WORDS,
    SUIT_FACTS,
    TABLE_FACTS,
    Inputs,
)
from crewsolve.crew.compiled.widths import (
    CODE_WIDTH,
    GUESS_WIDTH,
    MOVE_WIDTH,
    POSITION_WIDTH,
    SCORE_WIDTH,
    SUIT_WIDTH,
)
from crewsolve.crew.compiled.world import Sight, Table
from crewsolve.model.bits import COLOURS, SUITS, mixed
from crewsolve.support.compiling import Struct, compiled, struct

_READINGS = 512


@struct
class Weights(Struct):
    """The fields are named as in the weights file."""

    suit_weight: Annotated[list[Half], SUIT_FACTS * SUIT_WIDTH]
    suit_bias: Annotated[list[Real], SUIT_WIDTH]
    code_weight: Annotated[list[Half], SUIT_WIDTH * CODE_WIDTH]
    code_bias: Annotated[list[Real], CODE_WIDTH]
    position_weight: Annotated[list[Half], (2 * CODE_WIDTH + TABLE_FACTS) * POSITION_WIDTH]
    position_bias: Annotated[list[Real], POSITION_WIDTH]
    deeper_weight: Annotated[list[Half], POSITION_WIDTH * POSITION_WIDTH]
    deeper_bias: Annotated[list[Real], POSITION_WIDTH]
    move_position_weight: Annotated[list[Half], POSITION_WIDTH * MOVE_WIDTH]
    move_position_bias: Annotated[list[Real], MOVE_WIDTH]
    move_suit_weight: Annotated[list[Half], SUIT_WIDTH * MOVE_WIDTH]
    move_weight: Annotated[list[Half], MOVE_FACTS * MOVE_WIDTH]
    weigh_weight: Annotated[list[Half], MOVE_WIDTH * SCORE_WIDTH]
    weigh_bias: Annotated[list[Real], SCORE_WIDTH]
    score_weight: Annotated[list[Real], SCORE_WIDTH]
    guess_position_weight: Annotated[list[Half], POSITION_WIDTH * GUESS_WIDTH]
    guess_position_bias: Annotated[list[Real], GUESS_WIDTH]
    guess_suit_weight: Annotated[list[Half], SUIT_WIDTH * GUESS_WIDTH]
    guess_weight: Annotated[list[Half], GUESS_WIDTH * HOLDER_FACTS]
    guess_bias: Annotated[list[Real], HOLDER_FACTS]
    chance_weight: Annotated[list[Real], POSITION_WIDTH]
    chance_bias: Annotated[list[Real], 1]


@struct
class Reading(Struct):
    """What the network made of one suit."""

    is_made: int
    words: Annotated[list[int], ROW_WORDS]
    suit: Annotated[list[Real], SUIT_WIDTH]
    code: Annotated[list[Real], CODE_WIDTH]


@struct
class Mind(Struct):
    """The network's working memory, and what it made of the last choice. It serves one set of weights."""

    readings: Annotated[list[Reading], _READINGS]
    colours: Annotated[list[Real], CODE_WIDTH]
    position: Annotated[list[Real], POSITION_WIDTH]
    deeper: Annotated[list[Real], POSITION_WIDTH]
    move_position: Annotated[list[Real], MOVE_WIDTH]
    move_suit: Annotated[list[Real], MOVE_WIDTH]
    move: Annotated[list[Real], MOVE_WIDTH]
    weighed: Annotated[list[Real], SCORE_WIDTH]
    guess_hidden: Annotated[list[Real], GUESS_WIDTH]
    guesses: Annotated[list[Real], HOLDER_FACTS]
    scores: Annotated[list[Real], MAX_MOVES]
    inputs: Inputs
    active: Active
    active_suits: Annotated[list[Active], SUITS]
    active_position: Active


@compiled
def _read_suit(weights: Weights, mind: Mind, suit: int) -> Reading:
    """Most suits look the same a trick later, or after another first move, so readings are kept."""
    row, active, key = mind.inputs.suits[suit], mind.active, 0
    for word in range(ROW_WORDS):
        key = mixed(key + row.words[word])
    reading = mind.readings[key & _READINGS - 1]
    is_kept = reading.is_made != 0
    for word in range(ROW_WORDS):
        is_kept &= reading.words[word] == row.words[word]
        reading.words[word] = row.words[word]
    reading.is_made = 1
    active.count = mind.active_suits[suit].count = 0
    if not is_kept:
        add_facts(active, row, 0)
        apply(reading.suit, weights.suit_bias, weights.suit_weight, active)
    add_positive(mind.active_suits[suit], reading.suit, 0)
    if not is_kept:
        apply(reading.code, weights.code_bias, weights.code_weight, mind.active_suits[suit])
    return reading


@compiled
def _read_position(weights: Weights, mind: Mind) -> None:
    active = mind.active
    for index in range(CODE_WIDTH):
        mind.colours[index] = 0
    for colour in range(COLOURS):
        code = _read_suit(weights, mind, colour).code
        for index in range(CODE_WIDTH):
            mind.colours[index] += _positive(code[index])
    rockets = _read_suit(weights, mind, COLOURS)
    active.count = 0
    add_positive(active, mind.colours, 0)
    add_positive(active, rockets.code, CODE_WIDTH)
    add_facts(active, mind.inputs.table, 2 * CODE_WIDTH)
    apply(mind.position, weights.position_bias, weights.position_weight, active)
    active.count = mind.active_position.count = 0
    add_positive(active, mind.position, 0)
    apply(mind.deeper, weights.deeper_bias, weights.deeper_weight, active)
    for index in range(POSITION_WIDTH):
        mind.position[index] = _positive(mind.position[index]) + _positive(mind.deeper[index])
    add_positive(mind.active_position, mind.position, 0)


@compiled
def _positive(value: float) -> float:
    return value if value > 0 else value - value  # Not 0, which would widen it to 64 bits.


@compiled
def best_move(weights: Weights, mind: Mind, table: Table, sight: Sight, moves: int) -> int:
    """The policy: the best of `moves` for a seat with this sight. All their scores are left in the mind."""
    inputs, active = mind.inputs, mind.active
    describe(table, sight, moves, inputs)
    _read_position(weights, mind)
    apply(mind.move_position, weights.move_position_bias, weights.move_position_weight, mind.active_position)
    best, suit = 0, -1
    for index in range(inputs.move_count):
        if inputs.move_suits[index] != suit:
            suit = inputs.move_suits[index]
            apply(mind.move_suit, mind.move_position, weights.move_suit_weight, mind.active_suits[suit])
        active.count = 0
        add_facts(active, inputs.move_rows[index], 0)
        apply(mind.move, mind.move_suit, weights.move_weight, active)
        active.count = 0
        add_positive(active, mind.move, 0)
        apply(mind.weighed, weights.weigh_bias, weights.weigh_weight, active)
        active.count = 0
        add_positive(active, mind.weighed, 0)
        mind.scores[index] = dot(weights.score_weight, active)
        if mind.scores[index] > mind.scores[best]:
            best = index
    return inputs.moves[best]


@compiled
def sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


@compiled
def chance_to_win(weights: Weights, mind: Mind) -> float:
    """After `best_move`."""
    return sigmoid(weights.chance_bias[0] + dot(weights.chance_weight, mind.active_position))


@compiled
def guess_holders(weights: Weights, mind: Mind, suit: int) -> None:
    """After `best_move`: for each live card of the suit, from the top, the logit that each seat holds it."""
    hidden = mind.guess_hidden
    apply(hidden, weights.guess_position_bias, weights.guess_position_weight, mind.active_position)
    apply(hidden, hidden, weights.guess_suit_weight, mind.active_suits[suit])
    mind.active.count = 0
    add_positive(mind.active, hidden, 0)
    apply(mind.guesses, weights.guess_bias, weights.guess_weight, mind.active)
