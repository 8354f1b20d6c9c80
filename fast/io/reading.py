"""`read`: find a file's format and hand it to that reader."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from os.path import splitext
from pathlib import Path

from ..counts import Cooccurrence
from ..support.arguments import one_of
from ..support.errors import InputError
from . import datasets, tables
from .formats import FORMATS
from .source import Source, naming, plain_name

_SIGNATURES = {
    "npy": rb"\x93NUMPY",
    "npz": rb"PK\x03\x04",
    "mtx": rb"(?i:\s*%%?MatrixMarket)",
    "graphml": rb"\s*<(\?xml|!--|!DOCTYPE|graphml)",
    "json": rb'\s*\{\s*("[^"]*"\s*:|\})',
    "gml": rb"(?i:(?:\s*+(?:#|creator\s|version\s).*+)*+\s*graph\s*\[)",
    "dimacs": rb"(?i:(?:\s*+[c#%].*+)*+\s*p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+(\s|$))",
}
_SIGNATURE = re.compile(b"|".join(b"(?P<%s>%s)" % (n.encode(), s) for n, s in _SIGNATURES.items()))
_SUFFIXES = {
    ".clq": "dimacs",
    ".col": "dimacs",
    ".hif": "hif",
    ".json": "json",
    **{f".{name}": name for name in ("mtx", "npy", "npz", "dimacs", "gml", "graphml")},
}


@dataclass(frozen=True, eq=False, repr=False)
class FileCounts(Cooccurrence):
    """Pair counts that were read from a file.

    Attributes
    ----------
    names : mapping from label to str
        Names to show beside ids, where the data has both. Unlike labels, names may repeat.
    notes : tuple of str
        What the reader skipped or decided, such as a header row or edge weights.
    files : tuple of Path
        Every file that was read.
    """

    names: Mapping[Hashable, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()


def read(path: str | os.PathLike[str], *, format: str | None = None) -> FileCounts:
    """Read a hypergraph, a graph or a matrix of counts.

    Parameters
    ----------
    path : str or path
        A file, which may be gzipped, or a data set's folder.
    format : str, optional
        A key of `fast.io.FORMATS`. By default the contents decide.

    Returns
    -------
    FileCounts
        A `Cooccurrence` whose labels are the ids as the file writes them.

    Raises
    ------
    InputError
        If the file is malformed, or can be read in two ways and `format` does not say which.
    LimitError
        If the file is beyond a limit on size.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path must be the name of a file or folder, got {type(path).__name__}")
    if format is not None:
        one_of("format", format, FORMATS)
    source = Source(datasets.main_file(Path(path)))
    with naming(source.path):
        format = format or _recognise(source)
        if format is None or format in tables.READERS:
            format, found = tables.read(source, format)
        else:
            found = import_module(f".{format}", __package__).read(source)
        found = datasets.with_listed_nodes(source, found)
    return FileCounts(
        found.matrix,
        found.labels,
        found.edges,
        format,
        d=None if found.edges is not None else found.d or source.stated_edge_size(),
        names=source.names,
        notes=tuple(source.notes),
        files=(source.path, *source.others),
    )


def _recognise(source: Source) -> str | None:
    """The format that the first bytes or else the name shows; None for a table of some kind."""
    start = source.start.removeprefix(BOM_UTF8).replace(b"\r", b"\n")
    if datasets.is_half_of_pair(source.path):
        return "nverts"
    signed = _SIGNATURE.match(start)
    format = signed.lastgroup if signed else _SUFFIXES.get(splitext(plain_name(source.path))[1])
    if format == "json":
        return "xgi" if b'"edge-dict"' in source.data and b'"incidences"' not in start else "hif"
    return format
