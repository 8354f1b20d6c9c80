"""pandas DataFrames: a labelled matrix, or a table whose columns are named as in a file."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..counts import Array, Cooccurrence
from ..labels import Numbered, number_integers, number_labels
from ..projection import project
from ..support.errors import InputError
from .building import distinct, from_matrix, from_pairs
from .columns import Columns, columns
from .gathering import by_group
from .source import quoted


def counts(frame: Any) -> Cooccurrence:
    if (order := _columns_in_row_order(frame)) is not None:
        aligned = frame.iloc[:, order]
        same = list(map(str, aligned.index)) == list(map(str, aligned.columns))
        labels = aligned.index if same or not _has_plain_index(frame) else aligned.columns
        return from_matrix(_numbers(aligned), tuple(labels.tolist()))
    header = _header(frame)
    if header.format == "pairs":
        ends, labels = _filled(frame, header.nodes)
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
    rows, labels = _numbered(frame, header.nodes if header.format else range(frame.shape[1]))
    if rows.min(initial=0) >= 0:
        return project(np.arange(len(rows) + 1) * rows.shape[1], rows.reshape(-1), labels)
    sizes = np.count_nonzero(rows >= 0, axis=1)
    return project(np.append(0, sizes[sizes > 0].cumsum()), rows[rows >= 0], labels)


def _from_groups(frame: Any, header: Columns) -> Cooccurrence:
    groups, _ = _factorized(frame.iloc[:, header.having("group")[0]])
    _require_filled(frame, groups[:, None])
    members, labels = _filled(frame, header.nodes)
    return project(*by_group(groups, members.reshape(-1)), labels)


def _header(frame: Any) -> Columns:
    return columns(list(map(str, frame.columns)))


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


def _filled(frame: Any, places: Sequence[int]) -> Numbered:
    rows, labels = _numbered(frame, places)
    _require_filled(frame, rows)
    return rows, labels


def _require_filled(frame: Any, codes: Array) -> None:
    if codes.min(initial=0) < 0:
        row = frame.index[codes.argmin() // codes.shape[1]]
        raise InputError(f"row {row!r} of the DataFrame lacks a group or a node")


def _numbered(frame: Any, places: Sequence[int]) -> Numbered:
    """The row of the node in each cell of some columns, or -1 if it is missing, and the labels."""
    cells = [frame.iloc[:, place] for place in places]
    if cells and all(column.dtype in (np.int32, np.int64) for column in cells):
        rows, labels = number_integers(np.column_stack(cells).reshape(-1))
        return rows.reshape(len(frame), len(cells)), labels
    coded = [_factorized(column) for column in cells]
    distinct_rows, labels = number_labels(values for _, values in coded)
    rows, start = np.empty((len(frame), len(cells)), np.int32), 0
    for at, (codes, values) in enumerate(coded):
        rows[:, at] = np.append(distinct_rows[start : start + len(values)], -1).take(codes)
        start += len(values)
    return rows, labels


def _factorized(column: Any) -> tuple[Array, list[Any]]:
    """A gap turns a column of integers into floats, which are turned back here."""
    try:
        codes, distinct = column.factorize()
    except TypeError as error:
        raise InputError(f"column {column.name!r} must hold labels: {error}") from None
    values = distinct.tolist()
    if all(isinstance(value, float) and value.is_integer() for value in values):
        return codes, list(map(int, values))
    return codes, values
