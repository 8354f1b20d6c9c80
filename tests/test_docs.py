"""Run every example in the README, the docs and the docstrings.

The blocks of one page share a namespace and a scratch folder. A `python` block is a script, whose
output may follow in a `text` block, or a `>>>` session. In a `console` block each `$ ` line is run,
and must print what follows it, if anything does. There `...` stands for any text, decimals may
differ by a little, and times by any amount. A command must succeed unless it shows an error.
"""

import doctest
import io
import os
import pkgutil
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from inspect import Signature, isfunction, signature
from math import isclose
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FAST = "fast", "fast.hypergraph", "fast.disjoint", "fast.io", "fast.support"
MAINS = {"plantedclique": "fast.cli", "crosscheck": "crosscheck.cli"}
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$(?:\n+```text\n(.*?)^```$)?", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
NUMBER = r"\d+(?:\.\d+)?(?:e[-+]?\d+)?"
PIECE = re.compile(
    rf"(?P<any>\s*\.\.\.\s*)|(?P<space>\s+)|(?P<time>{NUMBER}(?= m?s\b))"
    rf"|(?P<decimal>(?=\d+(?:\.\d|e-)){NUMBER})|\d+|."
)
LOOSE = {"any": ".*?", "space": r"\s+", "time": NUMBER, "decimal": f"({NUMBER})"}
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def shows(shown, printed):
    pieces = list(PIECE.finditer(shown.strip()))
    pattern = "".join(LOOSE.get(piece.lastgroup, re.escape(piece[0])) for piece in pieces)
    match = re.fullmatch(pattern, printed.strip(), re.S)
    decimals = [float(piece[0]) for piece in pieces if piece.lastgroup == "decimal"]
    return match is not None and all(
        isclose(decimal, float(found), rel_tol=0.01)
        for decimal, found in zip(decimals, match.groups(), strict=True)
    )


def captured(action):
    output = io.StringIO()
    with redirect_stdout(output), redirect_stderr(output):
        return action(), output.getvalue()


def run_command(line):
    program, *words = shlex.split(line.replace("\\\n", ""))
    if program in MAINS and not re.search(r"[|&<>;$*#]|--help", line):
        return captured(lambda: import_module(MAINS[program]).main(words))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        line,
        shell=True,
        env={**os.environ, "PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return done.returncode, done.stdout


def run_console(block):
    for line, shown in COMMAND.findall(block):
        status, printed = run_command(line)
        failure = re.search(r"error:|(?i:^rejected)", shown, re.M)
        assert bool(status) == bool(failure), f"$ {line}\nexit status {status}\n{printed}"
        assert not shown.strip() or shows(shown, printed), f"$ {line}\n{printed}"


def run_python(block, shown, namespace, name):
    if block.startswith(">>>"):
        session = doctest.DocTestParser().get_doctest(block, {}, name, name, 0)
        session.globs = namespace
        assert not doctest.DocTestRunner(optionflags=FLAGS).run(session, clear_globs=False).failed
        return
    _, printed = captured(lambda: exec(compile(block, name, "exec"), namespace))
    assert not shown or shows(shown, printed), f"{block}\n{printed}"


def run_page(page):
    namespace = {"__name__": "__main__"}
    for indent, language, block, shown in FENCE.findall(page.read_text(encoding="utf-8")):
        block = re.sub(rf"(?m)^{indent}", "", block)
        if language == "console":
            run_console(block)
        elif language in ("python", "pycon"):
            run_python(block, shown, namespace, page.name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_print_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(page)


@pytest.mark.parametrize(
    "example",
    [
        "```python\n1 / 0\n```",
        "```python\n>>> 1 + 1\n3\n```",
        "```python\nprint(0.5, 'a')\n```\n\n```text\n0.6 a\n```",
        "```console\n$ echo 12\n1\n```",
        "```console\n$ exit 3\n```",
        "```console\n$ plantedclique detect absent.txt\n```",
    ],
)
def test_a_wrong_example_is_caught(example, tmp_path):
    (tmp_path / "page.md").write_text(example + "\n")
    with pytest.raises((AssertionError, ZeroDivisionError)):
        run_page(tmp_path / "page.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("package", ["fast", "reference"])
def test_docstring_examples(package):
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    modules = [import_module(module.name) for module in found if "__main__" not in module.name]
    failing = [module for module in modules if doctest.testmod(module, optionflags=FLAGS).failed]
    assert modules
    assert failing == []


def public_names(*packages):
    modules = map(import_module, packages)
    return [(name, getattr(module, name)) for module in modules for name in module.__all__]


def test_the_api_page_has_every_public_name():
    code = " ".join(re.findall(r"`([^`]+)`", (ROOT / "docs/api.md").read_text(encoding="utf-8")))
    names = public_names(*FAST, "reference.hypergraph", "reference.disjoint", "reference.claims")
    assert {name for name, _ in names} - set(re.findall(r"\w+", code)) == set()


def test_the_api_page_has_todays_signatures():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    calls = {
        name
        + str(
            Signature(p.replace(annotation=p.empty) for p in signature(value).parameters.values())
        )
        for name, value in public_names(*FAST)
        if isfunction(value)
    }
    assert {call for call in calls if call not in page} == set()
