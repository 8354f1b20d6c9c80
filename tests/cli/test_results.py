"""Results as a notebook sees them: printed, and drawn."""

from dataclasses import replace
from math import inf

import numpy as np
import pytest

import fast
from fast.plots.matrix import MOST_ROWS

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def planted():
    counts, _ = fast.sample_hpc(60, 3, 20, 0.5, rng=0)
    return counts, fast.recover(counts, d=3, p=0.5, rng=0)


@pytest.fixture(scope="module")
def large():
    counts, _ = fast.sample_hpc(20_000, 3, 15, 2e-8, rng=0)
    return counts, fast.recover(counts, d=3, rng=0)


def drawn(figure):
    assert figure._repr_png_().startswith(b"\x89PNG")
    return figure.axes


def line(axes, label):
    [found] = [line for line in axes.lines if line.get_label().startswith(label)]
    return found


def test_a_large_result_prints_briefly(large):
    _, result = large
    for text in (repr(result), str(result), result._repr_html_()):
        assert str(result.members[0]) in text
        assert len(text) < 3000


def test_a_long_list_of_members_says_how_many_are_left_out():
    result = fast.disjoint_cliques(np.ones((600, 600)), 1)
    assert "501, and 98 more" in " ".join(str(result).split())


def test_a_share_below_one_is_not_shown_as_all(planted):
    _, result = planted
    nearly = replace(result, groups=(replace(result.groups[0], share_met=0.99999),))
    assert "99.9% of its pairs" in str(nearly)


def test_the_cut_separates_the_members(planted):
    _, result = planted
    [axes] = drawn(result.plot())
    cut = line(axes, "cut").get_ydata()[0]
    assert tuple(np.flatnonzero(result.scores > cut)) == result.members


def test_the_matrix_starts_with_the_group(planted):
    counts, result = planted
    cells = drawn(result.plot(counts))[1].images[0].get_array()
    assert np.array_equal(cells.data[:20, :20], counts[np.ix_(result.members, result.members)])


def test_a_large_picture_keeps_the_group_and_samples_the_rest(large):
    counts, result = large
    scores, matrix = drawn(result.plot(counts))
    assert 100 < len(line(scores, "19,985 other").get_xdata()) <= 2000
    assert matrix.get_xlabel().startswith("the 15 nodes found, then 20 of 19,985 other nodes")


def test_large_cliques_are_thinned_alike():
    graph, _ = fast.sample_disjoint_cliques([600, 300], p=0, rng=0)
    [axes] = drawn(fast.disjoint_cliques(graph, 2, rng=0).plot())
    assert [square.get_width() for square in axes.patches] == [2 * MOST_ROWS / 3, MOST_ROWS / 3]


def test_other_data_is_refused(planted):
    with pytest.raises(fast.InputError, match="has no node"):
        planted[1].plot(np.zeros((5, 5)))


@pytest.mark.parametrize("k", [0, 20])
@pytest.mark.parametrize(
    "options", [{}, {"method": "spectral"}, {"method": "spectral", "constant": 2}]
)
def test_the_statistic_is_drawn_against_its_null(k, options):
    counts, _ = fast.sample_hpc(60, 3, k, 0.5, rng=1)
    result = fast.detect(counts, d=3, p=0.5, rng=0, **options)
    [axes] = drawn(result.plot())
    assert line(axes, "threshold").get_xdata()[0] == result.threshold
    assert line(axes, "observed").get_visible()
    assert axes.patches or axes.collections


def test_an_infinite_statistic_is_an_arrow(planted):
    result = replace(fast.detect(planted[0], d=3, p=0.5, rng=0), statistic=inf)
    [axes] = drawn(result.plot())
    assert line(axes, "observed inf, off the scale").get_marker() == ">"


def test_data_with_no_edges_is_drawn():
    nothing = np.zeros((5, 5))
    assert len(drawn(fast.recover(nothing, d=3).plot(nothing))) == 2
    assert len(drawn(fast.detect(nothing, d=3).plot())) == 1


def test_the_relaxation_is_drawn_as_blocks():
    graph, _ = fast.sample_disjoint_cliques([4, 4], extra=2, p=0, rng=0)
    result = fast.solve_relaxation(graph, 2)
    cells = drawn(result.plot())[0].images[0].get_array()
    assert np.allclose(cells[:8, :8], np.kron(np.eye(2), np.full((4, 4), 0.25)), atol=1e-3)
    assert "converged" in str(result)
