"""Write an instance so that `fast.read` finds the same counts, isolated nodes and edge size."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from gzip import GzipFile
from io import UnsupportedOperation
from itertools import chain, islice
from typing import Any

import numpy as np

from fast import limits
from fast.counts import Array
from fast.io.limits import enforce_declared_nodes

from .instances import Instance
from .lines import write_lines


class _Compressed(GzipFile):
    def seek(self, offset: int, whence: int = 0) -> int:
        raise UnsupportedOperation("seek")  # this tells a zip archive not to go back


def write(file: Any, instance: Instance, format: str, *, compress: bool) -> None:
    # No name and no time in the gzip header, so that a seed always gives the same bytes.
    with _Compressed("", "wb", 4, file, mtime=0) if compress else nullcontext(file) as stream:
        _WRITERS[format](stream, instance)


def _mtx(file: Any, instance: Instance) -> None:
    n, d, pairs = instance.n, instance.d, instance.contents.pairs
    enforce_declared_nodes(n, pairs)
    field, stated = ("pattern", "") if d == 2 else ("integer", f"% d = {d}\n")
    banner = f"%%MatrixMarket matrix coordinate {field} symmetric\n"
    file.write(f"{banner}{stated}{n} {n} {pairs}\n".encode())
    columns = 2 if d == 2 else 3
    blocks = (block[:, :columns] for block in instance.pair_blocks())
    write_lines(file, " ".join(["%d"] * columns) + "\n", blocks, pairs)


def _pairs(file: Any, instance: Instance) -> None:
    file.write(f"# d = {instance.d}\nsource,target,count\n".encode())
    write_lines(file, "%d,%d,%d\n", instance.pair_blocks(), instance.contents.pairs)
    isolated = instance.isolated()
    write_lines(file, "%d,%d,0\n", [np.column_stack([isolated, isolated])], len(isolated))


def _edges(file: Any, instance: Instance) -> None:
    file.write((",".join(f"node{place + 1}" for place in range(instance.d)) + "\n").encode())
    line = ",".join(["%d"] * instance.d) + "\n"
    write_lines(file, line, instance.edge_blocks(), instance.contents.edges)
    isolated = instance.isolated()
    write_lines(file, "%d\n", [isolated], len(isolated))


def _dimacs(file: Any, instance: Instance) -> None:
    pairs = instance.contents.pairs
    enforce_declared_nodes(instance.n, pairs)
    file.write(f"p edge {instance.n} {pairs}\n".encode())
    write_lines(file, "e %d %d\n", instance.edge_blocks(), pairs)


def _hif(file: Any, instance: Instance) -> None:
    nodes = np.arange(instance.n) + instance.first_label
    file.write(b'{"network-type": "undirected", "nodes": [')
    _json_list(file, '{"node": %d}', [nodes], instance.n)
    file.write(b', "incidences": [')
    total = instance.d * (instance.contents.edges or 0)
    _json_list(file, '{"edge": %d, "node": %d}', _incidences(instance), total)
    file.write(b"}\n")


def _incidences(instance: Instance) -> Iterator[Array]:
    written = 0
    for edges in instance.edge_blocks():
        ids = np.arange(written, written := written + len(edges)).repeat(instance.d)
        yield np.column_stack([ids, edges.ravel()])


def _json_list(file: Any, entry: str, blocks: Iterable[Array], total: int) -> None:
    filled = (block for block in blocks if len(block))
    for first in islice(filled, 1):  # it alone has no comma before it
        write_lines(file, f"\n{entry}", [first[:1]], 1)
        write_lines(file, f",\n{entry}", chain([first[1:]], filled), total - 1)
    file.write(b"\n]")


def _npy(file: Any, instance: Instance) -> None:
    limits.DENSE_NODES.enforce(instance.n, "an .npy file")
    matrix = instance.matrix
    np.save(file, matrix if isinstance(matrix, np.ndarray) else matrix.toarray())


def _npz(file: Any, instance: Instance) -> None:
    matrix = instance.matrix
    if isinstance(matrix, np.ndarray):
        np.savez(file, matrix=matrix, d=instance.d)
        return
    enforce_declared_nodes(instance.n, matrix.nnz)
    # The arrays of scipy.sparse.save_npz, so that load_npz reads the file too.
    parts = {
        name: getattr(matrix, name) for name in ("format", "shape", "data", "indices", "indptr")
    }
    np.savez(file, **parts, _is_array=True, d=instance.d)


_WRITERS: dict[str, Callable[[Any, Instance], None]] = {
    "mtx": _mtx,
    "pairs": _pairs,
    "edges": _edges,
    "dimacs": _dimacs,
    "hif": _hif,
    "npy": _npy,
    "npz": _npz,
}
