from random import Random

import mpmath
import pytest
from sympy import ImmutableMatrix, Rational

from reference.hypergraph import (
    HPC,
    Hypergraph,
    Instance,
    adjacency,
    algorithm_1,
    centred,
    estimate_p,
    marginal_law,
    norm,
    rejects,
)


def test_labels_repeats_mixed_sizes_and_isolated_vertices():
    hypergraph = Hypergraph(["alone"], ["xyz", "zyx", "xxy", [], [0]])
    assert hypergraph.vertices == ["alone", "x", "y", "z", 0]
    assert adjacency(hypergraph)[1, :].tolist() == [[0, 0, 3, 2, 0]]
    assert hypergraph.degree("x") == 3


@pytest.mark.parametrize("bad", [(3, 4, 0, 0), (4, 3, 5, 0), (4, 3, 3, 2), (4, 3, 2, 0, [1, 9])])
def test_impossible_models_are_refused(bad):
    with pytest.raises(ValueError, match="got HPC"):
        HPC(*bad)


def test_the_ends_of_p_leave_one_outcome():
    assert [len(h.edges) for p in (0, 1) for h, _ in HPC(5, 3, 4, p).outcomes()] == [4, 10]


def test_the_marginal_law_averages_over_the_clique():
    assert list(marginal_law(4, 3, 3, 0).values()) == [Rational(1, 4)] * 4


def test_estimated_p_is_the_share_of_edges():
    matrix = adjacency(Hypergraph(range(5), [(0, 1, 2), (0, 1, 3), (2, 3, 4)]))
    assert estimate_p(matrix, 3) == Rational(3, 10)
    assert sum(centred(matrix, 3)) == 0


def test_the_test_is_exact_at_its_threshold():
    edge = adjacency(Hypergraph(range(4), [(0, 1), (1, 2), (2, 3), (0, 3), (0, 2), (1, 3)]))
    assert abs(norm(centred(edge, 2, "1/4")) - 2.25) < 1e-40  # and t = C
    assert not rejects(edge, 2, "1/4", "9/4")
    assert rejects(edge, 2, "1/4", Rational(9, 4) - Rational(1, 10**80))


def test_the_test_takes_the_modulus_and_algorithm_1_the_largest_eigenvalue():
    empty = ImmutableMatrix.zeros(4)
    assert rejects(empty, 3, "1/2", 1)  # the spectrum is 1, 1, 1, -3 and t = 2
    output = algorithm_1(empty, 2, 3, "1/2")
    assert abs(output.eigenvalue - 1) < 1e-40
    assert not output.simple


def test_leaving_out_is_not_zeroing_a_row():
    edges = [(0, 1, 2), (0, 1, 4), (1, 2, 3)]
    instance = Instance(HPC(5, 3, 3, "1/2"), Hypergraph(range(5), edges))
    assert (instance.M[0, 1], instance.left_out[4].M[0, 1]) == (Rational(1, 2), 0)


def test_a_zero_matrix_gets_an_eigenvector_that_vanishes_at_m():
    model = HPC(3, 3, 3, "1/2")
    for left in Instance(model, model.draw(Random(0))).left_out:
        assert (left.u[left.m], sum(left.u)) == (0, 1)


def test_the_callers_precision_is_untouched():
    assert mpmath.mp.dps == 15
