"""Pictures of results. A result's `topic` names the module here that draws it."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from fast.report import Reported

__all__ = ["NEEDS_MATPLOTLIB", "can_draw", "draw"]

NEEDS_MATPLOTLIB = "pictures need matplotlib: pip install 'plantedclique[plot]'"


def can_draw() -> bool:
    return find_spec("matplotlib") is not None


def draw(result: "Reported", data: Any) -> "Figure":
    if not can_draw():
        raise ImportError(NEEDS_MATPLOTLIB)
    from matplotlib import rc_context

    from .style import STYLE

    with rc_context(STYLE):
        return import_module(f"{__name__}.{result.topic}").draw(result, data)
