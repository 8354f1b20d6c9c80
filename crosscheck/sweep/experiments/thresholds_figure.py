"""A row for each d: one rate against k, and the threshold against n and against the odds."""

from typing import TYPE_CHECKING

from crosscheck.sweep import drawing
from crosscheck.sweep.experiment import Record, grouped
from crosscheck.sweep.summary import Summary

from .hypergraphs import abscissa

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

STYLES = {
    "spectral": {"color": drawing.PAPER, "label": "the paper's method"},
    "auto": {"color": drawing.OURS, "label": "ours"},
    "oracle": {"color": drawing.YARDSTICK, "label": "oracle"},
}


def draw(task: str, figure: "Figure", summary: Summary) -> None:
    by_d = drawing.spread(grouped(summary.tables["thresholds"], "d").items(), 5)
    rates = grouped(summary.tables["rates"], "d", "n", "p")
    lines = {(d, x): _longest_line(rows, x) for (d,), rows in by_d for x in ("n", "p")}
    varied = [x for x in ("n", "p") if any(lines[d, x] for (d,), _ in by_d)]
    all_axes = iter(drawing.panels(figure, len(by_d) * (1 + len(varied)), columns=1 + len(varied)))
    for (d,), rows in by_d:
        largest = max(lines[d, "n"] or rows, key=lambda row: row["n"])
        _draw_rates(next(all_axes), task, rates[d, largest["n"], largest["p"]])
        for x in varied:
            _draw_thresholds(next(all_axes), lines[d, x], x)


def _longest_line(rows: list[Record], varied: str) -> list[Record]:
    """The most thresholds that differ only in `varied` and the method, if it varies at all."""
    known = (row for row in rows if row["k_for_half"])
    line = max(grouped(known, "p" if varied == "n" else "n").values(), key=len, default=[])
    return line if len(grouped(line, varied)) > 1 else []


def _draw_rates(axes: "Axes", task: str, rows: list[Record]) -> None:
    drawing.rate_curves(axes, [row | {row["method"]: row[task]} for row in rows], "k", STYLES)
    axes.set(title="d = {d}, n = {n}, p = {p}".format(**rows[0]), xlabel="k")


def _draw_thresholds(axes: "Axes", rows: list[Record], varied: str) -> None:
    if not rows:
        axes.set_axis_off()
        return
    d, fixed = rows[0]["d"], "p" if varied == "n" else "n"
    xs, ks = [abscissa(row, varied) for row in rows], [row["k_for_half"].value for row in rows]
    for (method,), group in grouped(rows, "method").items():
        points = [(abscissa(row, varied), row["k_for_half"]) for row in group]
        drawing.curve(axes, points, **STYLES[method])
    if not (varied == "n" and isinstance(rows[0]["p"], str)):
        power, ends = 1 / 2 if varied == "n" else 1 / (2 * (d - 1)), [min(xs), max(xs)]
        above = 1.1 * max(k / x**power for x, k in zip(xs, ks, strict=True))
        axes.plot(
            ends, [above * x**power for x in ends], **drawing.GUIDE, label="the paper's slope"
        )
    xlabel = "n" if varied == "n" else "p / (1 - p)"
    axes.set(title=f"d = {d}, {fixed} = {rows[0][fixed]}", xlabel=xlabel, ylabel="k for half")
    drawing.log_axis(axes.xaxis, xs)
    low, high = axes.dataLim.intervaly
    drawing.log_axis(axes.yaxis, [round(low * (high / low) ** (at / 4)) for at in range(5)])
