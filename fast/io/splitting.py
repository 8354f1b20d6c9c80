"""From lines of text to a Table."""

import csv
import io
from collections import defaultdict
from dataclasses import replace
from itertools import count
from unicodedata import normalize

import numpy as np

from ..labels import in_order_of_arrival
from ..support.branches import branch
from . import limits
from .scan import scan
from .source import fault, line_at
from .table import Table

# Shorter text is split in less time than it takes to load compiled code.
_BYTES_WORTH_COMPILING = 2**15


def split(text: bytes, separator: str) -> Table:
    """Split lines that end in LF, as CSV. The separator " " is any run of spaces and tabs."""
    _require_short_lines(text)
    if separator == " ":
        text = text.replace(b"\t", b" ")
    table = None
    if branch("compiled_split", len(text) >= _BYTES_WORTH_COMPILING):
        table = scan(text, separator)
    return _without_empty_ends(_tidied(_split_csv(text, separator) if table is None else table))


def _require_short_lines(text: bytes) -> None:
    start, most = 0, limits.LINE_BYTES.most
    while len(text) - start > most:
        if (end := text.rfind(b"\n", start, start + most + 1)) < 0:
            length = text.find(b"\n", start) - start
            limits.LINE_BYTES.enforce(length, f"line {line_at(text, start)}")
        start = end + 1


def _split_csv(text: bytes, separator: str) -> Table:
    lines = io.StringIO(text.decode() + "\n", newline="\n")
    # The extra line gives an empty last row, unless an open quote swallows it.
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    texts: list[str] = []
    offsets, starts, line = [0], [], 1
    try:
        for row in rows:
            if row:
                texts += row
                offsets.append(len(texts))
                starts.append(line)
            line = rows.line_num + 1
    except csv.Error as error:
        raise fault(line, f"{error}; is a closing quote missing?") from None
    if row:
        raise fault(starts[-1], "a quote is opened and never closed")
    cells, words = in_order_of_arrival([texts])
    return Table(np.array(offsets), cells, np.array(starts, np.uint32), words, base=0)


def _tidied(table: Table) -> Table:
    """Merge words that look the same: they differ in padding, in kind of space or of accent."""
    joined, tidy = "".join(table.words), list(map(str.strip, table.words))
    if not joined.isascii():
        tidy = [normalize("NFC", word).replace("\xa0", " ").replace("\u202f", " ") for word in tidy]
    if tidy == table.words and '"' not in joined:
        return table
    codes: dict[str, int] = defaultdict(count(table.base).__next__)
    recoded = np.array([int(w) if _is_small(w, table.base) else codes[w] for w in tidy], np.int32)
    recoded = np.append(recoded, table.base + len(codes) + np.arange(len(table.fractions.values)))
    are_words = table.cells >= table.base
    table.cells[are_words] = recoded[table.cells[are_words] - table.base]
    return replace(table, words=list(codes))


def _is_small(word: str, base: int) -> bool:
    return word.isdecimal() and len(word) < 10 and str(int(word)) == word and int(word) < base


def _without_empty_ends(table: Table) -> Table:
    if "" not in table.words:
        return table
    if table.base + table.words.index("") not in table.cells[table.offsets[1:] - 1]:
        return table
    filled = np.cumsum(~table.holds({""}), dtype=np.int32)
    before = np.concatenate([[0], filled[:-1]], dtype=np.int32)
    return table.keeping(before < np.repeat(filled[table.offsets[1:] - 1], table.widths))
