"""Disjoint cliques as an array: `owner[v]` is the number of v's clique, or FREE."""

import numpy as np

from fast.counts import Array

FREE = -1


def sizes_of(owner: Array) -> Array:
    return np.bincount(owner + 1)[1:]


def members_of(owner: Array) -> list[list[int]]:
    """The nodes of each clique, ascending."""
    members: list[list[int]] = [[] for _ in range(owner.max() + 1)]
    nodes = np.flatnonzero(owner != FREE)
    for node, clique in zip(nodes.tolist(), owner[nodes].tolist(), strict=True):
        members[clique].append(node)
    return members


def clique_by_clique(owner: Array) -> Array:
    """An order with clique 0 first, then clique 1, and the free nodes last."""
    return owner.view(np.uint64).argsort(kind="stable")  # unsigned, FREE is the largest
