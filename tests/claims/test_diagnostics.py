from itertools import combinations

import numpy as np
import pytest

import fast
from fast.hypergraph import detectable_size, diagnose, recovery_scale, sample_edges
from fast.support import forcing

CLIQUE = list(combinations(range(4), 3))


def test_the_order_of_edges_and_of_their_members_does_not_matter():
    edges, clique = sample_edges(14, 3, 8, 0.3, rng=0)
    rng = np.random.default_rng(0)
    shuffled = rng.permuted(rng.permutation(edges), axis=1).astype(np.uint8)
    first, second = (
        diagnose(edges, clique, n=14, p=0.3),
        diagnose(shuffled, set(clique), n=14, p=0.3),
    )
    assert np.array_equal(first.left_out, second.left_out)


def by_definition(edges, clique, n, p):
    """delta_m and ||W^(m)||, from dense sums over the d-sets."""
    sets = np.array(list(combinations(range(n), len(edges[0]))))
    holds = (sets[:, :, None] == np.arange(n)).any(axis=1)
    listed = set(map(tuple, np.asarray(edges).tolist()))
    deviations = np.array([tuple(row) in listed for row in sets.tolist()]) - p

    def spectrum(chosen):
        total = holds[chosen].T * deviations[chosen] @ holds[chosen]
        return np.linalg.eigvalsh(total - np.diag(total.diagonal()))

    top, outside = spectrum(slice(None))[-1], ~np.isin(sets, clique).all(axis=1)
    return (
        [abs(spectrum(~through)[:-1] - top).min() for through in holds.T],
        [abs(spectrum(through & outside)).max() for through in holds.T],
    )


TWINS = [edge for start in (0, 5, 10, 15) for edge in combinations(range(start, start + 5), 3)]


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize(
    ("edges", "clique", "n", "p"),
    [
        (*sample_edges(90, 2, 4, 0.5, rng=1), 90, 0.5),
        (*sample_edges(41, 3, 15, 0.3, rng=2), 41, 0.3),
        (*sample_edges(18, 4, 4, 0.9, rng=3), 18, 0.9),
        (TWINS, range(5), 30, 0.01),  # the top eigenvalue is triple, and rises when m leaves
        ([sorted((i, (i + 1) % 60)) for i in range(60)], [0, 1], 60, 0.1),
    ],
)
def test_iteration_that_stops_early_matches_a_dense_solver(edges, clique, n, p, listed):
    with forcing(listed_edges=listed):
        found = diagnose(edges, clique, n=n, p=p)
    expected = by_definition(edges, clique, n, p)
    np.testing.assert_allclose([found.delta, found.W_norm], expected, rtol=1e-10, atol=1e-10)


def test_pair_numbers_do_not_overflow_a_narrow_type():
    edges = np.array([*combinations(range(196, 200), 3)], np.uint8)
    found = diagnose(edges, range(196, 200), n=200, p=1e-12)
    assert found.u[196:] == pytest.approx(0.5)


def test_a_clique_of_every_vertex_has_no_noise():
    found = diagnose(CLIQUE, range(4), n=4, p=0.5)
    assert (found.Delta_0, found.alpha_n, found.beta_n) == pytest.approx((0, 0, 0), abs=1e-12)
    assert all(found.events(constant=0.01).values())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"edges": CLIQUE[1:]}, "lack 1 of its d-sets"),
        ({"edges": [*CLIQUE, (2, 1, 0)]}, "listed twice"),
        ({"edges": [*CLIQUE, (4, 4, 0)]}, "one vertex twice"),
        ({"edges": [*CLIQUE, (0, 1)]}, "rows of one length"),
        ({"edges": [*CLIQUE, (0, 1, 6)]}, "vertices 0 to 5"),
        ({"edges": [("a", "b", "c")]}, "whole numbers"),
        ({"clique": [0, 1]}, "at least d = 3"),
        ({"clique": [0, 1, -1]}, "vertices 0 to 5"),
        ({"p": 1}, "strictly between"),
        ({"edges": [range(500)], "clique": range(500), "n": 2000}, "overflow"),
        ({"n": 10**6}, "the limit is"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(fast.InputError, match=cause):
        diagnose(**{"edges": CLIQUE, "clique": range(4), "n": 6, "p": 0.5, **change})


def test_both_forms_of_k0():
    sizes = range(3, 7)
    assert [detectable_size(10**6, d, 0.5, constant=4) for d in sizes] == [3364, 2520, 2295, 2233]
    printed = [detectable_size(10**6, d, 0.5, constant=4, form="printed") for d in sizes]
    assert printed == [3364, 2245, 1835, 1625]


def test_k0_is_strictly_above_a_whole_boundary():
    assert detectable_size(50, 2, 0.5, constant=1) == 21  # kappa sqrt(n) is exactly 20
    assert recovery_scale(100, 3, 0.5) == 10


@pytest.mark.parametrize(
    "change", [{"p": 0}, {"p": 1}, {"d": 11}, {"constant": 0}, {"constant": np.inf}, {"form": "x"}]
)
def test_k0_refuses_bad_input(change):
    with pytest.raises(fast.InputError, match=next(iter(change))):
        detectable_size(**{"n": 10, "d": 3, "p": 0.5, "constant": 3, **change})
