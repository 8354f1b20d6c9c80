"""Matrix Market, through SciPy. A matrix of type `pattern` is a graph."""

import io
import re

import numpy as np
from scipy.io import mminfo, mmread
from scipy.sparse import issparse

from ..counts import Cooccurrence
from ..support.errors import InputError
from . import limits
from .building import from_graph, from_matrix, require_square
from .source import Source, fault, line_at

_BANNER = re.compile(rb"(?i)\s*%%?MatrixMarket(.*)")
_PREAMBLE = re.compile(rb"(?:\s*+%.*+)*+\s*+.*\n")
_NUMERALS = {"pattern": b"", "integer": b"-+", "real": b"-+.eE"}


def read(source: Source) -> Cooccurrence:
    text = _with_standard_banner(source.text())
    try:
        n, columns, entries, layout, field, symmetry = mminfo(io.BytesIO(text))
        require_square((n, columns))
        limits.enforce_declared_nodes(n, min(entries, len(text)))
        if (entries if layout == "coordinate" else n * (n - 1) // 2) > len(text) // 2:
            raise InputError(f"the header promises {entries:,} entries, more than the file holds")
        matrix = (
            mmread(io.BytesIO(_with_plain_entries(text, field)), spmatrix=False) if n else np.eye(0)
        )
    except InputError:
        raise
    except (ValueError, OverflowError) as error:
        raise InputError(str(error).replace("Line", "line", 1)) from None
    labels = range(1, n + 1)
    if field == "pattern" and issparse(matrix):
        if symmetry == "general":
            source.notes.append("ignored the direction of edges")
        return from_graph(np.column_stack(matrix.coords), labels)
    if issparse(matrix):
        listed, matrix = matrix.nnz, matrix.tocsr()
        if symmetry != "general" and matrix.nnz < listed:
            raise InputError("a pair is listed twice, but a symmetric file holds one triangle")
    return from_matrix(matrix, labels)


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
