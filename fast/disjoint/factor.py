"""From a dual matrix in floating point to a proof in integers."""

from math import floor, log2, sqrt

import numpy as np

from fast.counts import Array
from fast.support.kernels import kernel

from .graph import Graph
from .linear import gram
from .proof import Proof

_MOST_BITS = 22


def rounding_loss(size: int, diagonal: float) -> float:
    """About three times what rounding the factor adds to mu, for a matrix of this diagonal."""
    return size * sqrt(diagonal) / _unit(diagonal)


def _unit(diagonal: float) -> int:
    """The factor's scale. Squared row norms stay below 2^53, so float64 products are exact."""
    return 2 ** min(_MOST_BITS, floor(26 - log2(max(diagonal, 1)) / 2))


def by_factor(
    method: str,
    graph: Graph,
    order: Array,
    support: Array,
    lower: Array,
    lam: Array,
    lift: float = 0.0,
    sizes: Array | None = None,
) -> Proof:
    """Round a Cholesky factor, which is overwritten, and work out the mu that it proves.

    Its rows are the prefix of the graph, in `order`. With `sizes`, the first rows are cliques of
    those sizes, and the matrix had ``lift * X*`` added so as to prove them unique.
    """
    unit = _unit(float(np.einsum("ij,ij->i", lower, lower).max()))
    scale, size = unit * unit, len(order)
    lower *= unit
    factor = np.rint(lower, out=lower).astype(np.int32)
    whole_lam = np.zeros(len(graph.rows), np.int64)
    whole_lam[order] = np.rint(lam * scale)
    sizes = np.zeros(0, np.int64) if sizes is None else sizes
    lifts = np.rint(lift * scale / sizes).astype(np.int64)
    residue = gram(factor)
    mu = _largest_row(residue, support, whole_lam[order], scale, sizes, lifts)
    # A clique that ends outside the prefix has too few nodes to weigh more than this.
    mu = max(mu, scale * (int(graph.earlier[size:].max(initial=-1)) + 1))
    weights = sizes * (scale - 2 * whole_lam[order[np.cumsum(sizes) - 1]])
    unique = len(sizes) > 0 and mu < weights.min()
    return Proof(method, scale, whole_lam, mu, bool(unique), None, factor, order, lifts)


@kernel
def _largest_row(
    W: Array, support: Array, lam: Array, scale: int, sizes: Array, lifts: Array
) -> int:
    rows = np.zeros(len(W), np.int64)
    q, start = 0, 0
    for i in range(len(W)):
        if q < len(sizes) and i == start + sizes[q]:
            q, start = q + 1, i
        lift, total = (lifts[q] if q < len(sizes) else 0), 0
        for j in range(i):
            entry = np.int64(W[i, j]) + scale - lam[i] - lam[j] - (lift if j >= start else 0)
            error = abs(entry) * support[i, j]
            total += error
            rows[j] += error
        rows[i] = total + np.int64(W[i, i]) + scale - 2 * lam[i]
        rows[i] += lift * (sizes[q] - 2) if q < len(sizes) else 0
    largest = 0
    for row in rows:
        largest = max(largest, row)
    return largest
