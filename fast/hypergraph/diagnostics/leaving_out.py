"""For each vertex m, the ends of the spectra of M^(-m) and W^(m)."""

from math import sqrt
from typing import NamedTuple, cast

import numpy as np

from fast.counts import Array
from fast.support.branches import branch
from fast.support.kernels import in_threads, kernel, spans, subroutine, thread_count
from fast.support.progress import progress_bar

from .lanczos import next_eigenvalue
from .outcome import Outcome
from .sums import LEFT_OUT, EdgeSum, count_pairs, multiply

_VECTOR_TOL, _VALUE_TOL = 1e-14, 1e-10
# numba would compile a callee again for each plain int that it is passed.
_NONE_KNOWN, _TOP_END, _BOTH_ENDS = cast(list[int], np.arange(3))
_PRODUCTS_A_VERTEX = 100
_STEPS_A_TASK = 1e8


class LeftOut(NamedTuple):
    """Each has a row for every m. The sign of a vector is arbitrary."""

    vectors: Array
    delta: Array
    W_norm: Array
    W_on_vector: Array


class _Room(NamedTuple):
    """What one thread writes to as it goes."""

    kinds: Array
    lower: Array
    through: Array
    basis: Array
    work: Array


def leave_each_out(draw: Outcome, top: float) -> LeftOut:
    """`top` is the largest eigenvalue of M."""
    n, edges, padded = draw.n, draw.random_edges, len(draw.lower)
    listed = branch("listed_edges", 20 * edges.size < n * n)
    lower = np.empty((0, 0)) if listed else draw.lower
    starts, numbers = np.zeros(n + 2, np.int64), np.empty(edges.size, np.uint32)
    _index_by_vertex(edges, starts, numbers)
    offsets = draw.offsets_avoiding(), draw.offsets_through()
    noise = np.random.default_rng(0).standard_normal(2 * n)
    found = LeftOut(np.empty((n, n)), np.empty(n), np.empty(n), np.empty(n))
    steps = n * _PRODUCTS_A_VERTEX * (10 * n + (2 * edges.size if listed else n * n / 10))

    def work(span: tuple[int, int]) -> None:
        room = _Room(
            kinds=draw.in_clique.astype(np.uint8),
            lower=np.empty(lower.shape),
            through=np.empty((np.diff(starts).max(), draw.d), edges.dtype),
            basis=np.zeros((n + 1, padded)),
            work=np.zeros((4, padded)),
        )
        _leave_out(*span, lower, edges, (starts, numbers), offsets, top, noise, room, found)
        advance(span[1] - span[0])

    with progress_bar("vertices", n) as advance:
        tasks = min(n, thread_count() * (1 + int(steps / _STEPS_A_TASK)))
        in_threads(work, spans(n, tasks), steps=steps)
    return found


@kernel
def _index_by_vertex(edges: Array, starts: Array, numbers: Array) -> None:
    """A counting sort, after which numbers[starts[m] : starts[m + 1]] are the edges through m."""
    for edge in range(len(edges)):
        for place in range(edges.shape[1]):
            starts[edges[edge, place] + 2] += 1
    for at in range(1, len(starts)):
        starts[at] += starts[at - 1]
    for edge in range(len(edges)):
        for place in range(edges.shape[1]):
            free = edges[edge, place] + 1
            numbers[np.uint64(starts[free])] = edge
            starts[free] += 1


@kernel
def _leave_out(
    first: int,
    last: int,
    lower: Array,
    edges: Array,
    edges_at: tuple[Array, Array],
    offsets: tuple[Array, Array],
    top: float,
    noise: Array,
    room: _Room,
    found: LeftOut,
) -> None:
    kinds, counts, _, basis, work = room
    none, listed = edges[:0], len(lower) == 0
    for m in range(first, last):
        kind, kinds[m] = kinds[m], LEFT_OUT
        through = room.through[: _gather(edges, edges_at, m, room.through)]
        if not listed:
            counts.fill(0)
            count_pairs(through, counts)
        W = EdgeSum(counts, through if listed else none, none, kinds, offsets[1][kind])
        rest = EdgeSum(counts, edges if listed else none, W.added, kinds, offsets[0][kind])
        _complement(counts, lower)  # now those of `rest`
        found.delta[m] = _separation(rest, m, top, noise, basis, work)
        _complement(counts, lower)  # and those of W again
        multiply(W, basis[1], work[0])
        squares = 0.0
        for at in range(len(kinds)):
            found.vectors[m, at] = basis[1, at]
            squares += work[0, at] ** 2
        found.W_on_vector[m] = sqrt(squares)
        found.W_norm[m] = next_eigenvalue(
            W, basis, _NONE_KNOWN, noise, work, _VALUE_TOL, _BOTH_ENDS
        )
        kinds[m] = kind


@subroutine
def _gather(edges: Array, edges_at: tuple[Array, Array], m: int, through: Array) -> int:
    """Copy out the edges through m, and return how many there are."""
    starts, numbers = edges_at
    own = numbers[starts[m] : starts[m + 1]]
    for place in range(edges.shape[1]):
        for at in range(len(own)):
            through[at, place] = edges[own[at], place]
    return len(own)


@subroutine
def _complement(counts: Array, lower: Array) -> None:
    for row in range(len(lower)):
        for column in range(row):
            counts[row, column] = lower[row, column] - counts[row, column]


@subroutine
def _separation(
    rest: EdgeSum, m: int, top: float, noise: Array, basis: Array, work: Array
) -> float:
    """delta_m. Leaves u^(-m) in basis[1], which is zero at m even if the matrix is zero."""
    n, delta = len(rest.kinds), abs(top)
    for at in range(n):
        basis[0, at] = at == m  # row m is zero, so this has the eigenvalue 0
    for known in range(1, n):
        tol = _VECTOR_TOL if known == 1 else _VALUE_TOL
        value = next_eigenvalue(rest, basis, known, noise, work, tol, _TOP_END)
        if known > 1:
            delta = min(delta, abs(value - top))
            if value <= top:  # the later ones are further away
                break
    return delta
