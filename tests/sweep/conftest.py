import json
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from crosscheck.cli import main
from crosscheck.sweep import command, local, worker


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sweep(capsys, monkeypatch):
    """Run the command here. Trials run here too, and no figure is drawn, unless that is asked."""

    def in_process(tasks, workers):
        for task in tasks:
            ran.append(task)
            yield task, worker.answer(task)

    def run(line, *, processes=False, figures=False):
        ran.clear()
        with monkeypatch.context() as patch:
            patch.setattr(worker, "_use_one_thread", lambda: None)
            if not processes:
                patch.setattr(local, "answers", in_process)
            if not figures:
                patch.setattr(command, "can_draw", lambda: False)
            try:
                status = main(["sweep", *(line.split() if isinstance(line, str) else line)])
            except SystemExit as refusal:
                status = refusal.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, ran=list(ran))

    ran = []
    return run


@pytest.fixture
def launch():
    """Start `python -m ...`, and end it and its children with the test."""
    started = []

    def start(line):
        words = [sys.executable, "-m", *line.split()]
        started.append(psutil.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            for each in [*process.children(recursive=True), process]:
                each.kill()
        process.communicate()


@pytest.fixture(scope="session")
def until():
    def wait(condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            time.sleep(0.01)

    return wait


@pytest.fixture(scope="session")
def trials_in():
    """The whole lines of a results file after its header, sorted."""

    def read(path):
        lines = path.read_text().split("\n")[1:-1] if path.exists() else []
        return sorted(map(json.loads, lines), key=lambda x: (str(x["cell"]), x["trial"]))

    return read
