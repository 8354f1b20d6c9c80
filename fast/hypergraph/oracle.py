"""Yardsticks that are handed the clique: one need only keep it, and one pays for a search."""

from collections.abc import Hashable, Iterable
from math import inf, log
from typing import Any

import numpy as np

from fast.hypergraph.evidence.judge import log_sets
from fast.hypergraph.fitting import centre_of, uniform_null
from fast.hypergraph.forecast.totals import surprise, within
from fast.inputs import as_counts
from fast.stored import add_rows, stored
from fast.support.errors import InputError


def oracle_keeps(data: Any, clique: Iterable[Hashable]) -> bool:
    """Whether every member's centred counts with the clique sum to more than any outsider's.

    Parameters
    ----------
    data : Cooccurrence, array, sparse array, DataFrame or networkx graph
    clique : iterable of labels
        The planted set.

    Returns
    -------
    bool
        False if re-ranking the nodes by those totals could lose a member, as it may in a tie.
    """
    counts = as_counts(data)
    rows = counts.rows_of(clique)
    totals = np.zeros(counts.n)
    add_rows(*stored(counts.matrix), rows, 1.0, totals)
    # A member has one partner fewer.
    weakest = min(totals[rows].tolist(), default=inf) + centre_of(counts, None)
    totals[rows] = -inf
    return bool(weakest > totals.max(initial=-inf))


def oracle_detects(
    data: Any, clique: Iterable[Hashable], *, d: int, p: float, alpha: float = 0.05
) -> bool:
    """Whether the clique's sum of counts is significant among all sets of its size.

    A test that tried every one of those sets would have at least this power.

    Parameters
    ----------
    data : Cooccurrence, array, sparse array, DataFrame or networkx graph
    clique : iterable of labels
        The planted set.
    d, p : int, float
        The uniform null, with p strictly between 0 and 1.
    alpha : float
        The level.
    """
    counts = as_counts(data)
    rows = counts.rows_of(clique)
    k, mean = len(rows), uniform_null(counts, d, p).mean
    if not (0 < p < 1 and 0 < alpha < 1):
        raise InputError(f"p and alpha must lie strictly between 0 and 1, got {p} and {alpha}")
    excess = (counts.matrix[rows][:, rows].sum(dtype=float) - k * (k - 1) * mean) / 2
    return surprise(within(counts.n, d, k), p)(excess) >= log_sets(counts.n, k) - log(alpha)
