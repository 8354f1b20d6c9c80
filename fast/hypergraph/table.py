"""Pair counts in the storage that suits them, with the few views that a search needs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from fast import limits
from fast.counts import Array, Counts, Matrix
from fast.support.branches import branch

_ALWAYS_DENSE_NODES = 700
_MODEST_NODES = 6000
_SAMPLED_ENTRIES = 50_000
_LARGEST_CLUSTER = 10_000


@dataclass(frozen=True, eq=False)
class Table:
    counts: Counts

    @property
    def n(self) -> int:
        return self.counts.n

    @property
    def row_sums(self) -> Array:
        return self.counts.row_sums

    @cached_property
    def total(self) -> float:
        """The sum of all entries, which counts each pair twice."""
        return float(self.row_sums.sum())

    @cached_property
    def partners(self) -> float:
        """The mean number of non-zero entries in a row."""
        matrix = self.counts.matrix
        return (np.count_nonzero(matrix) if isinstance(matrix, np.ndarray) else matrix.nnz) / self.n

    @cached_property
    def dense(self) -> bool:
        """Decided by the counts, and not by how they came, so that both forms get one answer."""
        blowup = 16 if self.n <= _MODEST_NODES else 3
        usual = self.n <= _ALWAYS_DENSE_NODES or blowup * self.partners >= self.n
        return branch("dense_search", usual)

    @cached_property
    def memberships(self) -> csr_array | None:
        """A row for each node and a column for each edge, where the edges are known."""
        if (edges := self.counts.edges) is None:
            return None
        arrays = np.ones(len(edges.members), bool), edges.members, edges.offsets
        return csr_array(csr_array(arrays, shape=(len(edges), self.n)).T)

    @cached_property
    def matrix(self) -> Matrix:
        given = self.counts.matrix
        if not self.dense:
            return self.compressed
        return given if isinstance(given, np.ndarray) else given.toarray()

    @cached_property
    def compressed(self) -> csr_array:
        given = self.counts.matrix
        if not isinstance(given, np.ndarray):
            return given
        stored = np.flatnonzero(given != 0)
        starts = np.searchsorted(stored, np.arange(self.n + 1) * self.n).astype(np.int32)
        columns = (stored % self.n).astype(np.int32)
        return csr_array((given.ravel()[stored], columns, starts), shape=given.shape)

    @cached_property
    def upper_cluster(self) -> Array | None:
        """The nodes with the highest row sums, if a wide gap parts them from all the others."""
        high = np.flatnonzero(2 * self.row_sums > self.row_sums.max() + self.row_sums.min())
        if not 3 <= len(high) <= _LARGEST_CLUSTER:
            return None
        gap = self.row_sums[high].min() - np.delete(self.row_sums, high).max()
        return high if 5 * gap > np.ptp(self.row_sums) else None

    def block(self, rows: Array) -> Array:
        """The counts among `rows`, dense."""
        limits.DENSE_NODES.enforce(len(rows), "a group of this size")
        if isinstance(self.matrix, np.ndarray):
            return self.matrix.take(rows[:, None] * self.n + rows)
        owners, columns, counts = self.entries(rows)
        order = np.argsort(rows)
        places = order.take(np.searchsorted(rows[order], columns), mode="clip")
        inside = rows[places] == columns
        block = np.zeros((len(rows), len(rows)), counts.dtype)
        block[owners[inside], places[inside]] = counts[inside]
        return block

    def entries(self, rows: Array) -> tuple[Array, Array, Array]:
        """The non-zero counts of `rows`: the place of each one's row, its column and its value."""
        matrix = self.compressed
        lengths = matrix.indptr[rows + 1] - matrix.indptr[rows]
        owners = np.repeat(np.arange(len(rows)), lengths)
        stored = np.arange(len(owners)) + (matrix.indptr[rows + 1] - lengths.cumsum())[owners]
        return owners, matrix.indices[stored], matrix.data[stored]

    def sums_without(self, rows: Array) -> Array:
        """The row sums of the other nodes, among themselves."""
        if self.dense:
            inward = self.matrix[rows].sum(axis=0, dtype=float)
        else:
            inward = np.bincount(*self.entries(rows)[1:], self.n)
        return np.delete(self.row_sums - inward, rows)

    @cached_property
    def sample(self) -> Array:
        """Some rows, spread evenly over the counts: a row is taken in proportion to its sum."""
        size = int(
            min(self.n, max(12, _SAMPLED_ENTRIES / (self.n if self.dense else self.partners + 1)))
        )
        return np.searchsorted(self.row_sums.cumsum(), (np.arange(size) + 0.5) * self.total / size)

    @cached_property
    def scatter(self) -> Array:
        """For each sampled row, the sum of (A_ij - E_ij)^2 over the row's sum: 1 for Poisson."""
        rows, sums = self.matrix[self.sample].astype(float), self.row_sums[self.sample]
        scale = sums / (self.total - sums)  # E_ij = scale_i * row_sums_j
        if isinstance(rows, np.ndarray):
            rows -= scale[:, None] * self.row_sums
            squares = np.einsum("ij,ij->i", rows, rows)
        else:
            squares = (rows * rows).sum(axis=1) - 2 * scale * (rows @ self.row_sums)
            squares += scale**2 * np.square(self.row_sums).sum()
        return np.maximum(squares - (scale * sums) ** 2, 0) / sums
