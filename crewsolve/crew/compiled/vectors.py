"""`layers.sum_rows` in vector instructions. Numba's own loop would store each partial sum."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from crewsolve.support.machine_code import has_half_floats

_FLOAT = ir.FloatType()
_NOT_SIGN_COPIES = ~(0b111 << 28)
_EXPONENT_GAP = 2.0 ** (127 - 15)


def _widened(builder: Any, halves: Any) -> Any:
    """16-bit floats as 32-bit ones."""
    lanes = halves.type.count
    floats, words = ir.VectorType(_FLOAT, lanes), ir.VectorType(cgutils.int32_t, lanes)
    if has_half_floats():
        return builder.fpext(builder.bitcast(halves, ir.VectorType(ir.HalfType(), lanes)), floats)
    bits = builder.and_(builder.shl(builder.sext(halves, words), words(13)), words(_NOT_SIGN_COPIES))
    return builder.fmul(builder.bitcast(bits, floats), floats(_EXPONENT_GAP))


def _emit_sum(context: Any, builder: Any, signature: Any, args: Any) -> None:
    """The sums stay in registers, a stretch of columns at a time."""
    out, start, matrix, places, values = (
        builder.bitcast(address, context.get_data_type(array.item()[0]).as_pointer())
        for array, address in zip(signature.args[:5], args[:5], strict=True)
    )
    width = signature.args[0].target._length_
    lanes = 64 if width % 64 == 0 else width  # As many as fit the registers of AVX2.
    vector, lane_zero = ir.VectorType(_FLOAT, lanes), ir.VectorType(cgutils.int32_t, lanes)(None)

    def stretch(numbers: Any, offset: Any) -> Any:
        return builder.bitcast(
            builder.gep(numbers, [offset]), ir.VectorType(numbers.type.pointee, lanes).as_pointer()
        )

    for column in map(cgutils.intp_t, range(0, width, lanes)):
        total = cgutils.alloca_once_value(builder, builder.load(stretch(start, column), align=4))
        with cgutils.for_range(builder, args[5]) as loop:
            place = builder.load(builder.gep(places, [loop.index]))
            row = stretch(matrix, builder.add(builder.mul(place, cgutils.intp_t(width)), column))
            value = builder.load(builder.gep(values, [loop.index]))
            first_lane = builder.insert_element(vector(None), value, cgutils.int32_t(0))
            in_each_lane = builder.shuffle_vector(first_lane, first_lane, lane_zero)
            weights = _widened(builder, builder.load(row, align=2))
            product = builder.fmul(in_each_lane, weights, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        builder.store(builder.load(total), stretch(out, column), align=4)


def _type_sum(context: Any, out: Any, start: Any, matrix: Any, places: Any, values: Any, count: Any) -> Any:
    return numba.void(out, start, matrix, places, values, numba.int64), _emit_sum


sum_rows = intrinsic(_type_sum)
