"""Anderson acceleration of the iteration point <- point + step(point)."""

import numpy as np

from fast.counts import Array
from fast.support.kernels import vector_kernel

_HISTORY = 10
_HISTORY_ENTRIES = 50_000_000


class Accelerator:
    """It remembers how the last few steps, and the images point + step, have changed."""

    def __init__(self, size: int) -> None:
        depth = max(2, min(_HISTORY, _HISTORY_ENTRIES // size))
        self._changes = np.empty((2, depth, size), np.float32)
        self._products = np.empty((depth, depth))
        self.forget()

    def forget(self) -> None:
        self._last: tuple[Array, Array, float] | None = None
        self._stored = 0

    def following(self, point: Array, step: Array, length: float) -> Array:
        """The mixture of the recent images whose steps best cancel. `length` measures the step."""
        last = self._last
        if last is not None and self._stored and length > 2 * last[2]:
            self.forget()  # the last mixture did harm, so take the plain step that it replaced
            return last[0].reshape(point.shape)
        self._last = image, step, _ = (point + step).ravel(), step.ravel(), length
        if last is not None:
            image = _mixed(image, step, *last[:2], self._changes, self._products, self._stored)
            self._stored += 1
        return image.reshape(point.shape)


@vector_kernel
def _mixed(
    image: Array,
    step: Array,
    last_image: Array,
    last_step: Array,
    changes: Array,
    products: Array,
    stored: int,
) -> Array:
    slot, used = stored % len(products), min(stored + 1, len(products))
    mixture, system, scale = np.empty(len(image)), np.empty((used, used + 1)), 0.0
    for at in range(len(image)):
        changes[0, slot, at] = step[at] - last_step[at]
        changes[1, slot, at] = image[at] - last_image[at]
        mixture[at] = image[at]
        scale += step[at] * step[at]
    for i in range(used):
        with_newest = with_step = 0.0
        for at in range(len(image)):
            with_newest += np.float64(changes[0, i, at]) * changes[0, slot, at]
            with_step += changes[0, i, at] * step[at]
        products[i, slot] = products[slot, i] = with_newest
        system[i, used] = with_step
        scale += products[i, i]
    # Least squares, by Gauss-Jordan. The ridge keeps to the plain step where steps hardly change.
    for i in range(used):
        for j in range(used):
            system[i, j] = products[i, j] + (1e-6 * scale + 1e-30) * (i == j)
    for pivot in range(used):
        for i in range(used):
            multiple = system[i, pivot] / system[pivot, pivot] * (i != pivot)
            for j in range(pivot, used + 1):
                system[i, j] -= multiple * system[pivot, j]
    for i in range(used):
        weight = system[i, used] / system[i, i]
        for at in range(len(image)):
            mixture[at] -= weight * changes[1, i, at]
    return mixture
