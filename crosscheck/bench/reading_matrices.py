"""`read` on DIMACS, Matrix Market and NumPy's files, beside their usual readers."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.io import mmread, mmwrite

import fast

from .files import PANDAS, TINY, USUAL, file_race, read_csv, write_rows
from .projection import coo_pairs


def _counts(edges: Any) -> Any:
    return fast.cooccurrence(edges).matrix


def _write_mtx(path: Path, edges: Any, symmetry: str = "symmetric") -> None:
    mmwrite(path, _counts(edges), symmetry=symmetry)


def _write_real_mtx(path: Path, edges: Any) -> None:
    lower = sparse.tril(_counts(edges)).astype(float)
    lower.data += np.random.default_rng(0).random(lower.nnz)
    mmwrite(path, lower + lower.T, symmetry="symmetric")


def _write_dimacs(path: Path, edges: Any, shuffled: bool = False) -> None:
    graph, rng = sparse.triu(_counts(edges)), np.random.default_rng(0)
    ends = np.column_stack(graph.coords) + 1
    ends = rng.permuted(rng.permutation(ends), axis=1) if shuffled else ends
    write_rows(path, ends, "e {} {}\n", f"p edge {graph.shape[0]} {graph.nnz}\n")


def _write_dense(path: Path, edges: Any) -> None:
    (np.save if path.suffix == ".npy" else np.savez)(path, _counts(edges).toarray())


def _write_sparse(path: Path, edges: Any) -> None:
    sparse.save_npz(path, _counts(edges))


def _dimacs_by_pandas(path: Path) -> Any:
    ends = read_csv(path, sep=" ", skiprows=1, header=None, usecols=[1, 2]).to_numpy(np.int32)
    return coo_pairs(ends - 1, ends.max())


def _edges_by_numpy(path: Path) -> Any:
    edges = np.load(path).astype(np.int32)
    return coo_pairs(edges, edges.max() + 1)


_DIMACS = {PANDAS: _dimacs_by_pandas}
_MTX = {"SciPy": lambda path: mmread(path).tocsr()}
_NPY = {"NumPy with SciPy": lambda path: sparse.csr_array(np.load(path))}
_NPZ = {"NumPy with SciPy": lambda path: sparse.csr_array(np.load(path)["arr_0"])}
_DENSE: dict[str, Any] = {"n": 2000, "m": 10**6}
_LARGE: dict[str, Any] = {"n": 100_000, "m": 3_000_000, "size": "large"}
_UNSORTED, _GENERAL = partial(_write_dimacs, shuffled=True), partial(_write_mtx, symmetry="general")

RACES = [
    file_race("dimacs.tiny", "DIMACS", "a.clq", _write_dimacs, _DIMACS, **TINY),
    file_race("dimacs", "DIMACS", "a.clq", _write_dimacs, _DIMACS, **USUAL),
    file_race("dimacs.unsorted", "shuffled DIMACS", "a.clq", _UNSORTED, _DIMACS, **USUAL),
    file_race("mtx.tiny", "Matrix Market", "a.mtx", _write_mtx, _MTX, **TINY),
    file_race("mtx", "Matrix Market", "a.mtx", _write_mtx, _MTX, **USUAL),
    file_race("mtx.large", "Matrix Market", "a.mtx", _write_mtx, _MTX, **_LARGE),
    file_race("mtx.real", "real Matrix Market", "a.mtx", _write_real_mtx, _MTX, **USUAL),
    file_race("mtx.general", "both triangles in Matrix Market", "a.mtx", _GENERAL, _MTX, **USUAL),
    file_race("npy.tiny", "a dense .npy", "a.npy", _write_dense, _NPY, **TINY),
    file_race("npy", "a dense .npy", "a.npy", _write_dense, _NPY, **_DENSE),
    file_race(
        "npy.edges",
        "edges in .npy",
        "a.npy",
        np.save,
        {"NumPy with SciPy": _edges_by_numpy},
        **USUAL,
    ),
    file_race("npz.dense", "a dense .npz", "a.npz", _write_dense, _NPZ, **_DENSE),
    file_race(
        "npz.sparse",
        "a sparse .npz",
        "a.npz",
        _write_sparse,
        {"SciPy": sparse.load_npz},
        n=20_000,
        m=200_000,
    ),
]
