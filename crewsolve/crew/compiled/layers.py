"""A layer of the network for one choice at a time. Most inputs are zero, so only the others are listed."""

from collections.abc import Callable
from ctypes import c_float
from typing import TYPE_CHECKING, Annotated, Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from crewsolve.crew.compiled.rows import ROW_WORDS, Row
from crewsolve.model.bits import lowest_index
from crewsolve.support.compiling import Struct, compiled, struct

if TYPE_CHECKING:
    Real = float
else:
    Real = c_float

_MOST_INPUTS = 512
_FLOAT = ir.FloatType()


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
        facts = row.words[word]
        while facts:
            active.places[count], active.values[count] = first_place + 64 * word + lowest_index(facts), 1
            facts &= facts - 1
            count += 1
    active.count = count


@compiled
def add_positive(active: Active, values: list[float], first_place: int) -> None:
    """This is the ReLU. It has no branch, because signs cannot be predicted."""
    count = active.count
    for index in range(len(values)):
        active.places[numba.uint64(count)] = first_place + index
        active.values[numba.uint64(count)] = values[index]
        count += values[index] > 0
    active.count = count


def _emit_sum(context: Any, builder: Any, signature: Any, args: Any) -> None:
    """Sum the rows in vector registers, a stretch of columns at a time. Numba's own loop stores each sum."""
    arrays = zip(signature.args[:5], args[:5], strict=True)
    out, start, matrix, places, values = (
        context.make_array(kind)(context, builder, array).data for kind, array in arrays
    )
    width = signature.args[0].shape[0]
    lanes = 64 if width % 64 == 0 else width  # As many as fit the registers of AVX2.
    vector = ir.VectorType(_FLOAT, lanes)

    def stretch(floats: Any, offset: Any) -> Any:
        return builder.bitcast(builder.gep(floats, [offset]), vector.as_pointer())

    for column in map(cgutils.intp_t, range(0, width, lanes)):
        total = cgutils.alloca_once_value(builder, builder.load(stretch(start, column), align=4))
        with cgutils.for_range(builder, args[5]) as loop:
            place = builder.load(builder.gep(places, [loop.index]))
            row = stretch(matrix, builder.add(builder.mul(place, cgutils.intp_t(width)), column))
            value = builder.load(builder.gep(values, [loop.index]))
            first_lane = builder.insert_element(vector(None), value, cgutils.int32_t(0))
            in_each_lane = builder.shuffle_vector(first_lane, first_lane, ir.VectorType(cgutils.int32_t, lanes)(None))
            product = builder.fmul(in_each_lane, builder.load(row, align=4), flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        builder.store(builder.load(total), stretch(out, column), align=4)


def _type_sum(context: Any, out: Any, start: Any, matrix: Any, places: Any, values: Any, count: Any) -> Any:
    return numba.void(out, start, matrix, places, values, numba.int64), _emit_sum


_sum_rows = cast(Callable[..., None], intrinsic(_type_sum))


@compiled
def apply(out: list[float], start: list[float], matrix: list[float], active: Active) -> None:
    """out = start + inputs x matrix, where the matrix has a row for each input."""
    _sum_rows(out, start, matrix, active.places, active.values, active.count)


@compiled
def dot(weights: list[float], active: Active) -> float:
    total = 0.0
    for index in range(active.count):
        total += weights[active.places[index]] * active.values[index]
    return total
