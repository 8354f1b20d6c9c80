"""CSV in which a spreadsheet leaves every label as it is."""

import csv
import io
import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from fast.support import printable

from .labels import Names

# Text that starts with a letter is no formula and no number, but may be a date or a truth value.
_STAYS_TEXT = re.compile(
    r"(?i)(?!(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-./, ]*\d)"
    r"[^\W\d_]"
)
_SHOWN_IN_FULL = 10**11  # a spreadsheet rounds longer numbers


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]

    def csv(self) -> bytes:
        sheet = io.StringIO()
        writer = csv.writer(sheet)
        writer.writerow(self.columns)
        writer.writerows(self.rows)
        text = sheet.getvalue()
        # Excel takes a file for UTF-8 only if it has a byte-order mark.
        return text.encode("ascii" if text.isascii() else "utf-8-sig")


def node_table(columns: Sequence[str], rows: Iterable[Sequence[Any]], names: Names) -> Table:
    """Rows that start with a label. Names get a column of their own, where there are any."""
    if not names:
        return Table(["node", *columns], ((cell(label), *rest) for label, *rest in rows))
    named = ((cell(label), cell(names.get(label, "")), *rest) for label, *rest in rows)
    return Table(["node", "name", *columns], named)


def cell(label: Hashable) -> str:
    """A label, after an apostrophe if a spreadsheet might run it or convert it."""
    if type(label) is int and 0 <= label < _SHOWN_IN_FULL:
        return str(label)
    text = printable(str(label))
    return text if not text or _STAYS_TEXT.match(text) else f"'{text}"
