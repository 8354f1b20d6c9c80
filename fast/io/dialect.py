"""What surrounds the cells of a text table: comments and the separator."""

import re

import numpy as np

from .source import Source, fault, line_at, without_comments
from .splitting import split
from .table import Table
from .words import SHEET_ERROR

_SAMPLE_BYTES, _SAMPLE_LINES = 2**14, 60
_SEPARATORS = "\t;,|"
_EXCEL_HINT = re.compile(rb'(?i)"?sep=([^\w\s"\x80-\xff]|[\t ])"?[,;\t]*(?=\n)')
# %C3 starts an encoded name, and #python may be a hashtag.
_COMMENTS = {b"%": rb"(?![0-9A-F]{2}).*", b"#": rb"(?![^\s#]).*", b"`": rb"``.*"}
_COMMENT_TEXT = f"(?!{SHEET_ERROR}).*".encode()
_OPENING_COMMENTS = re.compile(rb"(?:\s*+[#%](.*+))*")
_NUMBERS = re.compile(rb"[-0-9.,;| \t]++(?:#.*)?")
_HASHTAG = re.compile(rb'#(?:(?<=[,;|"]#)|(?<=\S[\t ]#))[^\s#]')
_ATTRIBUTES = re.compile(rb" \{(?:'[^\n{]*)?\}[ \t]*+(?![^\n])")
_SPACED_NUMBERS = re.compile(r"[-+0-9.eE\t]++ [-+0-9.eE \t]++")
_QUOTED = re.compile(r'"[^"\n]*"')
_PADDING = re.compile(r"(?<=[,;|])[ \t]++|(?<![ \t])[ \t]++(?=[,;|\n])")


def read_table(source: Source) -> tuple[Table, list[str]]:
    """The cells of a file, and those of the last comment above them, which may name columns."""
    text, separator = source.text(), None
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], hint[1].decode()
    opening = _OPENING_COMMENTS.match(text, 0, _SAMPLE_BYTES)
    comment = (opening and opening[1]) or b""
    text = _uncommented(text, source.notes)
    if b"{" in text and all(map(_ATTRIBUTES.search, _sample(text))):
        text = _ATTRIBUTES.sub(b"", text)  # as networkx.write_edgelist adds them
        source.notes.append("ignored edge attributes")
    separator = separator or _separator(text)
    if separator == " " and b"#" in text and b'"' not in text:
        text = re.sub(rb"#(?<=[ \t]#)[ \t].*", b"", text)
    names = comment.decode(errors="ignore").split(separator.strip(" ") or None)
    return _without_margin(split(text, separator)), [name.strip() for name in names]


def _sample(text: bytes) -> list[bytes]:
    """Some lines that are not blank, from the start."""
    first = re.search(rb"\S", text)
    start = text.rfind(b"\n", 0, first.start()) + 1 if first else len(text)
    lines = text[start : start + _SAMPLE_BYTES].split(b"\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    return [line for line in lines if line.strip()]


def _uncommented(text: bytes, notes: list[str]) -> bytes:
    for mark, rest in _COMMENTS.items():
        text = without_comments(text, mark, rest)
    if b"#" not in text:
        return text
    data = [line for line in _sample(text) if not line.lstrip().startswith(b"#")]
    if len(data) < 2 * sum(1 for line in data if _NUMBERS.fullmatch(line)):
        return re.sub(rb"#(?<!\S#)" + _COMMENT_TEXT, b"", text)
    emptied = without_comments(text, b"#", _COMMENT_TEXT)
    if len(emptied) == len(text):
        return text
    if _HASHTAG.search(text) or len(data) < 2:
        notes.append("read words that start with # as names")
        return text
    notes.append("skipped lines that start with # as comments")
    return emptied


def _separator(text: bytes) -> str:
    """The first separator that is on most of the lines that have any; else " "."""
    sample = b"\n".join([*_sample(text), b""]).decode(errors="ignore")
    if '"' in sample:
        sample = _QUOTED.sub("q", sample)
    if " " in sample or "\t" in sample:
        sample = _PADDING.sub("", sample)
    lines = [line.strip() for line in sample.split("\n")[:-1]]
    sample = "".join(lines)
    spaced = [line for line in lines if " " in line]
    if len(lines) < 2 * sum(1 for line in spaced if _SPACED_NUMBERS.fullmatch(line)):
        return " "
    tally = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS if mark in sample}
    if not tally:
        # A sorted file may start with a long run of edges that have one member.
        later = (mark for mark in _SEPARATORS if _is_common(mark.encode(), text))
        return next(later, " ") if len(spaced) < len(lines) else " "
    mark = next(mark for mark in tally if 2 * tally[mark] > max(tally.values()))
    if len(spaced) <= 10 * tally[mark]:
        return mark
    if mark == "\t" or (mark in lines[0] and tally[mark] == 1):
        return " "
    raise fault(
        line_at(text, text.find(mark.encode())),
        f"{mark!r} is here, but most lines have only spaces; "
        f"name the separator in a first line 'sep={mark}' or 'sep= '",
    )


def _is_common(mark: bytes, text: bytes) -> bool:
    return mark in text and text.count(mark) > _SAMPLE_LINES


def _without_margin(table: Table) -> Table:
    """A sheet's table need not start in its first column."""
    if not len(table) or table.row(0, 1) != [""] or np.ptp(table.cells[table.offsets[:-1]]):
        return table
    positions = table.positions()
    margin = positions[~table.holds({""})].min()
    return table.keeping(positions >= margin) if margin else table
