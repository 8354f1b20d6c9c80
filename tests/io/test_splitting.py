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

PIECES = [*',,,;\t  \n\n""', "0", "1", "7", "12", "9" * 10, "-", "a", "b", "é", "e\u0301", "\xa0"]


def cells(text, separator, compiled):
    with forcing(compiled_split=compiled):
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


def test_words_with_one_hash_stay_apart():
    text = np.frombuffer(b"ab,abc,a,bc,ab", np.uint8)
    spans = [(0, 2), (3, 6), (7, 8), (9, 11), (12, 14)]
    words = np.array([(cell, *span, 5) for cell, span in enumerate(spans)], np.uint32)
    vocabulary, codes = Vocabulary(base=10), np.zeros(5, np.int32)
    vocabulary.add(text, words, codes)
    assert (vocabulary.words(), codes.tolist()) == (["ab", "abc", "a", "bc"], [10, 11, 12, 13, 10])
