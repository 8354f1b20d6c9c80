"""Each closed form against enumeration of its definition."""

from random import Random

import pytest
from sympy import Rational, symbols

from reference.hypergraph import HPC, Instance, norm
from reference.hypergraph import closed_forms as forms
from reference.hypergraph.numerics import TIE, real

SIZES = [(n, d, k) for n in (3, 5, 7) for d in range(2, min(n, 5) + 1) for k in range(n + 1)]
P = Rational(1, 3)


@pytest.mark.parametrize("p", [0, P, 1])
def test_means_and_spectrum(p):
    for n, d, k in SIZES:
        model = HPC(n, d, k, p)
        mean = model.mean_adjacency()
        assert k < 2 or mean[0, 1] == forms.w_in(n, d, k, p)
        assert k == n or mean[0, n - 1] == forms.w_out(n, d, p)
        eigenvalues = model.mean_centred().charpoly().ground_roots()
        assert eigenvalues == forms.mean_spectrum(n, d, k, p)
        assert max(eigenvalues) == forms.lambda_star(d, k, p)


def test_signal_and_noise_of_the_quadratic_form():
    for n, d, k in SIZES:
        model = HPC(n, d, k, P)
        c = {e: len(e & model.clique) * (len(e & model.clique) - 1) for e in model.d_sets}
        variance = P * (1 - P) * sum(c[e] ** 2 for e in model.outside)
        assert k == 0 or forms.signal(d, k, P) == (1 - P) * sum(c[e] for e in model.inside) / k
        assert forms.outside_pairs(n, d, k) == sum(c[e] for e in model.outside)
        assert forms.noise_variance(n, d, k, P) == variance
        assert variance <= forms.noise_variance_bound(n, d, k, P)


@pytest.mark.parametrize(("n", "d", "k"), [(n, d, k) for n, d, k in SIZES if max(d, 3) <= k])
def test_planted_part(n, d, k):
    model = HPC(n, d, k, P)
    planted = Instance(model, model.draw(Random(0))).left_out[0].P
    block = planted.as_mutable()
    block[0, :] *= 0
    block[:, 0] *= 0
    assert (planted[0, 1], planted[1, 2]) == (forms.a_k(d, k, P), forms.b_k(d, k, P))
    assert abs(norm(planted - block) - real(forms.star_norm(d, k, P))) < TIE
    assert abs(norm(block) - real(forms.block_norm(d, k, P))) < TIE
    assert abs(norm(planted) - real(forms.planted_norm(d, k, P))) < TIE
    assert norm(planted) <= real(forms.planted_norm_bound(d, k, P))


@pytest.mark.parametrize("form", [forms.w_in, forms.noise_variance, forms.noise_variance_bound])
def test_symbolic_forms_specialise(form):
    parameters, values = symbols("n d k p"), (8, 4, 6, P)
    assert form(*parameters).subs(dict(zip(parameters, values, strict=True))).doit() == form(
        *values
    )
