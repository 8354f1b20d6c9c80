"""`crosscheck faults` from end to end, on a few faults that need no compiling."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from crosscheck.cli import main
from crosscheck.faults import command
from crosscheck.faults.fault import Fault, copy_packages, plant
from crosscheck.faults.trial import control, try_fault

ROOT = Path(__file__).parents[2]
REAL = Fault(
    "real",
    "the dual value lacks its factor 2",
    file="reference/disjoint/theorems.py",
    right="2 * sum(dual.lam)",
    wrong="sum(dual.lam)",
    checks=["disjoint:Equation 12"],
)


def test_a_fault_is_caught_and_the_source_is_untouched(capsys):
    file = ROOT / "reference/disjoint/definiteness.py"
    before = file.read_bytes(), file.stat().st_mtime_ns
    assert main(["faults", "multipliers.zero-pivot", "--seed", "3"]) == 0
    output = capsys.readouterr().out
    assert "agree:disjoint.semidefinite passes, and with the fault: rank" in output
    assert output.endswith("1 caught\n")
    assert (file.read_bytes(), file.stat().st_mtime_ns) == before


def test_only_a_failed_comparison_is_a_catch(monkeypatch, capsys):
    faults = [
        REAL,
        replace(REAL, name="harmless", wrong="sum(dual.lam) * 2"),
        replace(REAL, name="import", wrong="2 * ("),
        replace(REAL, name="crash", wrong="undefined"),
        replace(REAL, name="absent", right="no such text"),
        replace(REAL, name="ambiguous", right="dual"),
        replace(REAL, name="moved", file="reference/nowhere.py"),
    ]
    monkeypatch.setattr(command, "gather", lambda *_: faults)
    assert main(["faults", "--json"]) == 1
    real, harmless, *errors = json.loads(capsys.readouterr().out)
    assert (real["status"], list(real["caught_by"])) == ("caught", REAL.checks)
    assert (harmless["status"], harmless["missed_by"]) == ("survived", REAL.checks)
    causes = ["SyntaxError", "NameError", "0 times", "times, not once", "there is no"]
    for trial, cause in zip(errors, causes, strict=True):
        assert trial["status"] == "error"
        assert cause in trial["error"]


def test_a_check_that_fails_anyway_catches_nothing(tmp_path):
    copy_packages(tmp_path)
    plant(REAL, tmp_path)
    fault = replace(REAL, right="count * dual.mu", wrong="dual.mu")
    trial = try_fault(fault, tmp_path, 0, control([fault], tmp_path, 0))
    assert trial.status == "error"
    assert "fails without the fault: the dual value" in trial.error


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_the_list(options, capsys):
    assert main(["faults", "checker", "--list", *options]) == 0
    output = capsys.readouterr().out
    assert "checker.overlap" in output
    assert "spectral" not in output


def test_an_unknown_fault_is_bad_input(capsys):
    assert main(["faults", "nonsense"]) == 2
    assert "nothing is called 'nonsense'" in capsys.readouterr().err
