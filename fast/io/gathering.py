"""From listed pairs to a CSR matrix, by one counting sort.

Files nearly always list their pairs in order, and the rows then come out in order too.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..compressed import square_csr
from ..counts import Array
from ..limits import COUNT, PAIRS
from ..support.intrinsics import prefetch
from ..support.kernels import in_threads, kernel, spans, thread_spans

_LOOK_AHEAD = 16


def summing_type(counts: Array) -> type:
    """The narrowest type in which to add up whole counts, none of which is negative."""
    total = counts.sum(dtype=float)
    if total < 2**31:
        return np.int32
    exact = counts.dtype.kind != "f" or counts.max() <= COUNT.most
    return np.int64 if exact and total < 2**62 else float


def gather(
    ends: Array, counts: Array | None, n: int, kind: Any, *, mirrored: bool
) -> tuple[csr_array, bool]:
    """The sum of the entries off the diagonal, and whether any two fell on one place.

    Without `counts`, each is 1. If `mirrored`, each is entered at its mirror image too.
    """
    PAIRS.enforce(len(ends) if mirrored else len(ends) // 2, "the input")
    ends, steps = np.ascontiguousarray(ends, np.int32), 2 * len(ends)
    # Each part has a cursor for every row, so it should have more entries than there are rows.
    parts = spans(len(ends), min(len(thread_spans(0, steps=steps)), 2 + len(ends) // (n + 1)))
    cursors, starts = np.zeros((len(parts), n), np.int32), np.zeros(n + 1, np.int32)
    tasks = [(slice(*part), row) for part, row in zip(parts, cursors, strict=True)]
    in_threads(lambda task: _tally(ends[task[0]], mirrored, task[1]), tasks, steps=steps)
    np.add.accumulate(np.add.reduce(cursors), out=starts[1:])
    stored, stops = int(starts[-1]), starts[1:]
    for lengths in cursors[::-1]:  # each part of a row starts where the one before it stops
        stops = np.subtract(stops, lengths, out=lengths)
    values, columns = np.empty(stored, kind), np.empty(stored, np.int32)

    def spread(task: tuple[slice, Array]) -> None:
        part, cursor = task
        _spread(
            ends[part], None if counts is None else counts[part], mirrored, cursor, values, columns
        )

    in_threads(spread, tasks, steps=steps)
    if counts is None:
        values.fill(1)
    matrix = square_csr(values, columns, starts)
    if not matrix.has_canonical_format:
        matrix = (matrix.T if mirrored else matrix.tocsc()).tocsr()  # a transpose sorts
        matrix.sum_duplicates()
    repeats = matrix.nnz < stored
    if counts is not None and not counts.min(initial=1):
        matrix.eliminate_zeros()
    return matrix, repeats


def by_group(groups: Array, members: Array) -> tuple[Array, Array]:
    """The offsets of the groups, which count from 0, and the members in that order."""
    groups, members = (np.ascontiguousarray(part, np.int32) for part in (groups, members))
    offsets, ordered = np.zeros(groups.max(initial=-1) + 3, np.int64), np.empty_like(members)
    _by_group(groups, members, offsets, ordered)
    return offsets[:-1], ordered


@kernel
def _by_group(groups: Array, members: Array, offsets: Array, ordered: Array) -> None:
    """``offsets[g + 1]`` is the cursor of group g, and so ends where the next one starts."""
    for group in groups:
        offsets[group + 2] += 1
    for group in range(2, len(offsets)):
        offsets[group] += offsets[group - 1]
    for at in range(len(groups)):
        ordered[offsets[groups[at] + 1]] = members[at]
        offsets[groups[at] + 1] += 1


@kernel
def _tally(ends: Array, mirrored: bool, lengths: Array) -> None:
    for entry in range(len(ends)):
        row, column = np.uint32(ends[entry, 0]), np.uint32(ends[entry, 1])
        if row != column:
            lengths[row] += 1
            if mirrored:
                lengths[column] += 1


@kernel
def _spread(
    ends: Array, counts: Array | None, mirrored: bool, cursors: Array, values: Array, columns: Array
) -> None:
    for entry in range(len(ends)):
        for side in range(1 + mirrored):
            later = cursors[np.uint32(ends[min(entry + _LOOK_AHEAD, len(ends) - 1), side])]
            prefetch(columns, later)
            if counts is not None:
                prefetch(values, later)
        row, column = np.uint32(ends[entry, 0]), np.uint32(ends[entry, 1])
        if row != column:
            for _ in range(1 + mirrored):
                at = np.uint32(cursors[row])
                cursors[row], columns[at] = at + 1, column
                if counts is not None:
                    values[at] = counts[entry]
                row, column = column, row
