"""GML graphs. networkx's reader is slow, and refuses accents and repeated edges."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..counts import Cooccurrence
from ..support.errors import InputError
from . import limits
from .building import distinct
from .graphs import from_graph, rows_of
from .source import IGNORED_DIRECTION, IGNORED_WEIGHTS, Source, fault, quoted
from .words import as_labels

_SPACE = r"(?:\s++|#.*+)*+"
_STEP = re.compile(
    # A whole plain edge in one step, as most of a file is those; or a key and its value; or "]".
    rf"{_SPACE}(?:edge\s*+\[\s*+source\s++(\d++)\s++target\s++(\d++)\s*+\]"
    rf'|([A-Za-z_]\w*+){_SPACE}("[^"]*+"|\[|[^\s\[\]"]++)|(\]|\S++|\Z))'
)


@dataclass
class _Graph:
    nodes: list[dict[str, str]] = field(default_factory=list)
    ends: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # of each edge in the text
    settings: dict[str, str] = field(default_factory=dict)
    weighted: bool = False


def read(source: Source) -> Cooccurrence:
    text = source.text().decode()
    graph = _parse(text)
    ids = [node["id"] for node in graph.nodes]
    distinct(ids, "nodes")
    rows = rows_of(graph.ends, ids, lambda end: _line(text, graph.places[end // 2]))
    names = [html.unescape(node.get("label", node.get("name", ""))).strip() for node in graph.nodes]
    if all(names) and len(set(names)) == len(names):
        labels = as_labels(names)
    else:
        labels = as_labels(ids)
        source.names.update((id, name) for id, name in zip(labels, names, strict=True) if name)
    if directed := graph.settings.get("directed") == "1":
        source.notes.append(IGNORED_DIRECTION)
    if graph.weighted:
        source.notes.append(IGNORED_WEIGHTS)
    return from_graph(
        rows, labels, parallel=graph.settings.get("multigraph") == "1" and not directed
    )


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _parse(text: str) -> _Graph:
    steps, graphs = _STEP.finditer(text), []
    for step in steps:
        _, _, key, value, other = step.groups()
        if value == "[" and key.lower() == "graph":
            graphs.append(_graph(steps))
        elif value == "[":
            _attributes(steps, depth=1)
        elif key is None and other != "":
            raise _unexpected(step)
    if len(graphs) != 1:
        raise InputError(f"expected one 'graph [ ... ]' in a GML file, found {len(graphs)}")
    return graphs[0]


def _graph(steps: Iterator[re.Match[str]]) -> _Graph:
    graph = _Graph()
    for step in steps:
        source, target, key, value, other = step.groups()
        if source is not None:
            graph.ends += source, target
            graph.places.append(step.start(1))
        elif value == "[":
            _add(graph, step, _attributes(steps, depth=2))
        elif key is not None:
            graph.settings[key.lower()] = value
        elif other == "]":
            break
        else:
            raise _unexpected(step)
    return graph


def _add(graph: _Graph, step: re.Match[str], found: dict[str, str]) -> None:
    kind = step[3].lower()
    try:
        if kind == "node":
            graph.nodes.append({**found, "id": found["id"]})
        elif kind == "edge":
            graph.ends += found["source"], found["target"]
            graph.places.append(step.end())
            graph.weighted |= "weight" in found or "value" in found
    except KeyError as error:
        raise fault(_line(step.string, step.end()), f"the {kind} has no {error.args[0]}") from None


def _attributes(steps: Iterator[re.Match[str]], depth: int) -> dict[str, str]:
    """The plain values up to the closing bracket."""
    limits.NESTING.enforce(depth, "the file")
    found = {}
    for step in steps:
        source, _, key, value, other = step.groups()
        if value == "[":
            _attributes(steps, depth + 1)
        elif key is not None:
            found[key.lower()] = value.strip('"')
        elif other == "]":
            break
        elif source is None:
            raise _unexpected(step)
    return found


def _unexpected(step: re.Match[str]) -> InputError:
    found = quoted(step[0].split()[-1]) if step[5] != "" else "the end of the file"
    line = _line(step.string, min(step.end(), len(step.string) - 1))
    return fault(line, f"expected a GML key and its value, or ']', but found {found}")
