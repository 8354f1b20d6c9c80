"""Settings of the whole process: its streams, its garbage collector and Ctrl-C."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import LazyLoader, find_spec, module_from_spec
from typing import Any


def prepare_process() -> None:
    """Load the numerical libraries the quick way, for a process that will run one command."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell; print would use the other instead
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w")))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the terminal may not be UTF-8
    # These imports make a great many objects that live to the end. Searching them for garbage,
    # again and again and then at exit, would be a large part of a short run.
    gc.disable()
    _defer_unused_parts_of_numpy()
    import numba  # noqa: F401
    import scipy.sparse  # noqa: F401

    gc.freeze()
    gc.set_threshold(200_000)  # compiling makes millions more, and few of them are garbage
    gc.enable()
    atexit.register(gc.freeze)
    if sys.stderr.isatty():
        _announce_compiling()


def _defer_unused_parts_of_numpy() -> None:
    """SciPy copies every name in NumPy, which would import these and take a tenth of a second."""
    import numpy

    for part in ("f2py", "testing"):  # never used, which matters: lazy modules are not thread-safe
        name = f"numpy.{part}"
        if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[name] = vars(numpy)[part] = module = module_from_spec(spec)
            spec.loader.exec_module(module)


def _announce_compiling() -> None:
    from numba.core import event

    class Notice(event.Listener):
        given = False

        def on_start(self, event: Any) -> None:
            if not self.given:
                from tqdm import tqdm

                tqdm.write("Compiling for this machine, as a first run must.", sys.stderr)
                self.given = True

        def on_end(self, event: Any) -> None:
            pass

    event.register("numba:compile", Notice())


def dying_on_interrupt() -> AbstractContextManager[None]:
    """Let Ctrl-C end the process at once. Python would wait for LAPACK or LLVM to return."""
    return _replacing(signal.default_int_handler, signal.SIG_DFL)


def raising_on_interrupt() -> AbstractContextManager[None]:
    """Let Ctrl-C raise KeyboardInterrupt again, while there are drafts to remove."""
    return _replacing(signal.SIG_DFL, signal.default_int_handler)


@contextmanager
def _replacing(old: Any, new: Any) -> Iterator[None]:
    ours = threading.current_thread() is threading.main_thread()
    if not ours or signal.getsignal(signal.SIGINT) != old:
        yield
        return
    signal.signal(signal.SIGINT, new)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, old)
