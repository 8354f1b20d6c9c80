"""Faults in the default search, and in what it reports of a group."""

from crosscheck.faults.fault import Fault

FAULTS = [
    Fault(
        "groups.no-swaps",
        "the local search adds and drops, but never swaps",
        file="fast/hypergraph/search/climbing.py",
        right="gain, leaves, joins = 1e-7,",
        wrong="gain, leaves, joins = 1e9,",
        checks=["agree:groups.swaps"],
    ),
    Fault(
        "groups.unfitted",
        "the degree null's weights get one step of their fit",
        file="fast/hypergraph/evidence/weights.py",
        right="in range(_MOST_STEPS)",
        wrong="in range(1)",
        checks=["agree:groups.expected"],
    ),
    Fault(
        "groups.ordered-pairs",
        "an edge adds j^2 / 2 to a set's total, not C(j, 2)",
        file="fast/hypergraph/evidence/overlaps.py",
        right="j * (j - 1) / 2",
        wrong="j * j / 2",
        checks=["agree:groups.expected", "agree:groups.pvalue"],
    ),
]
