"""Run the relaxation on the graph's core, only as far as a proof needs."""

from collections.abc import Iterator
from math import floor

import numpy as np

from fast.counts import Array

from .clock import DIAGONALISING, FACTORING, ITERATING_SHARE
from .factor import Core
from .graph import support_of
from .packing import Packing
from .proof import Proof
from .splitting import Splitting

_LARGEST_CORE = 5000
_BATCH = 5
_ENOUGH = 0.9  # above the cover; the rest of a node pays for rounding the factor
_MOST_ITERATIONS = 2000


def by_relaxation(packing: Packing) -> Proof | None:
    """The best bound that the iterations reach. On the way, X is rounded to better cliques."""
    size = packing.core_size()
    ending = (DIAGONALISING + FACTORING) * size**3
    if size > _LARGEST_CORE or not packing.clock.allows(ending):
        return None
    order = np.arange(size)
    core = Core(packing.graph, order, support_of(packing.graph, order))
    splitting = Splitting(core.support, packing.count)
    best = splitting.dual()
    while splitting.iterations < _MOST_ITERATIONS and best.bound > packing.covered + _ENOUGH:
        if not packing.clock.allows(ending + _BATCH * DIAGONALISING * size**3, ITERATING_SHARE):
            break
        for _ in range(_BATCH):
            splitting.step()
            if splitting.iterations.bit_count() == 1:
                packing.offer(_rounded(splitting.X, splitting.support), 1, goal=floor(best.bound))
        best = min(best, splitting.dual(), key=lambda dual: dual.bound)
        uncertainty = max(splitting.gap(best.bound), splitting.residual) * best.bound
        if uncertainty < 0.002 + 0.01 * (best.bound - packing.covered - 1):
            break
    S = best.mu * np.eye(size) - best.M
    return core.bound_proof("relaxation", S, best.lam)


def _rounded(X: Array, support: Array) -> Iterator[list[int]]:
    """Disjoint cliques, each grown from a node of large weight in the order of its row."""
    free = np.ones(len(X), bool)
    for seed in np.argsort(-X.sum(axis=1)):
        if free[seed]:
            clique, candidates, v = [], free.copy(), seed
            while candidates[v]:
                clique.append(int(v))
                candidates &= support[v]
                candidates[v] = free[v] = False
                v = np.where(candidates, X[seed], -np.inf).argmax()
            yield clique
