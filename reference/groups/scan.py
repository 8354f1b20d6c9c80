"""A set's p-value under the uniform null, from exact tails and from Chernoff's bounds on them."""

from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import comb

from reference.hypergraph import Hypergraph
from reference.hypergraph.numerics import Real, mp, real
from reference.hypergraph.tails import law_of_sum

from .search import is_clique

# A weight for each d-set, and how far the weights of the edges passed their mean.
Sum = tuple[list[Fraction], Fraction]


def exact_tail(weights: list[Fraction], excess: Fraction, p: Fraction) -> Fraction:
    """P(sum of w (H - p) >= excess), for independent H that are 1 with probability p."""
    law = law_of_sum(weights, p)
    return sum((chance for value, chance in law.items() if value >= excess), Fraction(0))


def chernoff_tail(weights: list[Fraction], excess: Fraction, p: Fraction) -> Real:
    """The least over t >= 0 of E exp(t (sum - excess)), which is convex in t."""
    classes = [(real(weight), sets) for weight, sets in Counter(weights).items()]
    chance, level = real(p), real(excess)

    def bound(t: Real) -> Real:
        logs = (m * (mp.log(1 + chance * mp.expm1(t * w)) - t * w * chance) for w, m in classes)
        return mp.exp(sum(logs) - t * level)

    low, high = mp.mpf(0), mp.mpf(1000)
    for _ in range(50):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (low, right) if bound(left) < bound(right) else (left, high)
    return bound(low)


@dataclass(frozen=True)
class ScanStatistics:
    """Three statistics of one set. Each is charged for all of them, and for every other set."""

    total: Sum
    adjusted: Sum
    complete: Fraction  # the chance of a clique if the set is one, and otherwise 1
    p: Fraction
    tests: int

    def exact_pvalue(self) -> Fraction:
        tails = (exact_tail(*statistic, self.p) for statistic in (self.total, self.adjusted))
        return min(Fraction(1), self.tests * min(self.complete, *tails))

    def bounded_pvalue(self) -> Real:
        tails = (chernoff_tail(*statistic, self.p) for statistic in (self.total, self.adjusted))
        return min(1, self.tests * min(real(self.complete), *tails))


def scan_statistics(
    hypergraph: Hypergraph, members: Collection[Hashable], d: int, p: Fraction
) -> ScanStatistics:
    """The set's total, that less its regression on the members' degrees, and its completeness."""
    n, k, edges = len(hypergraph.vertices), len(members), set(hypergraph.edges)
    d_sets = [frozenset(subset) for subset in combinations(hypergraph.vertices, d)]
    inside = [Fraction(len(subset.intersection(members))) for subset in d_sets]
    pairs = [j * (j - 1) / 2 for j in inside]
    x, y = _centred(inside), _centred(pairs)
    slope = _dot(x, y) / _dot(x, x)
    adjusted = [b - slope * a for a, b in zip(x, y, strict=True)]
    deviations = [(subset in edges) - p for subset in d_sets]
    excess = _dot(pairs, deviations)
    return ScanStatistics(
        total=(pairs, excess),
        adjusted=(adjusted, min(excess, _dot(adjusted, deviations))),
        complete=p ** comb(k, d) if is_clique(hypergraph, members, d) else Fraction(1),
        p=p,
        tests=3 * comb(n, k) * k * (k - 1),
    )


def _centred(values: list[Fraction]) -> list[Fraction]:
    mean = sum(values, Fraction(0)) / len(values)
    return [value - mean for value in values]


def _dot(left: list[Fraction], right: list[Fraction]) -> Fraction:
    return sum((a * b for a, b in zip(left, right, strict=True)), Fraction(0))
