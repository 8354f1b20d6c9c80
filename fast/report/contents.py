"""What a data set holds, in one line."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .labels import counted

if TYPE_CHECKING:
    from fast.counts import Cooccurrence


@dataclass(frozen=True)
class Contents:
    """`edges` is None for bare pair counts. `sizes` has how many edges there are of each size."""

    nodes: int
    pairs: int
    edges: int | None
    sizes: Mapping[int, int]

    @classmethod
    def uniform(cls, nodes: int, pairs: int, d: int, total: float) -> "Contents":
        """From the `total` of a matrix, to which each edge of size d adds d (d - 1)."""
        edges = round(total / (d * (d - 1)))
        return cls(nodes, pairs, edges, {d: edges} if edges else {})

    def __str__(self) -> str:
        nodes, pairs = counted(self.nodes, "node"), counted(self.pairs, "pair")
        if self.edges is None:
            return f"{nodes}, counts for {pairs}, edges and their sizes unknown"
        edges = counted(self.edges, "edge")
        if len(self.sizes) > 1:
            return f"{nodes}, {edges} of sizes {min(self.sizes)} to {max(self.sizes):,}"
        return f"{nodes}, {edges}" + "".join(f" of size {size:,}" for size in self.sizes)


def contents(data: "Cooccurrence") -> Contents:
    nodes, pairs = len(data.labels), data.matrix.nnz // 2
    if data.edges is not None:
        return Contents(nodes, pairs, len(data.edges), data.edges.sizes)
    if data.d is None:
        return Contents(nodes, pairs, None, {})
    return Contents.uniform(nodes, pairs, data.d, data.matrix.data.sum(dtype=float))
