"""Sort edges as 64-bit numbers, which is many times faster than sorting by each column in turn."""

import numpy as np

from fast.counts import Array
from fast.support.branches import branch


def sorted_edges(edges: Array, n: int) -> Array:
    """The rows in lexicographic order. It may overwrite `edges`."""
    bits, d = (n - 1).bit_length(), edges.shape[1]
    if d * bits < 64 and branch("whole_keys", True):
        keys = _packed(edges, bits)
        keys.sort()
        for column in edges.T[::-1]:
            np.bitwise_and(keys, (1 << bits) - 1, out=column, casting="unsafe")
            keys >>= bits
        return edges
    keys = _packed(edges[:, : min(d - 1, 63 // bits)], bits)
    order = keys.argsort()
    edges, keys = edges.take(order, axis=0), keys.take(order)
    tied = np.zeros(len(edges), bool)
    tied[1:] = keys[1:] == keys[:-1]
    tied[:-1] |= tied[1:]
    unsettled = edges[tied]
    edges[tied] = unsettled[np.lexsort(unsettled.T[::-1])]
    return edges


def _packed(columns: Array, bits: int) -> Array:
    keys = columns[:, 0].astype(np.int64)
    for column in columns.T[1:]:
        keys <<= bits
        keys |= column
    return keys
