"""A layer of the network for one choice at a time. Most inputs are zero, so only the others are listed."""

from ctypes import c_float, c_int16
from typing import TYPE_CHECKING, Annotated

from crewsolve.crew.compiled.rows import ROW_WORDS, Row
from crewsolve.model.bits import members
from crewsolve.support.compiling import Struct, compiled, spelled_out_in, struct

if TYPE_CHECKING:
    Real = float
    Half = float
else:
    Real, Half = c_float, c_int16  # Matrices stay in 16 bits, since reading them takes most of the time.

_MOST_INPUTS = 512


@struct
class Active(Struct):
    """The inputs of a layer that are not zero."""

    count: int
    places: Annotated[list[int], _MOST_INPUTS]
    values: Annotated[list[Real], _MOST_INPUTS]


@compiled
def add_facts(active: Active, row: Row, first_place: int) -> None:
    count = active.count
    for word in range(ROW_WORDS):
        for fact in members(row.words[word]):
            active.places[count], active.values[count] = first_place + 64 * word + fact, 1
            count += 1
    active.count = count


@compiled
def add_positive(active: Active, values: list[float], first_place: int) -> None:
    """This is the ReLU. It has no branch, because signs cannot be predicted."""
    count = active.count
    for index in range(len(values)):
        active.places[count] = first_place + index
        active.values[count] = values[index]
        count += values[index] > 0
    active.count = count


@spelled_out_in("crewsolve.crew.compiled.vectors")
def sum_rows(
    out: list[float],
    start: list[float],
    matrix: list[float],
    places: list[int],
    values: list[float],
    count: int,
) -> None:
    """Here the matrix stands for the values of its halves."""
    for column in range(len(out)):
        terms = (values[index] * matrix[places[index] * len(out) + column] for index in range(count))
        out[column] = start[column] + sum(terms)


@compiled
def apply(out: list[float], start: list[float], matrix: list[float], active: Active) -> None:
    """out = start + inputs x matrix, where the matrix has a row for each input."""
    sum_rows(out, start, matrix, active.places, active.values, active.count)


@compiled
def dot(weights: list[float], active: Active) -> float:
    total = 0.0
    for index in range(active.count):
        total += weights[active.places[index]] * active.values[index]
    return total
