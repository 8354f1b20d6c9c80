"""How often `detect` rejects when nothing is planted."""

from typing import TYPE_CHECKING, Any, TypedDict

import fast
from crosscheck.sweep import drawing, estimates
from crosscheck.sweep.experiment import Cell, Experiment, Parameter, Record, grouped, spelled
from crosscheck.sweep.summary import Finding, Summary
from crosscheck.sweep.values import one_of, proper_fraction

from .hypergraphs import MODEL, model, one_cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from numpy.random import Generator

_SETTING = ("n", "d", "p")
_TEST = ("method", "null", "alpha")
_BOTH = "method=spectral,auto null=known,estimated,degree alpha=0.05"


class Outcome(TypedDict):
    detected: bool
    pvalue: float | None
    basis: str


def cells(**point: Any) -> list[Cell]:
    """The spectral test has no degree null."""
    return [] if (point["method"], point["null"]) == ("spectral", "degree") else one_cell(**point)


def trial(rng: "Generator", *, method: str, null: str, alpha: float, **cell: Any) -> Outcome:
    n, d, p = model(cell)
    found = fast.detect(
        fast.sample_hpc(n, d, 0, p, rng=rng).adjacency,
        d=d,
        p=p if null == "known" else None,
        null="degree" if null == "degree" else "uniform",
        method=method,
        alpha=alpha,
        rng=rng,
    )
    return {"detected": found.detected, "pvalue": found.pvalue, "basis": found.basis}


def summarise(records: list[Record]) -> Summary:
    by_cell, pooled = _rates(records, *_TEST, *_SETTING), _rates(records, *_TEST)
    tables = {"cells": by_cell, "by density": _rates(records, *_TEST, "p"), "pooled": pooled}
    return Summary(tables, [_finding([*by_cell, *tables["by density"], *pooled])])


def _rates(records: list[Record], *keys: str) -> list[Record]:
    rows = [
        {
            **dict(zip(keys, values, strict=True)),
            "false_alarms": estimates.rate(record["detected"] for record in group),
        }
        for values, group in grouped(records, *keys).items()
    ]
    return sorted(rows, key=lambda row: [row[key] for key in _TEST])


def _finding(rows: list[Record]) -> Finding:
    from scipy.special import bdtrc

    def chance(row: Record) -> float:
        alarms = row["false_alarms"]
        return float(bdtrc(alarms.successes - 1, alarms.trials, row["alpha"]))

    worst = min(rows, key=chance)
    adjusted = min(1.0, len(rows) * chance(worst))
    place = spelled({key: value for key, value in worst.items() if key != "false_alarms"})
    return Finding(
        "No row has more false alarms than its level allows.",
        f"The worst is {worst['false_alarms']} at {place}; "
        f"adjusted for {len(rows)} rows, its p-value is {adjusted:.2g}.",
        adjusted > estimates.MISS,
    )


def draw(figure: "Figure", summary: Summary) -> None:
    pools = grouped(summary.tables["by density"], *_TEST)
    tests = drawing.spread(grouped(summary.tables["cells"], *_TEST).items(), drawing.MOST_PANELS)
    top = max(row["false_alarms"].value for row in summary.tables["cells"])
    for axes, (test, rows) in zip(drawing.panels(figure, len(tests)), tests, strict=True):
        method, null, alpha = test
        densities = [row["p"] for row in pools[test]]
        for p, cells in grouped(rows, "p").items():
            places = [densities.index(*p) + 0.5 * at / len(cells) - 0.4 for at in range(len(cells))]
            rates = [row["false_alarms"].value for row in cells]
            axes.plot(places, rates, ".", color="#8895a3", label="one n and d", clip_on=False)
        pooled = [(at + 0.25, row["false_alarms"]) for at, row in enumerate(pools[test])]
        drawing.curve(axes, pooled, color=drawing.OURS, linestyle="", label="pooled")
        axes.axhline(alpha, **drawing.GUIDE, label="level")
        axes.set_xticks(range(len(densities)), map(str, densities))
        name = "degree null" if null == "degree" else f"p {null}"
        axes.set(title=f"{method}, {name}", xlabel="p", ylabel="false alarms")
        axes.set_ylim(0, 1.1 * max(top, 2 * alpha))


EXPERIMENTS = [
    Experiment(
        name="false-alarms",
        title="False alarms of detect, with no clique",
        parameters=(
            *MODEL,
            Parameter("method", "of detect", one_of("spectral", "auto")),
            Parameter(
                "null",
                "uniform with p known or estimated, or the degree null",
                one_of("known", "estimated", "degree"),
            ),
            Parameter("alpha", "the level", proper_fraction),
        ),
        preset=(
            f"n=30,100 d=2:5 p=0.5,0.05,log {_BOTH}",
            "n=500 d=2,3 p=0.5,0.05",
            "n=100,500 d=2:5 p=10log",
            "n=2000 d=2,3 p=0.5",
            "n=2000 d=2:5 p=log",
        ),
        cells=cells,
        trials=lambda cell: 100 if cell["n"] <= 30 else 50 if cell["n"] <= 100 else 20,
        trial=trial,
        outcome=Outcome,
        summarise=summarise,
        draw=draw,
    )
]
