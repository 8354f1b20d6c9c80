"""A yardstick for recovery: a method that is handed the answer and need only keep it."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from fast.hypergraph.model import null_mean
from fast.inputs import as_counts
from fast.support.errors import InputError


def oracle_keeps(data: Any, clique: Iterable[Hashable]) -> bool:
    """Whether every member has a larger total of centred counts with the clique than any other node has.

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
    counts, members = as_counts(data), set(clique)
    inside = np.array([label in members for label in counts.labels], bool)
    if inside.sum() != len(members):
        raise InputError("the clique holds a label that is not a node of the data")
    totals = counts.matrix[np.flatnonzero(inside)].sum(axis=0, dtype=float)
    totals += inside * null_mean(counts, None, None)  # a member has one partner fewer
    return bool(totals[inside].min(initial=np.inf) > totals[~inside].max(initial=-np.inf))
