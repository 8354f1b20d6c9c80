"""Section 5.1 of the hypergraph paper: the quadratic form q behind the test's power."""

from collections.abc import Collection
from itertools import combinations

from sympy import Expr, Rational, binomial, expand_func, log, sqrt, symbols

from reference.hypergraph import HPC, Hypergraph, Instance, norm
from reference.hypergraph import closed_forms as forms
from reference.hypergraph.numerics import real
from reference.hypergraph.tails import law_of_sum, two_sided_tail, variance

from .algebra import C, d, k, n, p, proper, summed_over_d, x, y
from .cases import instances, small_models
from .claim import Claims
from .evidence import Evidence

CLAIMS = Claims("hypergraph")


def c(edge: frozenset[int], T: Collection[int]) -> int:
    """c_e(T): the ordered pairs of T inside e."""
    shared = len(edge.intersection(T))
    return shared * (shared - 1)


def q(instance: Instance, T: Collection[int]) -> Rational:
    """<u_T, M u_T>."""
    return sum(instance.M[i, j] for i in T for j in T) / len(T)


def check_coupling(evidence: Evidence, under_T: Instance, under_S: Instance) -> None:
    """(5.6) and (5.7), for two hypergraphs that differ only by the d-sets of S."""
    T = under_T.model.clique
    evidence.holds("q(H^T) <= q(H^S)", q(under_T, T) <= q(under_S, T))
    evidence.at_most("q(H^S) <= ||M||", real(q(under_S, T)), norm(under_S.M))


def enlarged(instance: Instance, S: Collection[int]) -> Instance:
    """The same uniform variables, with the clique S."""
    model = HPC(instance.model.n, instance.model.d, len(S), instance.model.p, S)
    return Instance(model, Hypergraph(range(model.n), {*instance.hypergraph.edges, *model.inside}))


def along_k0(expression: Expr, size: int, kappa: Expr, rounding: int = 0) -> Expr:
    """At d = size and k = kappa sqrt(n) + rounding, for any 0 < p < 1."""
    sequence = expand_func(expression.subs(d, size)).subs(k, kappa * sqrt(n) + rounding)
    return sequence.subs(1 - p, 1 / (1 + y)).subs(p, y / (1 + y))


@CLAIMS.statement("Proposition 5.2", "exact")
def proposition_5_2(evidence: Evidence) -> None:
    """k0 q is the sum over the d-sets of c_e (H_e - p).

    Every hypergraph and every T at (n, d) = (4, 3) and (5, 4), and random draws up to n = 9.
    """
    models = HPC(4, 3, 0, "1/3"), HPC(5, 4, 0, "2/5")
    every = [Instance(model, hypergraph) for model in models for hypergraph, _ in model.outcomes()]
    for instance in evidence.each(every + instances(evidence)):
        for size in range(1, 6):
            for T in combinations(range(min(5, instance.model.n)), size):
                stated = sum(c(edge, T) * h for edge, h in instance.deviations.items())
                evidence.equal(f"k0 q for T = {T}", stated, size * q(instance, T))


@CLAIMS.statement("Lemma 5.3", "instance")
def lemma_5_3(evidence: Evidence) -> None:
    """Under the coupling, ||M(H^S)|| >= q(H^S) >= q(H^T) for T inside S.

    On random draws, with S a random superset of T.
    """
    for under_T in evidence.each(instances(evidence)):
        added = evidence.rng.sample(range(under_T.model.n), under_T.model.n // 2)
        check_coupling(evidence, under_T, enlarged(under_T, under_T.model.clique.union(added)))


@CLAIMS.statement("Observation 5.4", "symbolic")
def observation_5_4(evidence: Evidence) -> None:
    """q is s(n, k0) plus centred noise (5.8), and s = (1 - p)(k0 - 1) C(k0-2, d-2) (5.9).

    (5.9) is proven for all d, k0 and p. The split (5.8) regroups Proposition 5.2, and holds exactly
    on random draws.
    """
    evidence.identity("(5.9)", (1 - p) * (k - 1) * binomial(k - 2, d - 2), forms.signal(d, k, p))
    for instance in evidence.each(instances(evidence)):
        model, T = instance.model, instance.model.clique
        noise = sum(c(edge, T) * instance.deviations[edge] for edge in model.outside) / model.k
        evidence.equal("(5.8)", forms.signal(model.d, model.k, model.p) + noise, q(instance, T))


@CLAIMS.statement("Equation 5.11", "symbolic")
def equation_5_11(evidence: Evidence) -> None:
    """The c_e outside T sum to k0 (k0 - 1)(N - C(k0-2, d-2)), which gives the bound (5.12) on V.

    The count is proven for all n, d and k0 by generating functions, and each inequality by a
    non-negative form; enumerated for n <= 7.
    """
    # x marks an edge's vertices, and y those in T, so that two derivatives in y count c_e.
    outside = (1 + x * y) ** k * ((1 + x) ** (n - k) - 1)
    pairs = forms.outside_pairs(n, d, k)
    evidence.identity("(5.11)", summed_over_d(pairs), outside.diff(y, 2).subs(y, 1))
    N = binomial(n - 2, d - 2)
    evidence.nonnegative("(5.11) <= k0^2 N", proper(k**2 * N - pairs))
    # e has 1 + i vertices in T, and 1 + j outside.
    i, j = symbols("i j", integer=True, nonnegative=True)
    evidence.nonnegative("c_e <= U_d", forms.largest_weight(2 + i + j) - (1 + i) * i)
    for model in small_models(evidence):
        weights = [c(edge, model.clique) for edge in model.outside]
        V = model.p * (1 - model.p) * sum(weight**2 for weight in weights)
        evidence.equal("(5.11)", forms.outside_pairs(model.n, model.d, model.k), sum(weights))
        evidence.equal("V", forms.noise_variance(*model.parameters), V)
        evidence.at_most("(5.10)", max(weights, default=0), forms.largest_weight(model.d))
        evidence.at_most("(5.12)", V, forms.noise_variance_bound(*model.parameters))


@CLAIMS.statement("Lemma 5.5", "exact")
def lemma_5_5(evidence: Evidence) -> None:
    """With probability 1 - delta/2, q is at least s less two Bernstein terms.

    The exact law of k0 (q - s) has variance V, and both of its tails together are within delta/2.
    """
    models = [
        HPC(12, 3, 5, "1/2"),
        HPC(12, 3, 6, "1/50"),
        HPC(8, 4, 5, "1/4"),
        HPC(8, 5, 6, "9/10"),
    ]
    for model in evidence.each(models):
        law = law_of_sum([c(edge, model.clique) for edge in model.outside], model.p)
        V = forms.noise_variance(*model.parameters)
        evidence.equal("V", V, variance(law))
        for delta in map(Rational, ("9/10", "1/2", "1/10", "1/1000")):
            level = forms.bernstein_level(V, forms.largest_weight(model.d), log(4 / delta))
            evidence.at_most("the tail", two_sided_tail(law, real(level)), real(delta / 2))


@CLAIMS.statement("Proposition 5.6", "limit")
def proposition_5_6(evidence: Evidence) -> None:
    """For large n, s less the two Bernstein terms exceeds t.

    For d = 3 to 6 and every C and p, s/t tends to 2 and the terms over t to 0, with k0 rounded
    either way. The inequality itself holds at n = 10^6, p = 1/2, C = 4 and delta = 1/100.
    """
    s, t = forms.signal(d, k, p), forms.threshold(n, d, p, C)
    V = forms.noise_variance_bound(n, d, k, p)
    noise = forms.bernstein_level(V, forms.largest_weight(d), log(400)) / k
    for size in evidence.each(range(3, 7)):
        kappa = forms.proof_kappa(size, p, C)
        for rounding in (0, 1):  # k0 lies between the two
            evidence.tends("s/t", along_k0(s / t, size, kappa, rounding), n, 2)
        evidence.tends("noise/t", along_k0(noise / t, size, kappa), n, 0)
        point = {n: 10**6, d: size, p: Rational(1, 2), C: 4}
        point[k] = forms.k0(n, kappa).subs(point)
        evidence.at_most("t <= s - noise", real(t.subs(point)), real((s - noise).subs(point)))
