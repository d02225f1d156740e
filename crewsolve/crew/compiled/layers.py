"""A layer of the network for one choice at a time. Most inputs are zero, so only the others are listed."""

from ctypes import c_float, c_int8
from typing import TYPE_CHECKING, Annotated

from crewsolve.crew.compiled.rows import Row
from crewsolve.crew.compiled.shape import LAYERS, Layer, totals
from crewsolve.model.bits import members
from crewsolve.support.compiling import Struct, compiled, spelled_out_in, struct

if TYPE_CHECKING:
    Real = float
    Small = int
else:
    Real, Small = c_float, c_int8

_WEIGHTS, _ROWS, _BIASES = totals()
_MOST_INPUTS = max(layer.inputs for layer in LAYERS.values())


@struct
class Weights(Struct):
    """A weight is a byte times its row's scale, so that all of them fit a core's cache."""

    bytes: Annotated[list[Small], _WEIGHTS]
    scales: Annotated[list[Real], _ROWS]
    biases: Annotated[list[Real], _BIASES]


@struct
class Active(Struct):
    """The inputs of a layer that are not zero."""

    count: int
    places: Annotated[list[int], _MOST_INPUTS]
    values: Annotated[list[Real], _MOST_INPUTS]
    row_starts: Annotated[list[int], _MOST_INPUTS]  # These two are for the layer that is being applied.
    factors: Annotated[list[Real], _MOST_INPUTS]


@compiled
def add_facts(active: Active, row: Row, first_place: int) -> None:
    count = active.count
    for word in range(row.length + 63 >> 6):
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


@compiled
def of_facts(active: Active, row: Row) -> Active:
    active.count = 0
    add_facts(active, row, 0)
    return active


@compiled
def of_positive(active: Active, values: list[float]) -> Active:
    active.count = 0
    add_positive(active, values, 0)
    return active


@spelled_out_in("crewsolve.crew.compiled.vectors")
def add_rows(
    out: list[float], matrix: list[int], starts: list[int], factors: list[float], count: int
) -> None:
    for column in range(len(out)):
        out[column] += sum(factors[row] * matrix[starts[row] + column] for row in range(count))


@compiled
def add_layer(out: list[float], weights: Weights, layer: Layer, active: Active) -> None:
    """out += bias + inputs x matrix"""
    for column in range(len(out)):
        out[column] += weights.biases[layer.first_bias + column]
    for index in range(active.count):
        place = active.places[index]
        active.row_starts[index] = layer.first_weight + place * len(out)
        active.factors[index] = active.values[index] * weights.scales[layer.first_row + place]
    add_rows(out, weights.bytes, active.row_starts, active.factors, active.count)


@compiled
def apply(out: list[float], weights: Weights, layer: Layer, active: Active) -> None:
    """out = bias + inputs x matrix"""
    fill_with_zeros(out)
    add_layer(out, weights, layer, active)


@compiled
def fill_with_zeros(values: list[float]) -> None:
    for index in range(len(values)):
        values[index] = 0


@compiled
def add_to(total: list[float], values: list[float]) -> None:
    for index in range(len(total)):
        total[index] += values[index]


@compiled
def drop_negative(values: list[float]) -> None:
    for index in range(len(values)):
        value = values[index]
        values[index] = value if value > 0 else value - value  # Not 0, which would widen it to 64 bits.
