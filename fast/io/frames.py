"""pandas DataFrames: a labelled matrix, or a table whose columns are named as in a file."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np

from ..counts import Array, Cooccurrence
from ..labels import Numbered, in_blocks, in_order_of_arrival, number_integers, number_labels
from ..projection import project
from ..support.errors import InputError
from .building import distinct, from_matrix, from_pairs
from .columns import Columns, columns
from .gathering import by_group
from .source import quoted

_judged = lru_cache(maxsize=16)(columns)  # a frame, or its parts, may be passed again and again


def counts(frame: Any) -> Cooccurrence:
    if (order := _columns_in_row_order(frame)) is not None:
        aligned = frame.iloc[:, order]
        same = list(map(str, aligned.index)) == list(map(str, aligned.columns))
        labels = aligned.index if same or not _has_plain_index(frame) else aligned.columns
        return from_matrix(_numbers(aligned), tuple(labels.tolist()))
    header = _header(frame)
    if header.format == "pairs":
        ends, labels = _numbered(_columns(frame, header.nodes), len(frame))
        _require_filled(frame, ends)
        weights = _numbers(frame.iloc[:, header.having("count")])[:, 0]
        if not (valid := (weights >= 0) & (weights < np.inf)).all():
            row = frame.index[valid.argmin()]
            raise InputError(f"row {row!r} has a negative, infinite or missing count")
        return from_pairs(ends, weights, labels)
    if header.format == "groups":
        return _from_groups(frame, header)
    if header.format == "edges" and not header.having("count", "unknown"):
        return from_rows(frame)
    raise InputError(
        "a DataFrame must have the same labels on its rows and its columns, or columns called "
        "group and member, or source, target and perhaps count, but its columns are "
        f"{quoted(list(frame.columns))}; if each row is an edge, pass it through fast.cooccurrence"
    )


def from_rows(frame: Any) -> Cooccurrence:
    """An edge for each group of a table of groups, or else for each row less its missing cells."""
    header = _header(frame)
    if header.format == "groups":
        return _from_groups(frame, header)
    square = frame.shape[1] == len(frame) and not _has_plain_index(frame)
    if header.having("count") or (square and set(map(str, frame.index)) == set(header.names)):
        raise InputError("this DataFrame holds counts, not edges; pass it as `data` just as it is")
    wanted = header.nodes if header.format else range(len(header.names))
    rows, labels = _numbered(_columns(frame, wanted), len(frame))
    if rows.min(initial=0) >= 0:
        return project(np.arange(len(rows) + 1) * rows.shape[1], rows.reshape(-1), labels)
    sizes = np.count_nonzero(rows >= 0, axis=1)
    return project(np.append(0, sizes[sizes > 0].cumsum()), rows[rows >= 0], labels)


def _from_groups(frame: Any, header: Columns) -> Cooccurrence:
    column, of_members = _columns(frame, header.having("group") + header.nodes)
    groups, _ = number_integers(column.to_numpy()) if _is_whole(column) else _factorized(column)
    _require_filled(frame, groups[:, None])
    members, labels = _numbered([of_members], len(frame))
    _require_filled(frame, members)
    return project(*by_group(groups, members.reshape(-1)), labels)


def _header(frame: Any) -> Columns:
    return _judged(tuple(map(str, frame.columns.tolist())))


def _has_plain_index(frame: Any) -> bool:
    return bool(frame.index.tolist() == list(range(len(frame))))


def _columns_in_row_order(frame: Any) -> list[int] | None:
    """For a matrix, the column that goes with each row."""
    if frame.shape[1] != len(frame):
        return None
    rows, names = frame.index.tolist(), frame.columns.tolist()
    if set(rows) != set(names):  # read_csv gives integers for the rows and text for the columns
        rows, names = list(map(str, rows)), list(map(str, names))
    if set(rows) == set(names):
        place = distinct(names, "columns")
        return [place[row] for row in rows]
    if _header(frame).format is not None:
        return None
    if _has_plain_index(frame):
        return list(distinct(names, "columns").values())
    stray = min(set(rows) ^ set(names))
    raise InputError(f"the DataFrame is square, but {stray!r} labels only a row or only a column")


def _numbers(frame: Any) -> Array:
    for name, dtype in frame.dtypes.items():
        if dtype.kind not in "buifO":
            raise InputError(f"column {name!r} must hold counts, but its type is {dtype}")
    values = frame.to_numpy()
    try:
        return values if values.dtype != object else frame.to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"the DataFrame must hold counts: {error}") from None


def _columns(frame: Any, places: Sequence[int]) -> list[Any]:
    every = [column for _, column in frame.items()]
    return [every[at] for at in places]


def _is_whole(column: Any) -> bool:
    """Whether it holds NumPy's integers, and so has no gaps."""
    return isinstance(column.dtype, np.dtype) and column.dtype.kind == "i"


def _require_filled(frame: Any, codes: Array) -> None:
    if codes.min(initial=0) < 0:
        row = frame.index[codes.argmin() // codes.shape[1]]
        raise InputError(f"row {row!r} of the DataFrame lacks a group or a node")


def _numbered(cells: list[Any], length: int) -> Numbered:
    """The row of the node in each cell of some columns, or -1 if it is missing, and the labels."""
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
        if column.dtype == object:
            codes, values = _factorized_objects(column.tolist())
        else:
            codes, distinct = column.array.factorize()
            values = distinct.tolist()
    except TypeError as error:
        raise InputError(f"column {column.name!r} must hold labels: {error}") from None
    if all(isinstance(value, float) and value.is_integer() for value in values):
        return codes, list(map(int, values))
    return codes, values


def _factorized_objects(cells: list[Any]) -> tuple[Array, list[Any]]:
    """As pandas.factorize, which is slower on text and takes a NUL for its end."""
    codes, values = in_order_of_arrival(in_blocks(cells))
    if set(map(type, values)) <= {int, str}:
        return codes, values
    from pandas import notna

    present = notna(np.fromiter(values, object, len(values)))
    return np.where(present, present.cumsum() - 1, -1).take(codes), list(compress(values, present))
