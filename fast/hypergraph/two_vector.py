"""The variant of Section 4.2: cluster the top two eigenvectors of A, which needs no p."""

import numpy as np

from fast.counts import Array, Counts
from fast.eigen import second_eigenpair, top_eigenpair
from fast.hypergraph.centring import centred
from fast.hypergraph.leaders import leaders
from fast.support.kernels import vector_kernel

_MOST_STEPS = 100

Point = tuple[float, float]


def two_vector(counts: Counts, k: int | None, rng: np.random.Generator) -> tuple[Array, Array]:
    """The rows of the group, ascending, and each node's position along the line to its centre."""
    apply = centred(counts, 0.0)
    first = top_eigenpair(apply, rng.random(counts.n))
    second = second_eigenpair(apply, first, rng.random(counts.n) - 0.5)
    xs, ys = first.vector, second.vector
    separation, *centres = max(_two_means(xs, ys, start) for start in range(4))
    if not separation:
        return np.arange(k or 0), np.zeros(counts.n)
    # The group is the cluster with the larger counts within it, as the two eigenpairs predict them.
    outer, inner = sorted(centres, key=lambda c: first.value * c[0] ** 2 + second.value * c[1] ** 2)
    across, up = inner[0] - outer[0], inner[1] - outer[1]
    middle = (across * (inner[0] + outer[0]) + up * (inner[1] + outer[1])) / 2
    scores = (across * xs + up * ys - middle) / (across**2 + up**2) ** 0.5
    rows = np.flatnonzero(scores > 0) if k is None else np.sort(leaders(scores, k))
    return rows, scores


@vector_kernel
def _two_means(xs: Array, ys: Array, start: int) -> tuple[float, Point, Point]:
    """The sum of squares between the clusters, which Lloyd's steps raise, and their centres.

    The four starts split each axis halfway from its mean to either end.
    """
    n, sign = len(xs), 1.0 - 2 * (start % 2)
    across, up = (sign, 0.0) if start < 2 else (0.0, sign)
    all_x = all_y = 0.0
    end = -np.inf
    for at in range(n):
        all_x, all_y, end = all_x + xs[at], all_y + ys[at], max(end, across * xs[at] + up * ys[at])
    cut = (end + (across * all_x + up * all_y) / n) / 2
    separation, near, far = 0.0, (0.0, 0.0), (0.0, 0.0)
    for _ in range(_MOST_STEPS):
        size = x = y = 0.0
        for at in range(n):
            inside = 1.0 if across * xs[at] + up * ys[at] > cut else 0.0
            size, x, y = size + inside, x + inside * xs[at], y + inside * ys[at]
        if size == 0 or size == n or (separation and near == (x / size, y / size)):
            break
        near, far = (x / size, y / size), ((all_x - x) / (n - size), (all_y - y) / (n - size))
        across, up = near[0] - far[0], near[1] - far[1]
        cut = (across * (near[0] + far[0]) + up * (near[1] + far[1])) / 2
        separation = size * (n - size) * (across * across + up * up)
    return separation, near, far
