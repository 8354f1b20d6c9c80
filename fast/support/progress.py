"""Progress bars: on stderr, only at a terminal, and only once the work has taken a while."""

import shutil
import sys
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Any

QUIET_SECONDS = 1.0


class progress_bar:
    """A context that gives `advance(amount)`, which moves a bar towards `total`.

    Nothing is set up until the bar is due, so that a short call pays nothing for it.
    """

    def __init__(self, task: str, total: float | None) -> None:
        self._task, self._total, self._done = task, total, 0.0
        self._due = monotonic() + QUIET_SECONDS
        self._bar: Any = None

    def __enter__(self) -> Callable[[float], object]:
        return self._advance

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def _advance(self, amount: float) -> None:
        self._done += amount
        if self._bar is not None:
            self._bar.update(amount)
        elif monotonic() >= self._due:
            self._due = inf
            if sys.stderr is not None and sys.stderr.isatty():
                self._show()

    def _show(self) -> None:
        from tqdm import tqdm

        columns, lines = shutil.get_terminal_size()  # tqdm draws nothing at a size of 0 by 0
        share = "{percentage:3.0f}%|{bar}| " if self._total else ""
        layout = "{desc}: " + share + "{elapsed}"
        style = {"ncols": columns - 1, "nrows": lines, "leave": False, "bar_format": layout}
        # With a delay nothing is drawn until the bar is kept, so Ctrl-C cannot leave one behind.
        self._bar = tqdm(
            desc=self._task, total=self._total, initial=self._done, delay=0.01, **style
        )
