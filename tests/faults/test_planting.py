"""A fault removes the compiled code that it makes stale, and no other."""

import pytest

from crosscheck.faults.fault import Fault, plant

SOURCES = {
    "inner": "LANES = 8\n\n@kernel\ndef word():\n    return 1\n\ndef plain():\n    return 2\n",
    "middle": "from .inner import word\n",
    "outer": "from fast import middle\n",
    "apart": "import numpy\n",
}


@pytest.mark.parametrize(
    ("right", "kept"),
    [
        ("return 1", {"apart"}),
        ("LANES = 8", {"apart"}),
        ("return 2", {"apart", "middle", "outer"}),
    ],
)
def test_stale_kernels_go(tmp_path, right, kept):
    cache = tmp_path / "fast" / "__pycache__"
    cache.mkdir(parents=True)
    for name, source in SOURCES.items():
        (cache.parent / f"{name}.py").write_text(source)
        (cache / f"{name}.word-3.py312.nbi").touch()
    plant(Fault("name", "", "fast/inner.py", right, f"{right}0", []), tmp_path)
    assert f"{right}0" in (cache.parent / "inner.py").read_text()
    assert {file.name.partition(".")[0] for file in cache.iterdir()} == kept
