"""The JSON that XGI wrote before HIF, in which most of its data sets are published."""

from itertools import chain

import numpy as np
from msgspec import Struct, field

from ..counts import Cooccurrence
from .building import from_edges
from .documents import Attributes, Id, decode, names, numbered
from .source import Source


class _Hypergraph(Struct, rename="kebab"):
    edge_dict: dict[str, list[Id]]
    node_data: dict[str, Attributes] = field(default_factory=dict)


def read(source: Source) -> Cooccurrence:
    found = decode(source, _Hypergraph, "XGI JSON")
    edges = list(filter(None, found.edge_dict.values()))
    members, used = numbered(chain.from_iterable(edges))
    # The keys of a JSON object are text, even where the edges write the same ids as numbers.
    written = {str(id): id for id in used}
    described = {written.get(key, key): value for key, value in found.node_data.items()}
    rows, labels = numbered(chain(described, used))
    source.names.update(names(described))
    offsets = np.fromiter(chain([0], map(len, edges)), np.int64).cumsum()
    return from_edges(offsets, rows[len(described) :][members], labels)
