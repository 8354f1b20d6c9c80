"""`sample_edges` beside NumPy scripts, which also plant the clique and sort the edges."""

from functools import partial
from itertools import chain, combinations
from math import comb, sqrt
from typing import Any

import numpy as np
from numpy.random import Generator

import fast

from .race import Field, Race


def _subsets(vertices: Any, size: int) -> Any:
    return np.fromiter(chain.from_iterable(combinations(vertices, size)), np.int32).reshape(
        -1, size
    )


def _by_mask(n: int, d: int, k: int, p: float, rng: Generator) -> Any:
    """A coin for each row of the table of all d-sets."""
    sets, in_clique = _subsets(range(n), d), rng.permutation(n) < k
    return sets[(rng.random(len(sets)) < p) | in_clique[sets].all(axis=1)]


def _by_first_vertex(n: int, d: int, k: int, p: float, rng: Generator) -> Any:
    """The same, with one table of the other d - 1 vertices for every first vertex."""
    tails, in_clique = _subsets(range(n), d - 1), rng.permutation(n) < k
    planted, blocks = in_clique[tails].all(axis=1), []
    table = np.column_stack([tails[:, 0], tails])
    for first, start in enumerate(np.searchsorted(tails[:, 0], np.arange(1, n - d + 2))):
        kept = rng.random(len(tails) - start, dtype=np.float32) < p
        if in_clique[first]:
            kept |= planted[start:]
        blocks.append(table[start:].compress(kept, axis=0))
        blocks[-1][:, 0] = first
    return np.concatenate(blocks)


def _by_keys(n: int, d: int, k: int, p: float, rng: Generator) -> Any:
    """Draw the edges themselves, and sort them as 64-bit numbers."""
    picks = rng.integers(n, size=(rng.poisson(-np.log1p(-p) * n**d / np.prod(range(1, d + 1))), d))
    picks.sort(axis=1)
    picks = picks[(picks[:, 1:] != picks[:, :-1]).all(axis=1)]
    clique = _subsets(np.sort(rng.choice(n, k, replace=False)).tolist(), d)
    keys = np.sort(np.ravel_multi_index(tuple(np.concatenate([picks, clique]).T), (n,) * d))
    return np.column_stack(np.unravel_index(keys[np.diff(keys, prepend=-1) > 0], (n,) * d))


_DENSE = {"NumPy by first vertex": _by_first_vertex}
_SPARSE = {"NumPy keys": _by_keys}


def _field(n: int, d: int, k: int, p: float, rivals: dict[str, Any], rng: Generator) -> Field:
    def fits(edges: Any) -> bool:
        noise, keys = (comb(n, d) - comb(k, d)) * p, np.ravel_multi_index(tuple(edges.T), (n,) * d)
        in_order = (np.diff(keys) > 0).all() and (np.diff(edges) > 0).all()
        return bool(in_order and abs(len(edges) - comb(k, d) - noise) <= 5 * sqrt(noise * (1 - p)))

    return Field(
        lambda: fast.hypergraph.sample_edges(n, d, k, p, rng=rng).edges,
        {name: partial(rival, n, d, k, p, rng) for name, rival in rivals.items()},
        lambda ours, theirs: fits(ours) and fits(theirs),
    )


def _race(name: str, size: str, n: int, d: int, k: int, p: float, rivals: dict[str, Any]) -> Race:
    operation = f"list edges, n = {n:,}, d = {d}, k = {k}, p = {p:.3g}"
    return Race(f"sample.edges.{name}", operation, partial(_field, n, d, k, p, rivals), size=size)


RACES = [
    _race("tiny", "small", 12, 3, 5, 0.3, {"NumPy mask": _by_mask, **_DENSE}),
    _race("dense", "medium", 300, 3, 30, 0.5, _DENSE),
    _race("d6", "medium", 32, 6, 12, 0.3, _DENSE),
    _race("sparse", "medium", 10_000, 3, 12, 3e-7, _SPARSE),
    _race("large", "large", 10**6, 3, 16, 3e-11, _SPARSE),
]
