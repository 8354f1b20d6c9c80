"""The errors that bad input raises, and the exit status that each becomes."""

import os
import sys
from collections.abc import Callable

from .text import printable


class InputError(ValueError):
    """The input cannot be used. The message names the cause."""


class LimitError(InputError):
    """The input is beyond a stated limit on size. The message names the limit."""


def exit_status(program: str, command: Callable[[], int]) -> int:
    """Run a command, so that bad input gives one line and status 2 rather than a traceback."""
    try:
        status = command()
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader left, as `head` does. Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        print(f"{program}: interrupted", file=sys.stderr)
        return 130
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError as error:
        cause = f"this input needs more memory than {_memory_limit()}. {error}".strip()
    print(f"{program}: error: {printable(cause)}", file=sys.stderr)
    return 2


def _memory_limit() -> str:
    if sys.platform != "win32":
        import resource

        cap = resource.getrlimit(resource.RLIMIT_AS)[0]
        if cap != resource.RLIM_INFINITY:
            return f"this process's limit of {cap / 2**30:.1f} GiB"
    return "this machine has"
