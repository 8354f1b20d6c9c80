"""`fast` and `reference` are independent, and `crosscheck` sees only what they export."""

import ast
import sys
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def imports_in(source, package):
    """(module, name) for each import, however deeply it is nested; name is None for a bare one."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((module, alias.name) for alias in node.names)


def breaks_a_rule(importer, module, name):
    root = module.partition(".")[0]
    if importer == "fast":
        return root in ("reference", "crosscheck")
    if importer == "reference":
        return root not in {"reference", "networkx", "sympy", "mpmath", *sys.stdlib_module_names}
    if root not in ("fast", "reference"):
        return False
    parent, _, leaf = module.rpartition(".")
    if not hasattr(import_module(module), "__path__"):  # a module is public if it is exported whole
        return not exports(parent, leaf) or (name or "").startswith("_")
    return name is not None and not exports(module, name)


def exports(package, name):
    return name in getattr(import_module(package), "__all__", ())


@pytest.mark.parametrize("package", ["fast", "reference", "crosscheck"])
def test_package_keeps_the_rules(package):
    files = sorted((ROOT / package).rglob("*.py*"))
    found = [
        (str(file.relative_to(ROOT)), module, name)
        for file in files
        if file.suffix in (".py", ".pyi")
        for module, name in imports_in(
            file.read_text(encoding="utf-8"), ".".join(file.relative_to(ROOT).parent.parts)
        )
    ]
    assert found
    assert [entry for entry in found if breaks_a_rule(package, *entry[1:])] == []


@pytest.mark.parametrize(
    ("package", "source"),
    [
        ("fast", "def f():\n    from reference.hypergraph import HPC"),
        ("fast", "import crosscheck"),
        ("reference", "import fast"),
        ("reference", "import numpy as np"),
        ("crosscheck", "from fast.inputs import as_counts"),
        ("crosscheck", "from fast import inputs"),
    ],
)
def test_a_breach_is_noticed(package, source):
    assert any(breaks_a_rule(package, *entry) for entry in imports_in(source, package))
