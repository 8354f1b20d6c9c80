"""What `disjoint_cliques` returns."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from fast.report import Reported

from .certificate import Certificate


@dataclass(frozen=True, eq=False)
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
        starts, neighbours, _, rows = self.certificate.graph
        ends = np.repeat(rows, np.diff(starts)), rows[neighbours]
        return csr_array((np.ones(len(neighbours), np.int8), ends), shape=(len(rows),) * 2)
