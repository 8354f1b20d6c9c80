"""Multipliers that leave a margin: S X* = 0, and S >= tau on the rest of the space.

The paper's are tried first. Where they fail, the non-edges of S are still free, and
Douglas-Rachford splitting looks for values that make S positive enough.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from fast import limits
from fast.counts import Array

from .clock import DIAGONALISING, FACTORING, ITERATING_SHARE, Clock
from .factor import Core, rounding_loss
from .graph import support_of
from .layout import Layout, centring_weight
from .linear import cholesky, eigensystem, inner, norm, recomposed
from .packing import Packing
from .partition import clique_by_clique
from .proof import Proof

_MOST_ITERATIONS = 200
_RELAXATION = 1.7
_FIRST_AIM = 0.05  # the margin aimed at, as a share of mu
_HOPELESS = 0.75  # a distance, in units of ||S||, within which a margin is sought


class Margin(NamedTuple):
    S: Array
    tau: float
    lower: Array  # a factor of S - tau (I - X*) + loss I
    iterations: int


def by_multipliers(packing: Packing) -> Proof | None:
    """Prove the cliques the only best ones, working on the core that holds every rival.

    If other cliques tie with the smallest, the multipliers for all of them prove ours optimal.
    """
    size = packing.core_size()
    if size > limits.RELAXED_NODES.most or packing.has_close_rival():
        return None
    tied = packing
    while larger := tied.with_tie():
        tied = larger
    order = clique_by_clique(tied.owner[:size])
    layout = Layout(support_of(packing.graph, order), tied.sizes)
    margin = find_margin(layout, packing.clock)
    if margin is None:
        return None
    method = "improved multipliers" if margin.iterations else "the paper's multipliers"
    core = Core(packing.graph, order, layout.support)
    if tied is not packing:
        return core.bound_proof(method, margin.S, layout.lam)
    return core.uniqueness_proof(method, margin.lower, layout.lam, margin.tau, layout.sizes)


def find_margin(layout: Layout, clock: Clock) -> Margin | None:
    """Look for a margin tau that is just large enough to pay for rounding the factor."""
    size, free = len(layout.support), slice(layout.covered, None)
    loss = rounding_loss(size, layout.mu + 1)
    tau = 2 * loss * int(layout.sizes.max())
    if not clock.allows(FACTORING * size**3):
        return None
    start = layout.paper_start(centring_weight(layout.support[free, free]))
    for iteration, S in enumerate(islice(_candidates(layout, start, tau), _MOST_ITERATIONS)):
        lower = cholesky(layout.lifted(S, tau, loss - tau))
        if lower is not None:
            return Margin(S, tau, lower, iteration)
        if not clock.allows((DIAGONALISING + FACTORING) * size**3, ITERATING_SHARE):
            break
    return None


def _candidates(layout: Layout, point: Array, tau: float) -> Iterator[Array]:
    """Balanced matrices that approach the margin, until it is plain that none has it."""
    if not layout.balance(point):
        return
    S, aim = point, _FIRST_AIM * layout.mu
    while aim > tau / 10:
        yield S
        reflected = layout.lifted(2 * S - point, layout.mu, -tau - aim)
        values, vectors = eigensystem(reflected, np.float32)
        negative = values.searchsorted(0)
        shortfall = recomposed(-values[:negative], vectors[:, :negative])
        point = point + _RELAXATION * (S - point + shortfall)
        last, S = S, point.copy()
        layout.restore_support(S)
        if not layout.balance(S):
            return
        # A matrix with the margin would make the deficit negative, and the deficit changes only
        # as fast as S has just moved. So any such matrix is deficit / reach times ||S|| away.
        deficit = tau * shortfall.trace() - inner(shortfall, last)
        reach = norm(S - last) / _RELAXATION * norm(last)
        if deficit > _HOPELESS * reach:
            return
        if deficit < -_HOPELESS * reach / 4:  # there may be a margin, but not the one aimed at
            point, aim = S, aim / 3
