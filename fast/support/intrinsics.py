"""Operations for kernels, which processors have and numba does not expose."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio: odd, and a good scrambler


def _popcount(typing_context: Any, word: Any) -> Any:
    """popcount(word): the number of set bits in a uint64."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.uint64), generate


def _add_bits(typing_context: Any, tallies: Any, row: Any, word: Any) -> Any:
    """add_bits(tallies, row, word): tallies[row, t] += bit t, for C-ordered uint16 rows of 64."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = ir.VectorType(ir.IntType(16), 64)
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        address = builder.gep(builder.bitcast(data, lanes.as_pointer()), [args[1]])
        bits = builder.zext(builder.bitcast(args[2], ir.VectorType(ir.IntType(1), 64)), lanes)
        builder.store(builder.add(builder.load(address, align=2), bits), address, align=2)
        return context.get_dummy_value()

    return types.void(types.uint16[:, ::1], types.int64, types.uint64), generate


def _prefetch(typing_context: Any, array: Any, at: Any) -> Any:
    """prefetch(array, at): start to fetch contiguous array[at] for writing. It need not exist."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data, word = context.make_array(array)(context, builder, args[0]).data, ir.IntType(32)
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [address, word(1), word(3), word(1)])
        return context.get_dummy_value()

    return types.void(array, types.uint64), generate


prefetch: Any = intrinsic(_prefetch)
popcount: Any = intrinsic(_popcount)
add_bits: Any = intrinsic(_add_bits)
