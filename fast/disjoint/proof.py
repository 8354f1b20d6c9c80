"""Proofs in the solver's numbering. docs/certificates.md gives the argument that they share.

A node weighs ``scale - 2 lam``. A proof shows that no clique weighs more than `mu`: by colours or
a factor for the first nodes, and by a search that the checker repeats for the others.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fast.counts import Array
from fast.support.kernels import kernel

from .graph import Graph, earlier_links


class Proof(NamedTuple):
    method: str
    scale: int
    lam: Array
    mu: int
    unique: bool = False  # the cliques found are exempt from `mu`, and each weighs more
    colours: Array | None = None
    factor: Array | None = None
    order: Array | None = None  # the node in each row of the factor
    lifts: dict[int, int] | None = None  # for a clique of each size

    def bound(self, count: int) -> Fraction:
        """No `count` cliques cover more nodes."""
        return Fraction(2 * int(self.lam.sum()) + count * self.mu, self.scale)


def by_counting(n: int, count: int) -> Proof:
    """No cover has more than n nodes, and there is only one way to choose n cliques."""
    return Proof("node count", scale=2, lam=np.ones(n, np.int64), mu=0, unique=count == n)


def by_colouring(graph: Graph, count: int) -> Proof:
    """The cliques cover at most `count` nodes of one colour, and at most all of them."""
    colours = _greedy_colours(graph)
    scarce = np.bincount(colours) < count
    lam = scarce[colours].astype(np.int64)
    return Proof("colouring", 2, lam, mu=2 * int(np.count_nonzero(~scarce)), colours=colours)


@kernel
def _greedy_colours(graph: Graph) -> Array:
    n = len(graph.rows)
    colours, barred_for = np.zeros(n, np.int64), np.zeros(n, np.int64)
    for v in range(1, n):
        for link in earlier_links(graph, v):
            barred_for[colours[graph.neighbours[link]]] = v
        while barred_for[colours[v]] == v:
            colours[v] += 1
    return colours
