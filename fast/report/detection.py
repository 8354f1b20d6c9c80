"""A test's outcome in words and as a table. It never speaks of a clique, which no test shows."""

from typing import TYPE_CHECKING

from .labels import Names, listed, number, pvalue_phrase
from .spreadsheet import Table
from .summary import Fact, Summary

if TYPE_CHECKING:
    from fast.hypergraph import Detection

STATISTICS = {"auto": "surprise: -log10 of the p-value", "spectral": "norm of the centred counts"}
_NULLS = {"uniform": "all nodes are alike", "degree": "nodes differ only in how busy they are"}
_COLUMNS = "detected pvalue statistic threshold alpha method null basis d p".split()  # noqa: SIM905


def headline(result: "Detection") -> str:
    if result.pvalue is None:
        side = "Above" if result.detected else "Not above"
        return f"{side} the threshold of the given constant, which has no p-value"
    verdict = "Significant" if result.detected else "Not significant"
    return f"{verdict} at level {result.alpha:g}: {pvalue_phrase(result.pvalue)}"


def null_fact(null: str, d: int | None, p: float | None) -> Fact:
    known = (f", {name} = {value:.4g}" for name, value in (("d", d), ("p", p)) if value is not None)
    return Fact("null", f"{null} ({_NULLS[null]}){''.join(known)}")


def summary(result: "Detection", names: Names) -> Summary:
    comparison = f"{number(result.statistic)} against a threshold of {number(result.threshold)}"
    facts = [
        Fact("statistic", f"{comparison} ({STATISTICS[result.method]})"),
        null_fact(result.null, result.d, result.p),
    ]
    if result.pvalue is not None:
        draws = f", {len(result.null_statistics):,} draws" if result.null_statistics else ""
        facts += [Fact("basis", result.basis + draws), Fact("meaning", _meaning(result))]
    if result.detected and result.members:
        facts.append(Fact("best set", listed(result.members, names)))
    return Summary(headline(result), facts)


def _meaning(result: "Detection") -> str:
    if result.detected:
        return "the null does not explain these counts; a hidden group is one possible cause"
    return "no evidence against the null; a small group could still be there"


def table(result: "Detection", names: Names) -> Table:
    return Table(_COLUMNS, [[getattr(result, column) for column in _COLUMNS]])
