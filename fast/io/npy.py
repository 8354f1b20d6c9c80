"""NumPy's .npy: a square matrix of counts, or integers with one edge in each row."""

import io
from math import prod
from tokenize import TokenError

import numpy as np
from numpy.lib import format as npy

from ..counts import Array, Cooccurrence
from ..limits import DENSE_NODES
from ..projection import cooccurrence
from ..support.errors import InputError
from .building import from_matrix, require_square
from .loading import Bytes
from .source import Source

_WIDEST_EDGE_ARRAY = 20
_LONGEST_HEADER = 2**16


def read(source: Source) -> Cooccurrence:
    return from_array(load(source.view), source.notes)


def load(data: Bytes) -> Array:
    """A view of the array in `data`. Unlike numpy.load, it takes no memory on the header's word."""
    file = io.BytesIO(data[:_LONGEST_HEADER])
    try:
        old = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if old else npy.read_array_header_2_0
        shape, fortran, dtype = read_header(file)
    except (ValueError, SyntaxError, TokenError, TypeError) as error:
        raise InputError(f"not a NumPy array: {error}") from None
    if dtype.hasobject:
        raise InputError("the array holds pickled objects, which are never loaded")
    promised, held = prod(shape) * dtype.itemsize, len(data) - file.tell()
    if promised > held or not dtype.itemsize or not all(0 <= side <= len(data) for side in shape):
        raise InputError(f"the header promises shape {shape} of {dtype}, but {held:,} bytes follow")
    values = np.frombuffer(data, dtype, prod(shape), file.tell())
    values = values if values.flags.aligned else values.copy()
    return values.reshape(shape, order="F" if fortran else "C")


def from_array(array: Array, notes: list[str]) -> Cooccurrence:
    if _holds_edges(array):
        notes.append("read each row of the array as an edge")
        return cooccurrence(array)
    require_square(array.shape)
    DENSE_NODES.enforce(len(array), "the array")
    return from_matrix(array, range(len(array)))


def _holds_edges(array: Array) -> bool:
    """Tall and narrow, and unlike a table of counts or of who is in what, free of repeats."""
    if array.ndim != 2 or array.dtype.kind not in "iu":
        return False
    if not 2 <= array.shape[1] < min(len(array), _WIDEST_EDGE_ARRAY + 1):
        return False
    rows = np.sort(array[:1000])
    return bool(rows.max() > 1 and (rows[:, 1:] != rows[:, :-1]).all(axis=1).mean() > 0.5)
