"""Matrix Market, .npy and .npz."""

import gzip
import io
import zipfile

import numpy as np
import pytest
from scipy import sparse
from scipy.io import mmwrite

import fast
from fast.support import forcing

COUNTS = np.array([[0, 2, 1, 0], [2, 0, 3, 0], [1, 3, 0, 0], [0, 0, 0, 0]])
BANNER = "%%MatrixMarket matrix coordinate "


def saved(write, *arrays, **options):
    file = io.BytesIO()
    write(file, *arrays, **options)
    return file.getvalue()


@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
@pytest.mark.parametrize("matrix", [COUNTS, sparse.coo_array(COUNTS), sparse.coo_array(COUNTS / 2)])
def test_matrix_market_counts_from_one(read, matrix, symmetry):
    found = read(saved(mmwrite, matrix, symmetry=symmetry))
    assert (found.format, list(found.labels), found.edges) == ("mtx", [1, 2, 3, 4], None)
    assert (found.matrix != sparse.csr_array(matrix)).nnz == 0


@pytest.mark.parametrize(
    "text",
    [
        BANNER + "pattern symmetric\n4 4 3\n2 1\n3 2\n3 3",
        BANNER + "pattern general\n4 4 3\n1 2\n2 1\n2 3\n",
        "\ufeff"
        + BANNER.upper()
        + "PATTERN SYMMETRIC\r\n% é\r\n\r\n 4\t4 2 \r\n2 1\r\n\r\n3 2\r\n% end",
    ],
)
def test_a_pattern_is_a_graph(read, pairs, text):
    found = read(text)
    assert (len(found.labels), found.edges.sizes, pairs(found)) == (4, {2: 2}, {"1-2": 1, "2-3": 1})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("integer general\n2 2 1\n1 2 5", r"not symmetric: entry \(1, 2\)"),
        ("integer symmetric\n2 2 1\n2 1 -5", "negative"),
        ("integer symmetric\n2 2 1\n2 1 1.5", "line 3: expected integer"),
        ("real symmetric\n2 2 1\n2 1 1,5", "line 3: expected real"),
        ("integer symmetric\n2 2 2\n2 1 1\n1 2 1", "listed twice"),
        ("pattern symmetric\n2 2 1\n3 1", "line 3: '3' is not a node from 1 to 2"),
        ("pattern symmetric\n3 3 2\n2 1", "promises 2 entries, but there are 1"),
        ("pattern general\n2 3 1\n1 2", "square"),
        ("complex general\n2 2 1\n1 2 1 1", "complex"),
    ],
)
def test_bad_matrix_market(read, text, message):
    with pytest.raises(fast.InputError, match=f"data.txt: .*{message}"):
        read(BANNER + text)


@pytest.mark.parametrize(
    "content",
    [
        *(saved(np.save, COUNTS.astype(kind)) for kind in ("u1", ">i4", "f2", "f8")),
        saved(np.save, np.asfortranarray(COUNTS + np.eye(4))),
        gzip.compress(saved(np.save, COUNTS)),
        saved(np.savez_compressed, counts=COUNTS, clique=[0, 1]),
        *(
            saved(sparse.save_npz, sparse.csr_array(COUNTS).asformat(layout))
            for layout in ("csr", "csc", "coo", "bsr", "dia")
        ),
    ],
    ids=lambda content: "",
)
@pytest.mark.parametrize("as_if_large", [False, True])
def test_arrays(read, content, as_if_large):
    with forcing(load_later=as_if_large):
        found = read(content, "no-suffix")
    assert list(found.labels) == [0, 1, 2, 3]
    assert np.array_equal(found.matrix.toarray(), COUNTS)


@pytest.mark.parametrize("format", [None, "matrix"])
@pytest.mark.parametrize("spelling", ["%d", "%.18e"])
@pytest.mark.parametrize(("n", "most"), [(4, 3), (8, 10**6), (30, 3)])
def test_the_first_row_of_a_bare_table_is_not_taken_for_labels(read, n, most, spelling, format):
    half = np.triu(np.random.default_rng(0).integers(most, size=(n, n)), 1)
    found = read(saved(np.savetxt, half + half.T, fmt=spelling), format=format)
    assert np.array_equal(found.matrix.toarray(), half + half.T)


def test_a_bare_table_may_lack_its_diagonal(read):
    assert np.array_equal(read("NA,2,1\n2,NA,3\n1,3,NA").matrix.toarray(), COUNTS[:3, :3])


def test_ascending_ids_around_a_zero_are_labels(read):
    table = 1 - np.eye(8, dtype=int)
    table[0] = table[:, 0] = range(0, 80, 10)
    assert read(saved(np.savetxt, table, fmt="%d")).labels == tuple(range(10, 80, 10))


def test_labels_in_an_archive(read, pairs):
    found = read(saved(np.savez, matrix=COUNTS, labels=list("abcd")))
    assert (found.format, pairs(found)) == ("npz", {"a-b": 2, "a-c": 1, "b-c": 3})


def test_a_file_of_counts_may_state_its_edge_size(read):
    assert read(saved(np.savez, matrix=COUNTS, d=4)).d == 4
    assert read(saved(mmwrite, COUNTS, comment=" d = 3")).d == 3
    assert read("# d = 12\r\nsource,target,count\r\n1,2,5").d == 12
    assert read(BANNER + "integer symmetric\r% d = 4\r2 2 1\r2 1 5").d == 4
    assert read("# d = 3\n1,2").d is None


def test_a_tall_array_holds_edges(read, pairs):
    assert pairs(read(saved(np.save, [[5, 7], [7, 9], [7, 5]]))) == {"5-7": 2, "7-9": 1}


def workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    return file.getvalue()


CSR = {"format": "csr", "shape": (2, 2), "data": [1, 1], "indices": [1, 0], "indptr": [0, 1, 2]}
BAD_ARRAYS = {
    "never loaded": saved(np.save, np.array([{}, {}])),
    "'arr_0.npy'.*never loaded": saved(np.savez, np.array([{}, {}])),
    "bytes follow": saved(np.save, COUNTS)[:-1],
    "not a NumPy array": b"\x93NUMPY\x01\x00\x02\x00{(",
    "square": saved(np.save, np.eye(5, 3, dtype=int)),
    "real numbers": saved(np.save, COUNTS.astype(str)),
    "NaN": saved(np.save, COUNTS * np.nan),
    "one array": saved(np.savez, COUNTS, COUNTS),
    "'labels' must": saved(np.savez, COUNTS, labels=[1, 2]),
    "two rows are called": saved(np.savez, COUNTS, labels=[1, 2, 3, 3]),
    "damaged": saved(np.savez, COUNTS)[:-30],
    "workbook as CSV": workbook(),
    "must be < 2": saved(np.savez, **CSR | {"indices": [1, 10**6]}),
    "in order": saved(np.savez, **CSR | {"indptr": [0, 10**6, 0]}),
}


@pytest.mark.parametrize("message", BAD_ARRAYS)
def test_bad_arrays(read, message):
    with pytest.raises(fast.InputError, match=f"data.txt: .*{message}"):
        read(BAD_ARRAYS[message])


@pytest.mark.parametrize("labels", [False, True])
@pytest.mark.parametrize("column", [1, 2, 3])
def test_an_empty_column_leaves_a_matrix_as_it_is(tmp_path, column, labels):
    counts = [[0, 2, 1, 0], [2, 0, 3, 1], [1, 3, 0, 2], [0, 1, 2, 0]]
    rows = [list(map(str, row)) for row in counts]
    if labels:
        rows = [["", *"abcd"], *([name, *row] for name, row in zip("abcd", rows, strict=True))]
    path = tmp_path / "counts.csv"
    path.write_text("".join(",".join([*row[:column], "", *row[column:]]) + "\n" for row in rows))
    assert fast.read(path).matrix.toarray().tolist() == counts
