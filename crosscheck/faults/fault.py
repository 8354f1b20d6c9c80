"""What a fault is, and how it is planted in a copy of the packages."""

import shutil
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

PACKAGES = ("fast", "reference", "crosscheck")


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
    """Change the copy in `folder`."""
    file = folder / fault.file
    if not file.is_file():
        raise Inconclusive(f"there is no {fault.file}")
    file.write_text(fault.applied_to(file.read_text(encoding="utf-8")), encoding="utf-8")
    # Python would trust its bytecode if the file kept its length and the second of its last change.
    for bytecode in file.parent.glob(f"__pycache__/{file.stem}.*.pyc"):
        bytecode.unlink()
