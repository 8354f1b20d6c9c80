"""From a path to bytes in memory, within the limits on size."""

import gzip
import io
import os
import zlib
from pathlib import Path
from stat import S_ISREG

import numpy as np

from ..support.branches import branch
from ..support.errors import InputError
from ..support.kernels import in_spans
from . import limits

Bytes = bytes | memoryview

_BLOCK = 2**22
_PIPE_BLOCK = 2**16


def load(path: Path) -> Bytes:
    """The contents of a file or a pipe, unpacked if they are gzip."""
    with open(path, "rb", buffering=0) as file:
        status = os.fstat(file.fileno())
        contents = _of_file(file, status.st_size) if S_ISREG(status.st_mode) else _of_pipe(file)
    return _gunzip(bytes(contents)) if contents[:2] == b"\x1f\x8b" else contents


def _of_file(file: io.FileIO, size: int) -> Bytes:
    limits.FILE_BYTES.enforce(size, "the file")
    if not (branch("threaded_load", size >= _BLOCK) and hasattr(os, "preadv")):
        return file.read()
    # NumPy asks for huge pages. Touching the small ones of `bytes` takes longer than the reading.
    view = np.empty(size, np.uint8).data
    in_spans(_fill, (file.fileno(), view), size, steps=size)
    return view.toreadonly()


def _fill(descriptor: int, view: memoryview, start: int, stop: int) -> None:
    while start < stop:
        if not (count := os.preadv(descriptor, [view[start:stop][: 16 * _BLOCK]], start)):
            raise InputError("the file shrank while it was being read")
        start += count


def _of_pipe(file: io.FileIO) -> bytes:
    piped = io.BytesIO()
    while block := file.read(_PIPE_BLOCK):
        limits.PIPE_BYTES.enforce(piped.tell() + len(block), "input from a pipe")
        piped.write(block)
    return piped.getvalue()


def _gunzip(data: bytes) -> bytes:
    packed, unpacked = io.BytesIO(data), io.BytesIO()
    try:
        with gzip.open(packed) as file:
            while block := file.read(_BLOCK):
                unpacked.write(block)
                limits.enforce_expansion(unpacked.tell(), packed.tell(), limits.GZIP_ALLOWANCE)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged: {error}") from None
    return unpacked.getvalue()
