import errno
import os
from pathlib import Path

import pytest

import fast
from fast import plots
from fast.plots.style import Picture


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--csv graph.clq", "overwrite the input"),
        ("--certificate ./link.json", "overwrite the input"),
        ("--csv hard.csv", "overwrite the input"),
        ("--csv out --certificate folder/../out", "both write"),
        ("--csv - --json", "standard output"),
        ("--csv absent/out.csv", "No such file"),
        ("--csv folder", "name of a file"),
        ("--csv new/", "name of a file"),
        ("--csv=", "name of a file"),
        ("--plot out.docx", ".png"),
        ("--count 0", "1 or more"),
        ("--time-limit nan", "above 0"),
        ("--seed -1", "0 or more"),
        ("--format xls", "invalid choice"),
    ],
)
def test_bad_options_are_refused_before_the_file_is_read(run, graph, monkeypatch, options, cause):
    os.mkdir("folder")
    os.symlink(graph, "link.json")
    os.link(graph, "hard.csv")
    before = snapshot()
    monkeypatch.setattr(fast, "read", pytest.fail)
    done = run(f"cliques {graph} {options}")
    assert (done.status, done.out, snapshot()) == (2, "", before)
    assert cause in done.err


def test_a_missing_matplotlib_is_reported_before_the_file_is_read(run, monkeypatch):
    monkeypatch.setattr(plots, "find_spec", lambda name: None)
    done = run("recover absent.txt --plot out.png")
    assert done.status == 2
    assert "plantedclique[plot]" in done.err


@pytest.mark.parametrize("source", ["set", "set/x-nverts.txt"])
def test_every_file_of_a_data_set_is_protected(run, source):
    os.mkdir("set")
    Path("set/x-nverts.txt").write_text("3\n2\n")
    Path("set/x-simplices.txt").write_text("1\n2\n3\n3\n4\n")
    before = snapshot()
    done = run(f"recover {source} --csv set/x-simplices.txt")
    assert (done.status, snapshot()) == (2, before)
    assert "overwrite the input" in done.err


def test_bad_input_names_file_and_line_and_keeps_old_outputs(run):
    Path("bad.clq").write_text("p edge 3 2\ne 1 2\ne 2 9\n")
    Path("out.csv").write_text("old")
    before = snapshot()
    done = run("cliques bad.clq --csv out.csv --json")
    assert (done.status, done.out, snapshot()) == (2, "", before)
    assert done.err.startswith("plantedclique: error: bad.clq: line 3")


@pytest.mark.parametrize(
    ("failure", "status"), [(OSError(errno.ENOSPC, "No space"), 2), (KeyboardInterrupt(), 130)]
)
def test_one_failed_output_writes_none_but_keeps_the_answer(
    run, graph, monkeypatch, failure, status
):
    def savefig(self, file, format):
        file.write(b"half")
        raise failure

    monkeypatch.setattr(Picture, "savefig", savefig)
    Path("out.csv").write_text("old")
    before = snapshot()
    done = run(f"cliques {graph} --csv out.csv --plot out.png --certificate out.json")
    assert (done.status, snapshot()) == (status, before)
    assert "1, 2, 3, 4" in done.out
    assert status != 2 or "out.png: No space" in done.err


def test_csv_on_stdout_moves_the_summary_to_stderr(run, graph):
    done = run(f"cliques {graph} --csv -")
    assert done.out.split() == ["node,clique", "1,1", "2,1", "3,1", "4,1"]
    assert "proven optimal" in done.err


@pytest.mark.parametrize(
    ("name", "start"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_the_name_selects_the_picture_format(run, graph, name, start):
    assert run(f"cliques {graph} --plot {name}").status == 0
    assert Path(name).read_bytes().startswith(start)
