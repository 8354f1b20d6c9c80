"""`cooccurrence` beside SciPy scripts and hypergraph libraries."""

from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.sparse import coo_array, csr_array

import fast

from .race import Field, Race


def coo_pairs(edges: Any, n: int) -> Any:
    """The pair counts of rows of distinct members: one triangle through COO, then its transpose."""
    low, high = np.triu_indices(edges.shape[1], 1)
    rows, columns = edges[:, low].ravel(), edges[:, high].ravel()
    half = coo_array((np.ones(len(rows), np.int32), (rows, columns)), shape=(n, n)).tocsr()
    return half + half.T


def _incidence_product(edges: list[list[Any]]) -> Any:
    members = list(chain.from_iterable(edges))
    row_of = {label: row for row, label in enumerate(sorted(set(members)))}
    rows = np.fromiter(map(row_of.__getitem__, members), np.int32, len(members))
    offsets = np.cumsum([0, *map(len, edges)])
    incidence = csr_array((np.ones(len(rows), np.int32), rows, offsets))
    counts = incidence.T.tocsr() @ incidence
    counts.setdiag(0)
    counts.eliminate_zeros()
    return counts


def _by_xgi(edges: list[list[Any]]) -> Any:
    import xgi

    return xgi.adjacency_matrix(xgi.Hypergraph(edges), weighted=True)


def _by_hypernetx(edges: list[list[Any]]) -> Any:
    import hypernetx

    incidence = hypernetx.Hypergraph(edges).incidence_matrix()
    counts = csr_array(incidence @ incidence.T)
    counts.setdiag(0)
    return counts


def _by_hypergraphx(edges: list[list[Any]]) -> Any:
    import hypergraphx

    return hypergraphx.Hypergraph([tuple(edge) for edge in edges]).adjacency_matrix()


def _same_up_to_order(ours: Any, theirs: Any) -> bool:
    def profile(matrix: Any) -> Any:
        return np.sort(np.asarray(matrix.multiply(matrix).sum(axis=1)).ravel())

    return np.array_equal(profile(ours), profile(theirs))


def _array_field(n: int, m: int, d: int, rng: Generator) -> Field:
    steps = rng.integers(1, n // d, size=(m, d), endpoint=True)
    edges = (rng.integers(n, size=(m, 1)) + steps.cumsum(axis=1)) % n  # distinct members
    return Field(
        lambda: fast.cooccurrence(edges, nodes=range(n)).matrix,
        {"SciPy COO": partial(coo_pairs, edges, n)},
        lambda ours, theirs: (ours != theirs).nnz == 0,
    )


def _list_field(n: int, m: int, rng: Generator) -> Field:
    sizes = np.minimum(1 + rng.geometric(0.3, size=m), n // 2)
    distinct = {frozenset(rng.choice(n, size, replace=False).tolist()) for size in sizes}
    edges = [[f"node {member}" for member in edge] for edge in distinct]
    scripts = {
        "SciPy B'B": _incidence_product,
        "XGI": _by_xgi,
        "HyperNetX": _by_hypernetx,
        "hypergraphx": _by_hypergraphx,
    }
    rivals: dict[str, Any] = {name: partial(script, edges) for name, script in scripts.items()}
    return Field(lambda: fast.cooccurrence(edges).matrix, rivals, _same_up_to_order)


RACES = [
    Race("project.tiny", "project 10 named edges", partial(_list_field, 12, 10), size="small"),
    Race("project.names", "project 50,000 named edges", partial(_list_field, 5000, 50_000)),
    Race(
        "project.d6",
        "project 500,000 edges of 6, n = 500",
        partial(_array_field, 500, 500_000, 6),
    ),
    Race(
        "project.triples",
        "project 5 million triples, n = 1,000,000",
        partial(_array_field, 10**6, 5 * 10**6, 3),
        size="large",
    ),
]
