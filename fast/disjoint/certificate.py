"""The certificate file. docs/certificates.md specifies it."""

import json
import os
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, BinaryIO

import numpy as np

from fast.counts import Array
from fast.support.errors import InputError
from fast.support.files import atomic_write

from .graph import Graph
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
        return {**fields, "factor": [row.tolist() for row in fields["factor"]]}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the certificate as JSON. An existing file is replaced whole or not at all."""
        with atomic_write(path) as file:
            self.write(file)

    def write(self, file: BinaryIO) -> None:
        """Write the certificate to an open binary file."""
        fields = self._fields()
        rows = fields.pop("factor")
        head = "".join(f'"{name}": {_compact(value)},\n' for name, value in fields.items())
        file.write(f'{{\n{head}"factor": ['.encode())
        for number, row in enumerate(rows):  # row by row, as the factor can be very large
            file.write(f"{',' if number else ''}\n{_compact(row.tolist())}".encode())
        file.write(b"]\n}\n")

    def _fields(self) -> dict[str, Any]:
        graph, proof, names = self.graph, self._proof, _names(self.labels)
        order = np.arange(len(names))
        if proof.order is not None:
            order[: len(proof.order)] = proof.order
        factor: Any = () if proof.factor is None else proof.factor
        return {
            "format": _FORMAT,
            "version": _VERSION,
            "count": len(self._cliques),
            "covered": sum(map(len, self._cliques)),
            "optimal": self._optimal,
            "unique": proof.unique,
            "cliques": [[names[row] for row in clique] for clique in self._cliques],
            "nodes": [names[row] for row in graph.rows[order].tolist()],
            "edges_sha256": _fingerprint(graph, order),
            "scale": proof.scale,
            "mu": proof.mu,
            "lambda": proof.lam[order].tolist(),
            "colours": [] if proof.colours is None else proof.colours.tolist(),
            "lifts": [proof.lifts[len(clique)] for clique in self._cliques] if proof.lifts else [],
            "factor": [row[: number + 1] for number, row in enumerate(factor)],
        }


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _names(labels: Sequence[Hashable]) -> list[str]:
    """Labels as text, so that 7 in a program and "7" in a file are the same node."""
    for spell in (str, repr):
        names = [spell(label) for label in labels]
        if len(set(names)) == len(names):
            return names
    raise InputError("two nodes print alike, so a certificate cannot tell them apart")


def _fingerprint(graph: Graph, order: Array) -> str:
    """The hash of every edge as positions j < i, sorted by i and then j."""
    position = np.argsort(order).astype(np.uint64)
    later, earlier = np.repeat(position, np.diff(graph.starts)), position[graph.neighbours]
    pairs = np.sort((later << 32 | earlier)[earlier < later])
    return sha256(pairs.astype(">u8").data).hexdigest()
