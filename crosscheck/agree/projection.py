"""Pair counts of explicit hypergraphs."""

from functools import partial
from typing import Any

import numpy as np

import fast
from reference.hypergraph import Hypergraph, adjacency

from .check import Case, Check
from .routes import route

_LABELS = [*range(-2, 7), 900, 10**12, "1", "a", "b", "é", (0, 1), 2.5]


def _labelled_edges(case: Case) -> tuple[list[Any], Any]:
    """Edges of any size, with repeated members and edges, and labels of mixed types."""
    nodes = [_LABELS[at] for at in case.rng.permutation(len(_LABELS))[: case.rng.integers(1, 12)]]
    sizes = [case.rng.choice([0, 1, 2, 3, 4, 6, 70]) for _ in range(case.rng.integers(12))]
    edges = [[nodes[at] for at in case.rng.integers(len(nodes), size=size)] for size in sizes]
    return nodes, edges + edges[: case.rng.integers(3)]


def _integer_edges(case: Case) -> tuple[list[Any], Any]:
    least, gap = case.rng.choice([-3, 0, 1]), case.rng.choice([1, 2, 10**9])
    nodes = least + gap * np.arange(case.rng.integers(1, 20))
    return nodes.tolist(), case.rng.choice(nodes, size=case.rng.integers(1, (15, 6)))


def _counts(choices: dict[str, bool], case: Case) -> None:
    nodes, edges = case.instance = (_labelled_edges, _integer_edges)[case.number % 2](case)
    plain = edges.tolist() if isinstance(edges, np.ndarray) else edges
    declared = case.number % 4 < 2
    with route(case, **choices):
        counts = fast.cooccurrence(edges, nodes=nodes if declared else None)
    if declared:
        case.equal("labels", nodes, list(counts.labels))
    else:
        case.equal("labels", {member for edge in plain for member in edge}, set(counts.labels))
    expected = adjacency(Hypergraph(counts.labels, plain))
    case.equal("A", expected.tolist(), counts.matrix.toarray().tolist())
    case.equal("stored entries", len(expected.values()), counts.matrix.nnz)


_ROUTES = {
    "dense": {"dense_projection": True},
    "dense.threads": {"dense_projection": True, "threads": True},
    "sparse": {"dense_projection": False},
    "sparse.threads": {"dense_projection": False, "threads": True},
}

CHECKS = [
    Check(f"cooccurrence.{name}", partial(_counts, choices), 40, "exact")
    for name, choices in _ROUTES.items()
]
