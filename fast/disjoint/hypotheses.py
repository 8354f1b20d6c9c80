"""The hypotheses of Theorem 3.1, measured on a graph."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from fast.inputs import as_counts

from .given import Cliques, checked_cliques


@dataclass(frozen=True)
class Hypotheses:
    """How a graph stands against the hypotheses of Theorem 3.1.

    Attributes
    ----------
    delta : float
        The least delta for which (28) holds.
    holds : bool
        Whether that delta meets (29), delta < (1 - delta)^2.
    noise_edges : int
        Edges that lie in no clique.
    rho : float
        `noise_edges` over the square of the smallest clique's size. The theorem also needs rho
        below a constant that the paper does not give, so `holds` alone proves nothing.
    """

    delta: float
    holds: bool
    noise_edges: int
    rho: float


def adversarial_hypotheses(data: Any, cliques: Cliques) -> Hypotheses:
    """Measure a graph and its planted cliques against the hypotheses of Theorem 3.1.

    Parameters
    ----------
    data : Cooccurrence, array, sparse array, DataFrame or networkx graph
        Any non-zero count is an edge.
    cliques : iterable of iterables
        Disjoint cliques, in the labels of `data`.
    """
    counts = as_counts(data)
    given, most, out_of = checked_cliques(counts, cliques)
    sizes = [stop - start for start, stop in pairwise(given.bounds.tolist())]
    noise_edges = (counts.entries - sum(size * (size - 1) for size in sizes)) // 2
    holds = most < out_of and most * out_of < (out_of - most) ** 2
    return Hypotheses(most / out_of, holds, noise_edges, noise_edges / min(sizes) ** 2)
