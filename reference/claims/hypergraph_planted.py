"""Lemma 5.23 of the hypergraph paper: the norm of the clique's edges through one vertex."""

from itertools import product

from sympy import Identity, Matrix, OneMatrix, ZeroMatrix, sqrt, symbols

from reference.hypergraph import Instance, norm
from reference.hypergraph import closed_forms as forms
from reference.hypergraph.numerics import real

from .algebra import d, k, p, proper, summed_over_d, x, y
from .cases import small_models
from .claim import Claims
from .evidence import Evidence

CLAIMS = Claims("hypergraph")


@CLAIMS.statement("Lemma 5.23", "symbolic")
def lemma_5_23(evidence: Evidence) -> None:
    """P^(m) is zero off S, and on S its norm is at most 2 d lambda* / sqrt(k).

    For all d, k and p: the entries, the eigenvalues of U, V and P, from blocks of symbolic size,
    and each inequality of the chain by a non-negative form. The entries and norms are enumerated
    for n <= 7.
    """
    # Of an edge inside S through m, an entry fixes two or three vertices. The rest may each join.
    for name, entry, fixed in (("a", forms.a_k(d, k, p), 2), ("b", forms.b_k(d, k, p), 3)):
        evidence.identity(name, summed_over_d(entry), (1 - p) * x**fixed * (1 + x) ** (k - fixed))
    _prove_eigenvalues(evidence)
    _prove_chain(evidence)
    for model in small_models(evidence):
        if model.k >= model.d:
            left, dkp = Instance(model, model.draw(evidence.rng)).left_out, model.parameters[1:]
            planted = left[0].P
            for i, j in product(range(model.n), repeat=2):
                entry = forms.b_k(*dkp) if i and j else forms.a_k(*dkp)
                evidence.equal(
                    "an entry", entry if i != j and max(i, j) < model.k else 0, planted[i, j]
                )
            evidence.holds("P is zero off S", all(one.P.is_zero_matrix for one in left[model.k :]))
            evidence.close("||P||", real(forms.planted_norm(*dkp)), norm(planted))
            evidence.at_most("||P||", norm(planted), real(forms.planted_norm_bound(*dkp)))


def _prove_eigenvalues(evidence: Evidence) -> None:
    """A border x and a block y (J - I) act as a 2 x 2 matrix on e_m and the ones, else as -y."""
    rest = symbols("r", integer=True, positive=True)  # k - 1
    ones, J = OneMatrix(rest, 1), OneMatrix(rest, rest)
    block, across = y * (J - Identity(rest)), Identity(rest) - J / rest
    evidence.identity("the border on the ones", x * rest * Identity(1), x * ones.T * ones)
    evidence.identity("the block on the ones", y * (rest - 1) * ones, block * ones)
    evidence.identity("the border across them", ZeroMatrix(1, rest), x * ones.T * across)
    evidence.identity("the block across them", -y * across, block * across)
    a, b = forms.a_k(d, k, p), forms.b_k(d, k, p)
    for name, root, (edge, inner) in (
        ("||U||", forms.star_norm(d, k, p), (a, 0)),
        ("||V||", forms.block_norm(d, k, p), (0, b)),
        ("||P||", forms.planted_norm(d, k, p), (a, b)),
    ):
        shifted = Matrix([[0, edge * (k - 1)], [edge, inner * (k - 2)]]) - root * Matrix.eye(2)
        evidence.identity(name, 0, shifted.det())
    # The two roots sum to b (k - 2) >= b >= 0, so the positive one is the norm.
    evidence.nonnegative("b <= ||V||", proper(forms.block_norm(d, k, p) - b))


def _prove_chain(evidence: Evidence) -> None:
    """||P|| <= ||U|| + ||V|| = a (sqrt(k - 1) + d - 2) <= d a sqrt(k) <= 2 d lambda* / sqrt(k)."""
    a, g, s = forms.a_k(d, k, p), d - 2, sqrt(k - 1)
    evidence.identity("||V|| = (d - 2) a", g * a, forms.block_norm(d, k, p))
    split = forms.star_norm(d, k, p) + g * a
    steps = [
        (forms.planted_norm(d, k, p), split, 2 * s * g / (2 * s + g + sqrt(g**2 + 4 * s**2))),
        (split, d * a * sqrt(k), 1 / (sqrt(k) + s) + g * (k - 1) / (sqrt(k) + 1) + sqrt(k)),
        (d * a * sqrt(k), forms.planted_norm_bound(d, k, p), d * (k - 2) / sqrt(k)),
    ]
    for number, (lower, upper, gap) in enumerate(steps, start=1):
        evidence.identity(f"the gap of step {number}", a * gap, upper - lower)
        evidence.nonnegative(f"step {number}", proper(a * gap))
