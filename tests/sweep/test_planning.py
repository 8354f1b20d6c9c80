import json
from dataclasses import asdict, astuple
from itertools import combinations
from math import comb, log

import numpy as np
import pytest

import fast
from fast.cli import main
from fast.hypergraph import detectable_size, oracle_detects, plan
from fast.hypergraph.forecast.totals import spike_height, towards, within


def test_the_terms_of_a_total_count_every_edge():
    n, d, k = 9, 4, 5
    shared = [len(set(edge) & set(range(k))) for edge in combinations(range(n), d)]
    assert within(n, d, k) == [(comb(j, 2), shared.count(j)) for j in (2, 3, 4)]
    assert sum(weight * sets for weight, sets in towards(n, d, k)) == k * comb(n - 2, d - 2)


def test_the_height_of_the_spike_is_that_of_real_draws():
    n, d, k, p = 20, 4, 8, 0.3
    draws = (fast.sample_hpc(n, d, k, p, rng=seed) for seed in range(400))
    mean = (k - 1) * comb(n - 2, d - 2) * p
    heights = [counts[np.ix_(clique, clique)].sum() / k - mean for counts, clique in draws]
    height, spread = spike_height(n, d, k, p)
    assert abs(np.mean(heights) - height) < 4 * spread / 20
    assert np.std(heights) == pytest.approx(spread, rel=0.15)


@pytest.mark.parametrize(
    "model", ["n=150 d=3 p=0.3", "n=50 d=4 p=0.7", "n=150 d=2 p=0.4", "n=500 d=3 p=30log"]
)
@pytest.mark.parametrize("task", ["detection", "recovery"])
def test_forecasts_match_trials(sweep, task, model):
    methods = "oracle" if "log" in model and task == "detection" else "spectral,oracle"
    done = sweep(f"{task} {model} method={methods} --trials 12 --json")
    for row in json.loads(done.out)[0]["summary"]["tables"]["thresholds"]:
        measured, planned = row["k_for_half"], row["planned_for_half"]
        assert 0.93 * measured["low"] <= planned <= 1.07 * measured["high"] + 1
        assert row["rate_there"]["high"] >= 0.9


def test_the_constant_gives_the_level():
    found = plan(100, 4, 0.01, alpha=0.2)
    draws = (fast.sample_hpc(100, 4, 0, 0.01, rng=seed).adjacency for seed in range(150))
    alarms = [fast.detect(x, d=4, p=0.01, constant=found.constant, rng=0).detected for x in draws]
    assert 0.1 < np.mean(alarms) < 0.3
    assert found.detection.theorem == detectable_size(100, 4, 0.01, constant=found.constant)


@pytest.mark.parametrize(
    ("n", "d", "p"),
    [
        (2, 2, 0.5),
        (3, 3, 0.5),
        (4, 2, 0.01),
        (10, 9, 0.99),
        (200, 15, 20 / comb(200, 15)),
        (10**6, 3, log(10**6) / 10**12),
        (10**7, 3, 0.5),
        (1000, 3, 1e-300),
        (1000, 3, 1 - 1e-12),
        (np.int64(50), np.int8(3), np.float32(0.25)),
    ],
)
def test_odd_models_give_plain_sizes_that_rise_with_the_chance(n, d, p):
    even, likely = plan(n, d, p, chance=0.5), plan(n, d, p)
    json.dumps(asdict(likely), allow_nan=False)
    for task in ("detection", "recovery"):
        pairs = zip(
            astuple(getattr(even, task))[1:], astuple(getattr(likely, task))[1:], strict=True
        )
        assert all(high is None or d <= low <= high <= n for low, high in pairs)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"p": 0}, "strictly between"),
        ({"d": 200}, "more than"),
        ({"n": 10.5}, "whole number"),
        ({"chance": 1}, "chance must be from"),
        ({"alpha": float("nan")}, "alpha must be from"),
        ({"d": 50}, "the limit is"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(fast.InputError, match=cause):
        plan(**{"n": 100, "d": 3, "p": 0.5} | arguments)


def test_the_detection_oracle_keeps_its_level_even_for_the_best_set():
    def best_set_passes(counts):
        best = max(combinations(range(9), 4), key=lambda rows: counts[np.ix_(rows, rows)].sum())
        return oracle_detects(counts, best, d=3, p=0.02, alpha=0.2)

    def passes(k):
        return [best_set_passes(fast.sample_hpc(9, 3, k, 0.02, rng=s).adjacency) for s in range(40)]

    assert np.mean(passes(0)) <= 0.2 and all(passes(6))


def test_the_command_prints_the_plan(capsys):
    assert main(["plan", "-n", "300", "-p", "0.2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == asdict(plan(300, 3, 0.2))
