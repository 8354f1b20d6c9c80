"""The Hypergraph Interchange Format. The classes below are its schema, version 0.1.0."""

from itertools import chain
from operator import attrgetter
from typing import Literal

from msgspec import UNSET, Struct, UnsetType, field

from ..counts import Cooccurrence
from .building import from_groups
from .documents import Attributes, Id, decode, names, numbered
from .source import IGNORED_DIRECTION, IGNORED_WEIGHTS, Source


class _Entry(Struct, forbid_unknown_fields=True, kw_only=True, gc=False):
    weight: float = 1
    attrs: Attributes | UnsetType = UNSET


class _Node(_Entry):
    node: Id


class _Edge(_Entry):
    edge: Id


class _Incidence(_Entry):
    edge: Id
    node: Id
    direction: Literal["head", "tail"] | UnsetType = UNSET


class _Hypergraph(Struct, forbid_unknown_fields=True, rename="kebab"):
    incidences: list[_Incidence]
    network_type: Literal["undirected", "directed", "asc"] = "undirected"
    metadata: Attributes | UnsetType = UNSET
    nodes: list[_Node] = field(default_factory=list)
    edges: list[_Edge] = field(default_factory=list)


def read(source: Source) -> Cooccurrence:
    found = decode(source, _Hypergraph, "HIF")
    rows, labels = numbered(map(attrgetter("node"), chain(found.nodes, found.incidences)))
    edges, _ = numbered(map(attrgetter("edge"), found.incidences))
    source.names.update(names({node.node: node.attrs for node in found.nodes if node.attrs}))
    if found.network_type == "directed":
        source.notes.append(IGNORED_DIRECTION)
    if set(map(attrgetter("weight"), chain(found.edges, found.incidences))) - {1}:
        source.notes.append(IGNORED_WEIGHTS)
    return from_groups(edges, rows[len(found.nodes) :], labels)
