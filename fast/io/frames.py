"""pandas DataFrames: a labelled matrix, or a table whose columns are named as in a file."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ..counts import Array, Cooccurrence
from ..labels import in_blocks, number_integers, number_labels
from ..projection import cooccurrence
from ..support.errors import InputError
from .building import distinct, from_groups, from_matrix, from_pairs
from .columns import Columns, columns
from .source import quoted


def counts(frame: Any) -> Cooccurrence:
    if (order := _columns_in_row_order(frame)) is not None:
        aligned = frame.iloc[:, order]
        same = list(map(str, aligned.index)) == list(map(str, aligned.columns))
        labels = aligned.index if same or not _has_plain_index(frame) else aligned.columns
        return from_matrix(_numbers(aligned), tuple(labels.tolist()))
    header = _header(frame)
    if header.format == "pairs":
        ends, labels = _numbered(frame, header.nodes)
        weights = _numbers(frame.iloc[:, header.having("count")])[:, 0]
        if not (valid := weights >= 0).all():
            raise InputError(f"row {frame.index[valid.argmin()]!r} has a negative or missing count")
        return from_pairs(ends, weights, labels)
    if header.format == "groups":
        groups, _ = _numbered(frame, header.having("group"))
        return from_groups(groups, *_numbered(frame, header.nodes))
    if header.format == "edges" and not header.having("count", "unknown"):
        return cooccurrence(edges(frame))
    raise InputError(
        "a DataFrame must have the same labels on its rows and its columns, or columns called "
        "group and member, or source, target and perhaps count, but its columns are "
        f"{quoted(list(frame.columns))}; if each row is an edge, pass it through fast.cooccurrence"
    )


def edges(frame: Any) -> Any:
    """Each group of a table of group and member; or else each row, without its missing cells."""
    header = _header(frame)
    if header.format == "groups":
        groups, ids = _numbered(frame, header.having("group"))
        rows, labels = _numbered(frame, header.nodes)
        members: list[list[Hashable]] = [[] for _ in ids]
        for group, row in zip(groups.tolist(), rows.tolist(), strict=True):
            members[group].append(labels[row])
        return members
    square = frame.shape[1] == len(frame) and not _has_plain_index(frame)
    if header.having("count") or (square and set(map(str, frame.index)) == set(header.names)):
        raise InputError("this DataFrame holds counts, not edges; pass it as `data` just as it is")
    cells = (frame.iloc[:, header.nodes] if header.format else frame).convert_dtypes()
    present = cells.notna().to_numpy()
    if present.all() and all(dtype.kind == "i" for dtype in cells.dtypes):
        return cells.to_numpy(np.int64)
    values = cells.to_numpy(object)
    return [row[kept].tolist() for row, kept in zip(values, present, strict=True) if kept.any()]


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


def _numbered(frame: Any, places: list[int]) -> tuple[Array, Any]:
    cells = frame.iloc[:, places]
    if (missing := cells.isna().any(axis=1)).any():
        raise InputError(f"row {missing.idxmax()!r} of the DataFrame lacks a group or a node")
    if all(dtype.kind == "i" for dtype in cells.dtypes):
        return number_integers(cells.to_numpy(np.int64).reshape(-1))
    return number_labels(in_blocks(cells.to_numpy(object).reshape(-1).tolist()))
