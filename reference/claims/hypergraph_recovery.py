"""Sections 5.2.3 to 5.2.6 of the hypergraph paper: from the good events to exact recovery."""

from sympy import sqrt

from reference.hypergraph import HPC, Hypergraph, Instance
from reference.hypergraph import closed_forms as forms
from reference.hypergraph.numerics import (
    dot,
    length,
    mp,
    numeric,
    real,
    sup_norm,
    two_to_infinity_norm,
)

from .algebra import d, k, p
from .cases import instances, left_out, rational_vector
from .claim import Claims
from .envelope_values import BOUNDS, at_vertex, envelope_tends, in_every_row, measured
from .evidence import Evidence

CLAIMS = Claims("hypergraph")


@CLAIMS.statement("Lemma 5.24", "limit")
def lemma_5_24(evidence: Evidence) -> None:
    """On E_1 and E_op, the least delta_m is at least (1 + o(1)) lambda*.

    The bound (5.51) tends to 1, from below, and holds on draws where it is positive.
    """
    envelope_tends(evidence, "delta_m / lambda*", BOUNDS.delta, 1)
    for left in evidence.each(left_out(evidence)):
        if (bound := real(at_vertex(left).delta)) > 0:
            evidence.at_most("(5.51)", bound, left.delta / left.whole.lambda_star)


@CLAIMS.statement("Lemma 5.25", "limit")
def lemma_5_25(evidence: Evidence) -> None:
    """||B|| = o(lambda*), eta_m = o(1), and sqrt(k) ||B v|| <= (2d + o(1)) lambda* for both v =
    u^(-m) and v = u.

    The four bounds have these limits, and hold on draws where that on eta_m is below 1.
    """
    envelope_tends(evidence, "(a)", BOUNDS.B, 0)
    envelope_tends(evidence, "(b)", BOUNDS.eta, 0)
    envelope_tends(evidence, "(c)", sqrt(k) * BOUNDS.B_on_own_vector, 2 * d)
    envelope_tends(evidence, "(d)", sqrt(k) * BOUNDS.B_on_u, 2 * d)
    for left in evidence.each(left_out(evidence)):
        if (bounds := at_vertex(left)).closed:
            B = numeric(left.B) / left.whole.lambda_star
            evidence.at_most("(a)", left.B_norm / left.whole.lambda_star, real(bounds.B))
            evidence.at_most("(b)", left.eta, real(bounds.eta))
            evidence.at_most("(c)", length(B * left.u), real(bounds.B_on_own_vector))
            evidence.at_most("(d)", length(B * left.whole.u), real(bounds.B_on_u))


@CLAIMS.statement("Lemma 5.27", "limit")
def lemma_5_27(evidence: Evidence) -> None:
    """||u^(-m) - u*|| tends to 0 and has entries within 2; sqrt(k) ||u - u^(-m)|| <= 2 sqrt(2) d +
    o(1).

    The bounds have these limits, and hold on draws where that on eta_m is below 1.
    """
    envelope_tends(evidence, "(a)", BOUNDS.to_u_star, 0)
    envelope_tends(evidence, "(b)", sqrt(k) * BOUNDS.to_u, 2 * sqrt(2) * d)
    for left in evidence.each(left_out(evidence)):
        if (bounds := at_vertex(left)).closed:
            evidence.at_most("(a)", length(left.u - left.whole.u_star), real(bounds.to_u_star))
            evidence.at_most("(b)", length(left.u - left.whole.u), real(bounds.to_u))
            evidence.at_most("(c)", sup_norm(left.u - left.whole.u_star), 2)


def overfull() -> Instance:
    """Every d-set is an edge although p is tiny, so that a row can leave even the radius 8 R_n."""
    model = HPC(9, 4, 4, "1/1000")
    return Instance(model, Hypergraph(range(model.n), model.d_sets))


@CLAIMS.statement("Definition 5.29", "definition", code=[Instance.E_2])
def definition_5_29(evidence: Evidence) -> None:
    """The event E_2: each row of M - M*, against its own vector, is within 8 R_n.

    On an overfull hypergraph it holds for the coordinate vectors, and fails once any one row gets
    all ones.
    """
    instance = overfull()
    axes, ones = [mp.eye(9)[:, i] for i in range(9)], mp.ones(9, 1)
    evidence.holds("E_2 for the axes", instance.E_2(axes))
    for i in evidence.each(range(9)):
        evidence.holds("E_2 fails", not instance.E_2([*axes[:i], ones, *axes[i + 1 :]]))


@CLAIMS.statement("Remark 5.30", "definition", code=[Instance.E_2])
def remark_5_30(evidence: Evidence) -> None:
    """E_2(u*) is that event with u* in every row.

    It is the event alpha_n <= 8 R_n(u*) / lambda*, on random draws and on one where both fail.
    """
    evidence.holds("E_2(u*) can fail", not overfull().E_2())
    for instance in evidence.each([*instances(evidence), overfull()]):
        radius = 8 * instance.row_radius(instance.u_star) / instance.lambda_star
        evidence.equal("E_2(u*)", instance.alpha_n <= radius, instance.E_2())


@CLAIMS.statement("Lemma 5.33", "limit")
def lemma_5_33(evidence: Evidence) -> None:
    """On E_2(u*), sqrt(k) ||M u*||_inf / lambda* is at most 1 + o(1).

    The bound tends to 1, and holds on every draw.
    """
    envelope_tends(evidence, "the bound", sqrt(k) * BOUNDS.proxy, 1)
    for instance in evidence.each(instances(evidence)):
        bound = measured(instance, rows=in_every_row(instance)).proxy
        evidence.at_most("||M u*||_inf", sup_norm(instance.proxy), real(bound))


@CLAIMS.statement("Lemma 5.34", "limit")
def lemma_5_34(evidence: Evidence) -> None:
    """The largest row norm of M* is (1 + o(1)) lambda* / sqrt(k); on E_1, that of M is o(lambda*).

    The first is proven to be lambda* / sqrt(k - 1). The bound on the second tends to 0, and holds
    on every draw.
    """
    row_norm = forms.lambda_star(d, k, p) / sqrt(k - 1)
    evidence.identity("(a)", row_norm**2, (k - 1) * forms.a_k(d, k, p) ** 2)
    evidence.tends("(a)", sqrt(k) * row_norm / forms.lambda_star(d, k, p), k, 1)
    envelope_tends(evidence, "(b)", BOUNDS.row_norm, 0)
    for instance in evidence.each(instances(evidence)):
        scale = instance.lambda_star
        evidence.close(
            "(a)", scale / mp.sqrt(instance.model.k - 1), two_to_infinity_norm(instance.M_star)
        )
        bound = measured(instance).row_norm
        evidence.at_most("(b)", two_to_infinity_norm(instance.M) / scale, real(bound))


@CLAIMS.statement("Lemma 5.35", "instance")
def lemma_5_35(evidence: Evidence) -> None:
    """On E_2, |M_m: v| <= 8 R_n(v) + lambda* ||v|| / sqrt(k - 1).

    On each row of random draws, with a random v, and the least constant that serves in place of 8.
    """
    for left in evidence.each(left_out(evidence)):
        whole = left.whole
        v = numeric(rational_vector(evidence.rng, whole.model.n))
        bound = measured(whole, rows=[(left.m, v)]).row_product(length(v), sup_norm(v))
        product = abs(dot(numeric(whole.M[:, left.m]), v)) / whole.lambda_star
        evidence.at_most("|M_m: v|", product, real(bound))


@CLAIMS.statement("Lemma 5.37", "limit")
def lemma_5_37(evidence: Evidence) -> None:
    """On the good events, sqrt(k) |M_m: (u^(-m) - u*)| / lambda* tends to 0 for all m.

    The bound (5.58) tends to 0, and holds on draws where that on eta_m is below 1.
    """
    envelope_tends(evidence, "(5.58)", sqrt(k) * BOUNDS.row_product(BOUNDS.to_u_star, 2), 0)
    for left in evidence.each(left_out(evidence)):
        if (bounds := at_vertex(left)).closed:
            bound = bounds.row_product(bounds.to_u_star, 2)
            evidence.at_most("(5.58)", left.row_product / left.whole.lambda_star, real(bound))


@CLAIMS.statement("Lemma 5.38", "limit")
def lemma_5_38(evidence: Evidence) -> None:
    """On the good events, sqrt(k) beta_n tends to 0.

    The bound (5.61) tends to 0. It holds on draws with Delta_0 <= 1/2, given their own distances.
    """
    envelope_tends(evidence, "(5.61)", sqrt(k) * BOUNDS.beta(BOUNDS.to_u_star, BOUNDS.to_u), 0)
    for instance in evidence.each(instances(evidence)):
        if instance.Delta_0 <= 0.5:
            errors = [(left.m, left.u - instance.u_star) for left in instance.left_out]
            bounds = measured(instance, rows=errors + in_every_row(instance))
            to_u_star = max(length(error) for _, error in errors)
            to_u = max(length(left.u - instance.u) for left in instance.left_out)
            evidence.at_most("(5.61)", instance.beta_n, real(bounds.beta(to_u_star, to_u)))


@CLAIMS.statement("Lemma 5.39", "limit")
def lemma_5_39(evidence: Evidence) -> None:
    """On E_2(u*), sqrt(k) alpha_n tends to 0.

    The bound tends to 0. With the least constant in place of 8, it equals alpha_n on every draw.
    """
    envelope_tends(evidence, "the bound", sqrt(k) * BOUNDS.alpha, 0)
    for instance in evidence.each(instances(evidence)):
        bound = measured(instance, rows=in_every_row(instance)).alpha
        evidence.close("alpha_n", real(bound), instance.alpha_n)
