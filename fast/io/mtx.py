"""Matrix Market, through SciPy. A matrix of type `pattern` is a graph."""

import io
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.io import mminfo, mmread

from ..counts import Cooccurrence
from ..support.errors import InputError
from . import limits
from .building import from_graph, from_matrix, require_square
from .source import IGNORED_DIRECTION, Source, fault, line_at

_BANNER = re.compile(rb"(?i)\s*%%?MatrixMarket(.*)")
_PREAMBLE = re.compile(rb"(?:\s*+%.*+)*+\s*+.*\n")
_NUMERALS = {"pattern": b"", "integer": b"-+", "real": b"-+.eE"}


def read(source: Source) -> Cooccurrence:
    text = _with_standard_banner(source.text())
    n, columns, entries, layout, field, symmetry = _through(mminfo, text)
    require_square((n, columns))
    limits.enforce_declared_nodes(n, min(entries, len(text)))
    if (entries if layout == "coordinate" else n * (n - 1) // 2) > len(text) // 2:
        raise InputError(f"the header promises {entries:,} entries, more than the file holds")
    if not n:
        raise InputError("the matrix has no rows")
    matrix = _through(partial(mmread, spmatrix=False), _with_plain_entries(text, field))
    labels = range(1, n + 1)
    if layout != "coordinate":
        return from_matrix(matrix, labels)
    if field == "pattern":
        if symmetry == "general":
            source.notes.append(IGNORED_DIRECTION)
        return from_graph(np.column_stack(matrix.coords), labels)
    summed = matrix.tocsr()
    if symmetry != "general" and summed.nnz < matrix.nnz:
        raise InputError("a pair is listed twice, but a symmetric file holds one triangle")
    return from_matrix(summed, labels)


def _through(parser: Callable[[io.BytesIO], Any], text: bytes) -> Any:
    try:
        return parser(io.BytesIO(text))
    except (ValueError, OverflowError) as error:
        raise InputError(str(error).replace("Line", "line", 1)) from None


def _with_standard_banner(text: bytes) -> bytes:
    banner = _BANNER.match(text)
    if banner is None:
        raise fault(1, "expected a line that starts with %%MatrixMarket")
    if text.startswith(b"%%MatrixMarket"):
        return text
    blank_lines = b"\n" * banner[0].count(b"\n")
    return b"%%MatrixMarket" + banner[1] + blank_lines + text[banner.end() :]


def _with_plain_entries(text: bytes, field: str) -> bytes:
    """Refuse what SciPy would read in part, such as 1,5 as 1, and empty any later comments."""
    if field == "complex":
        raise fault(1, "counts cannot be complex")
    preamble = _PREAMBLE.match(text)
    start = preamble.end() if preamble else len(text)
    if text.find(b"%", start) >= 0:
        text = text[:start] + re.sub(rb"%.*", b"", text[start:])
    allowed = b"0123456789 \t\n" + _NUMERALS.get(field, _NUMERALS["real"])
    if strays := text.translate(None, allowed)[len(text[:start].translate(None, allowed)) :]:
        raise fault(line_at(text, text.find(strays[:1], start)), f"expected {field} entries")
    return text
