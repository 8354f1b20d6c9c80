"""From hyperedges to pair counts."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .counts import Array, Cooccurrence, Edges


def cooccurrence(edges: Any, *, nodes: Iterable[Hashable] | None = None) -> Cooccurrence:
    """Count the edges through each pair of nodes."""
    edges = edges.tolist() if isinstance(edges, np.ndarray) else [list(edge) for edge in edges]
    seen = {member for edge in edges for member in edge}
    labels = tuple(sorted(seen, key=lambda x: (str(type(x)), x)) if nodes is None else nodes)
    row = {label: at for at, label in enumerate(labels)}
    members = np.array([row[member] for edge in edges for member in edge], dtype=np.int32)
    return project(np.cumsum([0, *map(len, edges)]), members, labels)


def project(offsets: Array, members: Array, labels: Sequence[Hashable]) -> Cooccurrence:
    """Count pairs in edges of row numbers: edge e is ``members[offsets[e]:offsets[e + 1]]``."""
    ones = np.ones(len(members), np.int32)
    incidence = csr_array((ones, members, offsets), shape=(len(offsets) - 1, len(labels)))
    incidence.sum_duplicates()
    incidence.data[:] = 1
    matrix = csr_array(incidence.T @ incidence)
    matrix.setdiag(0)
    matrix.eliminate_zeros()
    matrix.sort_indices()
    edges = Edges(incidence.indptr.astype(np.int64), incidence.indices.astype(np.int32))
    return Cooccurrence(matrix, labels, edges)
