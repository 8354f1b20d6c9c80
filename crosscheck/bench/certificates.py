"""Saving a certificate beside a script, and checking one beside solving the problem again."""

import json
from functools import partial
from hashlib import sha256
from math import isclose
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import networkx as nx
import numpy as np
from numpy.random import Generator

import fast
from crosscheck.disjoint_peers import optimum_by_milp, relaxation_by_cvxpy
from fast.support import atomic_write
from reference.disjoint import verify

from .race import Field, Race


def _solved(sizes: list[int], extra: int, p: float, rng: Generator) -> tuple[Any, Any]:
    adjacency = fast.sample_disjoint_cliques(sizes, extra=extra, p=p, rng=rng).adjacency
    return adjacency, fast.disjoint_cliques(adjacency, len(sizes), rng=rng).certificate


def _save_field(sizes: list[int], extra: int, p: float, rng: Generator) -> Field:
    """The script starts from arrays, as a solver leaves them."""
    adjacency, certificate = _solved(sizes, extra, p, rng)
    fields, folder = certificate.to_dict(), TemporaryDirectory()
    order, lam = np.array(fields["nodes"], int), np.array(fields["lambda"])
    factor, (rows, columns) = list(map(np.array, fields["factor"])), adjacency.nonzero()
    rows, columns = rows[rows < columns], columns[rows < columns]

    def ours() -> Path:
        certificate.save(path := Path(folder.name, "ours.json"))
        return path

    def script(opened: Any) -> Path:
        position = np.empty_like(order)
        position[order] = np.arange(len(order))
        i, j = position[rows], position[columns]
        pairs = np.sort(np.maximum(i, j) << 32 | np.minimum(i, j))
        computed = {
            "nodes": list(map(str, order.tolist())),
            "edges_sha256": sha256(pairs.astype(">u8").data).hexdigest(),
            "lambda": lam.tolist(),
            "factor": [row.tolist() for row in factor],
        }
        path = Path(folder.name, "script.json")
        with opened(path) as file:
            file.write(json.dumps(fields | computed, separators=(",", ":")).encode())
        return path

    return Field(
        ours,
        {
            "NumPy and json": partial(script, partial(open, mode="wb")),
            "the same, whole or not at all": partial(script, atomic_write),
        },
        lambda *paths: json.loads(paths[0].read_text()) == json.loads(paths[1].read_text()),
    )


def _verify_field(sizes: list[int], extra: int, p: float, rival: str, rng: Generator) -> Field:
    """Both sides have the graph already, and the checker parses the certificate's text."""
    adjacency, certificate = _solved(sizes, extra, p, rng)
    graph, text, count = nx.Graph(adjacency), json.dumps(certificate.to_dict()), len(sizes)
    rivals: dict[str, Any] = {
        "find_cliques": lambda: max(map(len, nx.find_cliques(graph))),
        "milp": partial(optimum_by_milp, graph, count),
        "SCS": partial(relaxation_by_cvxpy, adjacency, count, "SCS", scale=len(graph), eps=1e-4),
    }
    return Field(
        lambda: verify(graph, json.loads(text)),
        {f"solving again by {rival}": rivals[rival]},
        lambda proven, value: proven.optimal and isclose(proven.covered, value, rel_tol=1e-3),
    )


def _race(name: str, size: str, count: int, each: int, n: int, p: float, rival: str = "") -> Race:
    """With a way of solving again, it is a race to verify, and otherwise to save."""
    action, draw = "verify" if rival else "save", ([each] * count, n - count * each, p)
    operation = f"{action} a certificate, {count} of {each}, N = {n:,}, p = {p}"
    prepare = partial(_verify_field, *draw, rival) if rival else partial(_save_field, *draw)
    return Race(f"certificate.{action}.{name}", operation, prepare, size=size)


RACES = [
    _race("small", "small", 3, 6, 30, 0.2),
    _race("medium", "medium", 4, 60, 300, 0.5),
    _race("large", "large", 8, 200, 2000, 0.5),
    _race("sparse", "large", 10, 30, 100_000, 0.0001),
    _race("small", "small", 3, 6, 30, 0.2, "milp"),
    _race("one", "medium", 1, 12, 100, 0.4, "find_cliques"),
    _race("dense", "large", 3, 60, 220, 0.5, "SCS"),
]
