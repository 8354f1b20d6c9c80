"""Give each label a row. Rows follow the sorted labels, so the input's order does not matter."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np

from . import limits
from .counts import Array
from .support.errors import InputError

Numbered = tuple[Array, Sequence[Hashable]]


def number_integers(members: Array) -> Numbered:
    """The row of each member of an integer array, and the label of each row."""
    if not len(members):
        return members, ()
    least, most = int(members.min()), int(members.max())
    if least < 0 or most > 8 * len(members) + 1000:
        distinct, rows = np.unique(members, return_inverse=True)
        return rows, tuple(distinct.tolist())
    present = np.zeros(most + 1, bool)
    present[members] = True
    if present[least:].all():
        return members - least if least else members, range(least, most + 1)
    row_of = np.cumsum(present, dtype=np.int32) - 1
    return row_of[members], tuple(np.flatnonzero(present).tolist())


def number_labels(members: Iterable[Any], total: int) -> Numbered:
    """The row of each of `total` members, and the label of each row."""
    arrivals, labels = _in_order_of_arrival(members, total)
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
    return row_of.take(arrivals), tuple(map(labels.__getitem__, order))


def declared_rows(members: Array, labels: Sequence[Hashable], nodes: Iterable[Any]) -> Numbered:
    """Renumber the members, so that the rows follow `nodes`."""
    if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
        raise InputError(f"nodes must be a collection of labels, such as range(n), got {nodes!r}")
    if isinstance(nodes, np.ndarray) and np.array_equal(nodes, np.arange(nodes.size)):
        nodes = range(len(nodes))
    if isinstance(nodes, range):
        limits.NODES.enforce((nodes.stop - nodes.start) // nodes.step, "the list of nodes")
        known = np.asarray(labels) if set(map(type, labels)) == {int} else None
        if nodes.step == 1 and known is not None and labels[0] in nodes and labels[-1] in nodes:
            return (known - nodes.start).astype(np.int32)[members], nodes
    listed = nodes.tolist() if isinstance(nodes, np.ndarray) else list(nodes)
    declared = _in_order_of_arrival(listed, len(listed))[1]
    if len(declared) < len(listed):
        raise InputError(f"nodes lists {Counter(listed).most_common(1)[0][0]!r} more than once")
    row_of = dict(zip(declared, range(len(declared)), strict=True))
    try:
        rows = np.fromiter(map(row_of.__getitem__, labels), np.int32, len(labels))
    except KeyError as error:
        raise InputError(f"an edge holds {error.args[0]!r}, which is not in nodes") from None
    return rows[members], tuple(declared)


def _in_order_of_arrival(members: Iterable[Any], total: int) -> tuple[Array, list[Any]]:
    """Each member's number, and each label once, with NumPy scalars as plain Python values."""
    number: dict[Any, int] = defaultdict(count().__next__)
    try:
        arrivals = np.fromiter(map(number.__getitem__, members), np.intp, total)
    except TypeError as error:
        raise InputError(f"a label must be hashable, such as a number or text: {error}") from None
    scalars = (np.number, np.str_)
    return arrivals, [label.item() if isinstance(label, scalars) else label for label in number]
