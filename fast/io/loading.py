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

START_BYTES = 2**16

_GZIP = b"\x1f\x8b"
_BLOCK = 2**22
_PIPE_BLOCK = 2**16


def opening(path: Path) -> tuple[bytes, bool]:
    """The contents of a file or a pipe, unpacked if they are gzip, and whether that is all.

    Of a large plain file it is only the start, as its reader may want the rest in either form.
    """
    with open(path, "rb", buffering=0) as file:
        status = os.fstat(file.fileno())
        if not S_ISREG(status.st_mode):
            contents = _of_pipe(file)
        else:
            limits.FILE_BYTES.enforce(status.st_size, "the file")
            if branch("load_later", status.st_size >= _BLOCK):
                if not (start := file.read(START_BYTES)).startswith(_GZIP):
                    return start, False
                file.seek(0)
            contents = file.read()
    return _gunzip(contents) if contents.startswith(_GZIP) else contents, True


def in_huge_pages(path: Path) -> Bytes:
    """A large file, read by threads into memory that is far quicker to touch than `bytes`."""
    if not hasattr(os, "preadv"):
        return path.read_bytes()
    with open(path, "rb", buffering=0) as file:
        view = np.empty(os.fstat(file.fileno()).st_size, np.uint8).data
        in_spans(_fill, (file.fileno(), view), len(view), steps=len(view))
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
