"""Archives from scipy.sparse.save_npz, or from numpy.savez with one matrix and perhaps labels."""

import io
import zipfile
import zlib
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from ..counts import Array, Cooccurrence
from ..support.arguments import whole_number
from ..support.errors import InputError
from ..support.kernels import in_threads
from . import limits
from .building import distinct, from_matrix, require_square
from .npy import from_array, load
from .source import Source, naming, quoted

_BLOCK = 2**18


def read(source: Source) -> Cooccurrence:
    arrays = _arrays(source.data)
    labels, d = arrays.pop("labels", None), arrays.pop("d", None)
    # A narrow type widens, and each entry of a dense array that is not zero gains a position.
    dense = [array for array in arrays.values() if array.ndim > 1]
    needed = sum(4 * array.size for array in arrays.values())
    needed += sum(16 * int(np.count_nonzero(array)) for array in dense)
    limits.enforce_expansion(needed, len(source.data), limits.ARCHIVE_ALLOWANCE)
    found = _counts(arrays, source.notes)
    if d is not None:
        found = replace(found, d=whole_number("'d'", d.tolist(), least=2))
    if labels is None:
        return found
    if found.edges or labels.shape != (len(found.labels),) or labels.dtype.kind not in "iuU":
        raise InputError("'labels' must hold an integer or a string for each row of the matrix")
    return replace(found, labels=tuple(distinct(labels.tolist(), "rows")))


def _counts(arrays: dict[str, Array], notes: list[str]) -> Cooccurrence:
    if "format" in arrays and "shape" in arrays:
        matrix = _sparse(arrays)
        return from_matrix(matrix, range(matrix.shape[0]))
    tables = [name for name, array in arrays.items() if array.ndim == 2]
    if len(tables) != 1:
        raise InputError(f"expected one array of two dimensions, found {quoted(tables)}")
    notes.extend(f"ignored array {quoted(name)}" for name in arrays if name != tables[0])
    return from_array(arrays[tables[0]], notes)


def _arrays(data: bytes) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            unpacked = sum(entry.file_size for entry in entries)
            limits.enforce_expansion(unpacked, len(data), limits.ARCHIVE_ALLOWANCE)
            return dict(in_threads(partial(_array, archive), entries, steps=unpacked))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"the archive is damaged: {error}") from None


def _array(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> tuple[str, Array]:
    if not entry.filename.endswith(".npy") or entry.compress_type > zipfile.ZIP_DEFLATED:
        raise InputError(
            "this zip archive is not NumPy's .npz; unpack it, or save a workbook as CSV"
        )
    with naming(quoted(entry.filename)), archive.open(entry) as file:
        # In blocks, since zlib would gather the whole in pieces and then copy it.
        data, filled = np.empty(entry.file_size, np.uint8).data, 0
        while count := file.readinto(data[filled : filled + _BLOCK]):  # type: ignore[attr-defined]
            filled += count
        return entry.filename.removesuffix(".npy"), load(data[:filled])


def _sparse(arrays: dict[str, Array]) -> Any:
    """As scipy.sparse.load_npz, but with the shape and every index checked before use."""
    try:
        layout, shape = arrays["format"].astype(str).item(), tuple(arrays["shape"].tolist())
        require_square(shape)
        data = arrays["data"]
        limits.enforce_declared_nodes(shape[0], data.size)
        if layout == "coo":
            coords = arrays["coords"] if "coords" in arrays else (arrays["row"], arrays["col"])
            return sparse.coo_array((data, tuple(coords)), shape=shape)
        if layout == "dia":
            return sparse.dia_array((data, arrays["offsets"]), shape=shape)
        build = {"csr": sparse.csr_array, "csc": sparse.csc_array, "bsr": sparse.bsr_array}[layout]
        starts = arrays["indptr"]
        if (starts[1:] < starts[:-1]).any():
            raise ValueError("its rows do not start in order")
        matrix = build((data, arrays["indices"], starts), shape=shape)
        matrix.check_format(full_check=True)
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, ArithmeticError) as error:
        raise InputError(f"not a valid SciPy sparse matrix: {error}") from None
    return matrix
