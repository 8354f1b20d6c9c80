"""A file's bytes, and what its reader has to say about them."""

import re
from codecs import BOM_UTF8
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from ..counts import Array
from ..support.errors import InputError
from .loading import START_BYTES, Bytes, in_huge_pages, opening

IGNORED_DIRECTION = "ignored the direction of edges"
IGNORED_WEIGHTS = "ignored edge weights"

_PIECE_BYTES = 2**20
_LF, _CR = b"\n\r"
_LINE_END = re.compile(rb"\n")
_EDGE_SIZE = re.compile(rb"[#%](?<![^\r\n\xbf].) ?d ?= ?([2-9]|[1-9]\d{1,3})[,; \t]*(?![^\r\n])")


@dataclass
class Source:
    """A file that is being read. Its reader adds to `notes` and `names`."""

    path: Path
    notes: list[str] = field(default_factory=list)
    names: dict[Hashable, str] = field(default_factory=dict)
    others: list[Path] = field(default_factory=list)

    def beside(self, path: Path) -> "Source":
        """Another file of the same data set."""
        self.others.append(path)
        return Source(path, self.notes)

    def stated_edge_size(self) -> int | None:
        """The d of a comment such as "# d = 3" at the top of a file of counts."""
        stated = b"=" in (top := self.start[:1000]) and _EDGE_SIZE.search(top)
        return int(stated[1]) if stated else None

    @cached_property
    def _opening(self) -> tuple[bytes, bool]:
        return opening(self.path)

    @property
    def start(self) -> bytes:
        """Enough of the contents to show their format."""
        return self._opening[0][:START_BYTES]

    @cached_property
    def data(self) -> bytes:
        """The contents, unpacked if they are gzip."""
        known, is_all = self._opening
        return known if is_all else self.path.read_bytes()

    @cached_property
    def view(self) -> Bytes:
        """The same, sooner, for a reader that can do without the methods of `bytes`."""
        known, is_all = self._opening
        return known if is_all else in_huge_pages(self.path)

    def text(self) -> bytes:
        """The contents as valid UTF-8 without a byte-order mark, each line ending in LF."""
        text = self.data.removeprefix(BOM_UTF8)
        if b"\r" in text:
            text = _without_returns(text)
        try:
            if not text.isascii():
                text.decode()
        except UnicodeDecodeError as error:
            raise fault(line_at(text, error.start), "not UTF-8 text; save it as UTF-8") from None
        if (nul := text.find(b"\0")) >= 0:
            raise fault(line_at(text, nul), "a NUL byte; save the file as UTF-8 text")
        return text if text.endswith(b"\n") else text + b"\n"


def plain_name(path: Path) -> str:
    """The file's name in lower case, without .gz."""
    return path.name.lower().removesuffix(".gz")


def pieces(text: Bytes, start: int = 0) -> list[Array]:
    """Runs of whole lines, each ending in LF, for threads to share."""
    found = []
    while end := _LINE_END.search(text, start + _PIECE_BYTES, len(text) - 1):
        found.append(np.frombuffer(text, np.uint8, end.end() - start, start))
        start = end.end()
    last = bytes(text[start:])
    return [*found, np.frombuffer(last if last.endswith(b"\n") else last + b"\n", np.uint8)]


def _without_returns(text: bytes) -> bytes:
    """Where each CR comes before an LF, deleting it is far quicker than replacing the two."""
    if any(((piece[:-1] == _CR) > (piece[1:] == _LF)).any() for piece in pieces(text)):
        return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.replace(b"\r", b"")


def line_at(text: bytes, position: int) -> int:
    return text.count(b"\n", 0, position) + 1


def without_comments(text: bytes, marks: bytes, rest: bytes = b".*") -> bytes:
    """Empty the lines that start with one of `marks` and then `rest`. Lines keep their numbers."""
    last = max(text.rfind(mark) for mark in marks)
    if last < 0:
        return text
    end = text.find(b"\n", last)  # most files have comments only at the top
    top = re.sub(rb"\n[ \t]*+[" + marks + b"]" + rest, b"\n", b"\n" + text[:end])
    return b"".join([top[1:], memoryview(text)[end:]])


def fault(line: int, cause: str) -> InputError:
    return InputError(f"line {line}: {cause}")


def quoted(value: object) -> str:
    """A value from a file, short and without control characters, for a message."""
    shown = repr(value)
    return shown if len(shown) <= 60 else f"{shown[:56]}...{shown[-1]}"


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Put a file's name before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
