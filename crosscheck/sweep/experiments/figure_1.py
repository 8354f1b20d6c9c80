"""Figure 1 of Ames and Vavasis: cliques that cover a random graph."""

from itertools import pairwise
from math import sqrt
from typing import TYPE_CHECKING, Any

import fast
from crosscheck.sweep import drawing, estimates
from crosscheck.sweep.experiment import Cell, Experiment, Parameter, Record, grouped
from crosscheck.sweep.summary import Finding, Summary
from crosscheck.sweep.values import proper_fraction, whole
from fast.support import InputError

from .graphs import STYLES, WAYS, Outcome, attempt, rates, relaxation_recovers, theorem_2_2

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from numpy.random import Generator


def cells(**point: Any) -> list[Cell]:
    if 2 * point["size"] > point["n"]:
        raise InputError("two cliques must fit, so size can be at most n / 2")
    return [point]


def clique_sizes(n: int, size: int) -> list[int]:
    """floor(n / size) cliques that cover n nodes: one of this size, and the others nearly equal."""
    others = n // size - 1
    return [size, *((n - size + at) // others for at in range(others))]


def trial(rng: "Generator", n: int, p: float, size: int) -> Outcome:
    planted = fast.sample_disjoint_cliques(clique_sizes(n, size), p=p, rng=rng)
    return attempt(planted, p / (1 - p), rng)


def noise_scale(n: int, p: float) -> float:
    """sigma sqrt(N). Theorem 4.5 says nothing about cliques under three times this."""
    return sqrt(n * p / (1 - p))


def summarise(records: list[Record]) -> Summary:
    rows = [
        {"n": n, "p": p, "size": size, **rates(group)}
        for (n, p, size), group in grouped(records, "n", "p", "size").items()
    ]
    boundaries = [
        {
            "n": n,
            "p": p,
            "sigma_root_n": noise_scale(n, p),
            **{way: estimates.crossing((row["size"], row[way]) for row in group) for way in WAYS},
        }
        for (n, p), group in grouped(rows, "n", "p").items()
    ]
    tables = {"recovery": rows, "size at which half succeed": boundaries}
    return Summary(tables, [theorem_2_2(records), *_section_5(records)])


def _section_5(records: list[Record]) -> list[Finding]:
    above: list[bool] = []
    below: list[bool] = []
    for record in records:
        if (recovered := relaxation_recovers(record)) is not None:
            large = record["size"] >= 3 * noise_scale(record["n"], record["p"])
            (above if large else below).append(recovered)
    share = estimates.rate(above)
    return [
        Finding(
            "Cliques of at least 3 sigma sqrt(N) are recovered, nine times in ten or more.",
            f"The rate there is {share}." if share else "No cell has such cliques.",
            share.within(0.9, 1) if share else None,
        ),
        Finding(
            "Section 5: the bound is conservative, and smaller cliques are recovered too.",
            f"{sum(below)} of {len(below)} trials below it were recovered.",
            any(below) or None,
        ),
    ]


def draw(figure: "Figure", summary: Summary) -> None:
    groups = drawing.spread(grouped(summary.tables["recovery"], "n").items(), 4)
    boundaries = grouped(summary.tables["size at which half succeed"], "n")
    all_axes = drawing.panels(figure, len(groups), columns=2, size=(5, 3.9))
    for axes, ((n,), rows) in zip(all_axes, groups, strict=True):
        image = _shade(axes, rows)
        for way, style in STYLES.items():
            points = [(row["p"], row[way]) for row in boundaries[n,]]
            drawing.curve(axes, points, color=style["color"], label=f"{style['label']} above")
        chances = [at / 100 for at in range(1, 100)]
        bound = [3 * noise_scale(n, p) for p in chances]
        axes.plot(chances, bound, **drawing.GUIDE, label=r"$3\sigma\sqrt{N}$")
        axes.set(title=f"N = {n}", xlabel="p", ylabel="size of the smallest clique")
    figure.colorbar(image, ax=all_axes, label="share that the relaxation recovers", aspect=35)


def _shade(axes: "Axes", rows: list[Record]) -> Any:
    """Brighter is better, as in the paper. A cell with undecided trials says how many."""
    import numpy as np
    from matplotlib.colors import LinearSegmentedColormap

    chances, sizes = (sorted({row[key] for row in rows}) for key in ("p", "size"))
    shares = np.full((len(sizes), len(chances)), np.nan)
    for row in rows:
        if row["relaxation"]:
            shares[sizes.index(row["size"]), chances.index(row["p"])] = row["relaxation"].value
        if row["undecided"]:
            axes.text(row["p"], row["size"], f"{row['undecided']}?", ha="center", va="center")
    across, up = _borders(chances), np.exp(_borders(np.log(sizes).tolist()))
    shades = LinearSegmentedColormap.from_list("shades", ["#9aa5b1", "#fffdf2"])
    drawing.log_axis(axes.yaxis, sizes)
    axes.set(xlim=(across[0], across[-1]), ylim=(up[0], up[-1]))
    return axes.pcolormesh(across, up, shares, cmap=shades, vmin=0, vmax=1)


def _borders(centres: list[float]) -> list[float]:
    inner = [(left + right) / 2 for left, right in pairwise(centres)]
    if not inner:
        return [centres[0] - 0.05, centres[0] + 0.05]
    return [2 * centres[0] - inner[0], *inner, 2 * centres[-1] - inner[-1]]


EXPERIMENTS = [
    Experiment(
        name="figure-1",
        title="Disjoint cliques in random noise (Ames and Vavasis, Figure 1)",
        parameters=(
            Parameter("n", "nodes, all of them in cliques", whole(4, 10_000)),
            Parameter("p", "chance of a noise edge", proper_fraction),
            Parameter("size", "of the smallest clique", whole(2)),
        ),
        preset=(
            "n=200 p=0.1:0.9:0.1 size=5,7,10,14,20,28,40,66,100",
            "n=500 p=0.1:0.9:0.2 size=7,10,15,22,33,50,71,100,166",
        ),
        cells=cells,
        trials=lambda cell: 10,
        trial=trial,
        outcome=Outcome,
        summarise=summarise,
        draw=draw,
    )
]
