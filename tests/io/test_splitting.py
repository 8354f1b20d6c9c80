"""The compiled splitter agrees with the csv module."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fast
from fast.io.scan import scan
from fast.io.splitting import split
from fast.io.vocabulary import Vocabulary
from fast.support import forcing

PIECES = [
    *',,,;\t  \n\n""',
    "0",
    "1",
    "7",
    "12",
    "9" * 10,
    "-",
    "a",
    "b" * 7,
    "é",
    "e\u0301",
    "\xa0",
]


def cells(text, separator, compiled):
    with forcing(compiled_split=compiled, fractions_aside=False):
        try:
            table = split(text, separator)
        except fast.InputError as error:
            return str(error)
    texts = table.texts(np.unique(table.cells))
    assert len(set(texts)) == len(texts)
    return [(table.lines[row], table.row(row)) for row in range(len(table))]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(",;\t "))
def test_any_text(pieces, separator):
    text = "".join([*pieces, "\n"]).encode()
    assert cells(text, separator, True) == cells(text, separator, False)


@given(st.lists(st.lists(st.text('ab 1,"'), min_size=1, max_size=4), max_size=4))
def test_well_quoted_text_is_not_declined(rows):
    lines = (",".join('"{}"'.format(cell.replace('"', '""')) for cell in row) for row in rows)
    text = "\n".join([*lines, "\n"]).encode()
    assert scan(text, ",") is not None
    assert cells(text, ",", True) == cells(text, ",", False)


@pytest.mark.parametrize("threads", [False, True])
def test_many_pieces(monkeypatch, threads):
    monkeypatch.setattr("fast.io.source._PIECE_BYTES", 300)
    rows = np.random.default_rng(0).integers(0, 3000, (3000, 3))
    text = "".join(f"n{a},{b},{c * 1000}\n" + "\n" * (a % 2) for a, b, c in rows).encode()
    with forcing(threads=threads):
        assert cells(text, ",", True) == cells(text, ",", False)


@pytest.mark.parametrize("stem", ["", "long enough ", "x" * 6])
def test_words_with_one_hash_stay_apart(stem):
    written = [stem + end for end in ("ab", "abc", "a", "bc", "ab")]
    text = np.frombuffer(",".join(written).encode(), np.uint8)
    stops = np.cumsum([len(word) + 1 for word in written]) - 1
    spans = [(cell, stop - len(written[cell]), stop, 5) for cell, stop in enumerate(stops)]
    vocabulary, codes = Vocabulary(base=10), np.zeros(5, np.int32)
    vocabulary.add(text, np.array(spans, np.uint32), codes)
    assert (vocabulary.words(), codes.tolist()) == (written[:4], [10, 11, 12, 13, 10])


WEIGHTS = ["0.12345", "2.5", "7", "1.000000", "1e-7", "3.141", '"0.12345"', " .0001", "", " é "]


@given(st.lists(st.lists(st.sampled_from(WEIGHTS), min_size=1, max_size=5), max_size=6))
def test_fractions_that_are_set_aside_keep_their_text(rows):
    text = "".join(",".join(row) + "\n" for row in [*rows, ["a", "b", "0.12345"]]).encode()
    with forcing(fractions_aside=True, compiled_split=True):
        table = split(text, ",")
    assert table.fractions.values[-1] == 0.12345
    for form in (table, table.spelled()):
        found = [(form.lines[row], form.row(row)) for row in range(len(form))]
        assert found == cells(text, ",", False)
    assert len(set(form.words)) == len(form.words)


@pytest.mark.parametrize("kind", ["pairs", "matrix", "labelled", "ids", "groups"])
def test_fractions_read_alike_as_words_and_set_aside(read, monkeypatch, kind):
    monkeypatch.setattr("fast.io.source._PIECE_BYTES", 300)
    rng = np.random.default_rng(0)
    half = np.triu(rng.random((30, 30)).round(5) * rng.integers(3, size=(30, 30)), 1)
    ids = [[f"2101.{id:05}" for id in rng.choice(40, 3, replace=False)] for _ in range(60)]
    rows = {
        "pairs": [(i, j, half[i, j]) for i, j in np.argwhere(half)],
        "matrix": half + half.T,
        "labelled": [["", *range(30)], *([i, *row] for i, row in enumerate(half + half.T))],
        "ids": ids,
        "groups": [["date", "group", "member"], *(["today", *row[:2]] for row in ids)],
    }[kind]
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    expected = read(text)
    with forcing(compiled_split=True, fractions_aside=True):
        found = read(text)
    assert (found.format, found.labels) == (expected.format, expected.labels)
    assert (found.matrix != expected.matrix).nnz == 0 < found.matrix.nnz
