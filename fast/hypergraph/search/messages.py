"""Approximate message passing, which finds a group whose every pair is lost in the noise.

Each node holds a belief that it is a member. Near the limit one run often fails, but a run that is
told a true member or two succeeds. So many runs guess, side by side in one matrix product.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

import numpy as np

from fast.counts import Array
from fast.hypergraph.evidence.ties import least_count
from fast.hypergraph.model import binomial
from fast.hypergraph.search.residuals import Residuals

_EXCLUDED = np.float32(-1e4)
_RUNS = 32
_GUESSED_STEPS = 10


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


def beliefs(residuals: Residuals, target: Target, excluded: Array, steps: int) -> Array:
    """Each node's log odds of membership, after one run."""
    prior = np.where(excluded, _EXCLUDED, np.float32(0))[None, :]
    return _pass_messages(residuals, target, prior, target.k, steps)[0]


def leaders(odds: Array, k: int) -> Array:
    return np.argpartition(-odds, k - 1, axis=-1)[..., :k]


def guessed_sets(
    residuals: Residuals, target: Target, rng: np.random.Generator
) -> Iterator[list[Array]]:
    """Without end, the best sets of a batch of runs that each take some nodes to be members."""
    n, k = residuals.table.n, target.k
    scale = np.float32(target.rise / sqrt(residuals.variance))
    unguided = beliefs(residuals, target, np.zeros(n, bool), 3)
    first_guesses = np.argsort(-unguided)
    for batch in range(n):
        prior = np.zeros((_RUNS, n), np.float32)
        guesses = first_guesses.take(np.arange(_RUNS) + _RUNS * (batch // 2), mode="wrap")
        pinned = []
        for depth in range(
            1,
            min(k - 1, 1 + batch % 2 + (target.floor > 0 and residuals.table.counts.largest == 1))
            + 1,
        ):
            pinned.append(guesses)
            prior += scale * residuals.weights[guesses]
            prior[residuals.table.matrix[guesses] < target.floor] = _EXCLUDED
            prior[np.arange(_RUNS), guesses] = _EXCLUDED
            odds = _pass_messages(residuals, target, prior, k - depth, 3)
            guesses = (odds + 0.5 * rng.gumbel(size=odds.shape)).argmax(axis=1)
        odds = _pass_messages(residuals, target, prior, k - len(pinned), _GUESSED_STEPS)
        odds[np.arange(_RUNS), pinned] = np.inf
        sets = leaders(odds, k)
        totals = residuals.weights[sets[:, :, None], sets[:, None, :]].sum(axis=(1, 2))
        yield list(sets[np.argsort(-totals)[:2]])


def _pass_messages(residuals: Residuals, target: Target, prior: Array, k: int, steps: int) -> Array:
    """One run for each row of `prior`, for k members."""
    rise, scale = target.rise, target.rise / sqrt(residuals.variance)
    odds, before = prior, np.float32(0)
    for _ in range(steps):
        now = _normalised(odds, k)
        doubt = (now * (1 - now)).sum(axis=1, keepdims=True)
        # The last term, Onsager's, takes out the echo of a node's own last belief.
        odds = prior + np.float32(scale) * (now @ residuals.weights) - rise**2 * doubt * before
        before = now
        if doubt.max() < 0.1 * k:
            break
    return odds


def _normalised(odds: Array, k: int) -> Array:
    """Beliefs that sum to about k, by Newton steps on the log of their sum."""
    cut = np.partition(odds, -k, axis=1)[:, -k, None]
    against = np.exp(np.clip(cut - odds, -30, 30))
    factor = np.float32(1)
    for _ in range(4):
        chances = 1 / (1 + factor * against)
        total = chances.sum(axis=1, keepdims=True)
        doubt = total - np.einsum("ij,ij->i", chances, chances)[:, None]
        factor = factor * (total / k) ** np.minimum(total / (doubt + 1e-6), 3)
    return chances
