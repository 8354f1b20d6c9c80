import json
from pathlib import Path

import pytest

from crosscheck.sweep import running, store, worker
from crosscheck.sweep.experiment import experiments

VERSION_1 = Path(__file__).parent / "version-1"
LINE = "null-level n=10,12 d=3 p=0.5 --trials 3 --out a.jsonl --json"
FILE = Path("a.jsonl")


def test_a_file_cut_anywhere_resumes_to_the_same_bytes(sweep):
    first, whole = sweep(LINE), FILE.read_bytes()
    ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]
    for cut in {0, 5, *(end + step for end in ends for step in (-9, 0, 1))}:
        FILE.write_bytes(whole[:cut])
        again = sweep(LINE)
        assert (FILE.read_bytes(), again.out) == (whole, first.out)
        assert len(again.ran) == 6 - max(0, whole[:cut].count(b"\n") - 1)


def test_trials_can_be_raised_and_lowered(sweep):
    three = sweep(LINE)
    assert {task.trial for task in sweep(f"{LINE} --trials 5").ran} == {3, 4}
    again = sweep(LINE)
    assert (again.out, again.ran) == (three.out, [])
    assert json.loads(sweep("a.jsonl --json").out)[0]["trials"] == 10


def test_each_grid_has_its_own_default_file(sweep):
    assert [sweep(f"null-level n={n} d=2 --trials 1").status for n in (10, 11, 10)] == [0, 0, 0]
    assert len(list(Path("sweeps").iterdir())) == 2


@pytest.mark.parametrize(
    "other", ["null-level n=10 d=3 p=0.5", "null-level n=10,12 d=3 p=0.5 --seed 1", "adversary"]
)
def test_another_grid_is_refused(sweep, other):
    sweep(LINE)
    FILE.write_bytes(before := FILE.read_bytes()[:-5])
    done = sweep(f"{other} --out a.jsonl")
    assert (done.status, FILE.read_bytes()) == (2, before)
    assert "another grid's results (crosscheck sweep null-level n=10,12 d=3 p=0.5)" in done.err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: b"my notes", "not a results file"),
        (lambda text: b"\n", "not a results file"),
        (lambda text: b'{"format":"other"}\n', "not a results file"),
        (lambda text: text.replace(b'"version":1', b'"version":2'), "version 2"),
        (lambda text: text.replace(b"null-level", b"unheard-of"), "no experiment 'unheard-of'"),
        (lambda text: text.replace(b'"n":10', b'"n":"<b>"'), "line 1: "),
        (lambda text: text.replace(b'"trial":1', b'"trial":0'), "line 4: it repeats a trial"),
        (lambda text: text.replace(b'{"cell":{"n":12', b'{"cell":{"n":13'), "line 3: its cell"),
        (lambda text: text.replace(b'"norm"', b'"mean"'), "line 2: "),
        (lambda text: text.replace(b'"trial":2', b"\xff\x00"), "line 6: "),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_and_left_alone(sweep, damage, cause):
    sweep(LINE)
    FILE.write_bytes(before := damage(FILE.read_bytes()))
    for line in (LINE, "a.jsonl"):
        done = sweep(line)
        assert (done.status, FILE.read_bytes()) == (2, before)
        assert cause in done.err


def test_a_second_writer_is_refused_but_a_reader_is_not(sweep):
    sweep(LINE)
    with store.journal(FILE, store.read(FILE).sweep):
        assert "another sweep is writing" in sweep(LINE).err
        assert sweep("a.jsonl").status == 0
    assert sweep(LINE).status == 0


def test_two_releases_do_not_share_a_file(sweep, monkeypatch):
    sweep(LINE)
    monkeypatch.setattr(running, "release", lambda: "99")
    assert sweep(LINE).status == 0
    assert "finish it with that release" in sweep(f"{LINE} --trials 4").err


def test_a_worker_of_another_release_refuses():
    task = worker.Task("0.0", "null-level", 0, {"n": 10, "d": 2, "p": 0.5}, 0)
    assert "this sweep needs 0.0" in worker.answer(task)


@pytest.mark.parametrize("name", experiments())
def test_version_1_files_still_open(sweep, name):
    """These files are never regenerated: they stand for what users have stored."""
    path = VERSION_1 / f"{name}.jsonl"
    before = path.read_bytes()
    done = sweep([str(path), "--json", "--figure", "a.svg"], figures=True)
    [study] = json.loads(done.out)
    assert (study["experiment"], study["trials"]) == (name, before.count(b"\n") - 1)
    assert path.read_bytes() == before
    assert "<svg" in Path("a.svg").read_text()
