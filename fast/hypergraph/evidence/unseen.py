"""What a bare matrix shows of the edges behind it: their size, and whether they repeat."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np

from fast.counts import Array
from fast.hypergraph.table import Table


@dataclass(frozen=True, eq=False)
class Background:
    """Estimates from the nodes outside a group, so that a group is not its own yardstick."""

    table: Table

    def dispersion(self, rows: Array) -> tuple[float, float]:
        """A count's variance over its mean, and the standard error of that."""
        return self._mean_outside(self.table.scatter, rows)

    def edge_size(self, rows: Array) -> float:
        """A high estimate of the size of the edge behind a typical count."""
        table, (mean, _) = self.table, self._mean_outside(self._size_bounds, rows)
        # No node is in more edges than there are. Dense counts bound nothing, so they get a cap.
        return min(mean, table.total / table.row_sums.max(), table.n / 8)

    def _mean_outside(self, values: Array, rows: Array) -> tuple[float, float]:
        inside = np.zeros(self.table.n, bool)
        inside[rows] = True
        kept = values[~inside[self.table.sample]]
        if not len(kept):
            return 0, 0
        mean = float(kept.sum()) / len(kept)
        return mean, sqrt(np.square(kept - mean).sum()) / len(kept)

    @cached_property
    def _size_bounds(self) -> Array:
        """A node is in as many edges as its largest count, or more. That bounds their size."""
        largest = self.table.matrix[self.table.sample].max(axis=1)
        largest = largest if self.table.dense else largest.toarray().ravel()
        return 1 + self.table.row_sums[self.table.sample] / largest
