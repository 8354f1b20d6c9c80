"""From a dual matrix in floating point to a proof in integers."""

from dataclasses import dataclass
from math import floor, log2, sqrt

import numpy as np

from fast.counts import Array
from fast.support.kernels import kernel

from .graph import Graph
from .linear import cholesky, gram
from .proof import Proof

_MOST_BITS = 22


def rounding_loss(size: int, diagonal: float) -> float:
    """About three times what rounding the factor adds to mu, for a matrix of this diagonal."""
    return size * sqrt(diagonal) / _unit(diagonal)


def _unit(diagonal: float) -> int:
    """The factor's scale. Squared row norms stay below 2^53, so float64 products are exact."""
    return 2 ** min(_MOST_BITS, floor(26 - log2(max(diagonal, 1)) / 2))


@dataclass(frozen=True, eq=False)
class Core:
    """A prefix of the graph as a dense matrix, with its nodes in `order`."""

    graph: Graph
    order: Array
    support: Array

    def bound_proof(self, method: str, S: Array, lam: Array) -> Proof | None:
        """The bound that a semidefinite S proves. S is overwritten."""
        S.flat[:: len(S) + 1] += rounding_loss(len(S), max(S.diagonal().max(), 1)) / 10
        lower, none = cholesky(S), np.zeros(0, np.int64)
        return None if lower is None else self._rounded(method, lower, lam, 0.0, none)

    def uniqueness_proof(
        self, method: str, lower: Array, lam: Array, tau: float, sizes: Array
    ) -> Proof | None:
        """From a factor of about S - tau (I - X*), where the first rows are cliques of `sizes`."""
        proof = self._rounded(method, lower, lam, tau, sizes)
        a_member = self.order[np.cumsum(sizes) - 1]
        lightest = (sizes * (proof.scale - 2 * proof.lam[a_member])).min()
        return proof._replace(unique=True) if proof.mu < lightest else None

    def _rounded(self, method: str, lower: Array, lam: Array, tau: float, sizes: Array) -> Proof:
        """Round the factor, which is overwritten, and work out the mu that it proves."""
        unit = _unit(float(np.einsum("ij,ij->i", lower, lower).max()))
        scale = unit * unit
        lower *= unit
        factor = np.rint(lower, out=lower).astype(np.int32)
        whole_lam = np.zeros(len(self.graph.rows), np.int64)
        whole_lam[self.order] = np.rint(lam * scale)
        lifts = np.rint(tau * scale / sizes).astype(np.int64)
        mu = _largest_row(gram(factor), self.support, whole_lam[self.order], scale, sizes, lifts)
        # A clique that ends outside the prefix has too few nodes to weigh more than this.
        mu = max(mu, scale * (int(self.graph.earlier[len(lower) :].max(initial=-1)) + 1))
        by_size = dict(zip(sizes.tolist(), lifts.tolist(), strict=True))
        return Proof(method, scale, whole_lam, mu, factor=factor, order=self.order, lifts=by_size)


@kernel
def _largest_row(
    W: Array, support: Array, lam: Array, scale: int, sizes: Array, lifts: Array
) -> int:
    """The least mu that passes the checker's test of each row."""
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
    for i in range(len(rows)):
        largest = max(largest, rows[i])
    return largest
