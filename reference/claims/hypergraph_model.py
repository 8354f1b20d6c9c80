"""Sections 1, 3 and 5.2.1 of the hypergraph paper: the model, its mean and Algorithm 1."""

from sympy import Identity, ImmutableMatrix, OneMatrix, Rational, trace

from reference.hypergraph import HPC, Hypergraph, adjacency, algorithm_1, marginal_law
from reference.hypergraph.closed_forms import a_k, lambda_star, mean_spectrum, w_in, w_out
from reference.hypergraph.numerics import mp, numeric

from .algebra import d, k, n, p, summed_over_d, x
from .cases import instances, small_models
from .claim import Claims
from .evidence import Evidence

CLAIMS = Claims("hypergraph")


@CLAIMS.statement("Example 1.1", "exact")
def example_1_1(evidence: Evidence) -> None:
    """Two different 4-uniform hypergraphs have the printed adjacency matrix.

    Both are projected, and compared with the printed entries.
    """
    rows = "02111100 20111100 11001111 11001111 11110011 11110011 00111102 00111120"
    printed = ImmutableMatrix([[int(digit) for digit in row] for row in rows.split()])
    first = Hypergraph("12345678", ["1235", "1246", "3678", "4578"])
    second = Hypergraph("12345678", ["1236", "1245", "3578", "4678"])
    evidence.holds("the edge sets differ", set(first.edges) != set(second.edges))
    for hypergraph in evidence.each([first, second]):
        evidence.equal("A", printed, adjacency(hypergraph))


@CLAIMS.statement("Definition 1.2", "definition", code=[HPC, adjacency])
def definition_1_2(evidence: Evidence) -> None:
    """The model HPC(n, d, k, p).

    Each draw holds every d-subset of S; A is symmetric with a zero diagonal; its row sums are d - 1
    times the degrees. Over all outcomes of one model, each d-set has its stated probability.
    """
    for instance in evidence.each(instances(evidence)):
        model, hypergraph, A = instance.model, instance.hypergraph, instance.A
        evidence.holds("S is a clique", set(model.inside) <= set(hypergraph.edges))
        evidence.holds("A is symmetric and hollow", A == A.T and not any(A.diagonal()))
        for i in range(model.n):
            evidence.equal("a row sum", (model.d - 1) * hypergraph.degree(i), sum(A[i, :]))
    model = HPC(5, 3, 4, "1/3")
    outcomes = [(hypergraph.edges, chance) for hypergraph, chance in model.outcomes()]
    for edge in model.d_sets:
        present = sum(chance for edges, chance in outcomes if edge in edges)
        evidence.equal("P(H_e = 1)", 1 if max(edge) < 4 else Rational(1, 3), present)


@CLAIMS.statement("Remark 1.3", "exact")
def remark_1_3(evidence: Evidence) -> None:
    """P_k = P_0 for k < d.

    The enumerated laws of A, averaged over S, are equal for every k < d and differ at k = d.
    """
    for vertices, size in ((4, 3), (5, 4)):
        null = marginal_law(vertices, size, 0, "1/3")
        for clique in evidence.each(range(1, size + 1)):
            same = marginal_law(vertices, size, clique, "1/3") == null
            evidence.equal(f"P_k = P_0 at n = {vertices}, d = {size}", clique < size, same)


@CLAIMS.statement("Algorithm 1", "definition", code=[algorithm_1])
def spectral_recovery(evidence: Evidence) -> None:
    """Return the k largest entries of |u|, for u the eigenvector of the largest eigenvalue of M.

    The eigenvalue is a root of M's characteristic polynomial with no root above it, and no entry
    left out exceeds one returned. The algorithm also needs p: see erratum D2.
    """
    for instance in evidence.each(instances(evidence)):
        model = instance.model
        output = algorithm_1(instance.A, model.k, model.d, model.p)
        roots = instance.M.charpoly().sqf_part().nroots(n=40, maxsteps=500)
        evidence.close("the largest eigenvalue", mp.mpf(max(roots)), output.eigenvalue)
        evidence.holds(
            "k can be chosen", len(output.certain) <= model.k <= len(output.certain | output.tied)
        )
        evidence.close(
            "Mu = lambda u",
            0,
            mp.norm(numeric(instance.M) * instance.u - output.eigenvalue * instance.u),
        )
        ranked = sorted(range(model.n), key=lambda i: -abs(instance.u[i]))
        evidence.holds("the top k are an output", output.allows(ranked[: model.k]))


@CLAIMS.statement("Equation 5.19", "symbolic")
def equation_5_19(evidence: Evidence) -> None:
    """E_S[A_ij] is w_in for a pair inside S, and w_out for any other.

    Proven for all n, d, k and p by generating functions; enumerated for n <= 7.
    """
    # Each other vertex joins an edge through the pair, or does not. One from outside S costs p.
    in_clique, from_outside = (1 + x) ** (k - 2), (1 + x) ** (n - k) - 1
    evidence.identity(
        "w_in", summed_over_d(w_in(n, d, k, p)), x**2 * in_clique * (1 + p * from_outside)
    )
    evidence.identity("w_out", summed_over_d(w_out(n, d, p)), p * x**2 * (1 + x) ** (n - 2))
    for model in small_models(evidence):
        mean = model.mean_adjacency()
        for j in range(1, model.n):
            stated = w_in(*model.parameters) if j < model.k else w_out(model.n, model.d, model.p)
            evidence.equal("E_S[A_0j]", stated, mean[0, j])


@CLAIMS.statement("Equation 5.20", "symbolic")
def equation_5_20(evidence: Evidence) -> None:
    """M* has the eigenvalue lambda* at u*, 0 with multiplicity n - k, and w_out - w_in otherwise.

    Proven for a block of symbolic size k from its minimal polynomial and trace; enumerated for n <=
    7.
    """
    gap, top = w_in(n, d, k, p) - w_out(n, d, p), lambda_star(d, k, p)
    evidence.identity("w_in - w_out", a_k(d, k, p), gap)
    evidence.identity("lambda*", top, gap * (k - 1))
    ones, identity = OneMatrix(k, 1), Identity(k)
    block = OneMatrix(k, k) - identity  # M* is `gap` times this on S, and 0 elsewhere
    evidence.identity("the eigenvector", (k - 1) * ones, block * ones)
    evidence.identity("the eigenvalues", block * (block + identity), (k - 1) * (block + identity))
    evidence.identity("the multiplicities", top - (k - 1) * gap, gap * trace(block))
    for model in small_models(evidence):
        roots = model.mean_centred().charpoly().ground_roots()
        evidence.equal("the spectrum of M*", mean_spectrum(*model.parameters), roots)
