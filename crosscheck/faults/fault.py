"""What a fault is, and how it is planted in a copy of the packages."""

import ast
import shutil
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from importlib.util import resolve_name
from pathlib import Path
from threading import Lock

PACKAGES = ("fast", "reference", "crosscheck")
_PARSER = Lock()  # CPython 3.11 can fail when two threads are in ast.parse


class Inconclusive(Exception):
    """The trial of a fault shows nothing, either way."""


@dataclass(frozen=True)
class Fault:
    """In `file`, the one occurrence of `right` becomes `wrong`.

    Each of `checks` is "agree:NAME", or a claim as "PAPER:ID". One of them must notice.
    """

    name: str
    description: str
    file: str
    right: str
    wrong: str
    checks: Sequence[str]

    def applied_to(self, source: str) -> str:
        if (count := source.count(self.right)) != 1:
            raise Inconclusive(f"{self.file} has {self.right!r} {count} times, not once")
        return source.replace(self.right, self.wrong)


def copy_packages(folder: Path) -> None:
    """Copy the installed packages, with whatever numba has compiled beside them."""
    half_written = shutil.ignore_patterns("*.tmp.*", "*.pyc.*")  # by another process
    for package in PACKAGES:
        shutil.copytree(str(files(package)), folder / package, ignore=half_written)
    for path in folder.rglob("*"):  # an install may be read-only
        path.chmod(path.stat().st_mode | stat.S_IWUSR)


def plant(fault: Fault, folder: Path) -> None:
    """Change the copy in `folder`, and remove the compiled code that this makes stale."""
    file = folder / fault.file
    if not file.is_file():
        raise Inconclusive(f"there is no {fault.file}")
    source = file.read_text(encoding="utf-8")
    file.write_text(fault.applied_to(source), encoding="utf-8")
    # numba watches only a kernel's own file, though it compiles in what the kernel calls.
    with _PARSER:
        stale = _with_importers(file, folder) if _may_be_compiled(fault, source) else {file}
    for module in stale:
        for cached in module.parent.glob(f"__pycache__/{module.stem}.*"):
            cached.unlink()


def _may_be_compiled(fault: Fault, source: str) -> bool:
    """False inside a class or a function without a decorator, which kernels cannot call."""
    line = source.count("\n", 0, source.index(fault.right)) + 1
    return not any(
        isinstance(node, ast.ClassDef) or not node.decorator_list
        for node in ast.parse(source).body
        if isinstance(node, ast.ClassDef | ast.FunctionDef)
        and node.lineno <= line <= (node.end_lineno or line)
    )


def _with_importers(file: Path, folder: Path) -> set[Path]:
    """The file, and those of `fast` that import it directly or through others."""
    imports = {module: _imports(module, folder) for module in (folder / "fast").rglob("*.py")}
    found = {file}
    while more := {module for module, used in imports.items() if used & found} - found:
        found |= more
    return found


def _imports(module: Path, folder: Path) -> set[Path]:
    package = ".".join(module.relative_to(folder).parent.parts)
    return {
        folder.joinpath(*name.split(".")).with_suffix(".py")
        for node in ast.walk(ast.parse(module.read_bytes()))
        if isinstance(node, ast.ImportFrom)
        for base in [resolve_name("." * node.level + (node.module or ""), package)]
        for name in (base, *(f"{base}.{alias.name}" for alias in node.names))
    }
