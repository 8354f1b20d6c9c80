"""Single lines of a DIMACS or Matrix Market file, read where they lie among its bytes."""

import re

from ..support.errors import InputError
from . import limits
from .source import Source, fault, quoted
from .words import NUMBER

_LINE = re.compile(rb"[^\r\n]*")
_MOST_WORDS = 6


class Line:
    """The line that starts at a position."""

    def __init__(self, source: Source, start: int) -> None:
        self._source, self._start = source, start
        self.stop = next(_LINE.finditer(source.view, start)).end()
        if self.stop - start > limits.LINE_BYTES.most:
            limits.LINE_BYTES.enforce(self.stop - start, f"line {self._place()}")
        try:
            text = str(source.view[start : self.stop], "utf-8")
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            source.text()  # raises, and says what is wrong with the encoding
        self.words = text.removeprefix("\ufeff").split(maxsplit=_MOST_WORDS)

    def or_next(self, comments: str) -> "Line":
        """The first line from this one on that is neither blank nor a comment, or else the last."""
        line = self
        while line.is_empty(comments) and line.stop < len(self._source.view):
            line = line.next()
        return line

    def next(self) -> "Line":
        return Line(self._source, min(self.stop + 1, len(self._source.view)))

    def drop_comment(self, mark: str) -> None:
        self.words = " ".join(self.words).partition(mark)[0].split()

    def is_empty(self, comments: str) -> bool:
        return not self.words or self.words[0][0] in comments

    def number(self, column: int) -> float:
        if column >= len(self.words):
            raise self.fault(f"column {column + 1} is empty")
        if not NUMBER.fullmatch(self.words[column]):
            raise self.fault(f"{quoted(self.words[column])} is not a number")
        return float(self.words[column])

    def row(self, column: int, n: int) -> int:
        """The row of the node in a column. Nodes count from 1."""
        node = self.number(column)
        if not (1 <= node <= n and node.is_integer()):
            raise self.fault(f"{quoted(self.words[column])} is not a node from 1 to {n}")
        return int(node) - 1

    def fault(self, cause: str) -> InputError:
        return fault(self._place(), cause)

    def _place(self) -> int:
        before = bytes(self._source.view[: self._start])
        return 1 + before.count(b"\n") + before.count(b"\r") - before.count(b"\r\n")
