"""The errata of the hypergraph paper that need no simulation."""

from typing import Any

from sympy import Matrix, Rational, factorial, oo, sqrt

from reference.hypergraph import (
    HPC,
    Hypergraph,
    adjacency,
    algorithm_1,
    centred,
    rejects,
    spectrum,
)
from reference.hypergraph import closed_forms as forms
from reference.hypergraph.numerics import real

from .algebra import C, d, k, n, p, proper, same_powers
from .cases import instances, small_models
from .claim import Claims
from .evidence import Evidence
from .hypergraph_detection import along_k0, check_coupling, enlarged

CLAIMS = Claims("hypergraph")


@CLAIMS.erratum("D1", "limit")
def missing_factorial(evidence: Evidence) -> None:
    """Condition (3.2) of Theorem 3.1 lacks a factor of sqrt((d-2)!) that its proof has.

    At the printed boundary `lambda*/t` tends to `2 / sqrt((d-2)!)`, where the proof needs more than
    1 and obtains 2. At n = 10^6, p = 1/2 and C = 4:

    | d | printed k0 | `lambda*/t` | the proof's k0 | `lambda*/t` |
    |---|---|---|---|---|
    | 3 | 3364 | 1.999 | 3364 | 1.999 |
    | 4 | 2245 | 1.411 | 2520 | 1.996 |
    | 5 | 1835 | 0.814 | 2295 | 1.993 |
    | 6 | 1625 | 0.405 | 2233 | 1.990 |

    Corrected: `k0 > (2 C sqrt((d-2)!) sqrt(p) / (1 - p))^(1/(d-1)) sqrt(n)`, in Corollary 3.3 too.
    The rate in n and the dependence on p stand. `fast.hypergraph.detectable_size` gives this k0,
    and the printed one with `form="printed"`.

    Proven: the ratio of the two coefficients for all d, C and p, and the limit for d = 3 to 6. So
    the printed condition is right for d = 3 and 4, and its proof fails from d = 5 on. There
    `||M|| <= lambda* + ||M - M*||` and Corollary A.5 send the power to 0 for every large C. Whether
    a small C saves the theorem is the subject of the next entry.
    """
    printed, proof = forms.printed_kappa(d, p, C), forms.proof_kappa(d, p, C)
    same_powers(
        evidence, "the missing factor", factorial(d - 2) ** (1 / (2 * d - 2)) * printed, proof
    )
    ratio = forms.lambda_star(d, k, p) / forms.threshold(n, d, p, C)
    table = {
        3: [(3364, 1999), (3364, 1999)],
        4: [(2245, 1411), (2520, 1996)],
        5: [(1835, 814), (2295, 1993)],
        6: [(1625, 405), (2233, 1990)],
    }
    for size in evidence.each(table):
        sequence = along_k0(ratio, size, printed.subs(d, size))
        evidence.tends("lambda*/t", sequence, n, 2 / sqrt(factorial(size - 2)))
        point = {n: 10**6, d: size, p: Rational(1, 2), C: 4}
        sizes = [forms.k0(n, kappa).subs(point) for kappa in (printed, proof)]
        row = [(k0, round(1000 * ratio.subs({**point, k: k0}))) for k0 in sizes]
        evidence.equal("k0 and lambda*/t in thousandths", table[size], row)


@CLAIMS.erratum("D2", "exact")
def missing_input(evidence: Evidence) -> None:
    """Algorithm 1 needs p, and Section 1.1 names A where the methods use M.

    The algorithm lists A, k and d as its inputs, but E_0[A] depends on p, and so does the output.
    With n = 5, d = 3, k = 3 and the edges 123, 124 and 145, vertex 1 is returned at p = 0 and not
    at p = 1. Nor are the norms alike: with n = 4, d = 3 and no edges, `||A|| = 0` and `||M|| = 6p`.

    Corrected: the inputs are A, k, d and p, and both methods use `M = A - E_0[A]`. `fast.recover`
    estimates p when it is not given.

    Proven: both examples.
    """
    A = adjacency(Hypergraph("12345", ["123", "124", "145"]))
    sparse, dense = algorithm_1(A, 3, 3, 0), algorithm_1(A, 3, 3, 1)
    evidence.holds("each eigenvector is unique", sparse.simple and dense.simple)
    evidence.holds("p decides", 0 in sparse.certain and 0 not in dense.certain | dense.tied)
    for chance in evidence.each(map(Rational, ("1/10", "1/2", "1"))):
        M = centred(adjacency(Hypergraph("1234", [])), 3, chance)
        evidence.equal("||M||", 6 * chance, max(map(abs, M.eigenvals())))


@CLAIMS.erratum("D3", "exact")
def missing_density(evidence: Evidence) -> None:
    """Lemma 5.1 needs the hypothesis (A.4).

    The lemma bounds the size by 4 n^-11 with no condition on n. With n = 5, d = 3, p = 1/1000 and C
    = 4, any edge causes rejection, so the size is 1 - 0.999^10 = 0.00996 and not 8.2e-8. No C that
    is free of p helps: at d = 3 and `p = 1 / (C^2 n (n-2))` the threshold is 1, any edge gives an
    eigenvalue that tends to 2 or more, and the chance of no edge tends to 0.

    Corrected: the bound holds when `p >= alpha log n / (n N)`, which for a fixed p means large n.

    Proven: the size, over all 1024 hypergraphs, and the limits for every C.
    """
    model, size = HPC(5, 3, 0, "1/1000"), 0
    t = forms.threshold(5, 3, model.p, 4)
    for hypergraph, chance in evidence.each(model.outcomes()):
        A = adjacency(hypergraph)
        # No entry of M exceeds its norm, so that one entry above t settles the test.
        rejected = (max(A) - forms.w_out(5, 3, model.p)) ** 2 > t**2 or rejects(A, 3, model.p, 4)
        evidence.equal("rejection", bool(hypergraph.edges), bool(rejected))
        size += chance if rejected else 0
    evidence.equal("the size", 1 - Rational(999, 1000) ** 10, size)
    evidence.holds("it breaks the bound", size > Rational(4, 5**11))
    sparse = 1 / (C**2 * n * (n - 2))
    evidence.identity("the threshold", 1, forms.threshold(n, 3, sparse, C) ** 2)
    evidence.tends("q of one edge", 2 * (1 - forms.w_out(n, 3, sparse)), n, 2)
    evidence.tends("the expected number of edges", sparse * n * (n - 1) * (n - 2) / 6, n, oo)


@CLAIMS.erratum("D5", "exact")
def wrong_eigenspace(evidence: Evidence) -> None:
    """The eigenspace of Section 4.2 belongs to E_S[A], not to A.

    The indicators of S and of its complement are said to span the leading eigenspace of A. With n =
    4, S = {1, 2, 3} and the edges 123 and 124, `A 1_S = (3, 3, 2, 2)` is not constant on S.

    Corrected: for d <= k < n and 0 < p < 1 they span the eigenvectors of the two algebraically
    largest eigenvalues of E_S[A]. These need not be the largest in modulus, which an SVD would
    pick: at (n, d, k, p) = (5, 3, 3, 1/2) the spectrum is 6.63, -1.13, -1.5, -2, -2.

    Proven: both examples, and the corrected statement for all parameters.
    """
    image = adjacency(Hypergraph("1234", ["123", "124"])) * Matrix([1, 1, 1, 0])
    evidence.equal("A 1_S", [3, 3, 2, 2], list(image))
    values = spectrum(HPC(5, 3, 3, "1/2").mean_adjacency())
    evidence.equal("the spectrum", [663, -113, -150, -200, -200], [round(100 * v) for v in values])
    # Off the span no eigenvalue exceeds -w_out. On it, E_S[A] + w_out I is positive definite.
    shifted = _on_the_span(n, d, k, p) + forms.w_out(n, d, p) * Matrix.eye(2)
    product = forms.w_out(n, d, p) * (n - k) * forms.lambda_star(d, k, p)
    evidence.identity("the determinant", product, shifted.det())
    evidence.nonnegative("the determinant", proper(product))
    for model in small_models(evidence):
        if model.d <= model.k < model.n:
            top = sorted(map(real, _on_the_span(*model.parameters).eigenvals()), reverse=True)
            for stated, derived in zip(top, spectrum(model.mean_adjacency())[:2], strict=True):
                evidence.close("a leading eigenvalue", stated, derived)


def _on_the_span(n: Any, d: Any, k: Any, p: Any) -> Matrix:
    """E_S[A] in the basis of the two indicators."""
    inside, outside = forms.w_in(n, d, k, p), forms.w_out(n, d, p)
    return Matrix([[inside * (k - 1), outside * (n - k)], [outside * k, outside * (n - k - 1)]])


@CLAIMS.erratum("D6", "exact")
def only_if(evidence: Evidence) -> None:
    """The "if and only if" in the proof of Lemma 5.11 is only "if".

    With n = 4, d = 3, k = 3, p = 1/2 and all four edges, u is constant. Breaking the ties by index
    returns S = {1, 2, 3}, although no entry on S exceeds the one off it.

    Corrected: every way to break the ties returns S if and only if the separation is strict. The
    lemma uses only the direction that holds.

    Proven: the example.
    """
    A = adjacency(Hypergraph("1234", ["123", "124", "134", "234"]))
    evidence.equal(
        "the top eigenvector", [Matrix.ones(4, 1)], max(centred(A, 3, "1/2").eigenvects())[2]
    )
    output = algorithm_1(A, 3, 3, "1/2")
    for members in evidence.each(HPC(4, 3, 0, 0).d_sets):
        evidence.holds("any three can be returned", output.simple and output.allows(members))


@CLAIMS.erratum("D7", "exact")
def whole_clique(evidence: Evidence) -> None:
    """(5.35) and the proof of Lemma 5.25 assume k < n.

    At k = n, `M*` has no zero eigenvalue. For (n, d, k, p) = (5, 3, 5, 1/2) its spectrum is 6, and
    -3/2 four times, so that the gap is 15/2 and not `lambda* = 6`. The proof of Lemma 5.11 then
    also takes a maximum over no vertices.

    Corrected: the gap is at least `lambda*`, and `lambda_2(M*) <= 0`. Every conclusion survives.

    Proven: the gap is `lambda*` for k < n and `k lambda* / (k - 1)` for k = n, on every model with
    n <= 7.
    """
    example = HPC(5, 3, 5, "1/2").mean_centred().eigenvals()
    evidence.equal("the spectrum", {6: 1, Rational(-3, 2): 4}, example)
    for model in small_models(evidence):
        if model.k >= model.d:
            second, top = sorted(model.mean_centred().charpoly().ground_roots())[-2:]
            factor = 1 if model.k < model.n else Rational(model.k, model.k - 1)
            evidence.equal(
                "the gap", factor * forms.lambda_star(*model.parameters[1:]), top - second
            )


@CLAIMS.erratum("D8", "instance")
def wording(evidence: Evidence) -> None:
    """Two slips of wording.

    Section 5.1.2 fixes k strictly between k0 and n, but (5.2) needs both ends. The proof of Lemma
    5.25 cites a "Definition 5.44", and the numbered statements end at 5.39.

    Corrected: `k0 <= k <= n`, and "equation (5.44)".

    Checked: the coupling of Lemma 5.3 holds at both ends, on random draws. The citation is a matter
    of reading, and has no witness.
    """
    for under_T in evidence.each(instances(evidence)):
        for S in (under_T.model.clique, range(under_T.model.n)):
            check_coupling(evidence, under_T, enlarged(under_T, S))
