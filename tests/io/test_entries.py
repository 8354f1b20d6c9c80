"""The compiled reader of DIMACS and Matrix Market lines agrees with Python's, and with SciPy."""

import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.io import mmread, mmwrite

import fast
from fast.support import forcing

BANNER = "%%MatrixMarket matrix "
HEADERS = [
    "p edge 12 0\n",
    BANNER + "coordinate pattern general\n12 12 {}\n",
    BANNER + "coordinate integer symmetric\n12 12 {}\n",
    BANNER + "coordinate real symmetric\n12 12 {}\n",
]
WORDS = st.sampled_from(["1", "2", "3", "07", "12"] * 6 + ["0", "13", "9" * 20, "2.0", "1e1", "x"])
NUMBERS = st.text("0123456789" * 3 + ".e+-", min_size=1, max_size=4)
GAPS = st.sampled_from([" "] * 20 + ["\t", "  ", "", "\xa0", "%"])
ENDS = st.sampled_from(["\n"] * 5 + ["\r\n", "\r", " \n", "\n\n ", "\n \n", "\n% é\n", " 1\n"])
LINES = st.lists(st.tuples(WORDS, GAPS, WORDS, GAPS, NUMBERS, ENDS), max_size=3)


def outcome(path, compiled):
    with forcing(compiled_entries=compiled) as reached:
        try:
            found = fast.read(path)
        except fast.InputError as error:
            return str(error)
    assert reached
    return found.matrix.dtype, found.matrix.toarray().tolist(), found.notes


@pytest.mark.parametrize("header", HEADERS)
@settings(max_examples=100, deadline=None)
@given(lines=LINES, numbered=st.booleans())
def test_both_routes_agree(tmp_path_factory, header, lines, numbered):
    letter, keep = "e " * header.startswith("p"), numbered or "symmetric" in header
    body = (letter + "".join(line if keep else (*line[:3], line[-1])) for line in lines)
    path = tmp_path_factory.getbasetemp() / "entries"
    path.write_bytes((header.format(len(lines)) + "".join(body)).encode())
    assert outcome(path, True) == outcome(path, False)


@pytest.mark.parametrize("spelling", ["{!r}", "{:.18e}", "{:.15g}", "{:.3f}", "{:.25E}"])
def test_every_bit_of_a_real_number_is_right(read, spelling):
    rng = np.random.default_rng(0)
    values = rng.random(3000) * 10.0 ** rng.choice([-320, -270, -20, -1, 0, 3, 17, 23, 270], 3000)
    words = [spelling.format(value) for value in values.tolist()]
    words += ["9007199254740993", "9007199254740993.0", "4503599627370497.5", "1e23", ".5", "5."]
    lines = "".join(f"{row} 1 {word}\n" for row, word in enumerate(words, 2))
    n = len(words) + 1
    found = read(f"{BANNER}coordinate real symmetric\n{n} {n} {n - 1}\n{lines}")
    assert found.matrix[[0]].toarray()[0, 1:].tolist() == list(map(float, words))


@pytest.mark.parametrize("threads", [False, True])
@pytest.mark.parametrize("order", ["rows", "columns", "random"])
@pytest.mark.parametrize("symmetry", ["symmetric", "general"])
def test_many_pieces_in_any_order(read, monkeypatch, symmetry, order, threads):
    monkeypatch.setattr("fast.io.source._PIECE_BYTES", 200)
    rng = np.random.default_rng(0)
    half = np.triu(rng.poisson(0.3, (60, 60)), 1)
    whole = sparse.coo_array(half + half.T)
    at = {"columns": np.argsort(whole.col, stable=True), "random": rng.permutation(whole.nnz)}
    at = at.get(order, slice(None))
    file = io.BytesIO()
    listed = sparse.coo_array((whole.data[at], (whole.row[at], whole.col[at])), whole.shape)
    mmwrite(file, listed, symmetry=symmetry)
    with forcing(threads=threads, load_later=threads):
        matrix = read(file.getvalue().replace(b"2\n", b"2\n% two\n")).matrix
    expected = mmread(io.BytesIO(file.getvalue())).tocsr()
    matrix.check_format(full_check=True)
    for part in ("data", "indices", "indptr"):
        assert np.array_equal(getattr(matrix, part), getattr(expected, part))


def test_a_fault_in_a_later_piece_has_its_line(read, monkeypatch):
    monkeypatch.setattr("fast.io.source._PIECE_BYTES", 20)
    with pytest.raises(fast.InputError, match="line 102: '4' is not a node"):
        read("p edge 3 51\r\n" + "e 1 2\r\n\r\n" * 50 + "e 1 4")


@pytest.mark.parametrize("count", [2**31, 2**53])
def test_large_counts_stay_exact(read, count):
    found = read(f"{BANNER}coordinate integer symmetric\n2 2 1\n2 1 {count}")
    assert (found.matrix.dtype, found.matrix.data.tolist()) == (np.int64, [count] * 2)


def test_a_negative_diagonal_does_not_hide_large_counts(read):
    found = read(f"{BANNER}array integer symmetric\n2 2\n{-(2**33)}\n{2**33}\n0")
    assert found.matrix.data.tolist() == [2**33] * 2


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"c \xe9\n", "line 3: not UTF-8"), (b"e 1\0 2", "line 3: a NUL")],
)
def test_the_encoding_is_checked(read, content, message):
    with pytest.raises(fast.InputError, match=message):
        read(b"p edge 2 1\ne 1 2\n" + content)
