"""GraphML, through expat. Hyperedges are read too."""

from typing import NoReturn
from xml.parsers import expat

import numpy as np

from ..counts import Cooccurrence
from ..support.errors import InputError
from .building import distinct, from_edges
from .graphs import from_graph, rows_of
from .source import IGNORED_DIRECTION, IGNORED_WEIGHTS, Source, fault
from .words import as_labels


def read(source: Source) -> Cooccurrence:
    graph = _Graph(source.data)
    distinct(graph.ids, "nodes")
    labels = as_labels(graph.ids)
    source.names.update((labels[row], name.strip()) for row, name in graph.names.items())
    if graph.directed:
        source.notes.append(IGNORED_DIRECTION)
    if graph.weighted:
        source.notes.append(IGNORED_WEIGHTS)
    ends = rows_of(graph.ends, graph.ids, lambda end: graph.lines[end // 2])
    pairs = from_graph(ends, labels, parallel=not graph.directed)
    if not graph.starts or pairs.edges is None:
        return pairs
    members = rows_of(graph.members, graph.ids, graph.member_lines.__getitem__)
    offsets = np.unique([*graph.starts, len(members)])
    return from_edges(
        np.concatenate([offsets, len(members) + pairs.edges.offsets[1:]]),
        np.concatenate([members, pairs.edges.members]),
        labels,
    )


class _Graph:
    """What a file declares, gathered in one pass."""

    def __init__(self, data: bytes) -> None:
        self.ids: list[str] = []
        self.names: dict[int, str] = {}
        self.ends: list[str] = []
        self.lines: list[int] = []
        self.starts: list[int] = []  # of each hyperedge, in `members`
        self.members: list[str] = []
        self.member_lines: list[int] = []
        self.directed = self.weighted = False
        self._name_keys: set[str] = set()
        self._graphs = 0
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EntityDeclHandler = self._refuse_entity
        try:
            self._parser.Parse(data, True)
        except expat.ExpatError as error:
            raise fault(error.lineno, f"not valid XML: {expat.ErrorString(error.code)}") from None
        except KeyError as error:
            raise self._fault(f"the attribute {error} is missing") from None
        except InputError:
            raise
        except (LookupError, ValueError) as error:  # the declared encoding
            raise self._fault(f"not valid XML: {error}") from None
        if not self._graphs:
            raise InputError("not GraphML: there is no <graph> in a <graphml>")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "edge":
            self.ends += attributes["source"], attributes["target"]
            self.lines.append(self._parser.CurrentLineNumber)
            self.directed |= attributes.get("directed") == "true"
        elif tag == "node":
            self.ids.append(attributes["id"])
        elif tag == "data":
            if attributes.get("key") in self._name_keys and self.ids:
                self._read_name()
        elif tag == "hyperedge":
            self.starts.append(len(self.members))
        elif tag == "endpoint" and self.starts:
            self.members.append(attributes["node"])
            self.member_lines.append(self._parser.CurrentLineNumber)
        else:
            self._start_other(tag, attributes)

    def _start_other(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "graph":
            self._graphs += 1
            if self._graphs > 1:
                raise self._fault("a second <graph>; save one graph, with none nested in it")
            self.directed = attributes.get("edgedefault") == "directed"
        elif tag == "key":
            key = attributes.get("for"), attributes.get("attr.name", "").lower()
            self.weighted |= key == ("edge", "weight")
            if key in (("node", "name"), ("node", "label")):
                self._name_keys.add(attributes["id"])
        elif tag == "gexf":
            raise self._fault("this is GEXF; save the graph as GraphML")
        elif tag.endswith((":graph", ":node", ":edge", ":data", ":key", ":hyperedge", ":endpoint")):
            self._start(tag.rpartition(":")[2], attributes)

    def _read_name(self) -> None:
        """Listen to text only here, as a call for every piece would double the time."""
        parts: list[str] = []

        def finish(tag: str) -> None:
            self.names[len(self.ids) - 1] = "".join(parts)
            self._parser.CharacterDataHandler = self._parser.EndElementHandler = None

        self._parser.CharacterDataHandler, self._parser.EndElementHandler = parts.append, finish

    def _refuse_entity(self, *declaration: object) -> NoReturn:
        raise self._fault("XML entities are not expanded; remove their declarations")

    def _fault(self, cause: str) -> InputError:
        return fault(self._parser.CurrentLineNumber, cause)
