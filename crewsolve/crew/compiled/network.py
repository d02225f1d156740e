"""The trained network, for play. training/network.py is its twin in PyTorch, and explains its shape."""

import math
from typing import Annotated

from crewsolve.crew.compiled import shape
from crewsolve.crew.compiled.layers import (
    Active,
    Real,
    Weights,
    add_facts,
    add_layer,
    add_positive,
    add_to,
    apply,
    drop_negative,
    fill_with_zeros,
    of_facts,
    of_positive,
)
from crewsolve.crew.compiled.rows import (
    GROUPS,
    HOLDER_FACTS,
    MAX_CHECK_ROWS,
    MAX_MOVES,
    ROW_WORDS,
    Inputs,
)
from crewsolve.model.bits import COLOURS, SUITS, members, mixed
from crewsolve.support.compiling import Struct, compiled, struct

_READINGS = 256


@struct
class Reading(Struct):
    """What the network made of one suit."""

    is_made: int
    words: Annotated[list[int], ROW_WORDS]
    suit: Annotated[list[Real], shape.SUIT_WIDTH]
    code: Annotated[list[Real], shape.SUIT_CODE_WIDTH]


@struct
class CheckReading(Struct):
    check: Annotated[list[Real], shape.CHECK_WIDTH]


@struct
class Mind(Struct):
    """The network's working memory, and what it made of the last choice. It serves one set of weights."""

    inputs: Inputs
    readings: Annotated[list[Reading], _READINGS]
    checks: Annotated[list[CheckReading], MAX_CHECK_ROWS]
    colours: Annotated[list[Real], shape.SUIT_CODE_WIDTH]
    check_code: Annotated[list[Real], shape.CHECK_CODE_WIDTH]
    group: Annotated[list[Real], shape.CHECK_CODE_WIDTH]
    position: Annotated[list[Real], shape.POSITION_WIDTH]
    block: Annotated[list[Real], shape.BLOCK_WIDTH]
    move_position: Annotated[list[Real], shape.MOVE_WIDTH]
    move_suit: Annotated[list[Real], shape.MOVE_WIDTH]
    move: Annotated[list[Real], shape.MOVE_WIDTH]
    weighed: Annotated[list[Real], shape.SCORE_WIDTH]
    guess_hidden: Annotated[list[Real], shape.GUESS_WIDTH]
    guesses: Annotated[list[Real], HOLDER_FACTS]
    logit: Annotated[list[Real], 1]
    scores: Annotated[list[Real], MAX_MOVES]
    active: Active
    active_suits: Annotated[list[Active], SUITS]
    active_position: Active


@compiled
def _read_suit(weights: Weights, mind: Mind, suit: int) -> Reading:
    """Most suits look the same a trick later, or after another first move, so readings are kept."""
    row, key = mind.inputs.suits[suit], 0
    for word in range(ROW_WORDS):
        key = mixed(key + row.words[word])
    reading = mind.readings[key & _READINGS - 1]
    is_kept = reading.is_made != 0
    for word in range(ROW_WORDS):
        is_kept &= reading.words[word] == row.words[word]
        reading.words[word] = row.words[word]
    reading.is_made = 1
    if not is_kept:
        apply(reading.suit, weights, shape.SUIT, of_facts(mind.active, row))
    of_positive(mind.active_suits[suit], reading.suit)
    if not is_kept:
        apply(reading.code, weights, shape.SUIT_CODE, mind.active_suits[suit])
        drop_negative(reading.code)
    return reading


@compiled
def _read_checks(weights: Weights, mind: Mind, group: int) -> None:
    fill_with_zeros(mind.group)
    for row in members(mind.inputs.groups[group]):
        check = mind.checks[row].check
        apply(check, weights, shape.CHECK, of_facts(mind.active, mind.inputs.check_rows[row]))
        apply(mind.check_code, weights, shape.CHECK_CODE, of_positive(mind.active, check))
        drop_negative(mind.check_code)
        add_to(mind.group, mind.check_code)


@compiled
def _read_position(weights: Weights, mind: Mind) -> None:
    fill_with_zeros(mind.colours)
    for colour in range(COLOURS):
        add_to(mind.colours, _read_suit(weights, mind, colour).code)
    active = of_positive(mind.active_position, mind.colours)
    add_positive(active, _read_suit(weights, mind, COLOURS).code, shape.SUIT_CODE_WIDTH)
    for group in range(GROUPS):
        if mind.inputs.groups[group]:
            _read_checks(weights, mind, group)
            add_positive(active, mind.group, shape.FIRST_CHECK_CODE + group * shape.CHECK_CODE_WIDTH)
    add_facts(active, mind.inputs.table, shape.FIRST_TABLE_FACT)
    apply(mind.position, weights, shape.POSITION, active)
    drop_negative(mind.position)
    for block in range(len(shape.BLOCKS_IN)):
        apply(mind.block, weights, shape.BLOCKS_IN[block], of_positive(active, mind.position))
        add_layer(mind.position, weights, shape.BLOCKS_OUT[block], of_positive(active, mind.block))
    of_positive(active, mind.position)


@compiled
def score_inputs(weights: Weights, mind: Mind) -> None:
    """Give each move of the mind's inputs its score."""
    inputs, active = mind.inputs, mind.active
    _read_position(weights, mind)
    apply(mind.move_position, weights, shape.MOVE_POSITION, mind.active_position)
    suit = -1
    for index in range(inputs.move_count):
        move = inputs.moves[index]
        if move.suit != suit:
            suit = move.suit
            apply(mind.move_suit, weights, shape.MOVE_SUIT, mind.active_suits[suit])
            add_to(mind.move_suit, mind.move_position)
        apply(mind.move, weights, shape.MOVE, of_facts(active, move.row))
        add_to(mind.move, mind.move_suit)
        for row in members(move.check_rows):
            add_layer(mind.move, weights, shape.MOVE_CHECK, of_positive(active, mind.checks[row].check))
        apply(mind.weighed, weights, shape.WEIGH, of_positive(active, mind.move))
        apply(mind.logit, weights, shape.SCORE, of_positive(active, mind.weighed))
        mind.scores[index] = mind.logit[0]


@compiled
def sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


@compiled
def chance_to_win(weights: Weights, mind: Mind) -> float:
    """After `score_inputs`."""
    apply(mind.logit, weights, shape.CHANCE, mind.active_position)
    return sigmoid(mind.logit[0])


@compiled
def guess_holders(weights: Weights, mind: Mind, suit: int) -> None:
    """After `score_inputs`: for each live card of the suit, from the top, the logit that each seat has it."""
    apply(mind.guess_hidden, weights, shape.GUESS_POSITION, mind.active_position)
    add_layer(mind.guess_hidden, weights, shape.GUESS_SUIT, mind.active_suits[suit])
    apply(mind.guesses, weights, shape.GUESS, of_positive(mind.active, mind.guess_hidden))
