"""Number the labels in the columns of a DataFrame. A missing one gets -1."""

from itertools import compress
from typing import Any

import numpy as np

from ..counts import Array
from ..labels import Numbered, in_order_of_arrival, number_integers, number_labels
from ..support.errors import InputError
from ..support.kernels import spans


def group_numbers(column: Any) -> Array:
    return (number_integers(column.to_numpy()) if _is_whole(column) else _factorized(column))[0]


def node_rows(cells: list[Any], length: int) -> Numbered:
    """The row of the node in each cell of some columns of this length, and the labels."""
    if cells and all(map(_is_whole, cells)):
        rows, labels = number_integers(np.column_stack([c.to_numpy() for c in cells]).ravel())
        return rows.reshape(length, len(cells)), labels
    coded = [_factorized(column) for column in cells]
    distinct_rows, labels = number_labels(values for _, values in coded)
    rows, start = np.empty((length, len(cells)), np.int32), 0
    for at, (codes, values) in enumerate(coded):
        rows[:, at] = np.append(distinct_rows[start : start + len(values)], -1).take(codes)
        start += len(values)
    return rows, labels


def _factorized(column: Any) -> tuple[Array, list[Any]]:
    """A gap turns a column of integers into floats, which are turned back here."""
    try:
        if column.dtype == object or getattr(column.dtype, "storage", None) == "python":
            codes, values = _factorized_objects(np.asarray(column.array))
        else:
            codes, distinct = column.array.factorize()
            values = distinct.tolist()
    except TypeError as error:
        raise InputError(f"column {column.name!r} must hold labels: {error}") from None
    if all(isinstance(value, float) and value.is_integer() for value in values):
        return codes, list(map(int, values))
    return codes, values


def _factorized_objects(cells: Array) -> tuple[Array, list[Any]]:
    """As pandas.factorize, which is slower on text and takes a NUL for its end."""
    blocks = (cells[slice(*span)].tolist() for span in spans(len(cells), 1 + len(cells) // 2000))
    codes, values = in_order_of_arrival(blocks)
    if set(map(type, values)) <= {int, str}:
        return codes, values
    from pandas import notna

    present = notna(np.fromiter(values, object, len(values)))
    return np.where(present, present.cumsum() - 1, -1).take(codes), list(compress(values, present))


def _is_whole(column: Any) -> bool:
    """Whether it holds NumPy's integers, and so has no gaps."""
    return isinstance(column.dtype, np.dtype) and column.dtype.kind == "i"
