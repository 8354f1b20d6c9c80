import numpy as np
import pytest
from scipy.special import expit, ndtri

from crosscheck.sweep import estimates
from crosscheck.sweep.summary import Estimate


def counted(successes, trials):
    return estimates.rate([True] * successes + [False] * (trials - successes))


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_a_rate_leaves_out_undecided_trials():
    found = estimates.rate([True] * 10 + [None] * 5)
    assert (found.successes, found.trials, found.high) == (10, 10, 1)
    assert found.low == pytest.approx(0.025 ** (1 / 10))
    assert estimates.rate([None]) is None


def test_intervals_for_a_mean_and_a_quantile_cover_the_truth():
    samples = np.random.default_rng(0).standard_normal((400, 100)).tolist()
    assert 0.92 < np.mean([covers(estimates.mean(x[:5]), 0) for x in samples]) < 0.98
    assert np.mean([covers(estimates.quantile(x, 0.95), ndtri(0.95)) for x in samples]) > 0.94
    assert estimates.quantile(samples[0][:50], 0.95) is None


@pytest.mark.parametrize("steepness", [8, -15])
def test_the_interval_for_a_crossing_covers_the_truth(steepness):
    rng, xs = np.random.default_rng(0), np.array([14, 17, 20, 23, 26, 30])
    draws = rng.binomial(20, expit(steepness * np.log(xs / 21)), (200, len(xs))).tolist()
    found = [estimates.crossing(zip(xs, (counted(s, 20) for s in x), strict=True)) for x in draws]
    assert 0.91 < np.mean([covers(crossing, 21) for crossing in found]) < 0.995


def test_a_jump_crosses_between_its_neighbours_and_a_flat_rate_does_not_cross():
    jump = estimates.crossing((x, counted(10 * (x > 10), 10)) for x in (5, 10, 20, 40, 80))
    assert jump == Estimate(200**0.5, 10, 20)
    assert estimates.crossing((x, counted(9, 10)) for x in (5, 10)) is None
    assert estimates.crossing([(5, counted(4, 10)), (10, counted(6, 10))]) is None


def test_an_exponent_has_an_honest_error():
    rng, xs = np.random.default_rng(0), np.array([100, 200, 400, 800])

    def fitted(noise, offset=0):
        ys = offset + 3 * np.sqrt(xs) * (1 + noise * rng.standard_normal(4))
        bars = [Estimate(y, y * (1 - 0.0196), y * (1 + 0.0196)) for y in ys]
        return estimates.exponent(zip(xs, bars, strict=True), offset)

    assert fitted(0, offset=7).value == pytest.approx(0.5)
    assert fitted(0).standard_error == pytest.approx(0.01 / (np.log(2) * 5**0.5), rel=1e-3)
    for noise in (0.01, 0.05):  # the second is five times what the bars admit
        assert np.mean([covers(fitted(noise), 0.5) for _ in range(200)]) > 0.9
    assert estimates.exponent([(1, Estimate(1, 0.9, 1.1)), (2, Estimate(2, 1.9, 2.1))]) is None
