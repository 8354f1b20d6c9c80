"""`read` beside each format's usual reader. Every contestant goes from a file to pair counts."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import networkx as nx
import numpy as np
from numpy.random import Generator
from scipy import sparse
from scipy.io import mmread, mmwrite

import fast

from .projection import coo_pairs
from .race import Field, Race

Writer = Callable[[Path, Any], Any]


def _write_rows(path: Path, rows: Any, line: str = "{},{},{}\n", header: str = "") -> None:
    with path.open("w") as file:
        file.write(header)
        for block in np.array_split(rows, 1 + len(rows) // 100_000):
            file.writelines(map(line.format, *block.T.tolist()))


def _write_groups(path: Path, edges: Any) -> None:
    rows = np.column_stack([np.arange(edges.size) // edges.shape[1], edges.reshape(-1)])
    _write_rows(path, rows, "{},user{}\n", "group,member\n")


def _write_pairs(path: Path, edges: Any) -> None:
    upper = sparse.triu(fast.cooccurrence(edges).matrix)
    rows = np.column_stack([*upper.coords, upper.data])
    _write_rows(path, rows, "user{},user{},{}\n", "source,target,count\n")


def _write_matrix(path: Path, edges: Any) -> None:
    counts = fast.cooccurrence(edges).matrix.toarray()
    rows = np.column_stack([np.arange(len(counts)), counts])
    header = "".join(f",user{row}" for row in range(len(counts))) + "\n"
    _write_rows(path, rows, "user{}" + ",{}" * len(counts) + "\n", header)


def _write_nverts(path: Path, edges: Any) -> None:
    path.write_text("3\n" * len(edges))
    _write_rows(path.with_name("simplices.txt"), edges, "{}\n{}\n{}\n")


def _write_hif(path: Path, edges: Any) -> None:
    rows = enumerate(edges.tolist())
    incidences = [{"edge": edge, "node": node} for edge, nodes in rows for node in nodes]
    path.write_text(json.dumps({"incidences": incidences}))


def _write_xgi(path: Path, edges: Any) -> None:
    nodes: dict[int, Any] = {node: {} for node in np.unique(edges).tolist()}
    members = dict(enumerate(edges.astype(str).tolist()))
    parts = {"hypergraph-data": {}, "node-data": nodes, "edge-data": {}, "edge-dict": members}
    path.write_text(json.dumps(parts))


def _write_mtx(path: Path, edges: Any) -> None:
    mmwrite(path, fast.cooccurrence(edges).matrix, symmetry="symmetric")


def _write_dimacs(path: Path, edges: Any) -> None:
    graph = sparse.triu(fast.cooccurrence(edges).matrix)
    header = f"p edge {graph.shape[0]} {graph.nnz}\n"
    _write_rows(path, np.column_stack(graph.coords) + 1, "e {} {}\n", header)


def _write_graph(path: Path, edges: Any) -> None:
    getattr(nx, f"write_{path.suffix[1:]}")(nx.Graph(edges[:, :2].tolist()), path)


def _table(path: Path, **options: Any) -> Any:
    import pandas

    return pandas.read_csv(path, **options)


def _numbered(cells: Any) -> tuple[Any, int]:
    import pandas

    codes, labels = pandas.factorize(cells.to_numpy().reshape(-1))
    return codes.astype(np.int32).reshape(cells.shape), len(labels)


def _edges_by_pandas(path: Path) -> Any:
    return coo_pairs(*_numbered(_table(path, header=None)))


def _groups_by_pandas(path: Path) -> Any:
    table = _table(path)
    groups, members = _numbered(table["group"])[0], _numbered(table["member"])[0]
    return _product(sparse.csr_array((np.ones(len(table), np.int32), (groups, members))))


def _nverts_by_pandas(path: Path) -> Any:
    offsets = np.append(0, _table(path, header=None)[0].cumsum())
    members, _ = _numbered(_table(path.with_name("simplices.txt"), header=None)[0])
    return _product(sparse.csr_array((np.ones(len(members), np.int32), members, offsets)))


def _product(incidence: Any) -> Any:
    counts = incidence.T.tocsr() @ incidence
    counts.setdiag(0)
    return counts


def _pairs_by_pandas(path: Path) -> Any:
    table = _table(path)
    ends, n = _numbered(table[["source", "target"]])
    half = sparse.csr_array((table["count"], ends.T), shape=(n, n))
    return half + half.T


def _matrix_by_pandas(path: Path) -> Any:
    return sparse.csr_array(_table(path, index_col=0).to_numpy())


def _dimacs_by_pandas(path: Path) -> Any:
    ends = _table(path, sep=" ", skiprows=1, header=None, usecols=[1, 2]).to_numpy(np.int32)
    return coo_pairs(ends - 1, ends.max())


def _by_xgi(reader: str, path: Path, **options: Any) -> Any:
    import xgi

    return xgi.adjacency_matrix(getattr(xgi, reader)(str(path), **options), weighted=True)


def _json_by_xgi(path: Path) -> Any:
    import xgi

    hypergraph = xgi.from_hypergraph_dict(json.loads(path.read_text()))
    return xgi.adjacency_matrix(hypergraph, weighted=True)


def _by_networkx(path: Path) -> Any:
    return nx.to_scipy_sparse_array(getattr(nx, f"read_{path.suffix[1:]}")(path))


def _alike(ours: Any, theirs: Any) -> bool:
    """The same counts and the same row totals, as each reader orders the nodes in its own way."""
    first, second = (np.sort(np.append(m.data, -m.sum(axis=1))) for m in (ours, theirs))
    return np.array_equal(first[first != 0], second[second != 0])


def _field(
    name: str, write: Writer, rivals: dict[str, Any], n: int, m: int, rng: Generator
) -> Field:
    folder = TemporaryDirectory()  # it lasts as long as `ours` does
    path = Path(folder.name, name)
    edges = rng.integers(n, size=(m, 3))
    write(path, edges[(edges != np.roll(edges, 1, axis=1)).all(axis=1)])
    return Field(
        lambda: fast.read(Path(folder.name, name)).matrix,
        {rival: partial(read, path) for rival, read in rivals.items()},
        _alike,
    )


def _race(
    name: str, what: str, file: str, write: Writer, rivals: Any, *, n: int, m: int, **options: Any
) -> Race:
    operation = f"read {what}, from about {m:,} triples of {n:,} nodes"
    return Race(f"read.{name}", operation, partial(_field, file, write, rivals, n, m), **options)


_PANDAS = "pandas with SciPy"
_WRITERS: dict[str, Writer] = {
    "ids": _write_rows,
    "names": partial(_write_rows, line="user{},user{},user{}\n"),
}
_BY_PANDAS = {_PANDAS: _edges_by_pandas}
_BY_XGI = {"XGI": partial(_by_xgi, "read_edgelist", delimiter=",")}
_LONG: dict[str, Any] = {"n": 100_000, "m": 5_000_000, "size": "large"}
_USUAL: dict[str, Any] = {"n": 20_000, "m": 500_000}
_SHORT: dict[str, Any] = {"n": 5_000, "m": 30_000}

RACES = [
    *(
        _race(f"{kind}.{size}", f"edges of {kind}", "edges.csv", write, rivals, **options)
        for kind, write in _WRITERS.items()
        for size, rivals, options in (
            ("tiny", _BY_PANDAS | _BY_XGI, {"n": 30, "m": 100, "size": "small"}),
            ("short", _BY_PANDAS | _BY_XGI, _SHORT),
            ("pandas", _BY_PANDAS, _LONG),
        )
    ),
    _race("ids.xgi", "edges of ids", "edges.csv", _write_rows, _BY_XGI, target=10, **_LONG),
    _race("groups", "groups", "a.csv", _write_groups, {_PANDAS: _groups_by_pandas}, **_USUAL),
    _race("pairs", "pairs", "a.csv", _write_pairs, {_PANDAS: _pairs_by_pandas}, **_USUAL),
    _race("nverts", "nverts", "nverts.txt", _write_nverts, {_PANDAS: _nverts_by_pandas}, **_USUAL),
    _race("dimacs", "DIMACS", "a.clq", _write_dimacs, {_PANDAS: _dimacs_by_pandas}, **_USUAL),
    _race(
        "mtx",
        "Matrix Market",
        "a.mtx",
        _write_mtx,
        {"SciPy": lambda path: mmread(path).tocsr()},
        **_USUAL,
    ),
    _race(
        "matrix", "a table", "a.csv", _write_matrix, {_PANDAS: _matrix_by_pandas}, n=2000, m=10**6
    ),
    _race("hif", "HIF", "a.json", _write_hif, {"XGI": partial(_by_xgi, "read_hif")}, **_SHORT),
    _race("xgi", "XGI JSON", "a.json", _write_xgi, {"XGI": _json_by_xgi}, **_SHORT),
    _race("gml", "GML", "a.gml", _write_graph, {"networkx": _by_networkx}, **_SHORT),
    _race("graphml", "GraphML", "a.graphml", _write_graph, {"networkx": _by_networkx}, **_SHORT),
]
