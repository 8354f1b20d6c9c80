"""The level of ||M|| with no clique, which gives the constant that the paper leaves open."""

from math import sqrt
from typing import TYPE_CHECKING, TypedDict

import fast
from crosscheck.scales import norm_unit, null_level, sigma
from crosscheck.sweep import drawing, estimates
from crosscheck.sweep.experiment import Experiment, Record, Value, grouped
from crosscheck.sweep.summary import Finding, Summary

from .hypergraphs import MODEL, model, one_cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from numpy.random import Generator

_NEAR = 0.03
# The limit is tested only where finite size and sparsity should each move the level by about 1%.
_LEAST_NODES, _LEAST_SIGMA = 400, 10


class Outcome(TypedDict):
    norm: float


def trial(rng: "Generator", **cell: Value) -> Outcome:
    n, d, p = model(cell)
    counts = fast.sample_hpc(n, d, 0, p, rng=rng).adjacency
    return {"norm": fast.detect(counts, d=d, p=p, constant=1, rng=rng).statistic}


def summarise(records: list[Record]) -> Summary:
    rows = [_row(group) for group in grouped(records, "d", "p", "n").values()]
    rows.sort(key=lambda row: row["d"])
    findings = [_finding(d, group) for (d,), group in grouped(rows, "d").items()]
    return Summary({"levels": rows}, findings)


def _row(group: list[Record]) -> Record:
    n, d, p = model(group[0])
    ratios = [record["norm"] / norm_unit(n, d, p) for record in group]
    return {
        "d": d,
        "p": group[0]["p"],
        "n": n,
        "trials": len(group),
        "sigma": sigma(n, d, p),
        "norm_over_sigma": estimates.mean([ratio / sqrt(1 - p) for ratio in ratios]),
        "dense_limit": null_level(d),
        "C_for_level_0.05": estimates.quantile(ratios, 0.95),
        "largest_C": max(ratios),
    }


def _finding(d: int, rows: list[Record]) -> Finding:
    limit = null_level(d)
    claim = f"For d = {d}, ||M|| / sigma settles within {_NEAR:.0%} of {limit:.3f} in dense data."
    dense = [
        row
        for row in rows
        if row["n"] >= _LEAST_NODES and row["sigma"] >= _LEAST_SIGMA * (d - 1) and row["trials"] > 1
    ]
    if not dense:
        return Finding(claim, "No cell is large and dense enough to tell.", None)
    row = max(dense, key=lambda row: (row["n"], row["sigma"]))
    level = row["norm_over_sigma"]
    measured = f"It is {level} at n = {row['n']}, p = {row['p']}."
    return Finding(claim, measured, level.within(limit * (1 - _NEAR), limit * (1 + _NEAR)))


def draw(figure: "Figure", summary: Summary) -> None:
    rows = summary.tables["levels"]
    densest_first = sorted(rows, key=lambda row: -row["sigma"])
    groups = drawing.spread(grouped(densest_first, "p").items(), drawing.MOST_PANELS)
    for axes, ((p,), group) in zip(drawing.panels(figure, len(groups)), groups, strict=True):
        for (d,), series in sorted(grouped(group, "d").items()):
            colour = drawing.PALETTE[(d - 2) % len(drawing.PALETTE)]
            points = [(row["n"], row["norm_over_sigma"]) for row in series]
            drawing.curve(axes, points, color=colour, label=f"d = {d}")
            axes.axhline(null_level(d), **drawing.GUIDE).set_color(colour)
        axes.plot([], **drawing.GUIDE, label="dense limit")
        axes.set(title=f"p = {p}", xlabel="n", ylabel=r"mean of $\|M\| / \sigma$")
        drawing.log_axis(axes.xaxis, [row["n"] for row in group])


EXPERIMENTS = [
    Experiment(
        name="null-level",
        title="The norm of the centred matrix, with no clique",
        parameters=MODEL,
        preset=(
            "n=25:800:x2 d=2,3 p=0.5",
            "n=25:200:x2 d=4 p=0.5",
            "n=25:100:x2 d=5 p=0.5",
            "n=25,50 d=6 p=0.5",
            "n=100:800:x2 d=3:6 p=1000log",
            "n=100:6400:x4 d=2:6 p=log",
        ),
        cells=one_cell,
        trials=lambda cell: 100,
        trial=trial,
        outcome=Outcome,
        summarise=summarise,
        draw=draw,
    )
]
