"""What `disjoint_cliques` returns."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf, nextafter

import numpy as np
from scipy.sparse import csr_array

from fast.counts import Counts
from fast.report import Reported

from .certificate import Certificate
from .graph import Graph
from .proof import Proof


@dataclass(frozen=True, eq=False, slots=True)
class DisjointCliques(Reported):
    """The best disjoint cliques that were found, and what is proven about them.

    Attributes
    ----------
    cliques : tuple of tuples
        The labels in each clique, largest clique first.
    covered : int
        How many nodes they hold.
    upper_bound : float
        No `count` disjoint cliques cover more nodes than this.
    optimal : bool
        ``upper_bound < covered + 1``. False means "not proven".
    unique : bool
        Every other choice of `count` cliques covers fewer nodes. False means "not proven".
    certificate : Certificate
        The proof of all of these, which `certificate.save(path)` writes.
    """

    topic = "cliques"

    cliques: tuple[tuple[Hashable, ...], ...]
    covered: int
    upper_bound: float
    optimal: bool
    unique: bool
    certificate: Certificate

    @property
    def labels(self) -> Sequence[Hashable]:
        """Every node, in the order of the input's rows."""
        return self.certificate.labels

    @property
    def adjacency(self) -> csr_array:
        """The graph as a 0/1 matrix, with a row for each of `labels`."""
        starts, neighbours, _, rows, _ = self.certificate.graph
        ends = np.repeat(rows, np.diff(starts)), rows[neighbours]
        return csr_array((np.ones(len(neighbours), np.int8), ends), shape=(len(rows),) * 2)


def result_of(
    counts: Counts, graph: Graph, cliques: list[list[int]], proof: Proof, bound: Fraction | int
) -> DisjointCliques:
    """The result for cliques of rows, in the order that they are to be shown in."""
    covered = sum(map(len, cliques))
    optimal = bound < covered + 1
    certificate = Certificate(graph, counts.labels, cliques, proof, optimal)
    named = tuple(map(counts.named, cliques))
    nearest = float(bound)
    safe = nearest if nearest >= bound else nextafter(nearest, inf)
    return DisjointCliques(named, covered, safe, optimal, proof.unique, certificate)
