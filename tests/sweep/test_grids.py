import json
from pathlib import Path

import pytest

from crosscheck.sweep.experiment import experiments
from crosscheck.sweep.grid import sweep_of
from crosscheck.sweep.values import expanded


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3", [3]),
        ("3:5,9", [3, 4, 5, 9]),
        ("0.1:0.3:0.1", [0.1, 0.2, 0.3]),
        ("10:35:10", [10, 20, 30]),
        ("1e3:1e5:x10", [1e3, 1e4, 1e5]),
    ],
)
def test_lists_and_ranges(text, values):
    assert list(map(float, expanded(text))) == values


def test_a_grid_is_the_same_however_it_is_spelled():
    def fingerprint(words, seed=0):
        return sweep_of(experiments()["null-level"], words.split(), seed).fingerprint

    usual = fingerprint("n=100,200 d=3 p=0.5,log")
    assert fingerprint("p=1.0log,.50 d=3,3 n=2e2,100") == usual
    assert fingerprint("n=100,200 d=3 p=0.5,2log") != usual
    assert fingerprint("n=100,200 d=3 p=0.5,log", seed=1) != usual


def test_a_trial_depends_on_the_seed_the_cell_and_its_number_alone(sweep, trials_in):
    sweep("null-level n=20 d=3 p=0.5 --trials 2 --out small.jsonl")
    sweep("null-level n=10,20 d=2,3 p=0.5 --trials 3 --out large.jsonl")
    sweep("null-level n=20 d=3 p=0.5 --trials 2 --seed 1 --out other.jsonl")
    small, large, other = (trials_in(Path(f"{x}.jsonl")) for x in ("small", "large", "other"))
    assert len(small) == 2 and all(trial in large for trial in small)
    assert len({trial["outcome"]["norm"] for trial in large + other}) == 14


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nothing", "nothing is called 'nothing'"),
        ("null-level m=3", "no parameter 'm'; it has n, d, p"),
        ("null-level n=10 n=20", "n is given twice"),
        ("null-level n=", "n must be a whole number"),
        ("null-level n=10,2.5", "got '2.5'"),
        ("null-level n=1e999999999", "n must be a whole number"),
        ("null-level p=1", "strictly between 0 and 1"),
        ("null-level p=nan", "strictly between 0 and 1"),
        ("null-level p=-2log", "such as 2log"),
        ("null-level n=10 d=2 p=50log", "at n=10 d=2 p=50log: that rate makes p = 11.5"),
        ("null-level n=4 d=5", "d = 5 is more than"),
        ("null-level n=30:10", "a range that rises"),
        ("null-level n=10:30:0", "a range that rises"),
        ("null-level n=10:30:x1", "a range that rises"),
        ("null-level n=10:30:2:4", "FIRST:LAST"),
        ("null-level n=10:1e9", "at most 10,000 values"),
        ("null-level n=10:9000 p=0.01:0.99:0.01", "the limit is 100,000"),
        ("null-level --trials 1000000", "the limit is 5,000,000"),
        ("null-level --trials 0", "1 or more"),
        ("null-level --workers 2 --scheduler 127.0.0.1:1", "not allowed with"),
        ("null-level --scheduler here", "tcp://HOST:PORT"),
        ("figure-1 n=20 size=11", "at most n / 2"),
        ("recovery n=20 k=21", "k is more than"),
        ("recovery k=some", "or near"),
        ("recovery method=best", "one of spectral, auto, oracle"),
        ("false-alarms method=spectral null=degree", "has no cell"),
        ("n=10", "a grid needs exactly one experiment"),
        ("null-level sparse --out x.jsonl", "--out needs exactly one experiment"),
        ("null-level --figure x.png", "need matplotlib"),
        ("absent.jsonl", "absent.jsonl: No such file"),
    ],
)
def test_bad_input_is_named_before_any_trial(sweep, line, cause):
    done = sweep(line)
    assert (done.status, done.ran) == (2, [])
    assert cause in done.err
    assert not list(Path().rglob("*.jsonl"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--out a.png --figure a.png", "would overwrite"),
        ("--out a.jsonl --report ./a.jsonl", "would overwrite"),
        ("--figure a.png --report a.png", "would both write"),
        ("--figure a.gif", "must end in one of png"),
        ("--report missing/a.html", "cannot write in"),
        ("--out .", "not a regular file"),
    ],
)
def test_outputs_are_checked_before_any_trial(sweep, options, cause):
    done = sweep(f"null-level n=10 d=2 {options}", figures=True)
    assert (done.status, done.ran) == (2, [])
    assert cause in done.err


def test_a_cell_that_cannot_run_is_named_and_the_rest_are_kept(sweep, trials_in):
    done = sweep("adversary size=6 count=2 extra=4 rho=0.1,50 --out a.jsonl")
    assert done.status == 2
    assert "rho=50.0: with delta = 0.38 the adversary has room for" in done.err
    assert len(trials_in(Path("a.jsonl"))) == 1


def test_no_words_lists_the_experiments(sweep):
    assert all(f"\n{name}: " in sweep("").out for name in experiments())
    assert list(json.loads(sweep("--json").out)) == list(experiments())
