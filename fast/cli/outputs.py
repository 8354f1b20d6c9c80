"""A command's output files: checked before the work, and written together or not at all."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from typing import BinaryIO, TypeAlias

from fast.support import InputError, atomic_write

from .process import raising_on_interrupt

Writer: TypeAlias = Callable[[BinaryIO], object]
Name: TypeAlias = str | os.PathLike[str]

STDOUT = "-"


class Outputs:
    """The files named on a command line, by the option that names each."""

    def __init__(self, paths: Mapping[str, str | None], *, json: bool) -> None:
        self.paths = {
            option: STDOUT if is_stdout(path) else path
            for option, path in paths.items()
            if path is not None
        }
        claims = [*self.paths.items(), *([("--json", STDOUT)] if json else [])]
        for (first, path), (second, other) in combinations(claims, 2):
            if path == other == STDOUT or _same_file(path, other):
                place = "standard output" if path == STDOUT else path
                raise InputError(f"{first} and {second} would both write to {place}")
        for option, path in self.paths.items():
            if path != STDOUT:
                _check_writable(option, path)
        self._stdout_is_taken = any(path == STDOUT for _, path in claims)

    def protect(self, inputs: Iterable[Name]) -> None:
        for source in inputs:
            for option, path in self.paths.items():
                if _same_file(path, source):
                    raise InputError(f"{option} {path} would overwrite the input")

    def say(self, text: str) -> None:
        """Print words for people, out of the way of any data on stdout."""
        print(text, file=sys.stderr if self._stdout_is_taken else sys.stdout, flush=True)

    def write(self, writers: Mapping[str, Writer]) -> None:
        with raising_on_interrupt(), ExitStack() as drafts:
            for option, path in self.paths.items():
                file = (
                    sys.stdout.buffer
                    if path == STDOUT
                    else drafts.enter_context(atomic_write(path))
                )
                try:
                    writers[option](file)
                    file.flush()  # so that a full disk shows before any file is replaced
                except OSError as error:
                    error.filename = error.filename or path
                    raise


def _same_file(first: Name, second: Name) -> bool:
    if STDOUT in (first, second) or os.devnull in (first, second):
        return False
    if os.path.exists(first) and os.path.exists(second):
        return os.path.samefile(first, second)
    return os.path.realpath(first) == os.path.realpath(second)


def is_stdout(path: str) -> bool:
    return path == STDOUT or _same_file(path, "/dev/stdout")


def _check_writable(option: str, path: str) -> None:
    from tempfile import TemporaryFile

    target = Path(os.path.realpath(path))
    if target.is_dir() or not os.path.basename(path):
        raise InputError(f"{option} needs the name of a file, got {path!r}")
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise InputError(f"{option} {path}: the file is read-only")
    if os.path.isfile(path) or not os.path.exists(path):
        try:
            TemporaryFile(dir=target.parent).close()
        except OSError as error:
            cause = f"cannot write in {target.parent}: {error.strerror}"
            raise InputError(f"{option} {path}: {cause}") from None
