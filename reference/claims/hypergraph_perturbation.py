"""Sections 5.2.2 to 5.2.4 of the hypergraph paper: what holds for every draw, with no limit."""

from sympy import Matrix, symbols

from reference.hypergraph import HPC, Instance, LeftOut, algorithm_1, comembership_sum
from reference.hypergraph.numerics import (
    TIE,
    dot,
    length,
    mp,
    numeric,
    sup_norm,
    two_to_infinity_norm,
)

from .algebra import d, proper
from .cases import instances, left_out
from .claim import Claims
from .evidence import Evidence

CLAIMS = Claims("hypergraph")


@CLAIMS.statement("Lemma 5.11", "instance")
def lemma_5_11(evidence: Evidence) -> None:
    """If alpha_n + beta_n < 1/(2 sqrt(k)), then Algorithm 1 returns S.

    On random draws, with (5.26), and with no tie left to break. See also erratum D6.
    """
    for instance in evidence.each(instances(evidence)):
        model, error = instance.model, instance.alpha_n + instance.beta_n
        if error < 1 / (2 * mp.sqrt(model.k)) - TIE:
            evidence.at_most("(5.26)", sup_norm(instance.u - instance.u_star), error)
            output = algorithm_1(instance.A, model.k, model.d, model.p)
            evidence.equal("the output", model.clique, output.certain)


@CLAIMS.statement("Remark 5.12", "definition", code=[Instance, LeftOut])
def remark_5_12(evidence: Evidence) -> None:
    """u is aligned with u*, and then u^(-m) with u.

    Both products are non-negative, and u^(-m) is a unit leading eigenvector that is zero at m.
    """
    for left in evidence.each(left_out(evidence)):
        whole = left.whole
        evidence.holds("the signs", dot(whole.u, whole.u_star) >= 0 and dot(left.u, whole.u) >= 0)
        evidence.close("u^(-m) at m", 0, left.u[left.m])
        evidence.close("its length", 1, length(left.u))
        evidence.close(
            "its Rayleigh quotient", left.system.values[0], dot(left.u, numeric(left.M) * left.u)
        )


@CLAIMS.statement("Proposition 5.13", "instance")
def proposition_5_13(evidence: Evidence) -> None:
    """If Delta_0 <= 1/2, then beta_n <= 2 Delta_0 ||M u*||_inf / lambda* + 2 r_n.

    On random draws, with the step (5.30).
    """
    for instance in evidence.each(instances(evidence)):
        if instance.Delta_0 <= 0.5:
            rows = max(left.row_product for left in instance.left_out)
            distance = max(length(instance.u - left.u) for left in instance.left_out)
            r_n = (rows + two_to_infinity_norm(instance.M) * distance) / instance.lambda_star
            step = sup_norm(numeric(instance.M) * (instance.u - instance.u_star))
            evidence.at_most("(5.30)", step, instance.lambda_star * r_n)
            bound = 2 * instance.Delta_0 * sup_norm(instance.proxy) + 2 * r_n
            evidence.at_most("beta_n", instance.beta_n, bound)


@CLAIMS.statement("Lemma 5.14", "instance")
def lemma_5_14(evidence: Evidence) -> None:
    """||u - u^(-m)|| <= sqrt(2) ||B u|| / delta_m, and delta_m >= lambda* - 2 ||M - M*|| - ||B||.

    On each vertex of random draws where the top eigenvalue of M^(-m) is simple and delta_m > 0.
    """
    for left in evidence.each(left_out(evidence)):
        whole = left.whole
        if left.system.simple and left.delta > TIE:
            bound = mp.sqrt(2) * length(numeric(left.B) * whole.u) / left.delta
            evidence.at_most("(5.32)", length(whole.u - left.u), bound)
            evidence.at_most(
                "(5.33)", whole.lambda_star - 2 * whole.noise_norm - left.B_norm, left.delta
            )


@CLAIMS.statement("Lemma 5.15", "instance")
def lemma_5_15(evidence: Evidence) -> None:
    """If also eta_m < 1, then ||B u|| <= ||B u^(-m)|| / (1 - eta_m).

    On each vertex of random draws that meets the hypotheses.
    """
    for left in evidence.each(left_out(evidence)):
        if left.system.simple and left.delta > TIE and left.eta < 1 - TIE:
            B = numeric(left.B)
            evidence.at_most(
                "||B u||", length(B * left.whole.u), length(B * left.u) / (1 - left.eta)
            )


@CLAIMS.statement("Lemma 5.16", "symbolic")
def lemma_5_16(evidence: Evidence) -> None:
    """||B_e v|| <= (d - 1) times the length of v on e.

    For every d the gap between the squares is d (d - 2) times the squared deviations of v from its
    mean on e. The sums behind this are checked on the matrix B_e with symbolic v, for d <= 6.
    """
    total, spread = symbols("s", real=True), symbols("z", nonnegative=True)
    squares = total**2 / d + spread
    gap = (d - 1) ** 2 * squares - ((d - 2) * total**2 + squares)
    evidence.nonnegative("the gap", proper(gap), proper(d * (d - 2) * spread))
    for size in evidence.each(range(2, 7)):
        v = Matrix(symbols(f"v:{size + 1}"))
        image, on_e = comembership_sum(size + 1, {frozenset(range(size)): 1}) * v, v[:size, :]
        stated = (size - 2) * sum(on_e) ** 2 + on_e.dot(on_e)
        evidence.identity("||B_e v||^2", stated, image.dot(image))


@CLAIMS.statement("Observation 5.17", "exact")
def observation_5_17(evidence: Evidence) -> None:
    """M - M^(-m) = P^(m) + W^(m).

    Every vertex of every outcome of two small models, and of random draws.
    """
    models = HPC(4, 3, 3, "1/3"), HPC(5, 4, 4, "2/5")
    every = [Instance(model, hypergraph) for model in models for hypergraph, _ in model.outcomes()]
    for instance in evidence.each(every + instances(evidence)):
        for left in instance.left_out:
            evidence.equal(f"B^({left.m})", left.P + left.W, left.B)


@CLAIMS.statement("Lemma 5.26", "instance")
def lemma_5_26(evidence: Evidence) -> None:
    """u^(-m) has a non-negative product with u*.

    On each vertex of random draws with Delta_0 + Delta_m < 1/2, which is what the proof uses of the
    events and of large n; with the step (5.53).
    """
    for left in evidence.each(left_out(evidence)):
        whole = left.whole
        if whole.Delta_0 < 0.5 and whole.Delta_0 + left.Delta < 0.5:
            evidence.holds("the product with u*", dot(left.u, whole.u_star) >= 0)
            evidence.at_most(
                "(5.53)", length(whole.u - left.u), mp.sqrt(8) * (whole.Delta_0 + left.Delta)
            )
