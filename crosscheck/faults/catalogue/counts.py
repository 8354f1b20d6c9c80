"""Faults in how `fast` counts pairs and draws hypergraphs."""

from crosscheck.faults.fault import Fault

FAULTS = [
    Fault(
        "counts.repeated-member",
        "a member listed twice counts twice",
        file="fast/projection.py",
        right="kept += np.uint64(member != previous)",
        wrong="kept += one",
        checks=["agree:cooccurrence.dense"],
    ),
    Fault(
        "counts.once-only",
        "sparse counts stop at 1",
        file="fast/pairs.py",
        right="1 + run * (key == previous)",
        wrong="1",
        checks=["agree:cooccurrence.sparse"],
    ),
    Fault(
        "counts.lost-thread",
        "the other threads' counts are not added",
        file="fast/triangle.py",
        right="for other in others:",
        wrong="for other in others[1:]:",
        checks=["agree:cooccurrence.dense.threads"],
    ),
    Fault(
        "sample.biased-coins",
        "a coin's second digit is lost, in a kernel that another file calls",
        file="fast/hypergraph/sampling/bits.py",
        right="(digits[place] & ONE) << np.uint64(place)",
        wrong="(digits[place] & np.uint64(place != 1)) << np.uint64(place)",
        checks=["agree:sample.scan.law", "agree:sample.scan.moments"],
    ),
    Fault(
        "sample.poisson-rate",
        "picks come at rate p, not -log(1 - p)",
        file="fast/hypergraph/sampling/listing.py",
        right="log(-log1p(-p))",
        wrong="log(p)",
        checks=["agree:sample.sparse.law", "agree:sample.edges.moments"],
    ),
    Fault(
        "sample.repeated-edges",
        "an edge that is picked twice is kept twice",
        file="fast/hypergraph/sampling/listing.py",
        right="if not (planted or repeat):",
        wrong="if not planted:",
        checks=["agree:sample.edges.law"],
    ),
    Fault(
        "sample.clique-tossed",
        "coins are tossed inside the clique too",
        file="fast/hypergraph/sampling/scan.py",
        right="planted = inside & member[low]",
        wrong="planted = NONE",
        checks=["agree:sample.scan.complete"],
    ),
    Fault(
        "sample.first-nodes",
        "the clique is always the first k nodes",
        file="fast/hypergraph/sampling/hpc.py",
        right="rng.choice(n, k,",
        wrong="rng.choice(k, k,",
        checks=["agree:sample.scan.law"],
    ),
    Fault(
        "sample.planted-count",
        "the clique adds C(k-1, d-2) to a pair",
        file="fast/hypergraph/sampling/hpc.py",
        right="planted = binomial(k - 2, d - 2)",
        wrong="planted = binomial(k - 1, d - 2)",
        checks=["agree:sample.listed.law"],
    ),
]
