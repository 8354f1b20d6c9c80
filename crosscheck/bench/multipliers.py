"""X*, the paper's multipliers and the hypotheses of Theorem 3.1, beside NumPy scripts.

The scripts need the cliques to be cliques, and all but one trust the matrix.
"""

from functools import partial
from itertools import combinations
from math import isclose
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

import fast

from .race import Field, Race, checked


def _projector(n: int, cliques: Any) -> Any:
    X = np.zeros((n, n))
    for clique in map(np.array, cliques):
        X[clique[:, None], clique] = 1 / len(clique)
    return X


def _hypotheses(A: Any, cliques: Any) -> tuple[float, int]:
    """The least delta of (28), and the noise edges."""
    n, count, sizes = A.shape[0], len(cliques), np.array([len(clique) for clique in cliques])
    members, numbers = np.concatenate(cliques), np.repeat(np.arange(count), sizes)
    own_size = np.full(n, n - len(members))
    own_size[members] = sizes[numbers]
    if isinstance(A, np.ndarray):
        links = np.array([A.take(clique, 0).sum(0, dtype=A.dtype) for clique in cliques])
    else:
        links = (csr_array((np.ones_like(members), (numbers, members)), (count, n)) @ A).toarray()
    links[numbers, members] = 0
    entries = np.count_nonzero(A) if isinstance(A, np.ndarray) else A.nnz
    delta = (links / np.minimum.outer(sizes, own_size)).max()
    return delta, (entries - sizes @ (sizes - 1)) // 2


def _clique_block(gaps: Any, c: float) -> Any:
    """Solve (13) with theta = 1, and form (18)."""
    rows, columns = gaps.shape
    across, down = gaps.sum(1), gaps.sum(0)
    system = np.ones((rows + columns,) * 2)
    system[:rows, rows:] = gaps - 1
    system[rows:, :rows] = gaps.T - 1
    system.flat[:: len(system) + 1] += np.concatenate([across, down])
    solution = np.linalg.solve(system, c * np.concatenate([columns - across, rows - down]))
    return np.where(gaps, solution[:rows, None] + solution[rows:], -c)


def _ratio(A: Any, cliques: Any, gamma: float) -> float:
    """||S~|| over the smallest size, with the rows taken clique by clique."""
    from scipy.sparse.linalg import eigsh

    sizes, members = [len(clique) for clique in cliques], np.concatenate(cliques)
    order = np.concatenate([members, np.delete(np.arange(len(A)), members)])
    gaps, smallest = A.take(order, 0).take(order, 1) == 0, min(sizes)
    blocks = [slice(end - size, end) for end, size in zip(np.cumsum(sizes), sizes, strict=True)]
    S, free = np.zeros(A.shape), slice(len(members), None)
    for (q, r_q), (s, r_s) in combinations(zip(blocks, sizes, strict=True), 2):
        S[q, s] = _clique_block(gaps[q, s], smallest / 2 * (1 / r_q + 1 / r_s))
        S[s, q] = S[q, s].T
    for q, r_q in zip(blocks, sizes, strict=True):
        c, missing = (1 + smallest / r_q) / 2, gaps[q, free].sum(0)
        S[q, free] = np.where(gaps[q, free], c * (r_q - missing) / missing, -c)
        S[free, q] = S[q, free].T
    S[free, free] = np.where(gaps[free, free], gamma, -1)
    np.fill_diagonal(S[free, free], -1)
    if len(S) < 150:
        return float(np.abs(np.linalg.eigvalsh(S)).max() / smallest)
    return float(abs(eigsh(S, 1, tol=1e-6, return_eigenvectors=False)[0]) / smallest)


def _matrix_field(A: Any, cliques: Any, _: float) -> Field:
    ours = partial(fast.disjoint.planted_matrix, A.shape[0], cliques)
    return Field(ours, {"NumPy": partial(_projector, A.shape[0], cliques)}, np.array_equal)


def _hypotheses_field(A: Any, cliques: Any, _: float) -> Field:
    return Field(
        partial(fast.disjoint.adversarial_hypotheses, A, cliques),
        {
            "NumPy, unchecked": lambda: _hypotheses(A, cliques),
            "NumPy, checked": lambda: _hypotheses(checked(A), cliques),
        },
        lambda ours, theirs: (ours.delta, ours.noise_edges) == theirs,
    )


def _multipliers_field(A: Any, cliques: Any, p: float) -> Field:
    return Field(
        partial(fast.disjoint.paper_multipliers, A, cliques, gamma=p / (1 - p)),
        {"NumPy and SciPy": partial(_ratio, A, cliques, p / (1 - p))},
        lambda ours, ratio: isclose(ours.ratio, ratio, rel_tol=1e-6),
    )


_FIELDS = {
    "matrix": ("X*", _matrix_field),
    "hypotheses": ("hypotheses of Theorem 3.1", _hypotheses_field),
    "multipliers": ("the paper's multipliers", _multipliers_field),
}


def _race(kind: str, name: str, size: str, count: int, each: int, n: int, p: float) -> Race:
    operation, field = _FIELDS[kind]

    def prepare(rng: Generator) -> Field:
        sizes = [each] * count
        A, cliques = fast.sample_disjoint_cliques(sizes, extra=n - sum(sizes), p=p, rng=rng)
        return field(A, cliques, p)

    operation += f", {count} of {each}, N = {n:,}, p = {p}"
    return Race(f"planted.{kind}.{name}", operation, prepare, size=size)


_SHAPES = {"small": (3, 8, 30, 0.2), "medium": (10, 25, 300, 0.3), "large": (8, 200, 2000, 0.5)}

RACES = [_race(kind, size, size, *shape) for kind in _FIELDS for size, shape in _SHAPES.items()]
RACES.append(_race("hypotheses", "sparse", "large", 20, 30, 100_000, 0.0001))
