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
_STYLES = {
    "test_3.1": {"color": drawing.PAPER, "label": "test (3.1) rejects", "linestyle": ":"},
    "algorithm_1": {"color": drawing.PAPER, "label": "Algorithm 1 recovers", "marker": "s"},
    "auto_detects": {"color": drawing.OURS, "label": "ours rejects", "linestyle": ":"},
    "auto_recovers": {"color": drawing.OURS, "label": "ours recovers", "marker": "s"},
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
    return Summary(tables, _findings(records))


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


def _findings(records: list[Record]) -> list[Finding]:
    def mostly(claim: str, outcomes: list[bool]) -> Finding:
        share = estimates.rate(outcomes)
        measured = f"It did in {share}." if share else "The grid has no such cell."
        return Finding(claim, measured, share.within(0.5, 1) if share else None)

    cells = grouped(records, *_SETTING, "k").values()
    large = [x for group in cells if group[0]["k"] >= _promised(group[0]) for x in group]
    alarms = _outcomes([x for x in records if x["k"] < x["d"]], "test_3.1")
    return [
        mostly(
            "Corollary 3.3: with no clique, test (3.1) mostly accepts.", [not x for x in alarms]
        ),
        mostly(
            "Corollary 3.3: from k0 on, test (3.1) mostly rejects.", _outcomes(large, "test_3.1")
        ),
        mostly(
            "Corollary 3.4: from k0 on, Algorithm 1 mostly recovers the clique.",
            _outcomes(large, "algorithm_1"),
        ),
    ]


def draw(figure: "Figure", summary: Summary) -> None:
    shown = drawing.spread(
        grouped(summary.tables["rates"], *_SETTING).values(), drawing.MOST_PANELS
    )
    all_axes = drawing.panels(figure, len(shown), columns=4, size=(2.5, 2.2))
    for axes, rows in zip(all_axes, shown, strict=True):
        drawing.rate_curves(axes, rows, "k", _STYLES)
        axes.axvline(_promised(rows[0]), **drawing.GUIDE, label="the theorem's $k_0$")
        axes.set(title="n = {n:,}, d = {d}\np = {p}".format(**rows[0]), xlabel="k")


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
            "n=1e3,1e4 p=0.1polylog k=0,4:8",
            "n=1e3,1e4 d=4 constant=4 k=0,4:7",
            # A spectrum with no outlier takes most of a minute at this size, so few cells have one.
            "n=1e6 method=spectral k=0,5,6",
            "n=1e6 method=auto k=4:6",
        ),
        cells=one_cell,
        trials=lambda cell: 20 if cell["n"] <= 10**4 else 5 if cell["n"] <= 10**5 else 3,
        trial=trial,
        outcome=Outcome,
        summarise=summarise,
        draw=draw,
    )
]
