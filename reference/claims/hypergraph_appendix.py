"""Appendix A of the hypergraph paper: Bernstein and Davis-Kahan inequalities, and row sums."""

from itertools import product

from sympy import Matrix, Rational, binomial, sqrt, symbols, zeros

from reference.hypergraph import HPC, Instance, eigensystem, norm
from reference.hypergraph import closed_forms as forms
from reference.hypergraph.numerics import TIE, aligned, dot, length, mp, numeric, real
from reference.hypergraph.tails import bernstein_bound, law_of_sum, two_sided_tail, variance

from .algebra import d, n, proper, summed_over_d, x
from .cases import instances, rational_vector, small_models, symmetric_matrix
from .claim import Claims
from .evidence import Evidence

CLAIMS = Claims("hypergraph")

CHANCES = [Rational(1, 20), Rational(1, 3), Rational(1, 2)]


@CLAIMS.statement("Lemma A.1", "exact")
def lemma_a_1(evidence: Evidence) -> None:
    """Bernstein's inequality for bounded independent variables.

    The exact tail of weighted sums of centred Bernoulli variables, at every value that they take.
    """
    weightings = [1], [1] * 40, range(1, 9), [-5, *[1] * 20]
    for weights, chance in evidence.each(product(weightings, CHANCES)):
        law = law_of_sum(weights, chance)
        spread, largest = variance(law), max(map(abs, weights)) * (1 - chance)
        for t in filter(None, map(abs, law)):
            evidence.at_most(
                "the tail", two_sided_tail(law, t), 2 * bernstein_bound(t, spread, largest)
            )


@CLAIMS.statement("Lemma A.2", "exact")
def lemma_a_2(evidence: Evidence) -> None:
    """Bernstein's inequality for rectangular random matrices.

    The exact tail of sums of fixed matrices with centred Bernoulli weights, six copies of each of
    two matrices, at every value of the norm.
    """
    copies = 6
    for (rows, columns), chance in evidence.each(product([(3, 1), (2, 3)], CHANCES)):
        X, Y = (rational_vector(evidence.rng, rows * columns).reshape(rows, columns) for _ in "XY")
        spread = (
            copies
            * real(chance * (1 - chance))
            * max(norm(X * X.T + Y * Y.T), norm(X.T * X + Y.T * Y))
        )
        largest = real(1 - chance) * mp.sqrt(max(norm(X.T * X), norm(Y.T * Y)))
        outcomes = []
        for (s, mass), (t, other) in product(law_of_sum([1] * copies, chance).items(), repeat=2):
            total = Rational(s) * X + Rational(t) * Y
            outcomes.append((mp.sqrt(norm(total.T * total)), mass * other))
        for level, _ in outcomes:
            tail = sum(mass for size, mass in outcomes if size >= level - TIE)
            evidence.at_most(
                "the tail", real(tail), (rows + columns) * bernstein_bound(level, spread, largest)
            )


@CLAIMS.statement("Lemma A.3", "symbolic")
def lemma_a_3(evidence: Evidence) -> None:
    """t = sqrt(2 V l) + (2/3) U l has t^2 >= l (2 V + (2/3) U t).

    The difference is (2/3) U l sqrt(2 V l).
    """
    V, U, ell = symbols("V U l", nonnegative=True)
    t = forms.bernstein_level(V, U, ell)
    gap = t**2 - ell * (2 * V + 2 * U * t / 3)
    evidence.nonnegative("(A.3)", gap, 2 * U * ell * sqrt(2 * V * ell) / 3)


def perturbed_pairs(evidence: Evidence) -> list[tuple[Matrix, Matrix]]:
    """Random symmetric matrices, each with a perturbation that is small, moderate or large."""
    pairs = []
    for number in range(evidence.repeats(45, least=6)):
        size = evidence.rng.randint(2, 5)
        matrix, change = symmetric_matrix(evidence.rng, size), symmetric_matrix(evidence.rng, size)
        pairs.append((matrix, matrix + change / 10 ** (number % 3)))
    return pairs


@CLAIMS.statement("Lemma A.6", "instance")
def lemma_a_6(evidence: Evidence) -> None:
    """sin(theta) is at most the residual over the gap delta.

    On random symmetric matrices and splits, with an eigenpair of a perturbed copy and delta > 0.
    """
    for matrix, nearby in evidence.each(perturbed_pairs(evidence)):
        exact, trial = eigensystem(matrix), eigensystem(nearby)
        chosen = evidence.rng.randrange(matrix.rows)
        shift, u = trial.values[chosen], trial.vectors[chosen]
        second = evidence.rng.sample(range(matrix.rows), evidence.rng.randint(1, matrix.rows - 1))
        if (delta := min(abs(exact.values[i] - shift) for i in second)) > 1e-10:
            sine = mp.sqrt(sum(dot(exact.vectors[i], u) ** 2 for i in second))
            evidence.at_most("(A.6)", sine, length(numeric(matrix) * u - shift * u) / delta)


@CLAIMS.statement("Corollary A.7", "instance")
def corollary_a_7(evidence: Evidence) -> None:
    """||x - v|| is at most sqrt(2) times the residual over the gap delta.

    On random symmetric matrices with a simple top eigenvalue, and a perturbed top eigenpair.
    """
    for matrix, nearby in evidence.each(perturbed_pairs(evidence)):
        exact, trial = eigensystem(matrix), eigensystem(nearby)
        shift, u = trial.values[0], trial.vectors[0]
        if (
            exact.simple
            and (delta := min(abs(value - shift) for value in exact.values[1:])) > 1e-10
        ):
            bound = mp.sqrt(2) * length(numeric(matrix) * u - shift * u) / delta
            evidence.at_most("(A.7)", length(u - aligned(exact.vectors[0], u)), bound)


@CLAIMS.statement("Lemma A.8", "instance")
def lemma_a_8(evidence: Evidence) -> None:
    """||u - u*|| <= 2^(3/2) ||M - M*|| over the gap of M*, when the signs are aligned.

    On random symmetric matrices with perturbations, and on the M* and M of random draws.
    """
    drawn = [(instance.M_star, instance.M) for instance in instances(evidence)]
    for mean, observed in evidence.each(perturbed_pairs(evidence) + drawn):
        if (exact := eigensystem(mean)).simple:
            u = aligned(eigensystem(observed).vectors[0], exact.vectors[0])
            bound = mp.sqrt(8) * norm(observed - mean) / (exact.values[0] - exact.values[1])
            evidence.at_most("the distance", length(u - exact.vectors[0]), bound)


def row_weights(model: HPC, i: int, v: Matrix) -> dict[frozenset[int], Rational]:
    """(A.10): a_e, for each d-set e through i that is not inside the clique."""
    return {edge: sum(v[j] for j in edge - {i}) for edge in model.outside if i in edge}


@CLAIMS.statement("Observation A.9", "exact")
def observation_a_9(evidence: Evidence) -> None:
    """(M - M*)_i: v is a sum of independent centred terms, each within (d - 1) ||v||_inf.

    The identity and the bound in every row of every outcome of a small model, and the mean and
    the variance (A.12) over those outcomes, for a random rational v.
    """
    model = HPC(5, 3, 4, "1/3")
    v = rational_vector(evidence.rng, model.n)
    rows = [row_weights(model, i, v) for i in range(model.n)]
    first, second = zeros(model.n, 1), zeros(model.n, 1)
    for hypergraph, chance in evidence.each(model.outcomes()):
        instance = Instance(model, hypergraph)
        noise = (instance.M - instance.M_star) * v
        for i, weights in enumerate(rows):
            terms = [instance.deviations[edge] * a for edge, a in weights.items()]
            evidence.equal("the row", sum(terms), noise[i])
            evidence.at_most("(A.11)", max(map(abs, terms)), (model.d - 1) * max(map(abs, v)))
        first, second = first + chance * noise, second + chance * noise.multiply_elementwise(noise)
    stated = [model.p * (1 - model.p) * sum(a**2 for a in weights.values()) for weights in rows]
    evidence.equal("the means", [0] * model.n, list(first))
    evidence.equal("(A.12)", stated, list(second))


@CLAIMS.statement("Lemma A.10", "symbolic")
def lemma_a_10(evidence: Evidence) -> None:
    """The a_e^2 of a row sum to at most (d - 1) N ||v||^2.

    For all n and d, the full sum by generating functions, and its gap to the bound as a multiple of
    the squared deviations of v from its mean; enumerated for n <= 7.
    """
    total, spread = symbols("s", real=True), symbols("z", nonnegative=True)
    squares = total**2 / (n - 1) + spread
    full = forms.row_square_sum(n, d, total, squares)
    # a_e^2 holds v_j^2 if j is in e, and v_j v_l if both are. x marks the vertices of e.
    by_vertices = squares * x**2 * (1 + x) ** (n - 2)
    by_vertices += (total**2 - squares) * x**3 * (1 + x) ** (n - 3)
    evidence.identity("the full sum", summed_over_d(full), by_vertices)
    gap = (n - 1) * binomial(n - 3, d - 3) * spread
    evidence.identity("the gap", gap, (d - 1) * binomial(n - 2, d - 2) * squares - full)
    evidence.nonnegative("the gap", proper(gap))
    for model in small_models(evidence):
        v = rational_vector(evidence.rng, model.n)
        row = sum(a**2 for a in row_weights(model, 0, v).values())
        stated = forms.row_square_sum(model.n, model.d, sum(v[1:]), v.dot(v) - v[0] ** 2)
        evidence.holds("the full sum", row == stated if model.k < model.d else row <= stated)
        evidence.at_most(
            "(A.13)", stated, (model.d - 1) * binomial(model.n - 2, model.d - 2) * v.dot(v)
        )


@CLAIMS.statement("Lemma A.11", "exact")
def lemma_a_11(evidence: Evidence) -> None:
    """|(M - M*)_i: v| <= C R_n(v) with probability 1 - 2 n^-(c+1), for a fixed v.

    The exact tail of one row, with the least C allowed. Small c keeps the tail above zero. The
    level that Lemma A.3 gives is proven to be the one stated.
    """
    c, V, K, ell = symbols("c V K l", positive=True)
    level = forms.bernstein_level(V**2 / ell, K / ell, (c + 1) * ell)
    evidence.identity("the level", sqrt(2 * (c + 1)) * V + 2 * (c + 1) * K / 3, level)
    for model in evidence.each([HPC(14, 3, 5, "1/2"), HPC(14, 3, 0, "1/10"), HPC(9, 4, 5, "1/3")]):
        v = Matrix([evidence.rng.choice((2, 3)) for _ in range(model.n)])
        law = law_of_sum(row_weights(model, 0, v).values(), model.p)
        radius = forms.row_radius(model.n, model.d, model.p, v.norm(), max(v))
        for power in (Rational(11, 10), 2, 12):  # c + 1
            least = max(sqrt(2 * power), Rational(2 * power, 3))
            tail = two_sided_tail(law, real(least * radius))
            evidence.at_most("the tail", tail, 2 * real(Rational(model.n) ** -power))
