import numpy as np
import pytest

import fast

HYPERGRAPHS = {
    "contact-high-school-classes": ("edges", 327, 7818, 5818, 13173, 31),
    "senate-committees": ("edges", 282, 315, 14208, 50980, 42),
    "senate-committees/hyperedges-senate-committees.txt": ("edges", 282, 315, 14208, 50980, 42),
    "email-Enron-full": ("nverts", 143, 10885, 2583, 30163, 819),
    "email-Enron-full/email-Enron-full-nverts.txt": ("nverts", 143, 10885, 2583, 30163, 819),
    "email-Enron-full/email-Enron-full-simplices.txt": ("nverts", 143, 10885, 2583, 30163, 819),
    "groceries.csv": ("edges", 169, 9835, 9636, 137278, 736),
    "diseasome.xgi.json": ("xgi", 516, 903, 1188, 1291, 5),
    "diseasome.hif.json": ("hif", 408, 938, 550, 1291, 8),
    "lesmis.hif.json": ("hif", 80, 402, 254, 820, 31),
}
GRAPHS = {
    "dimacs/brock200_1.clq": (200, 14834),
    "dimacs/brock200_2.clq": (200, 9876),
    "dimacs/keller4.clq": (171, 9435),
    "dimacs/p_hat300-1.clq": (300, 10933),
    "dimacs/hamming6-4.clq": (64, 704),
    "dimacs/johnson8-4-4.clq": (70, 1855),
    "dimacs/c-fat200-1.clq": (200, 1534),
    "dimacs/gen200_p0.9_44.clq": (200, 17910),
    "graphs/karate.mtx": (34, 78),
    "graphs/football.gml": (115, 613),
}
INVALID_HIF = {
    "bad_edge_field": "unknown field `test`",
    "bad_edge_without_id": "missing required field `edge`",
    "bad_incidence_field": "unknown field `test`",
    "bad_network_type": "badnt",
    "bad_node_field": "unknown field `test`",
    "bad_node_float": r"`int \| str`.*nodes\[0\]",
    "bad_node_without_id": "missing required field `node`",
    "bad_top_level_field": "unknown field `test`",
    "empty": "missing required field `incidences`",
    "extra_fields_with_direction": "unknown field `extra_field`",
    "invalid_direction_value": "invalid_value",
    "metadata_as_list": "Expected `object`.*metadata",
    "missing_required_field_incidence": "missing required field `node`",
    "missing_required_fields_with_direction": "missing required field `edge`",
    "single_incidence_with_direction_not_in_enum": "side",
    "single_incidence_with_weight_as_string": "got `str`.*weight",
}


@pytest.mark.parametrize("name", HYPERGRAPHS)
def test_hypergraph(public_data, name):
    found = fast.read(public_data / "hypergraphs" / name)
    matrix, used = found.matrix, len(np.unique(found.edges.members))
    figures = used, len(found.edges), matrix.nnz // 2, matrix.sum() // 2, matrix.max()
    assert (found.format, *figures) == HYPERGRAPHS[name]
    assert len(found.labels) - used == (108 if name == "diseasome.hif.json" else 0)


@pytest.mark.parametrize("name", GRAPHS)
def test_graph(public_data, name):
    found = fast.read(public_data / name)
    nodes, edges = GRAPHS[name]
    assert (len(found.labels), found.edges.sizes) == (nodes, {2: edges})
    assert found.matrix.sum() == found.matrix.nnz == 2 * edges


def test_senators_keep_their_ids_and_gain_names(public_data):
    found = fast.read(public_data / "hypergraphs/senate-committees")
    assert list(found.labels) == list(range(1, 283))
    assert found.names[1] == "Patrick Leahy"


def test_valid_hif(public_data):
    files = list((public_data / "hif/HIF-compliant").iterdir())
    assert [fast.read(file).format for file in files] == ["hif"] * 15


@pytest.mark.parametrize("name", INVALID_HIF)
def test_invalid_hif(public_data, name):
    with pytest.raises(fast.InputError, match=f"{name}.json: not valid HIF.*{INVALID_HIF[name]}"):
        fast.read(public_data / f"hif/HIF-non-compliant/{name}.json")
