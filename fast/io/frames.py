"""pandas DataFrames: a labelled matrix, or a table whose columns are named as in a file."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..counts import Array, Cooccurrence
from ..projection import project
from ..support.errors import InputError
from .building import distinct, from_matrix, from_pairs
from .columns import Columns, columns
from .gathering import by_group
from .series import group_numbers, node_rows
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
        ends, labels = node_rows(_columns(frame, header.nodes), len(frame))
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
    rows, labels = node_rows(_columns(frame, wanted), len(frame))
    if rows.min(initial=0) >= 0:
        return project(np.arange(len(rows) + 1) * rows.shape[1], rows.reshape(-1), labels)
    sizes = np.count_nonzero(rows >= 0, axis=1)
    return project(np.append(0, sizes[sizes > 0].cumsum()), rows[rows >= 0], labels)


def _from_groups(frame: Any, header: Columns) -> Cooccurrence:
    column, of_members = _columns(frame, header.having("group") + header.nodes)
    groups = group_numbers(column)
    _require_filled(frame, groups[:, None])
    members, labels = node_rows([of_members], len(frame))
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


def _require_filled(frame: Any, codes: Array) -> None:
    if codes.min(initial=0) < 0:
        row = frame.index[codes.argmin() // codes.shape[1]]
        raise InputError(f"row {row!r} of the DataFrame lacks a group or a node")
