"""Disjoint cliques as an array: `owner[v]` is the number of v's clique, or FREE."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from fast import limits
from fast.counts import Array, Counts
from fast.support.arguments import whole_number
from fast.support.errors import InputError

FREE = -1

Cliques = Iterable[Iterable[Hashable]]


def sizes_of(owner: Array) -> Array:
    return np.bincount(owner + 1)[1:]


def members_of(owner: Array) -> list[list[int]]:
    """The nodes of each clique, ascending."""
    members: list[list[int]] = [[] for _ in range(owner.max() + 1)]
    nodes = np.flatnonzero(owner != FREE)
    for node, clique in zip(nodes.tolist(), owner[nodes].tolist(), strict=True):
        members[clique].append(node)
    return members


def indicators(owner: Array) -> csr_array:
    """The matrix whose column q is v_q, the indicator of clique q."""
    nodes = np.flatnonzero(owner != FREE)
    shape = (len(owner), owner.max() + 1)
    return csr_array((np.ones(len(nodes), np.int32), (nodes, owner[nodes])), shape=shape)


def projector(owner: Array) -> Array:
    """X* of (6), which projects onto the span of the cliques' indicators."""
    X = np.zeros((len(owner), len(owner)))
    for members in members_of(owner):
        X[np.ix_(members, members)] = 1 / len(members)
    return X


def planted_matrix(n: int, cliques: Cliques) -> Array:
    """X* of (6): 1 / r on each pair of nodes in a clique of size r, and 0 elsewhere.

    Parameters
    ----------
    n : int
        The number of nodes.
    cliques : iterable of iterables of int
        Disjoint sets of rows.
    """
    limits.DENSE_NODES.enforce(whole_number("n", n), "X*")
    return projector(_owners(range(n), cliques))


def checked_owners(counts: Counts, cliques: Cliques) -> Array:
    """The owners for a caller's cliques, which must be disjoint cliques of the graph."""
    owner = _owners(counts.labels, cliques)
    for members in members_of(owner):
        if (counts.matrix[np.ix_(members, members)] != 0).sum() < len(members) * (len(members) - 1):
            raise InputError(f"the set with node {counts.labels[members[0]]!r} is not a clique")
    return owner


def _owners(labels: Sequence[Hashable], cliques: Cliques) -> Array:
    unused = {label: row for row, label in enumerate(labels)}
    owner = np.full(len(labels), FREE)
    listed = [list(clique) for clique in cliques]
    if not listed or not all(listed):
        raise InputError("there must be at least one clique, and none may be empty")
    for number, clique in enumerate(listed):
        for label in clique:
            if label not in unused:
                raise InputError(f"node {label!r} is listed twice, or is not in the graph")
            owner[unused.pop(label)] = number
    return owner
