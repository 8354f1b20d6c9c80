"""What the searches maximise: the sum over a set's pairs of sqrt(A + 3/8) - sqrt(E + 3/8).

The square root gives every count about the same noise, so that hubs and heavy pairs do not
dominate. E follows the row sums, shrunk towards their mean by the share of their spread that
independent pairs would explain. Where all nodes are alike that share is 1 / (d - 1), and the sum is
then the Gaussian log-likelihood of a planted set.
"""

from math import sqrt
from typing import Any

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.edge_model import log_binomials
from fast.hypergraph.table import Table
from fast.limits import Limit
from fast.stored import add_rows, gather, row_span
from fast.support.kernels import in_spans, subroutine, vector_kernel

_SHIFT = 3 / 8
_BATCH_ENTRIES = 1024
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
        values = table.stored[0]
        weights, moments = np.empty(len(values), np.float32), np.empty((3, n))

        def fill(first: int, last: int) -> None:
            room = np.empty(n + _BATCH_ENTRIES, np.float32)
            _fill(*table.stored, self.strengths, room, weights, moments, first, last)

        in_spans(fill, (), n, steps=2 * len(values))
        self.weights = weights.reshape(n, n) if table.dense else weights
        (total, squares, _), self.peaks = moments.sum(axis=1).tolist(), moments[2]
        self.offset = total / (n * (n - 1)) if table.dense else 0.0
        self.variance = max(squares / (n * (n - 1)) - self.offset**2, 1e-30)
        self._known_ties: dict[bytes, Array] = {}

    def block(self, rows: Array) -> Array:
        """The residuals among `rows`."""
        if self.table.dense:
            return gather((self.weights.ravel(), None, None), None, self.table.n, rows, self.offset)
        block = self.table.block(rows)
        _take_roots(block, self.strengths[rows])
        return block

    def total(self, rows: Array) -> float:
        return sum(self._ties(rows).tolist()) / 2

    def _ties(self, rows: Array) -> Array:
        """Each member's residuals with the others. A set that is kept is asked about again."""
        if (key := rows.tobytes()) not in self._known_ties:
            self._known_ties[key] = self.block(rows).sum(axis=1)
        return self._known_ties[key]

    def stands_out(self, rows: Array) -> bool:
        """Whether noise would hardly give any set of this size so large a total."""
        return self.merit(self.total(rows), len(rows)) >= 0

    def towards(self, rows: Array, at_least: int = 0) -> tuple[Array, Array]:
        """Nodes that may be tied to `rows`, and the sum of each one's residuals with them.

        The nodes include `rows`, whose sums are -inf, and there are `at_least` so many.
        """
        if self.table.dense:
            sums: Array = np.zeros(self.table.n)
            add_rows(self.weights.ravel(), None, None, rows, 1.0, sums)
            sums -= len(rows) * self.offset
            sums[rows] = -np.inf
            return np.arange(self.table.n), sums
        columns, counts = self.table.entries(rows)
        listed = np.concatenate([columns, rows, np.arange(at_least)])
        nodes, at = np.unique(listed, return_inverse=True)
        rises = np.sqrt(counts + _SHIFT) - sqrt(_SHIFT)
        sums = np.bincount(at[: len(rises)], rises, len(nodes)) + self.unmet(nodes, rows)
        sums[at[len(rises) :][: len(rows)]] = -np.inf
        return nodes, sums

    def unmet(self, nodes: Array, rows: Array) -> Array:
        """About what `towards` would be for nodes that meet none of `rows`."""
        expected = self.strengths[nodes] * self.strengths[rows].mean()
        return len(rows) * (sqrt(_SHIFT) - np.sqrt(expected + _SHIFT))

    def member_scores(self, rows: Array) -> Array:
        """Each member's residuals with the others, in standard deviations."""
        return self._ties(rows) / sqrt(self.variance * max(1, len(rows) - 1))

    def scores(self, rows: Array) -> Array:
        """The same for every node."""
        nodes, ties = self.towards(rows)
        if not self.table.dense:
            sums, ties = ties, self.unmet(np.arange(self.table.n), rows)
            ties[nodes] = sums
        ties /= sqrt(self.variance * len(rows))
        ties[rows] = self.member_scores(rows)
        return ties

    def merit(self, total: float, size: int) -> float:
        return merit(total, size, self.variance, log_binomials(self.table.n, size).item(size))


@subroutine
def merit(total: Any, size: Any, variance: float, log_sets: Any) -> Any:
    """z^2 / 2 less the log of the number of sets, which compares sets of different sizes."""
    return total * abs(total) / (variance * (size * (size - 1) + (size < 2))) - log_sets


def _noise_share(table: Table) -> float:
    noise = float(table.scatter.sum()) / len(table.scatter) * table.total
    spread = float(np.square(table.row_sums - table.total / table.n).sum())
    return min(1.0, noise / max(spread, 1e-300))


@vector_kernel
def _fill(
    values: Array,
    columns: Array | None,
    starts: Any,
    strengths: Array,
    expected: Array,
    weights: Array,
    moments: Array,
    first: int,
    last: int,
) -> None:
    """Each row's moments are its sum, its sum of squares, and a sum that grows with high counts.

    Only A - E needs double precision. Short rows take their roots together, in full vectors.
    """
    n, shift, row = len(strengths), np.float32(_SHIFT), first
    while row < last:
        top, (origin, stop) = row, row_span(starts, n, row)
        while row < last and (row == top or stop - origin < _BATCH_ENTRIES):
            own, (start, stop) = strengths[row], row_span(starts, n, row)
            for at in range(start, stop):
                mean = own * strengths[at - start if columns is None else np.uint32(columns[at])]
                weights[at], expected[at - origin] = values[at] - mean, mean
            if columns is None:
                weights[start + np.uint64(row)] = 0
            row += 1
        for at in range(origin, stop):
            count, usual = np.float32(values[at]), expected[at - origin]
            weights[at] /= np.sqrt(count + shift) + np.sqrt(usual + shift)
        for done in range(top, row):
            start, stop = row_span(starts, n, done)
            total = squares = peak = np.float32(0)
            for at in range(start, stop):
                high = max(weights[at], np.float32(0)) * weights[at]
                total, squares = total + weights[at], squares + weights[at] * weights[at]
                peak += high * high * high
            moments[0, done], moments[1, done], moments[2, done] = total, squares, peak


@vector_kernel
def _take_roots(block: Array, strengths: Array) -> None:
    """Turn counts into residuals."""
    for i in range(len(block)):
        own = strengths[i]
        for j in range(len(block)):
            block[i, j] = sqrt(block[i, j] + _SHIFT) - sqrt(own * strengths[j] + _SHIFT)
        block[i, i] = 0
