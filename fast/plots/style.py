"""What the pictures share: colours, the page, and labels that stay text."""

from io import BytesIO
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font

from fast.support.text import escaped

STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "font.size": 9,
    "legend.frameon": False,
    "text.usetex": False,
}
BACKGROUND, INK = "#a9b4c0", "#33404d"
# From Okabe and Ito's palette, which stays distinct under colour blindness.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
FOUND = _COLOURS[0]


class Picture(Figure):
    """A figure that a notebook can show without pyplot."""

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


def page(
    title: str, size: tuple[float, float] = (6.4, 4.4), *, with_matrix: bool = False
) -> tuple[Figure, list[Axes]]:
    """A figure with one panel of this size in inches, or with a second for the matrix."""
    widths, height = ((5, 5.8), 5) if with_matrix else (size[:1], size[1])
    figure = Picture(figsize=(sum(widths), height), dpi=120, layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", fontsize=12, fontweight="bold")
    return figure, list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])


def legend_below(axes: Axes) -> None:
    """Under the first panel, where it can hide nothing."""
    axes.figure.legend(*axes.get_legend_handles_labels(), loc="outside lower left", ncols=3)


def group_colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def legible(texts: list[str]) -> list[str]:
    """Escape each character that the fonts lack, which would be drawn as an empty box."""
    families = rcParams["font.family"]
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in families]

    def drawn(character: str) -> str:
        known = any(font.get_char_index(ord(character)) for font in fonts)
        return character if known else escaped(character)

    return ["".join(map(drawn, text)) for text in texts]
