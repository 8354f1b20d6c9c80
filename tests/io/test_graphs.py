"""DIMACS, GML and GraphML."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fast

NAMES = st.text('ab é&"#[]<\\', min_size=1, max_size=4).filter(lambda name: name == name.strip())
GML = 'graph [\nnode [ id 1 label "a" ]\nnode [ id 2 label "b" ]\n{}\n]'
GRAPHML = '<graphml>\n<graph>\n<node id="a"/><node id="b"/><node id="c"/>\n{}</graph></graphml>'


def test_dimacs(read, pairs):
    found = read("p col 4 3\r\ne 1 2\r\ne 2 1\r\ne 2 3\r\nc end")
    assert (found.format, list(found.labels), len(found.edges)) == ("dimacs", [1, 2, 3, 4], 2)
    assert pairs(found) == {"1-2": 1, "2-3": 1}


def test_dimacs_as_it_is_published(read, pairs):
    found = read('c a "quote\nc\n\nP EDGE\t3  2\t\nn 1 5\n e 1 2 7\nc\ne 2 3\ne 1 3\n')
    assert pairs(found) == {"1-2": 1, "1-3": 1, "2-3": 1}
    assert "the header says 2 edges" in found.notes
    assert read("p edge 3 0").matrix.shape == (3, 3)


@given(
    st.lists(st.tuples(NAMES, NAMES, st.booleans()), max_size=8),
    NAMES,
    st.sampled_from([nx.Graph, nx.MultiGraph, nx.DiGraph]),
    st.sampled_from([nx.write_gml, nx.write_graphml]),
)
def test_agrees_with_networkx(tmp_path_factory, edges, loner, kind, write):
    graph = kind()
    graph.add_node(loner, style={"id": 9, "source": 1} if write is nx.write_gml else loner)
    graph.add_edges_from((u, v, {"weight": 2.5} if heavy else {}) for u, v, heavy in edges)
    path = tmp_path_factory.getbasetemp() / "graph"
    write(graph, path)
    found = fast.read(path)
    expected = nx.to_numpy_array(graph.to_undirected(), weight=None)
    expected[range(len(graph)), range(len(graph))] = 0
    assert found.labels == tuple(graph)
    assert (found.matrix.toarray() == expected).all()
    assert 2 * len(found.edges) == expected.sum()


def test_gml_as_it_is_published(read, pairs):
    text = (
        'Creator "x [y]"\n# note\ngraph\n[ directed 0\n node [id 7 label "Zoë" graphics [x 1.5] ]'
        '\n node [label "Zoë" id 9] # note\n edge [source 7 target 9] edge [target 7 source 9]]'
    )
    found = read(text)
    assert (found.labels, found.names, pairs(found)) == ((7, 9), {7: "Zoë", 9: "Zoë"}, {"7-9": 1})


def test_graphml_hyperedges_and_names(read, pairs):
    text = GRAPHML.format(
        '<node id="d"><data key="k">Di</data></node><edge source="a" target="b"/><hyperedge>'
        '<endpoint node="a"/><endpoint node="b"/><endpoint node="c"/></hyperedge>'
    ).replace("<graph>", '<key id="k" for="node" attr.name="name"/><graph>')
    found = read(text)
    assert (found.names, pairs(found)) == ({"d": "Di"}, {"a-b": 2, "a-c": 1, "b-c": 1})


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        ("dimacs", "c x\ne 1 2", "line 2: expected the DIMACS line"),
        ("dimacs", "p edge 3 1\nc x\ne 0 2", "line 3: '0' is not a node from 1 to 3"),
        ("dimacs", "p edge 3 1\ne 1 x", "line 2: 'x' is not a number"),
        ("dimacs", "p edge 3 1\ne 1", "line 2: column 3 is empty"),
        ("dimacs", "p edge 3 1\n1 2", "line 2: '1' does not start"),
        ("dimacs", "p edge 3 3\ne 1 2", "promises 3 edges, but there are 1"),
        ("gml", GML.format("edge [ source 1 target 3 ]"), "line 4: .*'3', which is not declared"),
        ("gml", GML.format("edge [ source 1 ]"), "line 4: the edge has no target"),
        ("gml", GML.format("node [ id 1 ]"), "two nodes are called '1'"),
        ("gml", GML.format("edge [ source 1 target 2"), "line 5: .*the end of the file"),
        ("gml", GML.format("12 13"), "line 4: .*found '12'"),
        ("gml", GML.format("") * 2, "found 2"),
        ("graphml", GRAPHML.format('<edge source="a" target="z"/>'), "line 4: .*'z'"),
        ("graphml", GRAPHML.format('<edge source="a"/>'), "line 4: the attribute 'target'"),
        ("graphml", GRAPHML.format("<edge"), "line 4: not valid XML"),
        ("graphml", GRAPHML.format("</graph><graph>"), "line 4: a second <graph>"),
        ("graphml", "<html></html>", "not GraphML"),
    ],
)
def test_refusals(read, format, text, message):
    with pytest.raises(fast.InputError, match=f"data.{format}: .*{message}"):
        read(text, f"data.{format}")
