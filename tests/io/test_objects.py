import io
import subprocess
import sys
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import fast
from fast.io.objects import from_object

EDGES = [["a", "b", "c"], ["a", "b"]]
PADDED = [["a", "b", "c"], ["a", "b", None]]
COUNTS = {"a-b": 2, "a-c": 1, "b-c": 1}
SQUARE = pd.DataFrame([[0, 2, 1], [2, 0, 1], [1, 1, 0]], list("abc"), list("abc"))
MEMBERS = pd.DataFrame({"Member": list("abcab"), "Group": [7, 7, 7, 9, 9]})


def test_a_graph_counts_each_edge_once(pairs):
    graph = nx.Graph([("b", "a", {"weight": 5}), ("a", "a"), ("a", (1, 2))])
    graph.add_node(0)
    for found in (from_object(graph), fast.cooccurrence(graph)):
        assert (found.labels, found.edges.sizes) == (("b", "a", (1, 2), 0), {2: 2})
        assert pairs(found) == {"a-b": 1, "(1, 2)-a": 1}


def test_parallel_edges_add_up(pairs):
    assert pairs(from_object(nx.MultiGraph(["ab", "ba", "ac", "bc"]))) == COUNTS


@pytest.mark.parametrize(
    "frame",
    [
        SQUARE,
        SQUARE[["c", "a", "b"]],
        SQUARE.astype("Int64"),
        SQUARE.reset_index(drop=True),
        MEMBERS,
        pd.DataFrame({"source": list("aab"), "target": list("bcc"), "count": [2, 1, 1]}),
        pd.DataFrame({"source": list("abab"), "target": list("bacc")}),
    ],
)
def test_frames(pairs, frame):
    assert pairs(from_object(frame)) == COUNTS


def test_read_csv_makes_text_of_the_columns(pairs):
    frame = pd.read_csv(io.StringIO(",9,5\n5,4,0\n9,0,4"), index_col=0)
    found = from_object(frame)
    assert (found.labels, pairs(found)) == ((5, 9), {"5-9": 4})


def test_frames_of_edges(pairs):
    assert pairs(fast.cooccurrence(MEMBERS)) == COUNTS
    assert pairs(fast.cooccurrence(pd.DataFrame(PADDED))) == COUNTS
    labels = fast.cooccurrence(pd.DataFrame([[1, 2, 3], [1, 2, None]])).labels
    assert [(label, type(label)) for label in labels] == [(1, int), (2, int), (3, int)]
    with pytest.raises(fast.InputError, match="holds counts"):
        fast.cooccurrence(SQUARE)


@pytest.mark.parametrize("kind", [object, "string", "category"])
def test_gaps_in_any_kind_of_column(pairs, kind):
    frame = pd.DataFrame([*PADDED, [np.nan, pd.NA, None]]).astype(kind)
    found = fast.cooccurrence(frame)
    assert (pairs(found), found.edges.sizes) == (COUNTS, {2: 1, 3: 1})


def test_other_nodes_for_an_object():
    graph = nx.Graph([(2, 0), (0, 1)])
    graph.add_node(9)
    found = fast.cooccurrence(graph, nodes=range(4))
    assert found.matrix.toarray()[0].tolist() == [0, 1, 1, 0]
    with pytest.raises(fast.InputError, match="holds 2, which is not in nodes"):
        fast.cooccurrence(graph, nodes=range(2))


def test_xgi(pairs):
    xgi = pytest.importorskip("xgi")
    hypergraph = xgi.Hypergraph(EDGES)
    hypergraph.add_node("z")
    for found in (from_object(hypergraph), fast.cooccurrence(hypergraph)):
        assert (set(found.labels), pairs(found)) == (set("abcz"), COUNTS)


def test_hypernetx_through_the_two_attributes_that_are_used(monkeypatch, pairs):
    class Hypergraph:
        incidence_dict, nodes = dict(enumerate(EDGES)), "abc"

    monkeypatch.setitem(sys.modules, "hypernetx", SimpleNamespace(Hypergraph=Hypergraph))
    assert pairs(from_object(Hypergraph())) == COUNTS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (nx.DiGraph(["ab"]), "to_undirected"),
        (SQUARE.rename(index={"c": "d"}), "'c' labels only a row or only a column"),
        (SQUARE.replace(2, np.nan), "NaN"),
        (SQUARE.replace(2, "two"), "must hold counts"),
        (MEMBERS.replace("c", None), "row 2 .* lacks"),
        (pd.DataFrame(PADDED), "fast.cooccurrence"),
        ("edges.csv", "fast.read"),
        ({1: 2}, "XGI or HyperNetX hypergraph, got dict"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(fast.InputError, match=message):
        from_object(data)


def test_nothing_heavy_is_imported(tmp_path):
    (tmp_path / "edges.csv").write_text("a,b,c")
    script = (
        "import sys, fast; fast.io.FORMATS; assert 'numpy' not in sys.modules;"
        "fast.read('edges.csv'); import fast.io.objects;"
        "assert not {'pandas', 'networkx', 'xgi', 'msgspec', 'scipy.io'} & set(sys.modules);"
        "assert not fast.io.cells.split_lines.signatures"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 0
