"""Count the pairs of ascending edges into a CSR matrix.

With few nodes the counts go into a dense triangle. Otherwise every pair becomes a 32-bit key in a
bucket of rows. A bucket is small enough to sort in cache, and its runs are the matrix entries.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from . import limits
from .compressed import compress, square_csr
from .counts import Array, Edges
from .support.branches import branch
from .support.kernels import in_threads, kernel, spans, thread_spans
from .triangle import add_edges, mirrored_sum, workers_that_fit

_FEWEST_KEYS, _MOST_KEYS = 1 << 13, 1 << 16  # in a bucket
_VISITS_BETWEEN_INTERRUPTS = 10**9


def pair_counts(edges: Edges, n: int) -> csr_array:
    sizes = edges.offsets[1:] - edges.offsets[:-1]
    visits = int(sizes.dot(sizes) - len(edges.members)) // 2
    if visits > limits.PAIRS.most:
        subject = f"the input, whose largest edge has {sizes.max():,} members,"
        limits.PAIRS.enforce(min(visits, n * (n - 1) // 2), subject)
        limits.PAIR_VISITS.enforce(visits, subject)
    dense = branch("dense_projection", n * n <= 4 * visits + 10_000 or visits > limits.PAIRS.most)
    return _through_triangle(edges, n, visits) if dense else _through_buckets(edges, n, visits)


def _through_triangle(edges: Edges, n: int, visits: int) -> csr_array:
    workers = workers_that_fit(len(thread_spans(len(edges), steps=visits)), n)
    uppers = [np.zeros((n, n), np.int32) for _ in range(workers)]

    def work(task: tuple[Array, tuple[int, int]]) -> None:
        upper, (first, last) = task
        add_edges(edges.offsets[first : last + 1], edges.members, upper)

    pieces = spans(len(edges), workers * (1 + visits // _VISITS_BETWEEN_INTERRUPTS))
    for first in range(0, len(pieces), workers):
        in_threads(work, zip(uppers, pieces[first:], strict=False), steps=visits)
    dense = mirrored_sum(uppers)
    del uppers[1:]
    return compress(dense)


def _through_buckets(edges: Edges, n: int, visits: int) -> csr_array:
    def run(work: Any, tasks: Any) -> list[Any]:
        return in_threads(work, tasks, steps=8 * visits)

    column_bits = n.bit_length()
    # Small buckets sort sooner, but too many are slow to fill.
    per_bucket = min(max(visits // 256, _FEWEST_KEYS), _MOST_KEYS)
    row_bits = min(32 - column_bits, (per_bucket * n // (2 * visits + 1)).bit_length())
    pieces = [edges.offsets[a : b + 1] for a, b in thread_spans(len(edges), steps=8 * visits)]
    room = np.zeros((len(pieces), (n >> row_bits) + 1), np.int64)
    run(lambda at: _measure(pieces[at], edges.members, row_bits, room[at]), range(len(pieces)))
    ends = np.cumsum(room.T).reshape(room.T.shape).T
    cursors, bounds = np.ascontiguousarray(ends - room), np.concatenate(([0], ends[-1]))
    keys = np.empty(2 * visits, np.uint32)
    run(
        lambda at: _scatter(pieces[at], edges.members, row_bits, column_bits, cursors[at], keys),
        range(len(pieces)),
    )

    def sort_buckets(buckets: tuple[int, int]) -> int:
        runs = 0
        for bucket in buckets[0] + np.flatnonzero(np.diff(bounds[buckets[0] : buckets[1] + 1])):
            inside = keys[bounds[bucket] : bounds[bucket + 1]]
            inside.sort()
            runs += 1 + int(np.count_nonzero(inside[1:] != inside[:-1]))
        return runs

    groups = spans(len(bounds) - 1, min(len(bounds) - 1, len(pieces) + visits // 250_000))
    firsts = np.cumsum([0, *run(sort_buckets, groups)])
    values, columns = np.empty((2, firsts[-1]), np.int32)  # one block takes fewer page faults
    starts = np.zeros(n + 1, np.int32)

    def emit(at: int) -> None:
        layout = (row_bits, column_bits, *groups[at])
        _emit_runs(keys, bounds, layout, values, columns, firsts[at], starts[1:])

    run(emit, range(len(groups)))
    matrix = square_csr(values, columns, np.maximum.accumulate(starts, out=starts))
    matrix.has_canonical_format = True
    return matrix


@kernel
def _measure(offsets: Array, members: Array, row_bits: int, room: Array) -> None:
    for edge in range(len(offsets) - 1):
        start, stop = offsets[edge], offsets[edge + 1]
        for at in range(np.uint64(start), np.uint64(stop)):
            room[np.uint64(members[at] >> row_bits)] += stop - start - 1


@kernel
def _scatter(
    offsets: Array, members: Array, row_bits: int, column_bits: int, cursors: Array, keys: Array
) -> None:
    for edge in range(len(offsets) - 1):
        start, stop = np.uint64(offsets[edge]), np.uint64(offsets[edge + 1])
        for at in range(start, stop):
            bucket = np.uint64(members[at] >> row_bits)
            high = (members[at] & ((1 << row_bits) - 1)) << column_bits
            cursor = np.uint64(cursors[bucket])
            for other in range(start, stop):
                if other != at:
                    keys[cursor] = high | members[other]
                    cursor += np.uint64(1)
            cursors[bucket] = cursor


@kernel
def _emit_runs(
    keys: Array,
    bounds: Array,
    layout: tuple[int, int, int, int],
    values: Array,
    columns: Array,
    out: int,
    row_ends: Array,
) -> None:
    """Write the runs from entry `out` on. Each key rewrites its entry, so nothing branches."""
    row_bits, column_bits, first_bucket, last_bucket = layout
    run = 0
    for bucket in range(first_bucket, last_bucket):
        previous = -1
        for at in range(np.uint64(bounds[bucket]), np.uint64(bounds[bucket + 1])):
            key = keys[at]
            out, run = out + (key != previous), 1 + run * (key == previous)
            values[np.uint64(out - 1)] = run
            columns[np.uint64(out - 1)] = key & ((1 << column_bits) - 1)
            row_ends[np.uint64((bucket << row_bits) + (key >> column_bits))] = out
            previous = key
