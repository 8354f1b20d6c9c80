"""What every result can do: print itself, show in a notebook, and draw itself."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from .labels import Names
from .summary import Summary

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Reported:
    """A result. `topic` names its module in `fast.report` and in `fast.plots`."""

    __slots__ = ()
    topic: ClassVar[str]

    def __str__(self) -> str:
        return summarise(self, {}).text()

    def _repr_html_(self) -> str:
        return summarise(self, {}).html()

    def plot(self, data: Any = None) -> "Figure":
        """Draw the result. This needs matplotlib, which the `plot` extra installs.

        Parameters
        ----------
        data : optional
            The input that gave this result. It adds the matrix, with the nodes found first.

        Returns
        -------
        matplotlib.figure.Figure
            It shows itself in a notebook, and `savefig` writes it. pyplot does not hold it.
        """
        from fast.plots import draw

        return draw(self, data)


def summarise(result: Reported, names: Names) -> Summary:
    return import_module(f"fast.report.{result.topic}").summary(result, names)
