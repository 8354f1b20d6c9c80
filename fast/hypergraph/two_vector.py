"""The variant of Section 4.2: cluster the top two eigenvectors of A, which needs no p."""

import numpy as np

from fast.counts import Array, Counts
from fast.eigen import top_eigenpair
from fast.hypergraph.centring import centred
from fast.hypergraph.leaders import leaders

_MOST_STEPS = 100


def two_vector(counts: Counts, k: int | None, rng: np.random.Generator) -> tuple[Array, Array]:
    """The rows of the group, ascending, and each node's position along the line to its centre."""
    values, points = _embedding(counts, rng)
    inside = max(
        (_two_means(points, start) for start in _starts(points)),
        key=lambda x: _separation(points, x),
    )
    if inside.all() or not inside.any():
        return np.arange(k or 0), np.zeros(counts.n)
    centres = [points[side].mean(axis=0) for side in (inside, ~inside)]
    # The group is the cluster with the larger counts within it, as the two eigenpairs predict them.
    outer, inner = sorted(centres, key=lambda centre: float(values @ centre**2))
    scores = (points - (inner + outer) / 2) @ (inner - outer) / np.linalg.norm(inner - outer)
    rows = np.flatnonzero(scores > 0) if k is None else np.sort(leaders(scores, k))
    return rows, scores


def _embedding(counts: Counts, rng: np.random.Generator) -> tuple[Array, Array]:
    """The two algebraically largest eigenvalues, and their eigenvectors as columns."""
    apply = centred(counts, 0.0)
    first = top_eigenpair(apply, rng.random(counts.n))
    # Moving the first eigenvalue to its negative puts it at or below every other.
    second = top_eigenpair(
        lambda x: apply(x) - 2 * first.value * (first.vector * x).sum() * first.vector,
        rng.random(counts.n) - 0.5,
    )
    return np.array([first.value, second.value]), np.column_stack([first.vector, second.vector])


def _starts(points: Array) -> list[Array]:
    """Splits along each axis, halfway from its mean to either end."""
    ends = (sign * (axis - axis.mean()) for axis in points.T for sign in (1, -1))
    return [axis > axis.max() / 2 for axis in ends]


def _two_means(points: Array, inside: Array) -> Array:
    for _ in range(_MOST_STEPS):
        if inside.all() or not inside.any():
            break
        near, far = points[inside].mean(axis=0), points[~inside].mean(axis=0)
        inside, before = points @ (near - far) > (near @ near - far @ far) / 2, inside
        if np.array_equal(inside, before):
            break
    return inside


def _separation(points: Array, inside: Array) -> float:
    """The sum of squares between the clusters, which two-means maximises."""
    size = int(inside.sum())
    pull = points[inside].sum(axis=0) - size * points.mean(axis=0)
    return float(pull @ pull) / max(1, size * (len(points) - size))
