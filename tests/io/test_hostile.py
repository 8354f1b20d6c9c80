"""Small files that ask for too much, and damaged ones, are refused with little memory spent."""

import gzip
import io
import tracemalloc
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import fast

MARKET = "%%MatrixMarket matrix "
ENTITIES = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))


def npy_header(shape):
    file = io.BytesIO()
    header = {"descr": "<f8", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue()


def npz(matrix):
    file = io.BytesIO()
    sparse.save_npz(file, matrix)
    return file.getvalue()


def archive_bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.npy", npy_header((30_000, 30_000)))
        archive.infolist()[0].file_size = 8 * 30_000**2
    return file.getvalue()


HOSTILE = {
    "dimacs nodes": (lambda: f"p edge {10**12} 1\ne 1 2", "limit is 50,000,000"),
    "dimacs unused nodes": (lambda: "p edge 40000000 1\ne 1 2", "limit is 1,000,000"),
    "dimacs edges": (lambda: f"p edge 3 {10**12}\ne 1 2", "promises"),
    "mtx nodes": (lambda: f"{MARKET}coordinate real general\n{10**12} {10**12} 0", "limit"),
    "mtx unused nodes": (
        lambda: f"{MARKET}coordinate real general\n{4 * 10**7} {4 * 10**7} 0",
        "limit",
    ),
    "mtx entries": (lambda: f"{MARKET}coordinate real general\n3 3 {10**12}\n1 2 1", "promises"),
    "mtx array": (lambda: f"{MARKET}array real general\n100000 100000\n1", "promises"),
    "large edge": (lambda: ",".join(map(str, range(20_000))), "line 1: .* limit is 10,000"),
    "huge edge": (lambda: "1\n" + "2,3," * 500_000, "line 2: .* limit is 30,001"),
    "long line": (lambda: "1\n2\n" + "a" * 2**25, "line 3 .* limit is 16,777,216"),
    "gzip": (lambda: gzip.compress(b"1,2\n" * 2**20) * 500, "unpacking .* limit"),
    "npy header": (lambda: npy_header((10**6, 10**6)), "promises"),
    "npz size": (archive_bomb, "unpacking .* limit"),
    "npz nodes": (lambda: npz(sparse.coo_array((4 * 10**7,) * 2)), "limit is 1,000,000"),
    "deep json": (lambda: '{"metadata": {"a": ' + "[" * 10**5, "nested too deeply"),
    "deep gml": (lambda: "graph [ " + "a [ " * 10**5, "levels of nesting"),
    "entities": (lambda: f"<!DOCTYPE g [{ENTITIES}]><graphml>&e9;</graphml>", "entities"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_refused_cheaply(read, name):
    build, message = HOSTILE[name]
    content = build()
    tracemalloc.start()
    try:
        with pytest.raises(fast.InputError, match=f"data.txt: .*{message}"):
            read(content)
        assert tracemalloc.get_traced_memory()[1] < 200e6
    finally:
        tracemalloc.stop()


SAMPLES = [
    b"node1,node2,node3\n1,2,3\n2,3\n",
    b"group,member\ng,a\ng,b\nh,b\n",
    b"source,target,count\na,b,2\nb,c,1\n",
    b",a,b\na,0,1\nb,1,0\n",
    b"p edge 3 2\ne 1 2\ne 2 3\n",
    MARKET.encode() + b"coordinate real symmetric\n3 3 2\n2 1 1\n3 2 4\n",
    b'{"incidences": [{"edge": 1, "node": 2}]}',
    b"graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]",
    b'<graphml><graph><node id="a"/><edge source="a" target="a"/></graph></graphml>',
    npy_header((2, 2)) + bytes(32),
    npz(sparse.csr_array([[0, 1], [1, 0]])),
]
EDITS = st.tuples(st.floats(0, 1), st.integers(0, 4), st.text(',\n "#-.019ae[]', max_size=3))


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
@given(edits=st.lists(EDITS, min_size=1, max_size=3))
def test_damage_gives_valid_counts_or_an_input_error(tmp_path_factory, sample, edits):
    for share, removed, added in edits:
        at = int(share * len(sample))
        sample = sample[:at] + added.encode() + sample[at + removed :]
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(sample)
    with suppress(fast.InputError):
        found = fast.read(path)
        assert found.matrix.shape == (len(set(found.labels)),) * 2
        assert (found.matrix != found.matrix.T).nnz == 0 and (found.matrix.data > 0).all()
