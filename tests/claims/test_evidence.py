"""A false claim fails, and so does one that reports more than it checked."""

import pytest
from sympy import Identity, OneMatrix, Symbol, binomial, log, oo, sqrt

from crosscheck.claims.trials import frequency, mean, mostly, rarely
from reference.claims import Claims, Evidence

n = Symbol("n", integer=True, positive=True)
x = Symbol("x", real=True)


def verdict(kind, check, **details):
    claims = Claims("hypergraph")
    claims.statement("Lemma 0", kind, **details)(check)
    return next(iter(claims)).run()


@pytest.mark.parametrize(
    "check",
    [
        lambda e: e.equal("", 1, 2),
        lambda e: e.close("", 1, 1 + 1e-12),
        lambda e: e.at_most("", 1 + 1e-12, 1),
        lambda e: e.at_most("", float("nan"), 1),
        lambda e: e.identity("", binomial(n + 1, 2), binomial(n, 2)),
        lambda e: e.identity("", sqrt(x**2), x),
        lambda e: e.identity("", OneMatrix(n, n), Identity(n)),
        lambda e: e.nonnegative("", x**2 - 1),
        lambda e: e.nonnegative("", x**2 - 1, x**2),
        lambda e: e.tends("", log(n) / n, n, 1),
        lambda e: e.tends("", log(n), n, 0),
        lambda e: e.tends("", 1 / n, n, oo),
        lambda e: rarely(e, "", [True] * 10 + [False] * 10, 0.01),
        lambda e: mostly(e, "", [True] * 15 + [False] * 5),
    ],
)
def test_a_false_assertion_fails(check):
    found = verdict("definition", check)
    assert found.status == "fail"
    assert "crash" not in found.failure


@pytest.mark.parametrize("kind", ["symbolic", "exact", "instance", "limit", "statistical"])
def test_a_kind_needs_its_own_evidence(kind):
    assert "needs" in verdict(kind, lambda e: e.holds("", True)).failure


def test_instances_count_only_if_they_meet_the_hypotheses():
    def above(least):
        def check(evidence):
            for value in evidence.each(range(10)):
                if value >= least:
                    evidence.at_most("the value", value, 18)

        return verdict("instance", check)

    assert (above(7).instances, above(7).tried, above(7).tightness) == (3, 10, {"the value": 0.5})
    assert above(10).failure == "none of 10 instances met the hypotheses"


def test_a_crash_fails_and_names_its_instance():
    found = verdict("exact", lambda e: [e.holds("", 1 / value) for value in e.each([1, 0])])
    assert found.failure.startswith("crash: ZeroDivisionError")
    assert found.failure.endswith("on 0")


def test_a_corrected_statement_is_an_erratum_unless_it_fails():
    assert verdict("definition", lambda e: e.equal("", 1, 1), corrected_by="D1").status == "erratum"
    assert verdict("definition", lambda e: e.equal("", 1, 2), corrected_by="D1").status == "fail"


def test_the_intervals_agree_with_scipy():
    from scipy.stats import binomtest, ttest_1samp

    evidence, values = Evidence("intervals"), [1.0, 2.5, 2.0, 4.0]
    for hits in (0, 7, 20):
        found = frequency(evidence, "", [True] * hits + [False] * (20 - hits))
        assert found == pytest.approx(binomtest(hits, 20).proportion_ci(0.9999))
    expected = ttest_1samp(values, 0).confidence_interval(0.9999)
    assert mean(evidence, "", values) == pytest.approx(expected)
