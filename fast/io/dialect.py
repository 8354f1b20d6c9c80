"""What surrounds the cells of a text table: comments and the separator."""

import re
from collections.abc import Callable

from .source import Source, fault
from .splitting import split
from .table import Table

_SAMPLE_BYTES, _SAMPLE_LINES = 2**16, 100
_SEPARATORS = "\t;,|"  # each is likelier than those before it to be part of a name
_EXCEL_HINT = re.compile(rb'(?i)"?sep=([^\w\s"\x80-\xff]|[\t ])"?[,;\t]*(?=\n)')
_NUMBERS_THEN_COMMENT = re.compile(rb"[-0-9.,;| \t]*[0-9][,;| \t]*(?:[ \t]#.*)?")
_HASHTAG = re.compile(rb'(?m)^(?:[^#\s].*[,;|\t ]|#\w.*[,;|\t ])"?#[^\s#]')
_ATTRIBUTES = re.compile(rb" \{(?:'.*)?\}[ \t]*(?=\n)")
_SPACED_NUMBERS = re.compile(r"[-+0-9.eE\t]*[0-9] [-+0-9.eE \t]+")
_QUOTED = re.compile(r'"[^"\n]*"')
_PADDING = re.compile(r"(?<=[,;|])[ \t]+|(?<![ \t])[ \t]++(?=[,;|\n])")


def read_table(source: Source) -> tuple[Table, list[str]]:
    """The cells of a file, and those of the last comment above them, which may name columns."""
    text, separator = source.text(), None
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], hint[1].decode()
    comments = re.match(rb"(?:\s*+[#%](.*+))*+", text)
    text = _without_comments(text, source.notes)
    lines = _sample(text)
    if b"{" in text and lines and all(_ATTRIBUTES.search(line + b"\n") for line in lines):
        text = _ATTRIBUTES.sub(b"", text)  # as networkx.write_edgelist adds them
        source.notes.append("ignored edge attributes")
    separator = separator or _separator(text)
    last_comment = comments[1][:_SAMPLE_BYTES] if comments and comments[1] else b""
    names = last_comment.decode(errors="ignore").split(separator.strip(" ") or None)
    return split(text, separator), [name.strip() for name in names]


def _sample(text: bytes) -> list[bytes]:
    """Some lines that are not blank, from the start."""
    lines = text.lstrip()[:_SAMPLE_BYTES].split(b"\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    return [line for line in lines if line.strip()]


def _without_comments(text: bytes, notes: list[str]) -> bytes:
    """Empty the comments and keep their line ends, so that lines keep their numbers."""
    if b"%" in text:
        text = _emptied(text, rb"%(?![0-9A-F]{2}).*")  # %C3 starts an encoded name
    if b"#" not in text:
        return text
    lines = _sample(text)
    data = [line for line in lines if not line.lstrip().startswith(b"#")]
    if len(data) < 2 * sum(map(_matcher(_NUMBERS_THEN_COMMENT), data)):
        return re.sub(rb"#(?<![^\s]#)(?!N/A).*", b"", text)
    if any(map(_HASHTAG.match, lines)) or not data:
        if re.search(rb"(?m)^#[^\s#]", text):
            notes.append("read words that start with # as names")
        return _emptied(text, rb"#(?![^\s#]).*")
    return _emptied(text, rb"#.*")


def _matcher(pattern: re.Pattern[bytes]) -> Callable[[bytes], bool]:
    return lambda line: pattern.fullmatch(line) is not None


def _emptied(text: bytes, comment: bytes) -> bytes:
    """Remove the matches that start a line. Searching for the mark first is the quick way."""

    def kept(match: re.Match[bytes]) -> bytes:
        before = text[text.rfind(b"\n", 0, match.start()) + 1 : match.start()]
        return match[0] if before.strip(b" ") else b""

    return re.sub(comment, kept, text)


def _separator(text: bytes) -> str:
    sample = b"\n".join([*_sample(text), b""]).decode(errors="ignore")
    lines = [line.strip(" ") for line in _PADDING.sub("", _QUOTED.sub("q", sample)).split("\n")]
    lines.pop()
    if len(lines) < 2 * sum(1 for line in lines if _SPACED_NUMBERS.fullmatch(line)):
        return " "
    tally = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    spaced, most = sum(" " in line for line in lines), max(tally.values())
    if not most:
        # A sorted file may start with a long run of edges that have one member.
        later = (mark for mark in _SEPARATORS if text.count(mark.encode()) > _SAMPLE_LINES)
        return next(later, " ") if spaced < len(lines) else " "
    mark = next(mark for mark in _SEPARATORS if 2 * tally[mark] > most)
    if spaced <= 10 * tally[mark]:
        return mark
    if mark == "\t" or (mark in lines[0] and tally[mark] == 1):
        return " "
    line = text.count(b"\n", 0, text.find(mark.encode())) + 1
    cause = f"{mark!r} is here but most lines have spaces alone"
    raise fault(line, f"{cause}; name the separator in a first line 'sep={mark}' or 'sep= '")
