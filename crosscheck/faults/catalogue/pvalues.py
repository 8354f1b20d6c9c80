"""Faults in the p-values of `fast`."""

from crosscheck.faults.fault import Fault

FAULTS = [
    Fault(
        "pvalue.no-plus-one",
        "a simulated p-value is b / m",
        file="fast/hypergraph/sequential.py",
        right="(beyond + 1) / (most + 1)",
        wrong="beyond / most",
        checks=["agree:pvalue.sequential"],
    ),
    Fault(
        "pvalue.ties",
        "simulated ties count for the data",
        file="fast/hypergraph/sequential.py",
        right="statistic + _TIE * abs(statistic)",
        wrong="statistic - _TIE * abs(statistic)",
        checks=["agree:pvalue.simulated"],
    ),
    Fault(
        "pvalue.wigner",
        "the Gaussian null ignores what pairs share through a node",
        file="fast/hypergraph/norm_gaussian.py",
        right="for span in (2, 3, 4)",
        wrong="for span in (2, null.n, null.n)",
        checks=["agree:pvalue.gaussian"],
    ),
    Fault(
        "pvalue.bernstein-dimension",
        "Bernstein's bound lacks its factor 2n",
        file="fast/hypergraph/norm_null.py",
        right="exponent = log(2 * null.n) - norm**2",
        wrong="exponent = -norm**2",
        checks=["agree:pvalue.bernstein"],
    ),
    Fault(
        "pvalue.bernstein-variance",
        "Bernstein's variance treats pairs as independent",
        file="fast/hypergraph/norm_null.py",
        right="sum((d - 1) * mean for",
        wrong="sum(mean for",
        checks=["agree:pvalue.bernstein"],
    ),
    Fault(
        "pvalue.no-union-bound",
        "a set that was searched for is tested as if fixed",
        file="fast/hypergraph/evidence/judge.py",
        right=" - log_sets(self.table.n, k)",
        wrong="",
        checks=["agree:groups.pvalue", "agree:pvalue.level"],
    ),
    Fault(
        "pvalue.unshared-level",
        "every size of set gets the whole level",
        file="fast/hypergraph/evidence/judge.py",
        right="log(k * (k - 1) * statistics)",
        wrong="log(statistics)",
        checks=["agree:groups.pvalue"],
    ),
    Fault(
        "pvalue.cumulant",
        "the Chernoff kernel halves the cumulant",
        file="fast/hypergraph/evidence/chernoff.py",
        right="value -= _cumulant(",
        wrong="value -= 0.5 * _cumulant(",
        checks=["agree:groups.pvalue"],
    ),
]
