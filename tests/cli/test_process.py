"""What only a real process shows: imports, pipes, terminals, signals and a cap on memory."""

import gzip
import os
import select
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from fast.cli import COMMANDS

pty = pytest.importorskip("pty")
resource = pytest.importorskip("resource")

LONG_DRAW = "sample long.npz -n 1200 -d 4 --seed 0"
PATIENCE = 120  # seconds; only a failing test waits so long


@pytest.mark.parametrize("words", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_imports_no_numerical_library(words):
    line = [sys.executable, "-X", "importtime", "-m", "fast.cli", *words, "--help"]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"numpy", "scipy", "numba", "matplotlib"}


def test_a_run_leaves_the_deferred_parts_of_numpy_alone():
    line = [sys.executable, "-X", "importtime", "-m", "fast.cli", "demo", "hypergraph"]
    imports = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    assert "scipy.sparse" in imports
    assert "numpy.f2py." not in imports and "numpy.testing." not in imports


def test_one_command_pipes_into_another(command):
    sample = [*command, "sample", "-n", "8", "-k", "8", "-p", "0", "-d", "2"]
    instance = subprocess.run(sample, capture_output=True, check=True).stdout
    done = subprocess.run([*command, "cliques", "-"], input=instance, capture_output=True)
    assert b"covering 8 nodes, proven optimal" in done.stdout
    assert done.stderr == b""


def test_a_reader_that_leaves_causes_no_traceback(command):
    with subprocess.Popen([*command, "sample", "-n", "400"], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_leaves_nothing(command):
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*command, *LONG_DRAW.split()],
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        try:
            while b"sampling" not in shown and select.select([screen], [], [], PATIENCE)[0]:
                shown += os.read(screen, 4096)
        finally:
            process.send_signal(signal.SIGINT)
    os.close(screen)
    assert b"sampling" in shown
    assert process.returncode == -signal.SIGINT
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("header.clq", lambda: b"p edge 1000000000000 1\ne 1 2\n"),
        ("wide.txt", lambda: b",".join(b"%d" % node for node in range(10**6))),
        ("bomb.txt.gz", lambda: gzip.compress(b"1,2,3\n" * 2**20) * 1000),
    ],
)
def test_hostile_files_are_refused_under_a_memory_cap(command, name, contents):
    Path(name).write_bytes(contents())
    done = subprocess.run(
        [*command, "recover", name],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
    )
    assert done.returncode == 2
    [message] = done.stderr.splitlines()
    assert name in message
    assert "the limit is" in message
