"""numba's cache of compiled kernels, made quicker to load and safe against stale code."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from inspect import isfunction, unwrap
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numba.core.caching import FunctionCache, NullCache
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])


class KernelCache:
    """Finding a folder to write to takes long, so it waits until the kernel is first called."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = as_imported(function)

    @cached_property
    def _opened(self) -> Any:
        try:
            return _Cache(self._function)
        except RuntimeError:  # neither the install nor the user's cache folder is writable
            return NullCache()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._opened, name)


def as_imported(function: Function) -> Function:
    """Hash the function's file now, as it may be replaced while the process runs."""
    _file_hash(function.__code__.co_filename)
    return function


class _Cache(FunctionCache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Without first importing the whole compiler, which takes a quarter of a second."""
        rtsys.initialize(target_context)
        with suppress(OSError):
            return self._load_overload(sig, target_context)
        return None

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        """numba watches a kernel's own file alone, though it compiles in all that it uses."""
        return *super()._index_key(sig, codegen), _fingerprint(self._py_func)


@cache
def _fingerprint(function: Callable[..., Any]) -> str:
    """Of a function's file, its constants, and in turn the functions that it calls."""
    parts = [_file_hash(function.__code__.co_filename)]
    for name in function.__code__.co_names:
        used: Any = function.__globals__.get(name)
        if isinstance(used, int | float | tuple | np.generic):
            parts.append(repr(used))
        elif callable(used) and isfunction(called := unwrap(used)) and called is not function:
            parts.append(_fingerprint(called))
    return sha256(" ".join(parts).encode()).hexdigest()


@cache
def _file_hash(path: str) -> str:
    return sha256(Path(path).read_bytes()).hexdigest()
