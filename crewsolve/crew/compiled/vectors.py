"""`layers.add_rows` in vector instructions. Numba's own loop would store each partial sum."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from crewsolve.support.target import FOR_BROWSER

# How many sums fit the registers, and how many make one vector. LLVM splits a long vector well for AVX2, but
# for WebAssembly it then converts each byte by itself, which takes four times as long.
_STRETCH, _LANES = (32, 4) if FOR_BROWSER else (64, 64)


def _emit_sum(context: Any, builder: Any, signature: Any, args: Any) -> None:
    """The sums stay in registers, a stretch of columns at a time."""
    out, matrix, starts, factors = (
        builder.bitcast(address, context.get_data_type(array.item()[0]).as_pointer())
        for array, address in zip(signature.args[:4], args[:4], strict=True)
    )
    width = signature.args[0].target._length_
    lanes = _LANES if width % _LANES == 0 else width
    vector, lane_zero = ir.VectorType(ir.FloatType(), lanes), ir.VectorType(cgutils.int32_t, lanes)(None)

    def lanes_at(numbers: Any, offset: Any) -> Any:
        return builder.bitcast(
            builder.gep(numbers, [offset], inbounds=True),
            ir.VectorType(numbers.type.pointee, lanes).as_pointer(),
        )

    step = max(_STRETCH, lanes)
    for first in range(0, width, step):
        columns = list(map(cgutils.intp_t, range(first, min(first + step, width), lanes)))
        totals = [
            cgutils.alloca_once_value(builder, builder.load(lanes_at(out, column), align=4))
            for column in columns
        ]
        with cgutils.for_range(builder, args[4]) as loop:
            row = builder.gep(matrix, [builder.load(builder.gep(starts, [loop.index]))], inbounds=True)
            factor = builder.load(builder.gep(factors, [loop.index]))
            first_lane = builder.insert_element(vector(None), factor, cgutils.int32_t(0))
            in_each_lane = builder.shuffle_vector(first_lane, first_lane, lane_zero)
            for column, total in zip(columns, totals, strict=True):
                weights = builder.sitofp(builder.load(lanes_at(row, column), align=1), vector)
                product = builder.fmul(in_each_lane, weights, flags=["contract"])
                builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        for column, total in zip(columns, totals, strict=True):
            builder.store(builder.load(total), lanes_at(out, column), align=4)


def _type_sum(context: Any, out: Any, matrix: Any, starts: Any, factors: Any, count: Any) -> Any:
    return numba.void(out, matrix, starts, factors, numba.int64), _emit_sum


add_rows = intrinsic(_type_sum)
