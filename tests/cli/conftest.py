import json
import sys
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import pytest

from fast.cli import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    def run(line):
        try:
            status = main(line.split() if isinstance(line, str) else line)
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def command():
    """The start of a command line that runs the program as its own process."""
    return [sys.executable, "-m", "fast.cli"]


@pytest.fixture
def plant():
    """Write a HIF file with a ring of triples on 60 nodes, and every triple of some labels."""

    def plant(labels, name="planted.json"):
        ring = [[f"n{(start + step) % 60}" for step in (0, 1, 3)] for start in range(60)]
        edges = enumerate([*ring, *combinations(labels, 3)])
        incidences = [{"edge": at, "node": node} for at, edge in edges for node in edge]
        Path(name).write_text(json.dumps({"incidences": incidences}))
        return name

    return plant


@pytest.fixture
def team(plant):
    """The members of the group in planted.json."""
    members = [f"n{node}" for node in range(0, 56, 7)]
    plant(members)
    return members


@pytest.fixture
def graph():
    """K4 and K3 joined by an edge, and an isolated node."""
    edges = [*combinations((1, 2, 3, 4), 2), *combinations((5, 6, 7), 2), (4, 5)]
    Path("graph.clq").write_text("p edge 8 10\n" + "".join(f"e {u} {v}\n" for u, v in edges))
    return "graph.clq"
