"""The few operations of the scan that Numba cannot be brought to compile well by itself.

They are written for LLVM's vectors, which it fits to any processor with the same results.
"""

import math
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

LANES = 16
_FLOATS = ir.VectorType(ir.DoubleType(), LANES)
_INTEGERS = ir.VectorType(ir.IntType(32), LANES)


@intrinsic(prefer_literal=True)
def on_stack(_: Any, shape: Any, dtype: Any) -> Any:
    """`np.zeros` of a constant shape, which lasts as long as the calling kernel. So threads share
    no scratch space, and callers need not bring any."""
    lengths = [length.literal_value for length in shape]
    kind = types.Array(dtype.dtype, len(lengths), "C")

    def emit(context: Any, builder: Any, *_: Any) -> Any:
        item = context.get_data_type(kind.dtype)
        size = context.get_abi_sizeof(item)
        memory = cgutils.alloca_once(builder, item, math.prod(lengths))
        memory.align = 64
        cgutils.memset(builder, memory, cgutils.intp_t(size * math.prod(lengths)), 0)
        array = context.make_array(kind)(context, builder)
        strides = [size * math.prod(lengths[axis + 1 :]) for axis in range(len(lengths))]
        shape, strides = ([cgutils.intp_t(n) for n in each] for each in (lengths, strides))
        populate_array(array, memory, shape, strides, size, meminfo=None)
        return array._getvalue()

    return kind(shape, dtype), emit


@intrinsic
def count_ones(_: Any, bits: Any) -> Any:
    return types.int64(bits), lambda _, builder, __, values: builder.ctpop(values[0])


def _lanes_at(context: Any, builder: Any, kind: Any, array: Any, start: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [start]), _FLOATS.as_pointer())


def _in_every_lane(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_FLOATS(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, _INTEGERS(None))


@intrinsic
def raise_lanes(
    _: Any, values: Any, xs: Any, ys: Any, start: Any, low: Any, high: Any, p: Any, q: Any
) -> Any:
    """values[i] = max(values[i], p * xs[i] + q * ys[i]), for those of the LANES indices from
    `start` that are in range(low, high). The values must be positive."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        places = [
            _lanes_at(context, builder, kind, array, arguments[3])
            for kind, array in zip(signature.args[:3], arguments, strict=False)
        ]
        old, xs, ys = (builder.load(place, align=8) for place in places)
        start, low, high, p, q = arguments[3:]
        # Compared as floats, the indices give a mask that is as wide as the values already.
        low, high = (
            builder.sitofp(builder.sub(end, start), ir.DoubleType()) for end in (low, high)
        )
        low, high, p, q = (_in_every_lane(builder, each) for each in (low, high, p, q))
        lane = _FLOATS([float(each) for each in range(LANES)])
        new = builder.fadd(builder.fmul(p, xs), builder.fmul(q, ys))
        for inside in builder.fcmp_ordered(">=", lane, low), builder.fcmp_ordered("<", lane, high):
            new = builder.select(inside, new, _FLOATS(None))
        # Of a comparison and a choice LLVM would make a masked store, which is slow on AMD.
        kind, name = ir.FunctionType(_FLOATS, [_FLOATS] * 2), f"llvm.maxnum.v{LANES}f64"
        maximum = cgutils.get_or_insert_function(builder.module, kind, name)
        builder.store(builder.call(maximum, [old, new]), places[0], align=8)

    return types.void(values, xs, ys, *[types.int64] * 3, *[types.float64] * 2), emit


@intrinsic
def any_lane_below(_: Any, values: Any, start: Any, limit: Any) -> Any:
    """Whether any of the LANES values from `start` is under the limit."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        lanes = builder.load(_lanes_at(context, builder, values, *arguments[:2]), align=8)
        below = builder.fcmp_ordered("<", lanes, _in_every_lane(builder, arguments[2]))
        return cgutils.is_not_null(builder, builder.bitcast(below, ir.IntType(LANES)))

    return types.boolean(values, types.int64, types.float64), emit
