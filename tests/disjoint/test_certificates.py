"""The files in certificates/ are version 1. Every later release must accept them as they are."""

import json
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fast
from crosscheck.cli import main
from reference.disjoint import Rejected, verify
from reference.disjoint.checker import FIELDS, gram_rows

STORED = Path(__file__).parent / "certificates"
GRAPH = STORED / "graph.clq"
VERDICTS = {
    "search": (3, 9, True, False),
    "search-unique": (2, 7, True, True),
    "factor": (3, 9, True, False),
    "factor-unique": (2, 7, True, True),
    "colours": (3, 9, False, False),
}


def stored(name):
    return json.loads((STORED / f"{name}.json").read_text())


@pytest.fixture
def graph():
    data = fast.read(GRAPH)
    return nx.relabel_nodes(nx.Graph(data.matrix), dict(enumerate(data.labels)))


def condition(graph, certificate):
    with pytest.raises(Rejected) as rejection:
        verify(graph, certificate)
    return rejection.value.condition


@pytest.mark.parametrize("name", VERDICTS)
def test_stored_certificates_verify(name, capsys):
    assert main(["verify", str(GRAPH), str(STORED / f"{name}.json"), "--json"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["count"], said["covered"], said["optimal"], said["unique"]) == VERDICTS[name]


@pytest.mark.parametrize(
    ("name", "field", "change", "failing"),
    [
        ("search", "format", lambda _: "other", "format"),
        ("search", "version", lambda _: 2, "version"),
        ("search", "version", lambda _: True, "form"),
        ("search", "note", lambda _: "trust me", "form"),
        ("search", "mu", float, "form"),
        ("search", "mu", lambda _: 10**100, "form"),
        ("search", "scale", lambda _: 0, "form"),
        ("search", "unique", int, "form"),
        ("search", "lambda", lambda lam: [-1, *lam[1:]], "form"),
        ("search", "lambda", lambda lam: lam[1:], "form"),
        ("search", "nodes", lambda nodes: [nodes[1], *nodes[1:]], "graph"),
        ("search", "nodes", lambda nodes: nodes[::-1], "graph"),
        ("search", "cliques", lambda cliques: [["1", "12"], *cliques[1:]], "cliques"),
        ("search", "cliques", lambda cliques: [cliques[1], *cliques[1:]], "cliques"),
        ("search", "cliques", lambda cliques: [[], *cliques[1:]], "cliques"),
        ("search", "cliques", lambda cliques: [["99"], *cliques[1:]], "cliques"),
        ("search", "count", lambda count: count + 1, "count"),
        ("search", "covered", lambda covered: covered + 1, "covered"),
        ("search", "mu", lambda mu: mu * 9 // 10, "search"),
        ("search", "mu", lambda mu: mu * 2, "optimal"),
        ("search", "lambda", lambda lam: [0] * len(lam), "search"),
        ("search", "unique", lambda _: True, "unique"),
        ("search-unique", "mu", lambda mu: mu + 100, "unique"),
        ("search-unique", "mu", lambda mu: mu // 2, "search"),
        ("colours", "optimal", lambda _: True, "optimal"),
        ("colours", "colours", lambda colours: [0] * len(colours), "colours"),
        ("colours", "colours", lambda colours: colours * 2, "form"),
        ("colours", "mu", lambda mu: mu - 1, "colours"),
        ("factor", "mu", lambda mu: mu - 1, "factor"),
        ("factor", "factor", lambda L: [[2 * x for x in row] for row in L], "factor"),
        ("factor", "factor", lambda L: L[1:], "form"),
        ("factor", "factor", lambda L: [[2**31], *L[1:]], "form"),
        ("factor", "lifts", lambda _: [1, 1, 1], "form"),
        ("factor-unique", "lifts", lambda _: [0, 0], "factor"),
        ("factor-unique", "lifts", lambda lifts: [-lift for lift in lifts], "form"),
        ("factor-unique", "unique", lambda _: False, "form"),
    ],
)
def test_each_corruption_is_named(graph, name, field, change, failing):
    certificate = stored(name)
    assert condition(graph, {**certificate, field: change(certificate.get(field))}) == failing


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("junk", [None, 1.5, -1, {}, [None], [[1.0]], [[[]]]])
def test_junk_in_any_field_is_rejected(graph, field, junk):
    certificate = {**stored("factor-unique"), field: junk}
    assert condition(graph, certificate) in ("format", "version", "form")


@pytest.mark.parametrize("edit", ["add_edge", "remove_edge", "add_node"])
def test_another_graph_is_rejected(graph, edit):
    getattr(graph, edit)(*{"add_edge": (1, 12), "remove_edge": (4, 5), "add_node": (99,)}[edit])
    assert condition(graph, stored("search")) == "graph"


def test_a_clique_that_can_grow_is_not_unique():
    """The lifts would excuse the larger clique, so the checker has to look for it."""
    graph = nx.complete_graph(3)
    certificate = fast.disjoint_cliques(graph, 1).certificate.to_dict()
    certificate |= {"cliques": [["0", "1"]], "covered": 2, "scale": 10, "mu": 19}
    assert condition(graph, certificate | {"lambda": [0, 0, 0]}) == "unique"


@pytest.mark.parametrize(
    "text",
    [b"", b"[]", b'{"format": ', b"\xff\xfe\x00", b"[" * 10**5, b"9" * 10**5, b'{"a": 1, "a": 2}'],
    ids=range(7),
)
def test_broken_files_are_rejected(tmp_path, capsys, text):
    (tmp_path / "proof.json").write_bytes(text)
    assert main(["verify", str(GRAPH), str(tmp_path / "proof.json")]) == 1
    assert capsys.readouterr().out.startswith("rejected: format: ")


def test_a_missing_file_is_bad_input(tmp_path):
    assert main(["verify", str(GRAPH), str(tmp_path / "absent.json")]) == 2


def test_a_saved_certificate_verifies_in_another_node_order(tmp_path, capsys):
    graph = nx.relabel_nodes(nx.karate_club_graph(), lambda v: f"membre n°{v}")
    certificate = fast.disjoint_cliques(graph, 4, rng=0).certificate
    certificate.save(tmp_path / "proof.json")
    assert json.loads((tmp_path / "proof.json").read_text()) == certificate.to_dict()
    reordered = nx.Graph(reversed(list(graph.edges)))
    nx.write_graphml(reordered, tmp_path / "graph.graphml")
    assert main(["verify", str(tmp_path / "graph.graphml"), str(tmp_path / "proof.json")]) == 0
    assert "cover 15 nodes" in capsys.readouterr().out


def test_a_matrix_verifies_against_a_file_that_counts_from_one(tmp_path, capsys):
    fast.disjoint_cliques(fast.read(GRAPH).matrix, 2).certificate.save(tmp_path / "proof.json")
    assert main(["verify", str(GRAPH), str(tmp_path / "proof.json")]) == 0
    assert "counts nodes from 0" in capsys.readouterr().out


@pytest.mark.parametrize(
    "labels", [range(3), range(-1, 2), range(6, 0, -2), range(2**70, 2**70 + 3)]
)
def test_numbered_nodes_are_saved_as_names(tmp_path, labels):
    data = fast.Cooccurrence(nx.to_scipy_sparse_array(nx.path_graph(3)), labels)
    certificate = fast.disjoint_cliques(data, 1).certificate
    certificate.save(tmp_path / "proof.json")
    saved = json.loads((tmp_path / "proof.json").read_text())
    assert saved == certificate.to_dict()
    assert verify(nx.path_graph(labels), saved).optimal


def test_any_text_can_be_a_label(tmp_path):
    graph = nx.path_graph(['a "b"', "\ud800", "é,\n"])
    fast.disjoint_cliques(graph, 1).certificate.save(tmp_path / "proof.json")
    assert verify(graph, json.loads((tmp_path / "proof.json").read_text("ascii"))).optimal


def test_labels_that_print_alike():
    graph = nx.Graph([(1, "1"), ("1", 2), (2, 1), (2, "2")])
    assert verify(graph, fast.disjoint_cliques(graph, 1).certificate.to_dict()).unique


@given(st.integers(0, 6), st.integers(0, 31), st.integers(0, 2**32))
def test_packed_products_are_exact(n, bits, seed):
    L = np.tril(np.random.default_rng(seed).choice([-(2**bits), 0, 2**bits - 1], (n, n)))
    W = L.astype(object) @ L.astype(object).T
    rows = [L[i, : i + 1].tolist() for i in range(n)]
    assert list(gram_rows(rows)) == [W[i, : i + 1].tolist() for i in range(n)]
