import json
from pathlib import Path

import pytest

from crosscheck.sweep.experiment import experiments
from crosscheck.sweep.experiments import graphs
from crosscheck.sweep.experiments.figure_1 import clique_sizes
from crosscheck.sweep.grid import sweep_of


@pytest.fixture
def summary(sweep):
    def run(line, **options):
        done = sweep(f"{line} --json --out a.jsonl", **options)
        assert done.status == 0, done.err
        return json.loads(done.out)[0]["summary"]

    return run


def successes(rows, column):
    return [row[column] and row[column]["successes"] for row in rows]


def verdicts(summary):
    return [finding["agrees"] for finding in summary["findings"]]


@pytest.mark.parametrize("name", experiments())
def test_each_preset_is_a_valid_grid(name):
    assert len(sweep_of(experiments()[name], [], 0).cells) > 20


def test_clique_sizes_are_the_papers():
    for size in range(2, 101):
        sizes = clique_sizes(200, size)
        assert (len(sizes), sum(sizes), min(sizes)) == (200 // size, 200, size)
        assert max(sizes) <= 2 * size


def test_figure_1_fails_for_small_cliques_though_they_cover_every_node(summary):
    found = summary("figure-1 n=40 p=0.3 size=2,20 --trials 3")
    for way in graphs.WAYS:
        assert successes(found["tables"]["recovery"], way) == [0, 3]
    assert verdicts(found)[0] is True


def test_a_solve_that_hits_its_cap_is_undecided_without_a_proof(summary, monkeypatch):
    monkeypatch.setattr(graphs, "_MOST_ITERATIONS", 1)
    hopeless, close = summary("figure-1 n=60 p=0.3 size=2,6 --trials 8")["tables"]["recovery"]
    assert (hopeless["undecided"], hopeless["relaxation"]["trials"]) == (0, 8)
    assert close["undecided"] > 0  # about a third of these draws have a second cover


@pytest.mark.parametrize(
    ("ratio", "rival", "recovers"),
    [(0.9, False, True), (1.1, True, False), (1.1, False, None), (None, False, None)],
)
def test_only_a_proof_or_a_second_cover_settles_a_capped_solve(ratio, rival, recovers):
    record = {"converged": False, "distance": 0.0, "ratio": ratio, "rival": rival}
    assert graphs.relaxation_recovers(record) is recovers


def test_an_adversary_wins_with_enough_edges(summary):
    found = summary("adversary size=8 count=2 extra=30 rho=0.05,1.5 --trials 3")
    assert successes(found["tables"]["recovery"], "relaxation") == [3, 0]
    assert verdicts(found) == [True, True]


@pytest.mark.parametrize("task", ["detection", "recovery"])
def test_every_method_finds_a_large_clique_and_misses_a_small_one(summary, task):
    rows = summary(f"{task} n=60 k=4,25 --trials 3")["tables"]["rates"]
    assert successes(rows[1::2], task) == [3, 3, 3]
    assert sum(successes(rows[::2], task)) <= (2 if task == "detection" else 0)


def test_the_papers_exponent_in_n_is_found(summary):
    found = summary("detection n=70:630:x3 method=spectral --trials 30", figures=True)
    [row] = found["tables"]["exponents"]
    slope = row["of_k_-_d/2"]
    assert abs(slope["value"] - 0.5) < 3 * slope["standard_error"] < 0.15
    assert Path("a.jsonl.png").read_bytes().startswith(b"\x89PNG")


def test_sparse_cliques_and_a_constant_that_is_too_small(summary):
    found = summary("sparse n=300 k=0,8 constant=1 --trials 6")
    assert successes(found["tables"]["rates"], "algorithm_1") == [None, 6]
    assert verdicts(found) == [False, None, True, True]


def test_the_null_level_of_a_graph_is_two(summary):
    found = summary("null-level n=800 d=2 p=0.5 --trials 4")
    assert found["tables"]["levels"][0]["norm_over_sigma"]["value"] == pytest.approx(2, rel=0.02)


def test_false_alarms_are_counted_and_an_excess_is_noticed(summary):
    found = summary("false-alarms n=60 d=3 p=0.5 method=spectral null=known alpha=0.3 --trials 60")
    alarms = found["tables"]["pooled"][0]["false_alarms"]
    assert alarms["low"] < 0.3 < alarms["high"]
    assert verdicts(found) == [True]
    cell = {"n": 60, "d": 3, "p": 0.5, "method": "auto", "null": "known", "alpha": 0.05}
    records = [cell | {"detected": at < 15} for at in range(100)]
    assert experiments()["false-alarms"].summarise(records).findings[0].agrees is False
