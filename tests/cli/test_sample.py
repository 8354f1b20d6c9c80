import json
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array, load_npz

import fast
from fast.cli import instances
from fast.hypergraph.fitting import edge_size
from fast.inputs import as_counts

ENDINGS = ["mtx", "txt", "hif.json", "npz", "npy", "pairs", "mtx.gz", "npz.gz"]


def truth_of(name):
    return json.loads(Path(f"{name}.truth.json").read_text())


def same(first, second):
    return first.shape == second.shape and (csr_array(first) != csr_array(second)).nnz == 0


@pytest.fixture(autouse=True)
def _several_blocks(monkeypatch):
    monkeypatch.setattr(instances, "_BLOCK_ENTRIES", 50)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    ("n", "d", "k", "p"), [(12, 3, 5, 0.5), (200, 4, 5, 1e-7), (30, 2, 4, 0.02), (5, 3, 3, 0)]
)
def test_a_hypergraph_reads_back_the_same(run, ending, n, d, k, p):
    name = f"drawn.{ending}"
    done = run(f"sample {name} -n {n} -d {d} -k {k} -p {p} --seed 4")
    found, truth = fast.read(name), truth_of(name)
    if d > 2 and found.edges is not None:
        edges, clique = fast.hypergraph.sample_edges(n, d, k, p, rng=4)
        counts = fast.cooccurrence(edges, nodes=range(n)).matrix
    else:
        counts, clique = fast.sample_hpc(n, d, k, p, rng=4)
    assert same(found.matrix, counts)
    assert truth["clique"] == [found.labels[row] for row in clique]
    assert ending == "npy" or edge_size(as_counts(found), None) == d
    assert f"{n} nodes, {counts.sum() // (d * (d - 1)):,} edge" in done.out


@pytest.mark.parametrize("ending", [*ENDINGS, "clq"])
def test_a_graph_reads_back_the_same(run, ending):
    name = f"drawn.{ending}"
    run(f"sample --sizes 5,4 3 {name} --extra 150 -p 0.005 --seed 1")
    graph, cliques = fast.sample_disjoint_cliques([5, 4, 3], extra=150, p=0.005, rng=1)
    found = fast.read(name)
    assert same(found.matrix, graph)
    assert truth_of(name)["cliques"] == [[found.labels[row] for row in rows] for rows in cliques]


@pytest.mark.parametrize("ending", [*ENDINGS, "clq"])
def test_a_draw_with_no_edges_keeps_its_nodes(run, ending):
    assert run(f"sample none.{ending} -n 6 -d 2 -k 0 -p 0").status == 0
    assert same(fast.read(f"none.{ending}").matrix, np.zeros((6, 6)))


def test_scipy_reads_a_sparse_archive(run):
    run("sample drawn.npz -n 300 -p 1e-5 --seed 0")
    assert same(load_npz("drawn.npz"), fast.read("drawn.npz").matrix)


def test_the_bare_command_makes_an_instance_that_recover_solves(run):
    run("sample planted.mtx --seed 0")
    assert run("recover planted.mtx --json").json["members"] == truth_of("planted.mtx")["clique"]


def test_the_adversarys_cliques_are_found(run):
    drawn = run("sample -o decoy.clq --sizes 12,12 --noise-edges 20 --seed 0 --json").json
    found = run("cliques decoy.clq --count 2 --json").json
    assert drawn["model"] == "adversarial"
    assert sorted(found["cliques"]) == sorted(drawn["cliques"])
    assert found["input"]["edges"] == 2 * 66 + 20


def test_the_reported_options_repeat_the_draw(run):
    options = run("sample first.mtx.gz -n 30").out.split("drawn by")[1].splitlines()[0]
    run(f"sample again.mtx.gz {options}")
    run("sample other.mtx.gz -n 30")
    first, again, other = (
        Path(f"{name}.mtx.gz").read_bytes() for name in ("first", "again", "other")
    )
    assert first == again != other


def test_someones_data_is_replaced_only_on_request(run):
    Path("mine.csv").write_text("a,b,c\n")
    assert run("sample mine.csv -n 5").status == run("sample --sizes 3 mine.csv").status == 2
    assert Path("mine.csv").read_text() == "a,b,c\n"
    assert run("sample -o mine.csv -n 5").status == 0
    assert run("sample mine.csv -n 6").status == 0  # it is now a sample


def test_without_a_file_the_instance_goes_to_stdout(run):
    done = run("sample -n 3 -p 0 --seed 0")
    assert done.out.splitlines()[1:] == ["% d = 3", "3 3 3", "2 1 1", "3 1 1", "3 2 1"]
    assert "1, 2, 3" in done.err
    assert run("sample -n 3 -p 0 --json").json["adjacency"] == [[2, 1, 1], [3, 1, 1], [3, 2, 1]]
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("x.xlsx", "--format"),
        ("x.clq -d 3", "only graphs"),
        ("x.mtx -o y.mtx", "not both"),
        ("x.mtx -n 5 -k 6", "k = 6"),
        ("x.mtx --model hypergraph --sizes 3", "not --sizes"),
        ("--sizes 3,0 x.mtx", "1 or more"),
        ("x.mtx --truth ./x.mtx", "both write"),
        ("x.mtx -n 1000000000000", "limit"),
        ("x.mtx -n 20000 -d 5", "limit"),
        ("x.txt -n 5000 -d 3", "limit"),
        ("x.npy -n 100000 -k 0 -p 0", "limit"),
    ],
)
def test_refusals_leave_no_file(run, options, cause):
    done = run(f"sample {options}")
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
    assert list(Path().iterdir()) == []
