"""Square matrices in compressed rows, made without the detours that SciPy takes."""

from itertools import accumulate

import numpy as np
from scipy.sparse import csr_array

from . import limits
from .counts import Array
from .support.kernels import in_threads, kernel, thread_spans

_USUAL_STATE = vars(csr_array((1, 1)))


def square_csr(values: Array, columns: Array, starts: Array) -> csr_array:
    """Wrap arrays that are right by construction; `columns` and `starts` are int32.

    SciPy's constructor would check them, which takes longer than counting a small input.
    """
    matrix = object.__new__(csr_array)
    vars(matrix).update(_USUAL_STATE, _shape=(len(starts) - 1,) * 2)
    matrix.data, matrix.indices, matrix.indptr = values, columns, starts
    return matrix


def compress(dense: Array) -> csr_array:
    """As csr_array(dense), which is many times slower for going through coordinates."""
    blocks = thread_spans(len(dense), steps=dense.size)
    filled = [int(np.count_nonzero(dense[top:bottom])) for top, bottom in blocks]
    bounds = [0, *accumulate(filled)]
    limits.PAIRS.enforce(bounds[-1] // 2, "the matrix")
    values, columns = np.empty(bounds[-1], dense.dtype), np.empty(bounds[-1], np.int32)
    starts = np.zeros(len(dense) + 1, np.int32)

    def fill(at: int) -> None:
        _compress(dense, *blocks[at], bounds[at], bounds[at + 1], values, columns, starts)

    in_threads(fill, range(len(blocks)), steps=dense.size)
    matrix = square_csr(values, columns, starts)
    matrix.has_canonical_format = True
    return matrix


@kernel
def _compress(
    dense: Array,
    top: int,
    bottom: int,
    stored: int,
    full: int,
    values: Array,
    columns: Array,
    starts: Array,
) -> None:
    """A zero is written too and then overwritten, as a branch on it would mispredict."""
    for row in range(top, bottom):
        for column in range(len(dense)):
            if stored < full:
                value = dense[np.uint64(row), column]
                values[np.uint64(stored)], columns[np.uint64(stored)] = value, column
                stored += value != 0
        starts[row + 1] = stored
