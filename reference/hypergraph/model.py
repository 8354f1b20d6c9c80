"""The model HPC(n, d, k, p) of Definition 1.2, given its clique, and its exact law."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, compress, product
from math import prod
from random import Random
from typing import Any

from sympy import ImmutableMatrix, Rational

from .hypergraphs import Edge, Hypergraph, adjacency, comembership_sum


class HPC:
    """Vertices 0..n-1, every d-set inside the clique, and each other d-set with probability p.

    The clique is 0..k-1 unless it is given. `p` is taken exactly, even if it is a float.
    """

    def __init__(self, n: int, d: int, k: int, p: Any, clique: Iterable[int] | None = None) -> None:
        self.n, self.d, self.k, self.p = n, d, k, Rational(p)
        self.clique = frozenset(range(k) if clique is None else clique)
        if not (2 <= d <= n and 0 <= self.p <= 1):
            raise ValueError(f"the model needs 2 <= d <= n and 0 <= p <= 1, got {self}")
        if len(self.clique) != k or not self.clique <= set(range(n)):
            raise ValueError(f"the clique must be k of the vertices 0..n-1, got {self}")
        self.d_sets = [frozenset(edge) for edge in combinations(range(n), d)]
        self.inside = [edge for edge in self.d_sets if edge <= self.clique]
        self.outside = [edge for edge in self.d_sets if not edge <= self.clique]

    def __repr__(self) -> str:
        return f"HPC({self.n}, {self.d}, {self.k}, '{self.p}', {sorted(self.clique)})"

    @property
    def parameters(self) -> tuple[int, int, int, Rational]:
        return self.n, self.d, self.k, self.p

    def probability(self, edge: Edge) -> Rational:
        """P(H_e = 1)."""
        return Rational(1) if edge <= self.clique else self.p

    def draw(self, rng: Random) -> Hypergraph:
        noise = [edge for edge in self.outside if rng.randrange(self.p.q) < self.p.p]
        return Hypergraph(range(self.n), self.inside + noise)

    def outcomes(self) -> Iterator[tuple[Hypergraph, Rational]]:
        """Every hypergraph that can occur, with its probability."""
        for present in product((False, True), repeat=len(self.outside)):
            if chance := prod((self.p if h else 1 - self.p for h in present), start=Rational(1)):
                noise = list(compress(self.outside, present))
                yield Hypergraph(range(self.n), self.inside + noise), chance

    def mean_adjacency(self) -> ImmutableMatrix:
        """E_S[A], summed over the d-sets."""
        return comembership_sum(self.n, {edge: self.probability(edge) for edge in self.d_sets})

    def mean_centred(self) -> ImmutableMatrix:
        """M* = E_S[A] - E_0[A]."""
        return self.mean_adjacency() - HPC(self.n, self.d, 0, self.p).mean_adjacency()

    def law(self) -> dict[ImmutableMatrix, Rational]:
        """P_S: each adjacency matrix that can occur given the clique, with its probability."""
        law: dict[ImmutableMatrix, Rational] = defaultdict(int)
        for hypergraph, chance in self.outcomes():
            law[adjacency(hypergraph)] += chance
        return dict(law)


def marginal_law(n: int, d: int, k: int, p: Any) -> dict[ImmutableMatrix, Rational]:
    """P_k: the law of A, averaged over the uniform choice of the clique."""
    cliques = list(combinations(range(n), k))
    law: dict[ImmutableMatrix, Rational] = defaultdict(int)
    for clique in cliques:
        for matrix, chance in HPC(n, d, k, p, clique).law().items():
            law[matrix] += chance / len(cliques)
    return dict(law)
