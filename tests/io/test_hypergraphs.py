"""The JSON formats, and data sets of several files."""

import gzip
import json

import pytest

import fast


def folder(path, files):
    for name, text in files.items():
        content = text.encode()
        (path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    return path


def test_hif_ids_keep_their_types(read):
    found = read(json.dumps({"incidences": [{"edge": 1, "node": id} for id in (1, 2.0, "1")]}))
    assert [(label, type(label)) for label in found.labels] == [(1, int), (2, int), ("1", str)]
    assert found.matrix.toarray().tolist() == [[0, 1, 1], [1, 0, 1], [1, 1, 0]]


def test_hif_keeps_isolated_nodes(read):
    nodes = [{"node": node, "attrs": {"name": f"n{node}"}} for node in range(6)]
    incidences = [{"edge": "e", "node": node} for node in (1, 2, 3, 3)]
    found = read("\ufeff" + json.dumps({"nodes": nodes, "incidences": incidences}))
    assert (found.matrix.shape, found.matrix.sum(), found.names[5]) == ((6, 6), 6, "n5")


def test_xgi_keys_match_numbers_in_edges(read, pairs):
    text = json.dumps({"node-data": {1: {}, 2: {}, "x": {}}, "edge-dict": {0: [1, 2], 1: [2, 3]}})
    found = read(text)
    assert (found.format, found.labels) == ("xgi", (1, 2, "x", 3))
    assert pairs(found) == {"1-2": 1, "2-3": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"incidences": [\n{"edge": 1,, "node": 2}]}', "line 2: JSON is malformed"),
        ('{"incidences": [\n', "line 1: the JSON stops"),
        ('{"incidences": [{"edge": 1, "node": true}]}', "got `bool`"),
        ('{"edge-dict": {"0": [[1]]}}', "not valid XGI JSON"),
    ],
)
def test_bad_json(read, text, message):
    with pytest.raises(fast.InputError, match=f"data.txt: .*{message}"):
        read(text)


def test_ids_stay_the_labels_beside_a_list_of_names(tmp_path, pairs):
    files = {"hyperedges-x.txt": "1,2\n2,6\n", "node-names-x.txt": "Al\nBo\nBo\n"}
    for path in (folder(tmp_path, files), tmp_path / "hyperedges-x.txt"):
        found = fast.read(path)
        assert (found.labels, found.names) == ((1, 2, 3, 6), {1: "Al", 2: "Bo", 3: "Bo"})
        assert pairs(found) == {"1-2": 1, "2-6": 1}


def test_classes_are_not_names(tmp_path):
    found = fast.read(folder(tmp_path, {"hyperedges-x.txt": "1,2", "node-labels-x.txt": "9\n9\n3"}))
    assert (found.labels, found.names) == ((1, 2, 3), {})


def test_a_list_of_names_needs_ids_from_one(tmp_path):
    found = fast.read(folder(tmp_path, {"hyperedges-x.txt": "0,1", "node-names-x.txt": "Al\nBo"}))
    assert (found.labels, found.names, len(found.notes)) == ((0, 1), {}, 1)


def test_nverts(tmp_path, pairs):
    files = {
        "X-nverts.txt": "3\r\n\r\n2\r\n",
        "X-Simplices.TXT.gz": "# ids\n1\n2\n3\n2\n1",
        "X-node-labels.txt": "1 Al Ray\n4 Di\n",
    }
    for path in (folder(tmp_path, files), *(tmp_path / name for name in list(files)[:2])):
        found = fast.read(path)
        assert (found.labels, found.names) == ((1, 2, 3, 4), {1: "Al Ray", 4: "Di"})
        assert {file.name for file in found.files} == set(files)
        assert (found.format, pairs(found)) == ("nverts", {"1-2": 2, "1-3": 1, "2-3": 1})


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"x-nverts.txt": "2"}, "found no simplices file"),
        ({"x-nverts.txt": "2\n2", "x-simplices.txt": "1\n2\n3"}, "add up to 4, but .* 3 entries"),
        ({"x-nverts.txt": "3\n-1", "x-simplices.txt": "1\n2"}, "line 2: '-1'"),
        ({"a.txt": "1,2", "b.txt": "1,2"}, "name the file to read"),
        ({}, "name the file to read"),
    ],
)
def test_bad_folders(tmp_path, files, message):
    with pytest.raises(fast.InputError, match=message):
        fast.read(folder(tmp_path, files))
