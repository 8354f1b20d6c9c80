"""Keep small matrix work off BLAS's threads, which spin and cost far more on a busy machine."""

import sys
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController


class one_blas_thread:
    """As threadpoolctl's own limit, without the inventory that it takes on every entry."""

    def __enter__(self) -> None:
        libraries = _libraries("scipy.linalg" in sys.modules)
        self._before = [(library, library.num_threads) for library in libraries]
        for library in libraries:
            library.set_num_threads(1)

    def __exit__(self, *error: object) -> None:
        for library, threads in self._before:
            library.set_num_threads(threads)


@cache
def _libraries(scipy_has_loaded_its_own: bool) -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers
