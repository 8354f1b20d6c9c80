"""Cliques that the caller gives: checking them, and their matrix X*."""

from array import array
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from fast import limits
from fast.counts import Array, Counts
from fast.labels import places
from fast.stored import stored
from fast.support.arguments import whole_number
from fast.support.errors import InputError
from fast.support.kernels import in_spans, kernel

from .partition import FREE

Cliques = Iterable[Iterable[Hashable]]


class Given(NamedTuple):
    """Clique q is ``members[bounds[q]:bounds[q + 1]]``, as rows. `owner` is the inverse."""

    members: Array
    bounds: Array
    owner: Array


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
    given, X = disjoint_sets(range(n), cliques), np.zeros((n, n))
    in_spans(_spread, (X, *given), n, steps=n * len(given.members))
    return X


@kernel
def _spread(X: Array, members: Array, bounds: Array, owner: Array, first: int, last: int) -> None:
    for v in range(first, last):
        if owner[v] != FREE:
            start, stop = np.uint64(bounds[owner[v]]), np.uint64(bounds[owner[v] + 1])
            for at in range(start, stop):
                X[v, np.uint64(members[at])] = 1 / (stop - start)


def disjoint_sets(labels: Sequence[Hashable], cliques: Cliques) -> Given:
    """Check that the sets are disjoint sets of nodes, with something in each."""
    try:
        sets = list(map(tuple, cliques))
        sizes, listed = list(map(len, sets)), list(chain.from_iterable(sets))
        packed = np.frombuffer(array("q", sizes) + _rows(labels, listed), np.int64)
    except TypeError as error:
        raise InputError(f"cliques must be a list of lists of nodes: {error}") from None
    if not sizes or not all(sizes):
        raise InputError("there must be at least one clique, and none may be empty")
    bounds, owner = np.empty(len(sizes) + 1, np.int64), np.empty(len(labels), np.int64)
    if (wrong := _claim(packed, bounds, owner)) >= 0:
        raise InputError(f"node {listed[wrong]!r} is listed twice, or is not in the graph")
    return Given(packed[len(sizes) :], bounds, owner)


def _rows(labels: Sequence[Hashable], listed: list[Any]) -> "array[int]":
    """The row of each label. One that is no node's gets a row that does not exist."""
    if isinstance(labels, range) and labels == range(len(labels)):
        try:
            return array("q", listed)
        except (TypeError, OverflowError):
            pass  # not all are integers, but 1.0 is still node 1
    row = places(labels)
    return array("q", [row.get(label, -1) for label in listed])


@kernel
def _claim(packed: Array, bounds: Array, owner: Array) -> int:
    """Read the sizes and then the members. Returns the place of a wrong member, or -1."""
    count, bounds[0] = len(bounds) - 1, 0
    for v in range(len(owner)):
        owner[v] = FREE
    for q in range(count):
        bounds[q + 1] = bounds[q] + packed[q]
        for at in range(bounds[q], bounds[q + 1]):
            v = packed[count + at]
            if not 0 <= v < len(owner) or owner[v] != FREE:
                return at
            owner[v] = q
    return -1


def checked_cliques(counts: Counts, cliques: Cliques) -> tuple[Given, int, int]:
    """Check that the sets are disjoint cliques. The two numbers are the least delta in (28).

    That is the largest share of a clique that a node outside it is adjacent to, the share being of
    the clique's size or, if it is less, of the size of the node's own set.
    """
    given = disjoint_sets(counts.labels, cliques)
    lacking, most, out_of = _count_links(*stored(counts.matrix), *given)
    if lacking >= 0:
        raise InputError(f"the set with node {counts.labels[lacking]!r} is not a clique")
    return given, most, out_of


@kernel
def _count_links(
    values: Array,
    columns: Array | None,
    starts: Array | None,
    members: Array,
    bounds: Array,
    owner: Array,
) -> tuple[int, int, int]:
    """A member that lacks an edge to its own set, or -1, and the largest share as a fraction."""
    n, most, out_of = len(owner), 0, 1
    links, met = np.zeros(n, np.int32), np.empty(n + 1, np.int64)
    for q in range(len(bounds) - 1):
        size, total = bounds[q + 1] - bounds[q], n if columns is None else 0
        for v in members[bounds[q] : bounds[q + 1]]:
            if columns is None:
                row = values[v * n : v * n + n]
                for u in range(n):
                    links[u] += row[u] != 0
            if columns is not None and starts is not None:
                for u in columns[starts[v] : starts[v + 1]]:
                    met[total] = u
                    total += links[u] == 0
                    links[u] += 1
        for v in members[bounds[q] : bounds[q + 1]]:
            if links[v] < size - 1:
                return v, 0, 1
            links[v] = 0
        for at in range(total):
            u = at if columns is None else met[at]
            own = n - len(members) if owner[u] == FREE else bounds[owner[u] + 1] - bounds[owner[u]]
            if links[u] * out_of > most * min(size, own):
                most, out_of = links[u], min(size, own)
            links[u] = 0
    return -1, most, out_of
