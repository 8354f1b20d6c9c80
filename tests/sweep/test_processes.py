"""Real processes: any number of workers, Ctrl-C, kill -9, and a Dask cluster on loopback."""

import json
import signal
import socket
from pathlib import Path

import psutil
import pytest

from crosscheck.sweep import cluster

GRID = "null-level n=20,30 d=3 p=0.5"
ENDLESS = f"crosscheck sweep {GRID} --trials 20000 --workers 2 --out a.jsonl"
FILE = Path("a.jsonl")


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def expected(sweep, trials_in):
    def run(trials):
        done = sweep(f"{GRID} --trials {trials} --out expected.jsonl --json")
        return trials_in(Path("expected.jsonl")), json.loads(done.out)[0]["summary"]

    return run


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_sweep_leaves_no_worker_and_resumes(
    sweep, launch, until, trials_in, expected, stop, status
):
    process = launch(ENDLESS)
    until(lambda: len(trials_in(FILE)) >= 10)
    workers = process.children()
    assert len(workers) == 2
    process.send_signal(stop)
    assert process.wait(60) == status
    until(lambda: not any(map(alive, workers)))
    assert b"Traceback" not in process.stderr.read()

    kept = trials_in(FILE)
    trials = max(trial["trial"] for trial in kept) + 5
    done = sweep(f"{GRID} --trials {trials} --out a.jsonl --json")
    assert len(done.ran) == 2 * trials - len(kept)
    assert (trials_in(FILE), json.loads(done.out)[0]["summary"]) == expected(trials)


def test_a_dead_local_worker_is_reported(launch, until, trials_in):
    process = launch(ENDLESS)
    until(lambda: trials_in(FILE))
    victim, other = process.children()
    victim.kill()
    assert process.wait(60) == 2
    assert b"its worker ended with status -9. Finished trials are kept" in process.stderr.read()
    assert not alive(other)


def test_a_worker_keeps_to_one_thread(launch, until, trials_in, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    process = launch(
        "crosscheck sweep null-level n=400 d=3 --trials 9999 --workers 1 --out a.jsonl"
    )
    until(lambda: len(trials_in(FILE)) >= 3)
    [worker] = process.children()
    assert worker.num_threads() == 2  # the other waits for tasks


def test_dask_gives_the_same_results_though_a_worker_is_killed(launch, until, trials_in, expected):
    pytest.importorskip("distributed")
    loopback = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
    contact = Path("scheduler.json")
    scheduler = launch(
        f"distributed.cli.dask_scheduler {loopback} --port 0 --scheduler-file {contact}"
    )
    until(lambda: contact.exists() and contact.read_text().endswith("}"))
    address = json.loads(contact.read_text())["address"]
    line = f"distributed.cli.dask_worker {address} {loopback} --nthreads 1 --no-nanny"
    victim, _ = (launch(f"{line} --local-directory {name}") for name in ("one", "two"))
    joined = (line for line in scheduler.stderr if b"Register worker" in line)
    assert next(joined) and next(joined)

    command = f"crosscheck sweep {GRID} --scheduler {address} --out a.jsonl --trials"
    process = launch(f"{command} 200")
    until(lambda: len(trials_in(FILE)) >= 10)
    victim.kill()
    assert len(trials_in(FILE)) < 400
    assert process.wait(120) == 0
    assert trials_in(FILE) == expected(200)[0]

    process = launch(f"{command} 20000")
    until(lambda: len(trials_in(FILE)) > 400)
    scheduler.kill()
    assert process.wait(120) == 2
    assert b"lost the scheduler" in process.stderr.read()


def test_an_absent_scheduler_is_a_clear_error(sweep, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        done = sweep(f"{GRID} --scheduler tcp://127.0.0.1:{unanswered.getsockname()[1]}")
    assert done.status == 2
    assert "no Dask scheduler answers at" in done.err
