"""Approximate message passing, which finds a group whose every pair is lost in the noise.

Each node holds a belief that it is a member. Near the limit one run often fails, but a run that is
told a true member or two succeeds. So many runs guess, side by side in one matrix product.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from math import log, sqrt

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.leaders import leaders
from fast.hypergraph.model import binomial
from fast.hypergraph.search.residuals import Residuals
from fast.support.kernels import in_spans, vector_kernel

_EXCLUDED = np.float32(-1e4)
_RUNS = 32
_EARLY_STEPS = 3
_GUESSED_STEPS = 8


@dataclass(frozen=True)
class Target:
    """The group that is sought: its size, its pairs' rise in standard deviations, their floor."""

    k: int
    rise: float
    floor: float


def target_for(residuals: Residuals, k: int | None, d: int | None) -> Target:
    """A clique of k; without k, the smallest that message passing can hope to find."""
    table, root = residuals.table, sqrt(residuals.table.n)
    if d is None:
        k = k or max(2, round(root))
        return Target(k, root / k, 0)
    mean = table.total / (table.n * (table.n - 1))
    absent = max(0.01, 1 - mean / min(binomial(table.n - 2, d - 2), 1e300))

    def rise(size: int) -> float:
        added = least_count(size, d) * absent
        return (sqrt(mean + added + 3 / 8) - sqrt(mean + 3 / 8)) / sqrt(residuals.variance)

    k = k or next((size for size in range(d, table.n // 2) if size * rise(size) >= 0.85 * root), d)
    return Target(k, min(max(rise(k), 0.6 * root / k), 1.3 * root / k), least_count(k, d))


def likeliest_set(residuals: Residuals, target: Target, excluded: Array, steps: int) -> Array:
    """The leaders after one run, which ends early if they already pass for a group."""
    run = _pass_messages(residuals, target.rise, (excluded * _EXCLUDED)[None, :], target.k)
    for step, odds in enumerate(islice(run, steps), 1):
        if step == _EARLY_STEPS < steps / 2 and residuals.stands_out(leaders(odds[0], target.k)):
            break
    return leaders(odds[0], target.k)


def guessed_sets(residuals: Residuals, target: Target, rng: np.random.Generator) -> Iterator[Array]:
    """Without end, the best set of a batch of runs that each take some nodes to be members."""
    n, k = residuals.table.n, target.k
    likeliest = np.argsort(
        -_odds_after(3, residuals, target.rise, np.zeros((1, n), np.float32), k)[0]
    )
    # In a graph a guess rules out the nodes that it does not meet, so a second is more often right.
    fewest = 2 if residuals.table.counts.largest == 1 else 1
    for batch in count():
        guesses = likeliest.take(np.arange(_RUNS) + _RUNS * (batch // 2), mode="wrap")
        odds = _guided_odds(residuals, target, guesses, min(k - 1, fewest + batch % 2), rng)
        sets = leaders(odds, k)
        totals = residuals.weights.take(sets[:, :, None] * n + sets[:, None, :]).sum(axis=(1, 2))
        yield sets[totals.argmax()]


def _guided_odds(
    residuals: Residuals, target: Target, guesses: Array, depth: int, rng: np.random.Generator
) -> Array:
    """One run for each first guess. Later guesses are drawn from the run's own beliefs."""
    prior, runs = np.zeros((len(guesses), residuals.table.n), np.float32), np.arange(len(guesses))
    guessed = np.zeros(prior.shape, bool)
    for made in range(1, depth + 1):
        guessed[runs, guesses] = True
        prior += target.rise / sqrt(residuals.variance) * residuals.weights[guesses]
        prior[guessed | (residuals.table.matrix[guesses] < target.floor)] = _EXCLUDED
        steps = _GUESSED_STEPS if made == depth else 2
        odds = _odds_after(steps, residuals, target.rise, prior, target.k - made)
        guesses = (odds + rng.gumbel(scale=0.5, size=odds.shape)).argmax(axis=1)
    return np.where(guessed, np.inf, odds)


def _odds_after(steps: int, residuals: Residuals, rise: float, prior: Array, k: int) -> Array:
    *_, odds = islice(_pass_messages(residuals, rise, prior, k), steps)
    return odds


def _pass_messages(residuals: Residuals, rise: float, prior: Array, k: int) -> Iterator[Array]:
    """One run for each row of `prior`, for k members, until all have settled.

    Yields the log odds, up to a constant, in one array that each step overwrites.
    """
    weights, n = residuals.weights, residuals.table.n
    odds, pull, now, before = (np.zeros(prior.shape, np.float32) for _ in range(4))
    shifts, doubts = prior.max(axis=1) + log(n / k), np.zeros(len(prior), np.float32)
    fixed = prior, pull, rise / sqrt(residuals.variance), rise**2, k, shifts, doubts, odds
    work = weights.size * len(prior) ** 0.5 / 16
    doubt, settled = _believe(*fixed, now), False
    while not settled:
        in_spans(_multiply, (weights, now, pull), n, steps=work)
        settled, doubt = doubt < 0.1 * k, _believe(*fixed, before)
        now, before = before, now
        yield odds


def _multiply(weights: Array, chances: Array, pull: Array, first: int, last: int) -> None:
    pull[:, first:last] = weights[first:last].dot(chances.T).T


@vector_kernel
def _believe(
    prior: Array,
    pull: Array,
    gain: float,
    echo: float,
    k: int,
    shifts: Array,
    doubts: Array,
    odds: Array,
    chances: Array,
) -> float:
    """Write new odds, and new chances over those before the last. Returns the largest doubt.

    Each run's odds are shifted, by Newton steps, until its chances sum to about k.
    """
    one, reach, most = np.float32(1), np.float32(30), 0.0
    for run in range(len(odds)):
        own_odds, own_chances, stride = odds[run], chances[run], 4.0
        # Onsager's term takes out the echo of a node's own last belief.
        onsager = np.float32(echo * doubts[run])
        for at in range(len(own_odds)):
            own_odds[at] = (
                prior[run, at] + np.float32(gain) * pull[run, at] - onsager * own_chances[at]
            )
        for _ in range(40):
            shift, total, squares = shifts[run], np.float32(0), np.float32(0)
            for at in range(len(own_odds)):
                # (1 + x / 256)^256 stands in for exp(x), which would not use vector instructions.
                against = one + min(reach, max(-reach, shift - own_odds[at])) / np.float32(256)
                for _ in range(8):
                    against *= against
                chance = own_chances[at] = one / (one + against)
                total, squares = total + chance, squares + chance * chance
            doubts[run] = total - squares
            if abs(total - k) < 0.02 * k:
                break
            step = log(total / k) * total / (abs(total - squares) + 1e-6)
            shifts[run] += min(max(step, -abs(stride)), abs(stride))
            stride *= 1.5 if step * stride > 0 else -0.5
        most = max(most, doubts[run])
    return most
