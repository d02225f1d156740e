"""`layers.add_rows` in vector instructions. Numba's own loop would store each partial sum."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

_MOST_LANES = 64  # As many as fit the registers of AVX2.


def _emit_sum(context: Any, builder: Any, signature: Any, args: Any) -> None:
    """The sums stay in registers, a stretch of columns at a time."""
    out, matrix, starts, factors = (
        builder.bitcast(address, context.get_data_type(array.item()[0]).as_pointer())
        for array, address in zip(signature.args[:4], args[:4], strict=True)
    )
    width = signature.args[0].target._length_
    lanes = _MOST_LANES if width % _MOST_LANES == 0 else width
    vector, lane_zero = ir.VectorType(ir.FloatType(), lanes), ir.VectorType(cgutils.int32_t, lanes)(None)

    def stretch(numbers: Any, offset: Any) -> Any:
        return builder.bitcast(
            builder.gep(numbers, [offset]), ir.VectorType(numbers.type.pointee, lanes).as_pointer()
        )

    for column in map(cgutils.intp_t, range(0, width, lanes)):
        total = cgutils.alloca_once_value(builder, builder.load(stretch(out, column), align=4))
        with cgutils.for_range(builder, args[4]) as loop:
            start = builder.load(builder.gep(starts, [loop.index]))
            row = builder.load(stretch(matrix, builder.add(start, column)), align=1)
            factor = builder.load(builder.gep(factors, [loop.index]))
            first_lane = builder.insert_element(vector(None), factor, cgutils.int32_t(0))
            in_each_lane = builder.shuffle_vector(first_lane, first_lane, lane_zero)
            product = builder.fmul(in_each_lane, builder.sitofp(row, vector), flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        builder.store(builder.load(total), stretch(out, column), align=4)


def _type_sum(context: Any, out: Any, matrix: Any, starts: Any, factors: Any, count: Any) -> Any:
    return numba.void(out, matrix, starts, factors, numba.int64), _emit_sum


add_rows = intrinsic(_type_sum)
