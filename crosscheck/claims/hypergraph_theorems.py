"""The hypergraph paper's theorems, on draws from `fast` with its own test and Algorithm 1."""

from functools import partial
from math import ceil

from numpy.random import Generator

import fast
from crosscheck.scales import log_rate, null_level, polylog_rate, sigma
from reference.claims import Claims, Evidence

from .trials import generator, mean, mostly, rarely, trials

CLAIMS = Claims("hypergraph")

# The paper gives no C. This one is above the null level of every model used here.
CONSTANT = 3
SMALL_RISK = 0.01
# (n, d, p). The theorems are asymptotic: each n is large enough that lambda* > 1.3 t at k0.
DENSE = [(200, 3, 0.5), (200, 3, 0.05), (60, 4, 0.5), (50, 5, 0.5)]


def run_test(n: int, d: int, k: int, p: float, rng: Generator) -> "fast.hypergraph.Detection":
    adjacency, _ = fast.sample_hpc(n, d, k, p, rng=rng)
    return fast.detect(adjacency, d=d, p=p, method="spectral", constant=CONSTANT, rng=rng)


def accepts(n: int, d: int, k: int, p: float, rng: Generator) -> bool:
    return not run_test(n, d, k, p, rng).detected


def misrecovers(n: int, d: int, k: int, p: float, rng: Generator) -> bool:
    adjacency, clique = fast.sample_hpc(n, d, k, p, rng=rng)
    found = fast.recover(adjacency, k, d=d, p=p, method="spectral", rng=rng)
    return set(found.members) != set(clique)


def check_detection(evidence: Evidence, n: int, d: int, p: float, usual: int) -> None:
    """Both errors are rare at the proof's k0; and at half of it the test fails, as a control."""
    k0 = fast.hypergraph.detectable_size(n, d, p, constant=CONSTANT)
    model = f"n = {n}, d = {d}, p = {p:.2g}"
    alarms = trials(evidence, usual, lambda rng: run_test(n, d, 0, p, rng).detected)
    rarely(evidence, f"false alarm, {model}", alarms, SMALL_RISK)
    rarely(
        evidence,
        f"miss at k0 = {k0}, {model}",
        trials(evidence, usual, partial(accepts, n, d, k0, p)),
        SMALL_RISK,
    )
    mostly(
        evidence,
        f"miss at k0 / 2, {model}",
        trials(evidence, 20, partial(accepts, n, d, k0 // 2, p)),
    )


def check_recovery(evidence: Evidence, n: int, d: int, p: float, usual: int) -> None:
    """Algorithm 1 fails at the scale of (3.3), and succeeds at four times that."""
    scale, model = fast.hypergraph.recovery_scale(n, d, p), f"n = {n}, d = {d}, p = {p:.2g}"
    small, large = ceil(scale), ceil(4 * scale)
    mostly(
        evidence,
        f"error at k = {small}, {model}",
        trials(evidence, 20, partial(misrecovers, n, d, small, p)),
    )
    errors = trials(evidence, usual, partial(misrecovers, n, d, large, p))
    rarely(evidence, f"error at k = {large}, {model}", errors, SMALL_RISK)


@CLAIMS.statement("Theorem 3.1", "statistical", corrected_by="D1")
def theorem_3_1(evidence: Evidence) -> None:
    """The test (3.1) is asymptotically powerful from k0 on.

    With the proof's k0, both errors are rare for d = 3 to 5, and at half of k0 the test misses.
    """
    for n, d, p in DENSE:
        check_detection(evidence, n, d, p, usual=100)


@CLAIMS.statement("Theorem 3.2", "statistical")
def theorem_3_2(evidence: Evidence) -> None:
    """Algorithm 1 recovers S exactly when k far exceeds the scale (3.3).

    For d = 3 to 5 it fails at that scale, and errors are rare at four times it.
    """
    for n, d, p in DENSE:
        check_recovery(evidence, n, d, p, usual=100)


@CLAIMS.statement("Corollary 3.3", "statistical", corrected_by="D4")
def corollary_3_3(evidence: Evidence) -> None:
    """Theorem 3.1 holds for p down to the order of log n / n^(d-1).

    As Theorem 3.1, at n = 1000 and p = 4 log n / (n N). Erratum D1 applies too.
    """
    check_detection(evidence, 1000, 3, 4 * log_rate(1000, 3), usual=40)


@CLAIMS.statement("Corollary 3.4", "statistical")
def corollary_3_4(evidence: Evidence) -> None:
    """Theorem 3.2 holds for p down to log^c n / n^(d-1), with c = 4 (d - 1) / (2 d - 3).

    As Theorem 3.2, at n = 1000 with that p, for d = 3 and 4.
    """
    for d in (3, 4):
        p = polylog_rate(1000, d)
        check_recovery(evidence, 1000, d, p, usual=40)


@CLAIMS.statement("Lemma 5.1", "statistical", corrected_by="D3")
def lemma_5_1(evidence: Evidence) -> None:
    """Under (A.4), the test rejects the null with probability at most 4 n^-11.

    No null draw is rejected, which cannot confirm so small a bound. The mean of ||M|| is also
    within a tenth of its limit, which shows how small C can be.
    """
    rng = generator(evidence)
    for n, d, p in DENSE:
        model = f"n = {n}, d = {d}, p = {p}"
        tests = [run_test(n, d, 0, p, rng) for _ in range(evidence.repeats(100, least=20))]
        rarely(evidence, f"rejection, {model}", [one.detected for one in tests], 4 / n**11)
        levels = [one.statistic / sigma(n, d, p) for one in tests]
        low, high = mean(evidence, f"||M|| / sigma, {model}", levels, new_draws=False)
        evidence.holds(
            f"the null level, {model}", low <= 1.1 * null_level(d) and high >= 0.9 * null_level(d)
        )


@CLAIMS.statement("Lemma 5.7", "statistical")
def lemma_5_7(evidence: Evidence) -> None:
    """For large n, the test misses with probability at most delta/2 at every k from k0 to n.

    At n = 60, d = 3 and p = 1/2 with delta = 1/50, for each such k.
    """
    n, d, p = 60, 3, 0.5
    for k in range(fast.hypergraph.detectable_size(n, d, p, constant=CONSTANT), n + 1):
        rarely(
            evidence,
            f"miss at k = {k}",
            trials(evidence, 20, partial(accepts, n, d, k, p)),
            SMALL_RISK,
        )
