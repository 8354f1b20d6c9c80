"""Faults in the certificate checker. Each lets through a certificate that it should not."""

from crosscheck.faults.fault import Fault

FAULTS = [
    Fault(
        "checker.any-graph",
        "the edges' hash is not compared",
        file="reference/disjoint/checker.py",
        right='digest.hexdigest() == certificate["edges_sha256"]',
        wrong="True",
        checks=["agree:disjoint.rejections"],
    ),
    Fault(
        "checker.overlap",
        "two cliques may share a node",
        file="reference/disjoint/checker.py",
        right="len(set(members)) == len(members)",
        wrong="True",
        checks=["agree:disjoint.rejections"],
    ),
    Fault(
        "checker.missing-edge",
        "one member's edges are enough for a clique",
        file="reference/disjoint/checker.py",
        right="all(clique - adjacent[i] == {i}",
        wrong="any(clique - adjacent[i] == {i}",
        checks=["agree:disjoint.rejections"],
    ),
    Fault(
        "checker.negative-lambda",
        "lambda may be negative",
        file="reference/disjoint/checker.py",
        right='"lambda": [int]',
        wrong='"lambda": [range(-(2**62), 2**62)]',
        checks=["agree:disjoint.rejections"],
    ),
    Fault(
        "checker.off-by-one",
        "a bound of covered + 1 proves optimality",
        file="reference/disjoint/checker.py",
        right="bound < covered + 1",
        wrong="bound <= covered + 1",
        checks=["agree:disjoint.rejections", "agree:disjoint.forgeries"],
    ),
    Fault(
        "checker.no-margin",
        "uniqueness is accepted on a tie",
        file="reference/disjoint/checker.py",
        right="for i in clique) > needed",
        wrong="for i in clique) >= needed",
        checks=["agree:disjoint.forgeries"],
    ),
    Fault(
        "checker.improper-colours",
        "neighbours may share a colour",
        file="reference/disjoint/checker.py",
        right="colours[j] != colour for",
        wrong="True for",
        checks=["agree:disjoint.rejections", "agree:disjoint.forgeries"],
    ),
    Fault(
        "checker.signed-errors",
        "a factor's errors may cancel",
        file="reference/disjoint/checker.py",
        right="error = abs(W[j]",
        wrong="error = (W[j]",
        checks=["agree:disjoint.rejections"],
    ),
    Fault(
        "checker.skipped-node",
        "the search misses its first node",
        file="reference/disjoint/checker.py",
        right="for last in range(first, ",
        wrong="for last in range(first + 1, ",
        checks=["agree:disjoint.rejections", "agree:disjoint.forgeries"],
    ),
]
