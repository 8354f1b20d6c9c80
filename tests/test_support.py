import subprocess
import sys

import pytest

from fast.support import InputError, atomic_write, exit_status, forcing
from fast.support.kernels import in_threads


def test_a_failed_write_keeps_the_old_file(tmp_path):
    target = tmp_path / "result"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(target) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("result", "old")]


def test_a_write_keeps_the_permissions_and_the_link(tmp_path):
    target, link = tmp_path / "private", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    with atomic_write(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (InputError("bad \x1b[2J"), 2, r"error: bad \x1b[2J"),
        (FileNotFoundError(2, "No such file", "a.txt"), 2, "a.txt: No such file"),
        (MemoryError(), 2, "memory"),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_errors_become_one_line_and_a_status(error, status, message, capsys):
    def command():
        raise error

    assert exit_status("program", command) == status
    assert message in capsys.readouterr().err


def test_threads_keep_the_order_and_pass_on_errors():
    with forcing(threads=True):
        assert in_threads(lambda x: -x, range(50), steps=0) == [-x for x in range(50)]
        with pytest.raises(ZeroDivisionError):
            in_threads(lambda x: 1 / x, range(-20, 20), steps=0)


def test_a_second_process_loads_kernels_rather_than_compiling():
    program = (
        "import fast; from fast.triangle import add_edges; fast.cooccurrence([[1, 2]]); "
        "print(sum(add_edges.stats.cache_hits.values()))"
    )
    hits = [subprocess.check_output([sys.executable, "-c", program]).strip() for _ in range(2)]
    assert hits[1] == b"1"


def test_a_kernel_is_compiled_again_when_what_it_uses_has_changed(tmp_path):
    start = "from fast.support.kernels import kernel, subroutine\n"
    (tmp_path / "caller.py").write_text(
        f"{start}from callee import MORE, called\n@kernel\ndef total(): return called() + MORE\n"
    )

    def total(value, more):
        callee = f"{start}MORE = {more}\n@subroutine\ndef called(): return {value}\n"
        (tmp_path / "callee.py").write_text(callee)
        program = (
            f"import sys; sys.path.append({str(tmp_path)!r}); from caller import *; print(total())"
        )
        return int(subprocess.check_output([sys.executable, "-B", "-c", program]))

    assert [total(1, 10), total(2, 10), total(2, 20)] == [11, 12, 22]
