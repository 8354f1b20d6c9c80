"""The certificate file. docs/certificates.md specifies it."""

import json
import os
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, BinaryIO

import numpy as np

from fast.counts import Array
from fast.support.errors import InputError
from fast.support.files import atomic_write
from fast.support.kernels import kernel

from .graph import Graph, links_of
from .proof import Proof

_FORMAT, _VERSION = "plantedclique certificate", 1


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Certificate:
    """A proof of a result's `upper_bound`, `optimal` and `unique`, for `crosscheck verify`."""

    graph: Graph
    labels: Sequence[Hashable]
    _cliques: list[list[int]]  # as rows
    _proof: Proof
    _optimal: bool

    @property
    def method(self) -> str:
        """What the bound rests on, such as "the paper's multipliers" or "search"."""
        return self._proof.method

    def __repr__(self) -> str:
        return f"<Certificate by {self.method}>"

    def to_dict(self) -> dict[str, Any]:
        """The file's contents, as plain Python values."""
        fields = self._fields()
        if isinstance(fields["nodes"], np.ndarray):
            fields["nodes"] = list(map(str, fields["nodes"].tolist()))
        return {**fields, "factor": [row.tolist() for row in fields["factor"]]}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the certificate as JSON. An existing file is replaced whole or not at all."""
        with atomic_write(path) as file:
            self.write(file)

    def write(self, file: BinaryIO) -> None:
        """Write the certificate to an open binary file."""
        from msgspec.json import encode

        fields = self._fields()
        rows = fields.pop("factor")
        file.write(b"{\n")
        for name, value in fields.items():
            if isinstance(value, np.ndarray):  # names that are numbers, quoted all at once
                text = b'["%s"]' % encode(value.tolist())[1:-1].replace(b",", b'","')
            elif name in ("cliques", "nodes"):  # json alone can escape whatever a name holds
                text = json.dumps(value, separators=(",", ":")).encode()
            else:
                text = encode(value)
            file.write(b'"%s": %s,\n' % (name.encode(), text))
        file.write(b'"factor": [')
        for number, row in enumerate(rows):  # row by row, as the factor can be very large
            file.write((b",\n" if number else b"\n") + encode(row.tolist()))
        file.write(b"]\n}\n")

    def _fields(self) -> dict[str, Any]:
        graph, proof = self.graph, self._proof
        order = np.arange(len(self.labels))
        if proof.order is not None:
            order[: len(proof.order)] = proof.order
        spell, names = _spelled(self.labels, graph.rows[order])
        factor: Any = () if proof.factor is None else proof.factor
        return {
            "format": _FORMAT,
            "version": _VERSION,
            "count": len(self._cliques),
            "covered": sum(map(len, self._cliques)),
            "optimal": self._optimal,
            "unique": proof.unique,
            "cliques": [[spell(self.labels[row]) for row in clique] for clique in self._cliques],
            "nodes": names,
            "edges_sha256": _fingerprint(graph, order),
            "scale": proof.scale,
            "mu": proof.mu,
            "lambda": proof.lam[order].tolist(),
            "colours": [] if proof.colours is None else proof.colours.tolist(),
            "lifts": [proof.lifts[len(clique)] for clique in self._cliques] if proof.lifts else [],
            "factor": [row[: number + 1] for number, row in enumerate(factor)],
        }


def _spelled(
    labels: Sequence[Hashable], rows: Array
) -> tuple[Callable[[Any], str], list[str] | Array]:
    """How labels become text, so that 7 in a program is "7" in a file, and the names of `rows`.

    Labels that count upwards are all unlike, and are left as an array of numbers.
    """
    if isinstance(labels, range) and labels.step == 1 and abs(labels.start) < 2**62:
        return str, rows + labels.start
    for spell in (str, repr):
        names = list(map(spell, map(labels.__getitem__, rows.tolist())))
        if len(set(names)) == len(names):
            return spell, names
    raise InputError("two nodes print alike, so a certificate cannot tell them apart")


def _fingerprint(graph: Graph, order: Array) -> str:
    """The hash of every edge as positions j < i, sorted by i and then j."""
    return sha256(_sorted_edges(graph, order).astype(">u8").data).hexdigest()


@kernel
def _sorted_edges(graph: Graph, order: Array) -> Array:
    n, filled = len(order), 0
    position, slot = np.empty(n, np.int64), np.empty(n, np.int64)
    for i in range(n):
        position[order[i]] = i
    for i in range(n):
        slot[i] = filled
        for link in links_of(graph, order[i]):
            filled += position[graph.neighbours[link]] < i
    edges = np.empty(filled, np.int64)
    for j in range(n):
        for link in links_of(graph, order[j]):
            i = position[graph.neighbours[link]]
            if j < i:
                edges[slot[i]] = i << 32 | j
                slot[i] += 1
    return edges
