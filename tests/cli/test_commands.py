import csv
import json
from dataclasses import fields
from importlib.metadata import version
from itertools import combinations
from pathlib import Path

import pytest

import fast
from crosscheck.cli import main as crosscheck
from fast.cli import demo, detect, recover
from fast.hypergraph import detection, recovery


def rows(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_version(run):
    assert run("--version").out == f"plantedclique {version('plantedclique')}\n"


def test_choices_are_the_librarys():
    assert (detect.METHODS, detect.NULLS) == (detection.METHODS, detection.NULLS)
    assert recover.METHODS == recovery.METHODS


@pytest.mark.parametrize("name", ["detect", "recover", "cliques"])
def test_first_line_says_what_was_read(run, name):
    Path("small.csv").write_text("node1,node2,node3\na,b,c\nb,c\nd\n")
    first = run(f"{name} small.csv").out.splitlines()[0]
    assert first == (
        "Read small.csv as edges: 4 nodes, 3 edges of sizes 1 to 3 (skipped the header on line 1)"
    )


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("detect", lambda: fast.hypergraph.Detection),
        ("recover", lambda: fast.hypergraph.Recovery),
        ("cliques", lambda: fast.disjoint.DisjointCliques),
    ],
)
def test_json_is_alone_on_stdout_with_the_results_field_names(run, team, line, result):
    done = run(f"{line} planted.json --json")
    public = {field.name for field in fields(result()) if not field.name.startswith("_")}
    assert set(done.json) == public | {"input"}
    assert done.json["input"]["sizes"] == {"3": 116}
    assert done.err.startswith("Read planted.json as hif")


def test_detect_passes_its_options_on(run, team):
    found = run("detect planted.json --json --method spectral -p 0.01 --alpha 0.2 --seed 3").json
    direct = fast.detect(fast.read("planted.json"), method="spectral", p=0.01, alpha=0.2, rng=3)
    assert (found["pvalue"], found["threshold"]) == (direct.pvalue, direct.threshold)
    assert run("detect planted.json --json --null uniform").json["null"] == "uniform"


def test_a_rejected_null_is_not_called_a_clique(run, team):
    out = run("detect planted.json --csv row.csv").out
    assert "Significant at level 0.05" in out
    assert "clique" not in out
    assert [row["detected"] for row in rows("row.csv")] == ["True"]


def test_the_papers_constant_claims_no_significance(run, team):
    line = "detect planted.json --method spectral --constant 1"
    assert "ignificant" not in run(line).out
    assert run(f"{line} --json").json["pvalue"] is None


def test_recover_names_the_members(run, team):
    out = run("recover planted.json --csv nodes.csv").out
    assert "consistent with a clique" in out
    assert set(out.split("members")[1].replace(",", " ").split()) == set(team)
    table = rows("nodes.csv")
    assert len(table) == 60
    assert {row["node"] for row in table if row["group"] == "1"} == set(team)


def test_a_dense_group_is_not_called_a_clique(run):
    ring = [(start, (start + 1) % 200, (start + 3) % 200) for start in range(200)]
    most = [edge for edge in combinations(range(0, 120, 10), 3) if sum(edge) % 30]
    Path("dense.txt").write_text("".join(f"{a} {b} {c}\n" for a, b, c in ring + most))
    out = run("recover dense.txt").out
    assert "12 nodes, significant" in out
    assert "clique" not in out


def test_a_set_of_a_given_size_in_noise_is_not_significant(run):
    run("sample noise.mtx -n 60 -k 0 --seed 0")
    assert (
        "No significant group: the set of 6 found may be chance"
        in run("recover noise.mtx -k 6").out
    )
    assert run("recover noise.mtx --json").json["members"] == []


def test_runs_repeat_without_a_seed(run):
    run("sample noise.mtx -n 40 -k 0 --seed 0")
    for line in ("detect noise.mtx --method spectral --json", "recover noise.mtx -k 5 --json"):
        assert run(line).out == run(line).out


def test_names_stand_beside_ids(run):
    Path("hyperedges-x.txt").write_text("1,2,3\n3,4\n")
    Path("node-names-x.txt").write_text("Ann\nBob\nAnn\nDee\n")
    assert "1 (Ann), 2 (Bob), 3 (Ann)" in run("cliques hyperedges-x.txt --csv c.csv").out
    assert [row["name"] for row in rows("c.csv")] == ["Ann", "Bob", "Ann"]


def test_cliques_writes_a_certificate_that_verifies(run, graph):
    found = run(f"cliques {graph} --count 2 --certificate proof.json --csv c.csv --json").json
    assert (found["cliques"], found["optimal"]) == ([[1, 2, 3, 4], [5, 6, 7]], True)
    assert [row["clique"] for row in rows("c.csv")] == list("1111222")
    assert crosscheck(["verify", graph, found["certificate"]["file"]]) == 0


def test_optimal_and_unique_are_separate_facts(run):
    Path("two.txt").write_text("a b c\nd e f\n")
    out = " ".join(run("cliques two.txt --format edges").out.split())
    assert "covering 3 nodes, proven optimal" in out
    assert "unique not proven" in out


def test_a_time_limit_leaves_an_honest_gap(run):
    run("sample hard.clq -n 300 -d 2 -k 0 -p 0.9 --seed 0")
    done = run("cliques hard.clq --time-limit 0.2")
    assert done.status == 0
    assert "not proven optimal" in done.out


def test_demo_solves_both_problems(run):
    done = run("demo")
    assert (done.status, done.out.count("Check passed")) == (0, 2)
    found = run("demo --json --seed 1").json
    assert found["hypergraph"]["recovery"]["members"] == found["hypergraph"]["planted"]
    assert found["graph"] == run("demo graph --json --seed 1").json["graph"]


def test_demo_fails_when_the_clique_is_too_small_to_find(run, monkeypatch):
    monkeypatch.setattr(demo, "_K", 4)
    done = run("demo hypergraph")
    assert (done.status, done.out.count("Check FAILED")) == (1, 1)


def test_students_planted_in_the_high_school_data(run, public_data):
    [source] = public_data.glob("hypergraphs/contact-high-school-classes/hyperedges-*")
    students = list(range(5, 325, 20))
    triples = "".join(f"{a},{b},{c}\n" for a, b, c in combinations(students, 3))
    Path("school.txt").write_text(source.read_text() + triples)
    assert json.loads(run("recover school.txt --json").out)["members"] == students
