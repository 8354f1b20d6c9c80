"""Corollaries 3.3 and 3.4: each node is in a few edges, and a clique of a few nodes is enough."""

from typing import TYPE_CHECKING, Any, TypedDict

import fast
from crosscheck.sweep import drawing, estimates
from crosscheck.sweep.experiment import Experiment, Parameter, Record, grouped
from crosscheck.sweep.summary import Finding, Summary
from crosscheck.sweep.values import above_zero, one_of, whole

from .hypergraphs import MODEL, model, one_cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from numpy.random import Generator

_SETTING = ("d", "p", "constant", "n")
_STYLES: dict[str, dict[str, Any]] = {
    "test_3.1": {"color": drawing.PAPER, "label": "test (3.1) rejects", "mfc": "white"},
    "algorithm_1": {"color": drawing.PAPER, "label": "Algorithm 1 recovers"},
    "auto_detects": {"color": drawing.OURS, "label": "ours rejects", "mfc": "white"},
    "auto_recovers": {"color": drawing.OURS, "label": "ours recovers"},
}
_COLUMNS = {
    "test_3.1": ("spectral", "detected"),
    "algorithm_1": ("spectral", "recovered"),
    "auto_detects": ("auto", "detected"),
    "auto_recovers": ("auto", "recovered"),
}


class Outcome(TypedDict):
    detected: bool
    recovered: bool | None


def trial(rng: "Generator", *, constant: float, method: str, k: int, **cell: Any) -> Outcome:
    n, d, p = model(cell)
    counts, clique = fast.sample_hpc(n, d, k, p, rng=rng)
    test = fast.detect(counts, d=d, p=p, constant=None if method == "auto" else constant, rng=rng)
    found = fast.recover(counts, k, d=d, p=p, method=method, rng=rng) if k else None
    return {"detected": test.detected, "recovered": found.members == clique if found else None}


def _outcomes(records: list[Record], column: str) -> list[bool]:
    method, field = _COLUMNS[column]
    return [record[field] for record in records if record["method"] == method]


def summarise(records: list[Record]) -> Summary:
    keys = (*_SETTING, "k")
    rates = [
        dict(zip(keys, cell, strict=True))
        | {column: estimates.rate(_outcomes(group, column)) for column in _COLUMNS}
        for cell, group in grouped(records, *keys).items()
    ]
    rates.sort(key=lambda row: (row["d"], str(row["p"]), row["constant"], row["n"], row["k"]))
    sizes = [_least_sizes(group) for group in grouped(rates, *_SETTING).values()]
    tables = {"rates": rates, "least k from which every trial succeeded": sizes}
    return Summary(tables, _findings(rates))


def _promised(cell: Record) -> int:
    return fast.hypergraph.detectable_size(*model(cell), constant=cell["constant"])


def _least_sizes(rows: list[Record]) -> Record:
    def least(column: str) -> int | None:
        failed = max((x["k"] for x in rows if x[column] and x[column].value < 1), default=0)
        return min((x["k"] for x in rows if x[column] and x["k"] > failed), default=None)

    return {
        **{key: rows[0][key] for key in _SETTING},
        "theorem_k0": _promised(rows[0]),
        "scale_3.3": fast.hypergraph.recovery_scale(*model(rows[0])),
        **{column: least(column) for column in _STYLES},
    }


def _findings(rows: list[Record]) -> list[Finding]:
    empty = [row for row in rows if row["k"] < row["d"]]
    at = [row for row in rows if row["k"] == _promised(row)]
    above = [row for row in rows if row["k"] > _promised(row)]
    return [
        _finding("Corollary 3.3: test (3.1) mostly accepts the null.", empty, "test_3.1", 0, 0.5),
        _finding("Corollary 3.3: it mostly rejects at k = k0.", at, "test_3.1", 0.5, 1),
        _finding("Corollary 3.3: it mostly rejects above k0.", above, "test_3.1", 0.5, 1),
        _finding("Corollary 3.4: Algorithm 1 mostly works above k0.", above, "algorithm_1", 0.5, 1),
    ]


def _finding(claim: str, rows: list[Record], column: str, least: float, most: float) -> Finding:
    """One cell can refute the claim, however well the others do."""
    rates = [row[column] for row in rows if row[column]]
    if not (overall := estimates.pooled(rates)):
        return Finding(claim, "The grid has no such cell.", None)
    against = sum(rate.within(least, most) is False for rate in rates)
    measured = f"The rate is {overall}, and {against} of {len(rates)} cells are against it."
    return Finding(claim, measured, False if against else overall.within(least, most))


def draw(figure: "Figure", summary: Summary) -> None:
    groups = grouped(summary.tables["rates"], *_SETTING).values()
    shown = drawing.spread(groups, drawing.MOST_PANELS)
    all_axes = drawing.panels(figure, len(shown), columns=2, size=(5, 1.65))
    for axes, rows in zip(all_axes, shown, strict=True):
        for at, (column, style) in enumerate(_STYLES.items()):
            points = [(row["k"] + 0.16 * (at - 1.5), row[column]) for row in rows]
            drawing.curve(axes, points, linestyle="", **style)
        promised = _promised(rows[0])
        axes.axvspan(promised - 0.45, promised + 0.45, color="#e4e7eb", label="the theorem's $k_0$")
        title = "n = {n:,}, d = {d}, p = {p}, C = {constant:g}".format(**rows[0])
        axes.set(title=title, xlabel="k", ylabel="share of trials", ylim=(-0.08, 1.08))
        axes.set_xticks(drawing.spread(sorted({promised, *(row["k"] for row in rows)}), 12))


EXPERIMENTS = [
    Experiment(
        name="sparse",
        title="Sparse hypergraphs (Corollaries 3.3 and 3.4)",
        parameters=(
            *MODEL,
            Parameter("constant", "the C of test (3.1)", above_zero),
            Parameter("method", "the paper's, or ours", one_of("spectral", "auto")),
            Parameter("k", "size of the clique; 0 for none", whole(0)),
        ),
        preset=(
            "n=1e3:1e5:x10 d=3 p=log constant=3 method=spectral,auto k=0,3:7",
            "n=1e3,1e4 p=polylog k=0,5:13:2",
            "n=1e3,1e4 d=4 constant=4 k=0,4:7",
            # A spectrum with no outlier is slow at these sizes, so few cells have one.
            "n=1e6 method=spectral k=0,5,6",
            "n=1e6 method=auto k=4:6",
            # These are as dense as about 2 GB a worker allows.
            "n=1e5 p=polylog method=spectral k=8,14",
            "n=1e5 p=polylog method=auto k=5",
            "n=1e6 p=0.1polylog method=spectral k=9",
            "n=1e6 p=0.1polylog method=auto k=5",
            "n=1e6 d=5 p=polylog k=7",
        ),
        cells=one_cell,
        trials=lambda cell: 20 if cell["n"] <= 10**4 else 5 if cell["n"] <= 10**5 else 3,
        trial=trial,
        outcome=Outcome,
        summarise=summarise,
        draw=draw,
    )
]
