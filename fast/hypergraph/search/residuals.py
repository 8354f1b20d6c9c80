"""What the searches maximise: the sum over a set's pairs of sqrt(A + 3/8) - sqrt(E + 3/8).

The square root gives every count about the same noise, so that hubs and heavy pairs do not
dominate. E follows the row sums, shrunk towards their mean by the share of their spread that
independent pairs would explain. Where all nodes are alike that share is 1 / (d - 1), and the sum is
then the Gaussian log-likelihood of a planted set.
"""

from math import sqrt

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.edge_model import log_binomials
from fast.hypergraph.table import Table
from fast.limits import Limit
from fast.support.kernels import in_threads, thread_spans, vector_kernel

_SHIFT = 3 / 8
_COUNT = Limit(10**30, "edges through one pair")


class Residuals:
    """`weights` is aligned with the table's matrix: dense, or one for each stored entry."""

    def __init__(self, table: Table, shrinkage: float | None = None) -> None:
        self.table, n = table, table.n
        _COUNT.enforce(table.counts.largest, "the search, which works in single precision,")
        if shrinkage is None:
            shrinkage = _noise_share(table)
        shrunk = table.row_sums + shrinkage * (table.total / n - table.row_sums)
        self.strengths = shrunk * sqrt(n / (n - 1) / table.total)
        matrix = table.matrix
        if isinstance(matrix, np.ndarray):
            values, columns, starts = matrix.reshape(-1), None, None
        else:
            values, columns, starts = matrix.data, matrix.indices, matrix.indptr
        weights, moments = np.empty(len(values), np.float32), np.empty((3, n))
        in_threads(
            lambda rows: _fill(values, columns, starts, self.strengths, *rows, weights, moments),
            thread_spans(n, steps=len(values)),
            steps=len(values),
        )
        self.weights = weights.reshape(n, n) if table.dense else weights
        self.offset = moments[0].sum() / (n * (n - 1)) if table.dense else 0.0
        self.variance = max(moments[1].sum() / (n * (n - 1)) - self.offset**2, 1e-30)
        self.peaks = moments[2]

    def block(self, rows: Array, counts: Array) -> Array:
        """The residuals among `rows`, whose counts are given."""
        strengths = self.strengths[rows]
        block = np.sqrt(counts + _SHIFT) - np.sqrt(strengths[:, None] * strengths + _SHIFT)
        block -= self.offset
        np.fill_diagonal(block, 0)
        return block

    def total(self, rows: Array) -> float:
        return float(self.block(rows, self.table.block(rows)).sum()) / 2

    def towards(self, rows: Array) -> tuple[Array, Array]:
        """The nodes that may be tied to `rows`, and the sum of each one's residuals with them."""
        if self.table.dense:
            sums = self.weights[rows].sum(axis=0, dtype=float) - len(rows) * self.offset
            sums[rows] += self.offset
            return np.arange(self.table.n), sums
        _, columns, counts = self.table.entries(rows)
        nodes, at = np.unique(columns, return_inverse=True)
        sums = np.bincount(at, np.sqrt(counts + _SHIFT) - sqrt(_SHIFT), len(nodes))
        return nodes, sums + self.unmet(nodes, rows)

    def unmet(self, nodes: Array, rows: Array) -> Array:
        """About what `towards` would be for nodes that meet none of `rows`."""
        expected = self.strengths[nodes] * self.strengths[rows].mean()
        return len(rows) * (sqrt(_SHIFT) - np.sqrt(expected + _SHIFT))

    def member_scores(self, rows: Array) -> Array:
        """Each member's residuals with the others, in standard deviations."""
        ties = self.block(rows, self.table.block(rows)).sum(axis=1)
        return ties / sqrt(self.variance * max(1, len(rows) - 1))

    def scores(self, rows: Array) -> Array:
        """The same for every node."""
        ties = self.unmet(np.arange(self.table.n), rows)
        nodes, sums = self.towards(rows)
        ties[nodes] = sums
        ties /= sqrt(self.variance * len(rows))
        ties[rows] = self.member_scores(rows)
        return ties

    def merit(self, totals: Array | float, sizes: Array | int) -> Array:
        """z^2 / 2 less the log of the number of sets, which compares sets of different sizes."""
        squared = totals * np.abs(totals) / (self.variance * np.maximum(sizes * (sizes - 1), 1))
        return squared - log_binomials(self.table.n, int(np.max(sizes)))[sizes]


def _noise_share(table: Table) -> float:
    noise = float(table.scatter.mean()) * table.total / table.n
    return min(1.0, noise / max(float(table.row_sums.var()), 1e-300))


@vector_kernel
def _fill(
    values: Array,
    columns: Array | None,
    starts: Array | None,
    strengths: Array,
    first: int,
    last: int,
    weights: Array,
    moments: Array,
) -> None:
    """Each row's moments are its sum, its sum of squares, and a sum that grows with high counts."""
    n, shift = len(strengths), np.float32(_SHIFT)
    for row in range(first, last):
        start, stop = (row * n, row * n + n) if starts is None else (starts[row], starts[row + 1])
        counts, out, own = values[start:stop], weights[start:stop], strengths[row]
        for at in range(len(counts)):
            expected = own * strengths[at if columns is None else columns[start + at]]
            roots = np.sqrt(np.float32(counts[at]) + shift) + np.sqrt(np.float32(expected) + shift)
            out[at] = np.float32(counts[at] - expected) / roots
        if starts is None:
            out[row] = 0
        total = squares = peaks = np.float32(0)
        for at in range(len(out)):
            high = max(out[at], np.float32(0)) * out[at]
            total, squares, peaks = total + out[at], squares + out[at] * out[at], peaks + high**3
        moments[0, row], moments[1, row], moments[2, row] = total, squares, peaks
