"""Give each label a row. Rows follow the sorted labels, so the input's order does not matter."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from operator import itemgetter
from struct import pack
from typing import Any

import numpy as np

from . import limits
from .counts import Array
from .support.errors import InputError
from .support.kernels import in_spans, kernel

Numbered = tuple[Array, Sequence[Any]]

_BLOCK = 512


def number_integers(members: Array) -> Numbered:
    """The row of each member of an integer array, and the label of each row."""
    if not len(members):
        return np.empty(0, np.int32), ()
    least, most = int(members.min()), int(members.max())
    if least < 0 or most > 8 * len(members) + 1000:
        distinct, rows = np.unique(members, return_inverse=True)
        return rows, tuple(distinct.tolist())
    present = np.zeros(most + 1, bool)
    present[members] = True
    if present[least:].all():
        rows = np.subtract(members, least, out=np.empty(len(members), np.int32), casting="unsafe")
        return rows, range(least, most + 1)
    row_of = np.cumsum(present, dtype=np.int32) - 1
    return row_of.take(members), tuple(np.flatnonzero(present).tolist())


def renumbered(codes: Array, numbers: Array) -> Array:
    """``numbers[codes]``, for int32 codes that are in range. NumPy would first widen them all."""
    found = np.empty(len(codes), numbers.dtype)
    in_spans(_renumber, (codes, numbers, found), len(codes), steps=len(codes))
    return found


@kernel
def _renumber(codes: Array, numbers: Array, found: Array, first: int, last: int) -> None:
    for at in range(np.uint64(first), np.uint64(last)):
        found[at] = numbers[np.uint32(codes[at])]


def look_up(numbers: Mapping[Any, int], keys: Iterable[Any]) -> Array:
    """The number of each key, as int32."""
    return _look_up(numbers, in_blocks(keys))


def in_blocks(members: Iterable[Any]) -> Iterator[Sequence[Any]]:
    """Runs that are short enough to stay in the cache from one pass over them to the next."""
    rest = iter(members)
    while block := tuple(islice(rest, _BLOCK)):
        yield block


def _look_up(numbers: Mapping[Any, int], blocks: Iterable[Sequence[Any]]) -> Array:
    packed = bytearray()  # itemgetter and pack are quicker than map and numpy.fromiter
    for block in blocks:
        found = itemgetter(*block)(numbers) if len(block) > 1 else [numbers[key] for key in block]
        packed += pack(f"{len(block)}i", *found)
    return np.frombuffer(packed, np.int32)


def in_order_of_arrival(blocks: Iterable[Sequence[Any]]) -> tuple[Array, list[Any]]:
    """Each member's place among the distinct ones, and those."""
    number: dict[Any, int] = defaultdict(count().__next__)
    return _look_up(number, blocks), list(number)


def places(labels: Iterable[Hashable]) -> dict[Hashable, int]:
    return dict(zip(labels, count()))


def number_labels(blocks: Iterable[Sequence[Any]]) -> Numbered:
    """The row of each member, and the label of each row."""
    arrivals, labels = _distinct_labels(blocks)
    if not set(map(type, labels)) <= {int, str}:
        for label in labels:
            if label is None or (label != label) is not False:
                raise InputError(f"an edge holds the missing value {label!r}; drop it first")
    try:
        order = sorted(range(len(labels)), key=labels.__getitem__)
    except TypeError:
        keys = [(type(label).__name__, str(label)) for label in labels]
        order = sorted(range(len(labels)), key=keys.__getitem__)
    row_of = np.empty(len(labels), np.int32)
    row_of[order] = np.arange(len(labels))
    return renumbered(arrivals, row_of), tuple(map(labels.__getitem__, order))


def declared_rows(members: Array, labels: Sequence[Any], nodes: Iterable[Any]) -> Numbered:
    """Renumber the members, so that the rows follow `nodes`."""
    if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
        raise InputError(f"nodes must be a collection of labels, such as range(n), got {nodes!r}")
    if isinstance(nodes, np.ndarray) and np.array_equal(nodes, np.arange(nodes.size)):
        nodes = range(len(nodes))
    if isinstance(nodes, range):
        limits.NODES.enforce((nodes.stop - nodes.start) // nodes.step, "the list of nodes")
        whole = nodes.step == 1 and set(map(type, labels)) == {int}
        if whole and min(labels) in nodes and max(labels) in nodes:
            return (np.asarray(labels) - nodes.start).astype(np.int32).take(members), nodes
    listed = nodes.tolist() if isinstance(nodes, np.ndarray) else list(nodes)
    declared = _distinct_labels(in_blocks(listed))[1]
    if len(declared) < len(listed):
        raise InputError(f"nodes lists {Counter(listed).most_common(1)[0][0]!r} more than once")
    try:
        rows = look_up(places(declared), labels)
    except KeyError as error:
        raise InputError(f"an edge holds {error.args[0]!r}, which is not in nodes") from None
    return rows.take(members), tuple(declared)


def _distinct_labels(blocks: Iterable[Sequence[Any]]) -> tuple[Array, list[Any]]:
    """As `in_order_of_arrival`, with NumPy scalars as plain Python values."""
    try:
        arrivals, labels = in_order_of_arrival(blocks)
    except TypeError as error:
        raise InputError(f"a label must be hashable, such as a number or text: {error}") from None
    scalars = (np.number, np.str_)
    if any(issubclass(kind, scalars) for kind in set(map(type, labels))):
        labels = [label.item() if isinstance(label, scalars) else label for label in labels]
    return arrivals, labels
