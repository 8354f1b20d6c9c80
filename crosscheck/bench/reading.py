"""`read` on tables, JSON and graph files, beside each format's usual reader."""

import gzip
import json
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from scipy import sparse

import fast

from .files import LONG, PANDAS, SHORT, TINY, USUAL, Writer, file_race, read_csv, write_rows
from .projection import coo_pairs


def _write_groups(path: Path, edges: Any) -> None:
    rows = np.column_stack([np.arange(edges.size) // edges.shape[1], edges.reshape(-1)])
    write_rows(path, rows, "{},user{}\n", "group,member\n")


def _write_pairs(path: Path, edges: Any) -> None:
    upper = sparse.triu(fast.cooccurrence(edges).matrix)
    rows = np.column_stack([*upper.coords, upper.data])
    write_rows(path, rows, "user{},user{},{}\n", "source,target,count\n")


def _write_weights(path: Path, edges: Any) -> None:
    upper = sparse.triu(fast.cooccurrence(edges).matrix)
    weights = np.random.default_rng(0).random(upper.nnz) + upper.data
    lines = map("{},{},{:.6f}\n".format, upper.row.tolist(), upper.col.tolist(), weights.tolist())
    path.write_text("source,target,count\n" + "".join(lines))


def _write_gzip(path: Path, edges: Any) -> None:
    write_rows(path, edges)
    path.write_bytes(gzip.compress(path.read_bytes(), 4))


def _write_export(path: Path, edges: Any) -> None:
    """As a shop's database might: quotes, Windows line ends, long ids, and columns of no use."""
    rows = np.column_stack([np.arange(edges.size) // 3 + 10**9, edges.ravel(), edges.ravel() % 28])
    line = '"INV{}","Tea set, no. {}",2024-02-{:02}\r\n'
    write_rows(path, np.random.default_rng(0).permutation(rows), line, "group,member,date\r\n")


def _write_matrix(path: Path, edges: Any) -> None:
    counts = fast.cooccurrence(edges).matrix.toarray()
    rows = np.column_stack([np.arange(len(counts)), counts])
    header = "".join(f",user{row}" for row in range(len(counts))) + "\n"
    write_rows(path, rows, "user{}" + ",{}" * len(counts) + "\n", header)


def _write_nverts(path: Path, edges: Any) -> None:
    path.write_text("3\n" * len(edges))
    write_rows(path.with_name("simplices.txt"), edges, "{}\n{}\n{}\n")


def _write_hif(path: Path, edges: Any) -> None:
    rows = enumerate(edges.tolist())
    incidences = [{"edge": edge, "node": node} for edge, nodes in rows for node in nodes]
    path.write_text(json.dumps({"incidences": incidences}))


def _write_xgi(path: Path, edges: Any) -> None:
    nodes: dict[int, Any] = {node: {} for node in np.unique(edges).tolist()}
    members = dict(enumerate(edges.astype(str).tolist()))
    parts = {"hypergraph-data": {}, "node-data": nodes, "edge-data": {}, "edge-dict": members}
    path.write_text(json.dumps(parts))


def _write_graph(path: Path, edges: Any) -> None:
    getattr(nx, f"write_{path.suffix[1:]}")(nx.Graph(edges[:, :2].tolist()), path)


def factorized(cells: Any) -> tuple[Any, int]:
    import pandas

    codes, labels = pandas.factorize(cells.to_numpy().reshape(-1))
    return codes.astype(np.int32).reshape(cells.shape), len(labels)


def _edges_by_pandas(path: Path) -> Any:
    return coo_pairs(*factorized(read_csv(path, header=None)))


def _groups_by_pandas(path: Path) -> Any:
    return groups_by_scipy(read_csv(path, usecols=["group", "member"]))


def groups_by_scipy(table: Any) -> Any:
    groups, members = factorized(table["group"])[0], factorized(table["member"])[0]
    return incidence_product(sparse.csr_array((np.ones(len(table), np.int32), (groups, members))))


def _nverts_by_pandas(path: Path) -> Any:
    offsets = np.append(0, read_csv(path, header=None)[0].cumsum())
    members, _ = factorized(read_csv(path.with_name("simplices.txt"), header=None)[0])
    return incidence_product(sparse.csr_array((np.ones(len(members), np.int32), members, offsets)))


def incidence_product(incidence: Any) -> Any:
    counts = incidence.T.tocsr() @ incidence
    counts.setdiag(0)
    return counts


def _pairs_by_pandas(path: Path) -> Any:
    table = read_csv(path)
    ends, n = factorized(table[["source", "target"]])
    half = sparse.csr_array((table["count"], ends.T), shape=(n, n))
    return half + half.T


def _matrix_by_pandas(path: Path) -> Any:
    return sparse.csr_array(read_csv(path, index_col=0).to_numpy())


def _by_xgi(reader: str, path: Path, **options: Any) -> Any:
    import xgi

    return xgi.adjacency_matrix(getattr(xgi, reader)(str(path), **options), weighted=True)


def _json_by_xgi(path: Path) -> Any:
    import xgi

    hypergraph = xgi.from_hypergraph_dict(json.loads(path.read_text()))
    return xgi.adjacency_matrix(hypergraph, weighted=True)


def _by_networkx(path: Path) -> Any:
    return nx.to_scipy_sparse_array(getattr(nx, f"read_{path.suffix[1:]}")(path))


_WRITERS: dict[str, Writer] = {
    "ids": write_rows,
    "names": partial(write_rows, line="user{},user{},user{}\n"),
}
_BY_PANDAS = {PANDAS: _edges_by_pandas}
_BY_XGI = {"XGI": partial(_by_xgi, "read_edgelist", delimiter=",")}

RACES = [
    *(
        file_race(f"{kind}.{size}", f"edges of {kind}", "edges.csv", write, rivals, **options)
        for kind, write in _WRITERS.items()
        for size, rivals, options in (
            ("tiny", _BY_PANDAS | _BY_XGI, TINY),
            ("short", _BY_PANDAS | _BY_XGI, SHORT),
            ("pandas", _BY_PANDAS, LONG),
        )
    ),
    file_race("ids.xgi", "edges of ids", "edges.csv", write_rows, _BY_XGI, target=10, **LONG),
    file_race("groups", "groups", "a.csv", _write_groups, {PANDAS: _groups_by_pandas}, **USUAL),
    file_race("pairs", "pairs", "a.csv", _write_pairs, {PANDAS: _pairs_by_pandas}, **USUAL),
    file_race("gzip", "gzipped edges", "a.csv.gz", _write_gzip, _BY_PANDAS, **USUAL),
    file_race(
        "groups.export",
        "groups from a database",
        "a.csv",
        _write_export,
        {PANDAS: _groups_by_pandas},
        n=5000,
        m=100_000,
    ),
    file_race(
        "pairs.real",
        "pairs with real counts",
        "a.csv",
        _write_weights,
        {PANDAS: _pairs_by_pandas},
        n=20_000,
        m=200_000,
    ),
    file_race(
        "nverts", "nverts", "nverts.txt", _write_nverts, {PANDAS: _nverts_by_pandas}, **USUAL
    ),
    file_race(
        "matrix", "a table", "a.csv", _write_matrix, {PANDAS: _matrix_by_pandas}, n=2000, m=10**6
    ),
    file_race("hif", "HIF", "a.json", _write_hif, {"XGI": partial(_by_xgi, "read_hif")}, **SHORT),
    file_race("xgi", "XGI JSON", "a.json", _write_xgi, {"XGI": _json_by_xgi}, **SHORT),
    file_race("gml", "GML", "a.gml", _write_graph, {"networkx": _by_networkx}, **SHORT),
    file_race("graphml", "GraphML", "a.graphml", _write_graph, {"networkx": _by_networkx}, **SHORT),
]
