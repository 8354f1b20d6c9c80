"""Corollaries 3.3 and 3.4: each node is in a few edges, and a clique of a few nodes is enough."""

from typing import TYPE_CHECKING, Any, TypedDict

import fast
from crosscheck.sweep import drawing, estimates
from crosscheck.sweep.experiment import Experiment, Parameter, Record, grouped
from crosscheck.sweep.summary import Finding, Summary
from crosscheck.sweep.values import above_zero, whole

from .hypergraphs import MODEL, model, one_cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from numpy.random import Generator

_SETTING = ("d", "p", "constant", "n")
_STYLES = {
    "test_3.1": {"color": drawing.PAPER, "label": "test (3.1) rejects", "linestyle": "--"},
    "algorithm_1": {"color": drawing.PAPER, "label": "Algorithm 1 recovers", "marker": "s"},
    "auto_detects": {"color": drawing.OURS, "label": "ours rejects", "linestyle": "--"},
    "auto_recovers": {"color": drawing.OURS, "label": "ours recovers", "marker": "s"},
}
Outcome = TypedDict(
    "Outcome",
    {
        "test_3.1": bool,
        "algorithm_1": bool | None,
        "auto_detects": bool,
        "auto_recovers": bool | None,
    },
)


def trial(rng: "Generator", *, constant: float, k: int, **cell: Any) -> Outcome:
    n, d, p = model(cell)
    counts, clique = fast.sample_hpc(n, d, k, p, rng=rng)

    def recovers(method: str) -> bool | None:
        return (
            fast.recover(counts, k, d=d, p=p, method=method, rng=rng).members == clique
            if k
            else None
        )

    return {
        "test_3.1": fast.detect(counts, d=d, p=p, constant=constant, rng=rng).detected,
        "algorithm_1": recovers("spectral"),
        "auto_detects": fast.detect(counts, d=d, p=p, rng=rng).detected,
        "auto_recovers": recovers("auto"),
    }


def summarise(records: list[Record]) -> Summary:
    keys = (*_SETTING, "k")
    rates = [
        dict(zip(keys, cell, strict=True))
        | {x: estimates.rate(r[x] for r in group) for x in _STYLES}
        for cell, group in grouped(records, *keys).items()
    ]
    sizes = [_least_sizes(group) for group in grouped(rates, *_SETTING).values()]
    tables = {"rates": rates, "least k from which every trial succeeded": sizes}
    return Summary(tables, _findings(records))


def _promised(cell: Record) -> int:
    return fast.hypergraph.detectable_size(*model(cell), constant=cell["constant"])


def _least_sizes(rows: list[Record]) -> Record:
    def least(column: str) -> int | None:
        failed = max((x["k"] for x in rows if x[column] and x[column].value < 1), default=0)
        return min((row["k"] for row in rows if row["k"] > failed), default=None)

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

    # The theorem's k0 takes C(k, d) for k^d / d!, which is far out for so small a k.
    cells = grouped(records, *_SETTING, "k").values()
    beyond = [(group[0]["k"] - _promised(group[0]), x) for group in cells for x in group]
    return [
        mostly(
            "Corollary 3.3: with no clique, test (3.1) mostly accepts.",
            [not record["test_3.1"] for record in records if record["k"] < record["d"]],
        ),
        mostly(
            "Corollary 3.3: from k = k0 on, test (3.1) mostly rejects.",
            [record["test_3.1"] for margin, record in beyond if margin >= 0],
        ),
        mostly(
            "Corollary 3.4: from k = k0 on, Algorithm 1 mostly recovers the clique.",
            [record["algorithm_1"] for margin, record in beyond if margin >= 0],
        ),
    ]


def draw(figure: "Figure", summary: Summary) -> None:
    groups = list(grouped(summary.tables["rates"], *_SETTING).values())
    shown = drawing.spread(sorted(groups, key=lambda rows: str(rows[0]["p"])), drawing.MOST_PANELS)
    all_axes = drawing.panels(figure, len(shown), columns=4, size=(2.5, 2.2))
    for axes, rows in zip(all_axes, shown, strict=True):
        drawing.rate_curves(axes, rows, "k", _STYLES)
        axes.axvline(
            _promised(rows[0]), **drawing.GUIDE | {"linestyle": ":"}, label="the theorem's $k_0$"
        )
        axes.set(title="n = {n:,}, d = {d}\np = {p}".format(**rows[0]), xlabel="k")


EXPERIMENTS = [
    Experiment(
        name="sparse",
        title="Sparse hypergraphs (Corollaries 3.3 and 3.4)",
        parameters=(
            *MODEL,
            Parameter("constant", "the C of test (3.1)", above_zero),
            Parameter("k", "size of the clique; 0 for none", whole(0)),
        ),
        preset=(
            "n=1e3:1e5:x10 d=3 p=log constant=3 k=0,3:7",
            "n=1e6 k=0,4:6",
            "p=0.1polylog k=0,3:8",
        ),
        cells=one_cell,
        trials=lambda cell: 20 if cell["n"] <= 10**4 else 5 if cell["n"] <= 10**5 else 2,
        trial=trial,
        outcome=Outcome,
        summarise=summarise,
        draw=draw,
    )
]
