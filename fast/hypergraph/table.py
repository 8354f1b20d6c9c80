"""Pair counts in the storage that suits them, with the few views that a search needs."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from fast.compressed import compress
from fast.counts import Array, Counts, Matrix
from fast.stored import add_rows, gather, stored
from fast.support.branches import branch
from fast.support.kernels import vector_kernel

_ALWAYS_DENSE_NODES = 700
_MODEST_NODES = 6000
_SAMPLED_ENTRIES = 50_000
_LARGEST_CLUSTER = 10_000


class Table:
    """`total` counts each pair twice, and `partners` is the mean number of entries in a row."""

    def __init__(self, counts: Counts) -> None:
        self.counts, self.n, self.row_sums = counts, counts.n, counts.row_sums
        self.total, self.partners = float(self.row_sums.sum()), counts.entries / max(1, self.n)
        # Decided by the counts, and not by how they came, so that both forms get one answer.
        blowup = 16 if self.n <= _MODEST_NODES else 3
        usual = self.n <= _ALWAYS_DENSE_NODES or blowup * self.partners >= self.n
        self.dense = branch("dense_search", usual)
        self.matrix: Matrix = counts.matrix if self.dense else self.compressed
        if self.dense and not isinstance(self.matrix, np.ndarray):
            self.matrix = self.matrix.toarray()
        self.stored = stored(self.matrix)
        self._places = None if self.dense else np.zeros(self.n, np.int32)  # for `gather` to borrow

    @cached_property
    def memberships(self) -> csr_array | None:
        """A row for each node and a column for each edge, where the edges are known."""
        if (edges := self.counts.edges) is None:
            return None
        arrays = np.ones(len(edges.members), bool), edges.members, edges.offsets
        return csr_array(csr_array(arrays, shape=(len(edges), self.n)).T)

    @cached_property
    def compressed(self) -> csr_array:
        given = self.counts.matrix
        return compress(given) if isinstance(given, np.ndarray) else given

    @cached_property
    def upper_cluster(self) -> Array | None:
        """The nodes with the highest row sums, if a wide gap parts them from all the others."""
        sums = self.row_sums
        least, most = float(sums.min()), float(sums.max())
        is_high = sums > (least + most) / 2
        high = is_high.nonzero()[0]
        if not 3 <= len(high) <= _LARGEST_CLUSTER:
            return None
        gap = sums[high].min() - sums[~is_high].max()
        return high if 5 * gap > most - least else None

    def block(self, rows: Array) -> Array:
        """The counts among `rows`, dense and in floats."""
        return gather(self.stored, self._places, self.n, rows)

    def entries(self, rows: Array) -> tuple[Array, Array]:
        """The columns and values of the non-zero counts of `rows`."""
        matrix = self.compressed
        ends = matrix.indptr[rows + 1]
        lengths = ends - matrix.indptr[rows]
        shifts = (ends - lengths.cumsum()).repeat(lengths)
        places = np.arange(len(shifts)) + shifts
        return matrix.indices[places], matrix.data[places]

    def sums_without(self, rows: Array) -> Array:
        """The row sums of the other nodes among themselves, and 0 for `rows`."""
        sums = self.row_sums.copy()
        add_rows(*self.stored, rows, -1.0, sums)
        sums[rows] = 0
        return sums

    @cached_property
    def sample(self) -> Array:
        """Some rows, spread evenly over the counts: a row is taken in proportion to its sum."""
        size = int(
            min(self.n, max(12, _SAMPLED_ENTRIES / (self.n if self.dense else self.partners + 1)))
        )
        return self.row_sums.cumsum().searchsorted(np.arange(0.5, size) * self.total / size)

    @cached_property
    def scatter(self) -> Array:
        """For each sampled row, the sum of (A_ij - E_ij)^2 over the row's sum: 1 for Poisson."""
        scatter = np.empty(len(self.sample))
        _scatter(*self.stored, self.row_sums, self.total, self.sample, np.empty(self.n), scatter)
        return scatter


@vector_kernel
def _scatter(
    values: Array,
    columns: Array | None,
    starts: Any,
    sums: Array,
    total: float,
    rows: Array,
    gaps: Array,
    scatter: Array,
) -> None:
    all_squares = 0.0
    for at in range(len(sums)):
        all_squares += sums[at] * sums[at]
    for i in range(len(rows)):
        own, squares = sums[rows[i]], 0.0
        scale = own / (total - own)  # E_ij = scale * sums[j]
        if columns is None:
            counts = values[rows[i] * len(sums) :]
            for at in range(len(sums)):
                gaps[at] = counts[at] - scale * sums[at]
            for at in range(len(sums)):  # apart, so that the sum rounds alike for any type of count
                squares += gaps[at] * gaps[at]
        else:
            squares = scale * scale * all_squares
            for at in range(starts[rows[i]], starts[rows[i] + 1]):
                squares += values[at] * (values[at] - 2 * scale * sums[columns[at]])
        scatter[i] = max(0.0, squares - scale * own * scale * own) / own
