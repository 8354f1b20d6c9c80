"""The degree null, with every possible edge listed."""

from collections import Counter
from collections.abc import Collection, Hashable
from itertools import combinations
from math import comb, prod

from reference.hypergraph import Hypergraph
from reference.hypergraph.numerics import Real, mp

Means = dict[frozenset[Hashable], Real]


def fitted_means(hypergraph: Hypergraph, tolerance: float = 1e-10) -> Means:
    """Each set's mean number of edges: a factor for its size times one for each of its vertices.

    The factors are scaled in turn until every degree, and every size's count, is as observed.
    """
    edges = [edge for edge in hypergraph.edges if len(edge) >= 2]
    sizes, degrees = Counter(map(len, edges)), Counter(v for edge in edges for v in edge)
    sets = [frozenset(subset) for size in sizes for subset in combinations(degrees, size)]
    margins = [([s for s in sets if len(s) == size], count) for size, count in sizes.items()]
    margins += [([s for s in sets if v in s], degree) for v, degree in degrees.items()]
    means = dict.fromkeys(sets, mp.mpf(1))
    for _ in range(10_000):
        change = []
        for part, observed in margins:
            factor = observed / mp.fsum(means[subset] for subset in part)
            means |= {subset: means[subset] * factor for subset in part}
            change.append(max(factor, 1 / factor))
        if prod(change) - 1 < tolerance:
            return means
    raise ValueError("these degrees have no fit with positive factors")


def expected_total(means: Means, members: Collection[Hashable]) -> Real:
    """The mean of the sum of A over the pairs of `members`."""
    return mp.fsum(mean * comb(len(s.intersection(members)), 2) for s, mean in means.items())
