"""A draw from one of the models, in the form and the numbering that its file will have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

import fast
from fast.counts import Array, Matrix
from fast.report.contents import Contents
from fast.support.kernels import spans

from .models import Model

_BLOCK_ENTRIES = 2**18


@dataclass(frozen=True)
class Instance:
    """Pair counts and, if d > 2 and the format lists them, the edges behind them."""

    model: Model
    seed: int
    first_label: int
    matrix: Matrix
    planted: Sequence[Sequence[int]]
    edges: Array | None = None

    @property
    def n(self) -> int:
        return self.matrix.shape[0]

    @property
    def d(self) -> int:
        return self.model.d

    @property
    def cliques(self) -> list[list[int]]:
        return [[row + self.first_label for row in clique] for clique in self.planted]

    def truth(self) -> dict[str, Any]:
        drawn_by = {"model": self.model.name, **self.model.parameters, "seed": self.seed}
        single = self.model.name == "hypergraph"
        planted = {"clique": self.cliques[0]} if single else {"cliques": self.cliques}
        return {**drawn_by, "first_label": self.first_label, **planted}

    @cached_property
    def contents(self) -> Contents:
        dense = isinstance(self.matrix, np.ndarray)
        entries = np.count_nonzero(self.matrix if dense else self.matrix.data)
        return Contents.uniform(self.n, int(entries) // 2, self.d, self.matrix.sum(dtype=float))

    def pair_blocks(self) -> Iterator[Array]:
        """Rows of two labels, the larger first, and their count."""
        for start, stop in spans(self.n, min(self.n, 1 + self.matrix.size // _BLOCK_ENTRIES)):
            yield self._pairs(start, stop)

    def _pairs(self, start: int, stop: int) -> Array:
        matrix = self.matrix
        if isinstance(matrix, np.ndarray):
            below = np.tril(matrix[start:stop, :stop] != 0, start - 1)
            (rows, columns), counts = below.nonzero(), matrix[start:stop, :stop][below]
        else:
            bounds = matrix.indptr[start : stop + 1]
            rows = np.arange(stop - start, dtype=np.int32).repeat(np.diff(bounds))
            columns, counts = (
                part[bounds[0] : bounds[-1]] for part in (matrix.indices, matrix.data)
            )
            below = (columns < rows + start).nonzero()[0]
            rows, columns, counts = rows[below], columns[below], counts[below]
        return np.column_stack(
            [rows + (start + self.first_label), columns + self.first_label, counts]
        )

    def edge_blocks(self) -> Iterator[Array]:
        """Rows of d labels."""
        if self.edges is None:
            return (pairs[:, 1::-1] for pairs in self.pair_blocks())
        blocks = np.array_split(self.edges, 1 + self.edges.size // _BLOCK_ENTRIES)
        return (edges + self.first_label for edges in blocks)

    def isolated(self) -> Array:
        return np.flatnonzero(self.matrix.sum(axis=1) == 0) + self.first_label


def draw(model: Model, seed: int, format: str) -> Instance:
    instance = partial(Instance, model, seed, 0 if format in ("npy", "npz") else 1)
    arguments = {**model.parameters, "rng": seed}
    if model.name == "disjoint":
        return instance(*fast.sample_disjoint_cliques(**arguments))
    if model.name == "adversarial":
        return instance(*fast.disjoint.sample_adversarial_cliques(**arguments))
    if model.d == 2 or format not in ("edges", "hif"):
        counts, clique = fast.sample_hpc(**arguments)
        return instance(counts, [clique])
    edges, clique = fast.hypergraph.sample_edges(**arguments)
    return instance(fast.cooccurrence(edges, nodes=range(arguments["n"])).matrix, [clique], edges)
