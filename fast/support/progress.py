"""Progress bars: on stderr, only at a terminal, and only once the work has taken a while."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1.0


@contextmanager
def progress_bar(task: str, total: float | None) -> Iterator[Callable[[float], object]]:
    """Yield `advance(amount)`, which moves a bar towards `total`."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda amount: None
        return
    from tqdm import tqdm

    columns, lines = shutil.get_terminal_size()  # tqdm draws nothing if the terminal says 0 by 0
    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}" if total else "{desc}: {elapsed}"
    style = {"ncols": columns - 1, "nrows": lines, "leave": False, "bar_format": layout}
    with tqdm(desc=task, total=total, delay=QUIET_SECONDS, **style) as bar:
        yield bar.update
