"""Detection power and recovery rate over n, d, p and k, and the exponents of their thresholds."""

from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypedDict

import fast
from crosscheck.sweep import estimates
from crosscheck.sweep.experiment import Cell, Experiment, Parameter, Record, Value, grouped
from crosscheck.sweep.summary import Finding, Summary
from crosscheck.sweep.values import one_of, whole

from .hypergraphs import MODEL, abscissa, model, one_cell
from .thresholds_figure import draw

if TYPE_CHECKING:
    from numpy.random import Generator

_SERIES = ("method", "d", "n", "p")
_CHANCES = (0.1, 0.5, 0.9)
_EXPONENT_WITHIN = 0.1  # of the paper's, as a share of it


class Outcome(TypedDict):
    success: bool


def detection_trial(rng: "Generator", *, method: str, k: int, **cell: Value) -> Outcome:
    n, d, p = model(cell)
    counts, clique = fast.sample_hpc(n, d, k, p, rng=rng)
    if method == "oracle":
        return {"success": fast.hypergraph.oracle_detects(counts, clique, d=d, p=p)}
    return {"success": fast.detect(counts, d=d, p=p, method=method, rng=rng).detected}


def recovery_trial(rng: "Generator", *, method: str, k: int, **cell: Value) -> Outcome:
    n, d, p = model(cell)
    counts, clique = fast.sample_hpc(n, d, k, p, rng=rng)
    if method == "oracle":
        return {"success": fast.hypergraph.oracle_keeps(counts, clique)}
    return {"success": fast.recover(counts, k, d=d, p=p, method=method, rng=rng).members == clique}


@cache
def _plan(n: int, d: int, p: float, chance: float) -> "fast.hypergraph.Plan":
    return fast.hypergraph.plan(n, d, p, chance=chance)


def planned(task: str, cell: Record, chance: float) -> int | None:
    size: int | None = getattr(getattr(_plan(*model(cell), chance), task), cell["method"])
    return size


def cells(task: str, **point: Any) -> list[Cell]:
    """k=near spends the trials where the forecast says that the rate rises, and a little beyond."""
    if point["k"] != "near":
        return one_cell(**point)
    low, middle, high = (planned(task, point, chance) or point["n"] for chance in _CHANCES)
    reach = max(1, round((high - low) / 3), round(0.06 * middle))
    sizes = {max(1, low - reach), low, middle, high, min(point["n"], high + reach)}
    return [point | {"k": k} for k in sizes]


def _size(text: str) -> Value:
    try:
        return text if text == "near" else whole(1)(text)
    except ValueError:
        raise ValueError("a whole number from 1 up, or near") from None


def summarise(task: str, records: list[Record]) -> Summary:
    keys = (*_SERIES, "k")
    rates = [
        {**dict(zip(keys, cell, strict=True)), task: estimates.rate(x["success"] for x in group)}
        for cell, group in grouped(records, *keys).items()
    ]
    rates.sort(key=lambda row: row["d"])
    thresholds = [_threshold(task, group) for group in grouped(rates, *_SERIES).values()]
    exponents = [*_exponents(thresholds, "n", "p"), *_exponents(thresholds, "p", "n")]
    findings = [_finding(row) for row in exponents if row["method"] == "spectral"]
    findings += _forecast_findings(thresholds)
    return Summary({"rates": rates, "thresholds": thresholds, "exponents": exponents}, findings)


def _threshold(task: str, rows: list[Record]) -> Record:
    by_size, likely = {row["k"]: row[task] for row in rows}, planned(task, rows[0], 0.9)
    return {
        **{key: rows[0][key] for key in _SERIES},
        "k_for_half": estimates.crossing(by_size.items()),
        "planned_for_half": planned(task, rows[0], 0.5),
        "planned_for_0.9": likely,
        "rate_there": by_size.get(likely),
    }


def _exponents(thresholds: list[Record], varied: str, fixed: str) -> list[Record]:
    """lambda* grows as (k - d/2)^(d-1) far sooner than as k^(d-1), so both slopes are given."""
    rows = []
    for (method, d, value), group in grouped(thresholds, "method", "d", fixed).items():
        if varied == "n" and isinstance(value, str):
            continue  # a sparse rate changes p along with n
        points = [(abscissa(row, varied), row["k_for_half"]) for row in group]
        if slope := estimates.exponent(points):
            rows.append(
                {
                    "method": method,
                    "d": d,
                    "in": "n" if varied == "n" else "p/(1-p)",
                    "at": f"{fixed}={value}",
                    "paper": 1 / 2 if varied == "n" else 1 / (2 * (d - 1)),
                    "of_k": slope,
                    "of_k_-_d/2": estimates.exponent(points, offset=d / 2),
                }
            )
    return rows


def _finding(row: Record) -> Finding:
    paper, slope = row["paper"], row["of_k_-_d/2"] or row["of_k"]
    return Finding(
        f"At d={row['d']} {row['at']}, the exponent in {row['in']} of the paper's method is "
        f"already within {_EXPONENT_WITHIN:.0%} of its limit, {paper:.3g}.",
        f"It is {slope} for k - d/2, and {row['of_k']} for k.",
        slope.within(paper * (1 - _EXPONENT_WITHIN), paper * (1 + _EXPONENT_WITHIN)),
    )


def _forecast_findings(thresholds: list[Record]) -> list[Finding]:
    tried = [row["rate_there"] for row in thresholds if row["rate_there"]]
    if not (pooled := estimates.pooled(tried)):
        return []
    claim = "The size that plan forecasts for a chance of 0.9 has that chance, over the whole grid."
    measured = f"The rate there is {pooled}, and {min(tried, key=lambda x: x.value)} at worst."
    return [Finding(claim, measured, pooled.within(0.9, 1))]


def _experiment(task: str, title: str, trial: Any) -> Experiment:
    return Experiment(
        name=task,
        title=title,
        parameters=(
            *MODEL,
            Parameter(
                "method", "the paper's, ours, or told the set", one_of("spectral", "auto", "oracle")
            ),
            Parameter("k", "size of the clique; near is around each method's forecast", _size),
        ),
        preset=(
            "n=100:800:x2 d=3 p=0.5 method=spectral,auto,oracle k=near",
            "n=400 p=0.03,0.15,0.85",
            "n=50,100,200 d=4",
            "n=200 d=4 p=0.03,0.15,0.85",
        ),
        cells=partial(cells, task),
        trials=lambda cell: 20 if cell["method"] == "auto" else 40,
        trial=trial,
        outcome=Outcome,
        summarise=partial(summarise, task),
        draw=partial(draw, task),
    )


EXPERIMENTS = [
    _experiment("detection", "Power to detect a hypergraph clique, at level 0.05", detection_trial),
    _experiment("recovery", "Exact recovery of a hypergraph clique", recovery_trial),
]
