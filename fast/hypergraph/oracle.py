"""A yardstick for recovery: a method that is handed the answer and need only keep it."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from fast.hypergraph.model import null_mean
from fast.inputs import as_counts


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
    totals = counts.matrix[rows].sum(axis=0, dtype=float)
    inside = totals[rows] + null_mean(counts, None, None)  # a member has one partner fewer
    return bool(inside.min(initial=np.inf) > np.delete(totals, rows).max(initial=-np.inf))
