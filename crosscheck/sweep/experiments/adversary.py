"""Section 3 of Ames and Vavasis: an adversary spends noise edges on a decoy clique."""

from typing import TYPE_CHECKING, Any

import fast
from crosscheck.sweep import drawing, estimates
from crosscheck.sweep.experiment import Experiment, Parameter, Record, grouped
from crosscheck.sweep.summary import Finding, Summary
from crosscheck.sweep.values import above_zero, proper_fraction, whole

from .graphs import STYLES, WAYS, Outcome, attempt, rates, relaxation_recovers, theorem_2_2

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from numpy.random import Generator

_SETTING = ("size", "count", "extra", "delta")


def noise_edges(cell: Record) -> int:
    return round(cell["rho"] * cell["size"] ** 2)


def trial(rng: "Generator", **cell: Any) -> Outcome:
    planted = fast.disjoint.sample_adversarial_cliques(
        [cell["size"]] * cell["count"],
        extra=cell["extra"],
        noise_edges=noise_edges(cell),
        delta=cell["delta"],
        rng=rng,
    )
    return attempt(planted, 0, rng)


def summarise(records: list[Record]) -> Summary:
    keys = (*_SETTING, "rho")
    rows = [
        {**dict(zip(keys, cell, strict=True)), "noise_edges": noise_edges(group[0]), **rates(group)}
        for cell, group in grouped(records, *keys).items()
    ]
    boundaries = [
        {
            **dict(zip(_SETTING, setting, strict=True)),
            **{way: estimates.crossing((row["rho"], row[way]) for row in group) for way in WAYS},
        }
        for setting, group in grouped(rows, *_SETTING).items()
    ]
    tables = {"recovery": rows, "rho at which half succeed": boundaries}
    return Summary(tables, [theorem_2_2(records), _theorem_3_1(records)])


def _theorem_3_1(records: list[Record]) -> Finding:
    claim = (
        "Theorem 3.1: if delta meets (29), some rho > 0 lets the relaxation recover the cliques."
    )
    allowed = [record for record in records if record["delta"] < (1 - record["delta"]) ** 2]
    failed = min((x["rho"] for x in allowed if not relaxation_recovers(x)), default=float("inf"))
    safe = [record["rho"] for record in allowed if record["rho"] < failed]
    if not safe:
        return Finding(claim, "No rho in the grid is small enough to tell.", None)
    return Finding(claim, f"It did in all {len(safe)} trials with rho up to {max(safe)}.", True)


def draw(figure: "Figure", summary: Summary) -> None:
    groups = grouped(summary.tables["recovery"], *_SETTING).items()
    shown = drawing.spread(groups, drawing.MOST_PANELS)
    all_axes = drawing.panels(figure, len(shown), columns=2, size=(4.6, 2.5))
    for axes, ((size, count, extra, delta), rows) in zip(all_axes, shown, strict=True):
        drawing.rate_curves(axes, rows, "noise_edges", STYLES)
        axes.axvline(size * (size - 1) / 2, **drawing.GUIDE, label="the edges of one clique")
        title = rf"{count} cliques of {size}, {extra} other nodes, $\delta$ = {delta}"
        axes.set(title=title, xlabel="noise edges")


EXPERIMENTS = [
    Experiment(
        name="adversary",
        title="Disjoint cliques against an adversary (Ames and Vavasis, Section 3)",
        parameters=(
            Parameter("size", "of each clique", whole(2, 10_000)),
            Parameter("count", "cliques", whole(1, 10_000)),
            Parameter("extra", "nodes in no clique", whole(0, 10_000)),
            Parameter("delta", "the share of a clique that one node may meet", proper_fraction),
            Parameter("rho", "noise edges, over the size squared", above_zero),
        ),
        preset=(
            "size=15 count=3 extra=45 delta=0.38 rho=0.1,0.2,0.3:0.85:0.05",
            "size=30 extra=90",
        ),
        cells=lambda **point: [point],
        trials=lambda cell: 20,
        trial=trial,
        outcome=Outcome,
        summarise=summarise,
        draw=draw,
    )
]
