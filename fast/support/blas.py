"""Keep small matrix work off BLAS's threads, which spin and cost far more on a busy machine."""

import sys
from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController


def one_blas_thread() -> AbstractContextManager[object]:
    return _libraries("scipy.linalg" in sys.modules).limit(limits=1)


@cache
def _libraries(scipy_has_loaded_its_own: bool) -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
