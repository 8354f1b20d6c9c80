"""Matrix Market. A matrix of type `pattern` is a graph."""

import re
from dataclasses import dataclass
from math import inf

import numpy as np

from ..counts import Array, Cooccurrence
from ..limits import DENSE_NODES
from ..support.errors import InputError
from . import limits
from .building import from_matrix, require_square
from .entries import Entry, Layout, read_entries
from .gathering import gather, summing_type
from .graphs import from_graph
from .lines import Line
from .source import IGNORED_DIRECTION, IGNORED_WEIGHTS, Source, quoted
from .words import NUMBER

_CHOICES = (
    ("matrix",),
    ("coordinate", "array"),
    ("integer", "real", "pattern", "double", "unsigned-integer"),
    ("symmetric", "general", "hermitian"),
)
_INTEGER = re.compile(r"[-+]?[0-9]+")
_SIZES = re.compile(r"[0-9]{1,99}(?: [0-9]{1,99})+")


@dataclass(frozen=True)
class _Header:
    listed: bool  # each entry comes with its row and column
    field: str
    triangle: bool
    n: int
    entries: int
    stop: int

    @property
    def layout(self) -> Layout:
        counted, real = self.field != "pattern", self.field in ("real", "double")
        return Layout(n=self.n if self.listed else -1, counted=counted, real=real)

    def entry(self, line: Line) -> Entry | None:
        line.drop_comment("%")
        if not line.words:
            return None
        i, j = (line.row(0, self.n), line.row(1, self.n)) if self.listed else (0, 1)
        if self.field == "pattern":
            return i, j, 1
        column = 2 * self.listed
        spelling = NUMBER if self.layout.real else _INTEGER
        if len(line.words) > column + 1 or not all(map(spelling.fullmatch, line.words[column:])):
            raise line.fault(f"expected {self.field} entries, found {quoted(' '.join(line.words))}")
        count = line.number(column)
        if self.listed and i != j and not 0 <= count < inf:
            raise line.fault(f"{quoted(line.words[2])} is not a count: it is negative or infinite")
        return i, j, count if i != j else 0


def read(source: Source) -> Cooccurrence:
    header = _header(source)
    ends, counts, weighted = read_entries(source, header.stop, header.layout, header.entry)
    if len(ends) != header.entries:
        raise InputError(
            f"the header promises {header.entries:,} entries, but there are {len(ends):,}"
        )
    labels = range(1, header.n + 1)
    if header.field == "pattern":
        if not header.triangle:
            source.notes.append(IGNORED_DIRECTION)
        if weighted:
            source.notes.append(IGNORED_WEIGHTS)
        return from_graph(ends, labels)
    if not header.listed:
        return from_matrix(_filled(counts, header), labels)
    kind = float if header.layout.real else summing_type(counts)
    matrix, repeats = gather(ends, counts, header.n, kind, mirrored=header.triangle)
    if not header.triangle:
        return from_matrix(matrix, labels)
    if repeats:
        raise InputError("a pair is listed twice, but a symmetric file holds one triangle")
    return Cooccurrence(matrix, labels)


def _header(source: Source) -> _Header:
    banner = Line(source, 0).or_next("")
    layout, field, symmetry = _kind(banner)
    listed, triangle = layout == "coordinate", symmetry != "general"
    sizes = banner.next().or_next("%")
    if len(sizes.words) != 2 + listed or not _SIZES.fullmatch(" ".join(sizes.words)):
        raise sizes.fault(f"expected the line 'ROWS COLUMNS{' ENTRIES' * listed}'")
    n, columns, *stated = map(int, sizes.words)
    require_square((n, columns))
    entries = stated[0] if listed else n * (n + 1) // 2 if triangle else n * n
    limits.enforce_declared_nodes(n, min(entries, len(source.view)))
    if entries > len(source.view) // 2:
        raise InputError(f"the header promises {entries:,} entries, more than the file holds")
    if not n:
        raise InputError("the matrix has no rows")
    return _Header(listed, field, triangle, n, entries, sizes.stop)


def _kind(banner: Line) -> list[str]:
    name, *words = [word.lower() for word in banner.words[:5]] or [""]
    if name not in ("%%matrixmarket", "%matrixmarket") or len(words) < 4:
        raise banner.fault("expected a line such as %%MatrixMarket matrix coordinate real general")
    if words[2] == "complex" or words[3] == "skew-symmetric":
        raise banner.fault("counts cannot be complex or skew-symmetric")
    if words[1:3] == ["array", "pattern"]:
        raise banner.fault("an array cannot be a pattern")
    for word, choices in zip(words, _CHOICES, strict=True):
        if word not in choices:
            raise banner.fault(f"expected {' or '.join(choices[:3])}, found {quoted(word)}")
    return words[1:]


def _filled(counts: Array, header: _Header) -> Array:
    """An array goes column by column, and if it is symmetric from the diagonal down."""
    DENSE_NODES.enforce(n := header.n, "the array")
    if not header.layout.real:
        counts = counts.astype(summing_type(abs(counts)))
    if not header.triangle:
        return counts.reshape(n, n).T
    matrix, start = np.empty((n, n), counts.dtype), 0
    for row in range(n):
        matrix[row, row:] = matrix[row:, row] = counts[start : (start := start + n - row)]
    return matrix
