"""Values known from enumeration. Parameters are (n, d, k, p), and vertices count from 0."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from sympy import Rational as R
from sympy import Symbol, sqrt

from reference.hypergraph import HPC, Hypergraph, adjacency, algorithm_1, centred, rejects
from reference.hypergraph import closed_forms as forms


def mean(law, quantity):
    return sum(chance * quantity(matrix) for matrix, chance in law.items())


@cache
def trace_and_verdict(matrix):
    return sum(entry**2 for entry in centred(matrix, 3, "1/2")), int(rejects(matrix, 3, "1/2", 1))


def test_characteristic_polynomial_of_example_1_1():
    edges = [(1, 2, 3, 5), (1, 2, 4, 6), (3, 6, 7, 8), (4, 5, 7, 8)]
    x = Symbol("x")
    polynomial = adjacency(Hypergraph(range(1, 9), edges)).charpoly(x).as_expr()
    assert polynomial == (x**2 * (x - 6) * (x - 2) * (x + 2) ** 4).expand()


@pytest.mark.parametrize(
    ("n", "d", "k", "p", "expected"),
    [
        (7, 3, 4, R(1, 3), (3, R(5, 3), 4)),
        (8, 4, 6, R(1, 4), (R(33, 4), R(15, 4), R(45, 2))),
        (9, 5, 7, R(2, 5), (20, 14, 36)),
    ],
)
def test_means(n, d, k, p, expected):
    assert (forms.w_in(n, d, k, p), forms.w_out(n, d, p), forms.lambda_star(d, k, p)) == expected
    assert forms.signal(d, k, p) == expected[2]


def test_spectrum_and_rows_of_the_mean():
    assert forms.mean_spectrum(7, 3, 4, R(1, 3)) == {4: 1, 0: 3, R(-4, 3): 3}
    assert max((HPC(8, 4, 6, "1/4").mean_centred() ** 2).diagonal()) == R(405, 4)


def test_variance_of_the_quadratic_form():
    assert forms.outside_pairs(8, 4, 6) == 270
    assert forms.noise_variance(8, 4, 6, R(1, 4)) == R(1125, 4)
    assert forms.noise_variance_bound(8, 4, 6, R(1, 4)) == R(1215, 2)


@pytest.mark.parametrize(
    ("d", "k", "p", "a", "b", "norm"),
    [
        (3, 4, R(1, 3), R(4, 3), R(2, 3), 2 * (1 + sqrt(13)) / 3),
        (5, 7, R(2, 5), 6, R(18, 5), 9 + 3 * sqrt(33)),
    ],
)
def test_planted_part(d, k, p, a, b, norm):
    assert (forms.a_k(d, k, p), forms.b_k(d, k, p)) == (a, b)
    assert (forms.planted_norm(d, k, p) - norm).expand() == 0


def test_mean_and_variance_of_q():
    law = HPC(5, 3, 4, "1/3").law()

    def q(matrix):
        return sum(centred(matrix, 3, "1/3")[:4, :4]) / 4

    assert mean(law, q) == 4
    assert mean(law, lambda matrix: (q(matrix) - 4) ** 2) == R(1, 3)


def test_covariances_of_the_counts():
    model = HPC(7, 4, 0, "1/3")
    through = [sum(set(range(size)) <= edge for edge in model.d_sets) for size in (2, 3, 4)]
    assert [model.p * (1 - model.p) * count for count in through] == [R(20, 9), R(8, 9), R(2, 9)]


@pytest.mark.parametrize(
    ("k", "trace", "rejection"),
    [(0, 15, R(1, 2)), (3, 15, R(1, 2)), (4, 21, 1), (5, 45, 1)],
)
def test_trace_and_rejection_probability(k, trace, rejection):
    law = HPC(5, 3, k, "1/2").law()
    assert sum(law.values()) == 1
    assert mean(law, lambda matrix: trace_and_verdict(matrix)[0]) == trace
    assert mean(law, lambda matrix: trace_and_verdict(matrix)[1]) == rejection


def test_a_clique_of_two_has_the_null_law():
    assert HPC(5, 3, 2, "1/2").law() == HPC(5, 3, 0, "1/2").law()


@pytest.mark.parametrize(
    ("p", "expected"),
    [("1/2", [R(17, 32), R(23, 64), R(7, 64)]), ("1/3", [R(572, 729), R(157, 729), 0])],
)
def test_algorithm_1_succeeds_ties_and_fails(p, expected):
    chances = Counter()
    for matrix, chance in HPC(5, 3, 4, p).law().items():
        output = algorithm_1(matrix, 4, 3, p)
        verdict = "fails" if not output.allows(range(4)) else "ties" if output.tied else "succeeds"
        chances[verdict] += chance
    assert [chances["succeeds"], chances["ties"], chances["fails"]] == expected


def test_row_sum_of_lemma_a_10():
    rows = [edge - {0} for edge in HPC(7, 4, 0, 0).d_sets if 0 in edge]
    assert sum(sum(j + 1 for j in row) ** 2 for row in rows) == 3750
    assert 3 * forms.choose(5, 2) * sum(v**2 for v in range(1, 8)) == 4200


@pytest.mark.parametrize(("n", "distinct"), [(5, 1024), (6, 995085)])
def test_distinct_adjacency_matrices(n, distinct):
    # A is additive in the edges, and its entries are below 8: one octal digit each.
    matrices = {0}
    for edge in combinations(range(n), 3):
        single = adjacency(Hypergraph(range(n), [edge]))
        code = int("".join(str(single[pair]) for pair in combinations(range(n), 2)), 8)
        matrices |= {matrix + code for matrix in matrices}
    assert len(matrices) == distinct
