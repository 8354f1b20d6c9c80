"""The best set of k vertices, by trying them all."""

from collections.abc import Collection, Hashable
from itertools import combinations
from math import comb

from reference.hypergraph import Hypergraph, adjacency
from reference.hypergraph.numerics import Real, mp

Members = frozenset[Hashable]


def total(hypergraph: Hypergraph, members: Collection[Hashable]) -> int:
    """The sum of A over the pairs of `members`."""
    return sum(comb(len(edge.intersection(members)), 2) for edge in hypergraph.edges)


def is_clique(hypergraph: Hypergraph, members: Collection[Hashable], d: int) -> bool:
    edges = set(hypergraph.edges)
    return all(frozenset(subset) in edges for subset in combinations(members, d))


def residuals(hypergraph: Hypergraph, d: int) -> dict[Members, Real]:
    """sqrt(A + 3/8) - sqrt(E + 3/8), for E of the row sums shrunk by 1/(d - 1) to their mean."""
    counts, vertices = adjacency(hypergraph).tolist(), hypergraph.vertices
    n, sums = len(vertices), [mp.mpf(int(sum(row))) for row in counts]
    shrunk = [own + (sum(sums) / n - own) / (d - 1) for own in sums]

    def residual(i: int, j: int) -> Real:
        expected = shrunk[i] * shrunk[j] * n / (n - 1) / sum(sums)
        return mp.sqrt(int(counts[i][j]) + mp.mpf(3) / 8) - mp.sqrt(expected + mp.mpf(3) / 8)

    pairs = combinations(range(n), 2)
    return {frozenset((vertices[i], vertices[j])): residual(i, j) for i, j in pairs}


def best_sets(
    hypergraph: Hypergraph, k: int, d: int, *, tie: float, cliques_first: bool = True
) -> list[Members]:
    """The k-sets whose residuals sum to within `tie` of the most: cliques, if there are any."""
    sets = [frozenset(members) for members in combinations(hypergraph.vertices, k)]
    if cliques_first:
        sets = [members for members in sets if is_clique(hypergraph, members, d)] or sets
    weights = residuals(hypergraph, d)
    sums = {s: sum(weights[frozenset(pair)] for pair in combinations(s, 2)) for s in sets}
    return [members for members in sets if sums[members] >= max(sums.values()) - tie]
