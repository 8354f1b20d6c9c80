"""Dense symmetric counts, built up by several threads as upper triangles."""

import numpy as np

from .counts import Array
from .support.kernels import in_threads, kernel, thread_spans

_TILE = 32
_SPARE_ENTRIES = 64_000_000


def workers_that_fit(wanted: int, n: int) -> int:
    """Each worker needs a triangle of its own, so large matrices get fewer workers."""
    return min(wanted, 1 + _SPARE_ENTRIES // max(1, n * n))


def mirrored_sum(uppers: list[Array]) -> Array:
    """Add upper triangles into the first, and copy the result below its diagonal."""
    total, *others = uppers
    for other in others:
        total += other
    workers = len(thread_spans(len(total), steps=total.size / 4))
    in_threads(lambda worker: _mirror(total, worker, workers), range(workers), steps=total.size / 4)
    return total


@kernel
def _mirror(matrix: Array, worker: int, workers: int) -> None:
    n = len(matrix)
    for top in range(worker * _TILE, n, workers * _TILE):
        for left in range(0, top + 1, _TILE):
            for row in range(top, min(top + _TILE, n)):
                for column in range(np.uint64(left), np.uint64(min(left + _TILE, row))):
                    matrix[np.uint64(row), column] = matrix[column, np.uint64(row)]


@kernel
def add_edges(offsets: Array, members: Array, upper: Array) -> None:
    """Count the pairs of ascending edges into an upper triangle."""
    for edge in range(len(offsets) - 1):
        stop = np.uint64(offsets[edge + 1])
        for low in range(np.uint64(offsets[edge]), stop):
            row = np.uint32(members[low])
            for high in range(low + np.uint64(1), stop):
                upper[row, np.uint32(members[high])] += 1
