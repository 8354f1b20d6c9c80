"""The paper's methods: M is a spike of height lambda* on noise whose rows have effects.

With G the noise's Stieltjes transform, x = 1 / G gives the eigenvalue x + sigma^2 / (x - skew).
That eigenvalue stands outside the bulk if x is above sigma + skew.
"""

from itertools import islice
from math import log, sqrt

import numpy as np
from scipy.special import ndtr, ndtri, pdtrik

from fast.counts import Array
from fast.hypergraph.model import Layer, UniformNull, binomial, times
from fast.hypergraph.norm_gaussian import gaussian_norms

from .totals import NORMAL, least_of, spike_height

_DRAWS = 2048


class Spectrum:
    """Of M in HPC(n, d, k, p), for any k. `threshold` gives the norm test the level `alpha`."""

    def __init__(self, n: int, d: int, p: float, alpha: float) -> None:
        self.n, self.d, self.p, self.alpha = n, d, p, alpha
        null = UniformNull(n, (Layer(d, p),), estimated=False)
        self.sigma = sqrt(n * null.variance)
        self.skew = (d - 2) * (1 - 2 * p)  # an edge makes triangles, which lift the spectrum
        shares = [0.5, 1 - alpha]
        dense, sparse = self._dense_levels(null, shares), self._sparse_levels(shares)
        self.threshold = float(max(dense[1], sparse[1]))
        reach = max(np.ptp(dense), np.ptp(sparse), 1e-9 * self.sigma)
        self._wobble = reach / ndtri(1 - alpha)  # of the null's norm, and so of an outlier

    def power(self, k: int) -> float:
        """Of the norm test."""
        outliers = self._eigenvalue(self._spikes(k), self.skew)
        bare = self._eigenvalue(np.array(self.sigma * sqrt(self.d - 2)), self.skew)
        chances = ndtr((outliers - self.threshold) / self._wobble) * (outliers > bare)
        return float(np.maximum(self.alpha, chances).mean())

    def recovery(self, k: int) -> float:
        """The chance that Algorithm 1 ranks every member above every other node."""
        rivals = (self.sigma + self.skew, self.sigma * sqrt(self.d - 2), self._hub(0.5))
        spikes = self._spikes(k)
        return float(
            self._separation(k, spikes[spikes > 1.000001 * max(rivals)]).sum() / len(spikes)
        )

    def _eigenvalue(self, x: Array, skew: float) -> Array:
        gap = np.maximum(x - skew, self.sigma)
        return skew + gap + self.sigma**2 / gap

    def _sparse_levels(self, shares: list[float]) -> Array:
        """Quantiles of the null's norm on a hypertree: the bulk's edge, or else the largest hub."""
        hubs = np.array([self._hub(share) for share in shares])
        kurtosis = max(0.0, 1 - 6 * self.p * (1 - self.p))
        uneven_degrees = kurtosis * (self.d - 1) * self.sigma / (self.sigma**2 + 1)
        return self._eigenvalue(hubs, abs(self.skew)) + uneven_degrees

    def _dense_levels(self, null: UniformNull, shares: list[float]) -> Array:
        """The same for Gaussian noise, unless the counts are far from that."""
        if self.sigma < self.d:
            return np.zeros(len(shares))
        norms = list(islice(gaussian_norms(null, np.random.default_rng(0)), _DRAWS))
        # Row effects make an outlier, which feels less of the skew than the bulk's edge does.
        return np.quantile(norms, shares) + abs(self.skew) * (self.d - 1) / (2 * max(1, self.d - 2))

    def _hub(self, share: float) -> float:
        """The x of the node with most edges (or, above p = 1/2, most gaps), at this quantile."""
        n, d = self.n, self.d
        mean = times(binomial(n - 1, d - 1), min(self.p, 1 - self.p))
        if mean > 100 * log(n):  # far too even to matter
            return 0.0
        surplus = max(0.0, np.ceil(pdtrik(share ** (1 / n), mean)) - mean)
        return (d - 2) / 2 + sqrt((d - 2) ** 2 / 4 + (d - 1) * surplus)

    def _certain(self, k: int) -> float:
        """The share of the edges through two members that the clique rids of noise."""
        return binomial(k - 2, self.d - 2) / binomial(self.n - 2, self.d - 2)

    def _spikes(self, k: int) -> Array:
        """Equally likely values of the spike's x.

        Each is the top eigenvalue of M on three directions: the ones, the rest of the clique's
        indicator, and the row effects, which are tied to the ones.
        """
        share = k / self.n
        height, spread = spike_height(self.n, self.d, k, self.p)
        # Noise lifts the spike, and inside the clique there is less of it.
        height -= self._certain(k) * share * self.sigma**2 / max(height, self.sigma)
        indicator = np.sqrt([share, 1 - share, 0])
        small = np.multiply.outer(height + spread * NORMAL, np.outer(indicator, indicator))
        small[:, 2, 0] = small[:, 0, 2] = self.sigma * sqrt(self.d - 2)
        return np.linalg.eigvalsh(small)[:, -1]

    def _separation(self, k: int, spikes: Array) -> Array:
        """Take the entries of u as Gaussian: about one level for members, and 0 for the rest."""
        n, rows, x = self.n, self.d - 2, spikes[:, np.newaxis]
        row_share, bulk = rows * (self.sigma / x) ** 2, (self.sigma / (x - self.skew)) ** 2
        along_ones = k / n / (1 - row_share) ** 2
        overlap = (1 - bulk) / (1 - k / n + along_ones * (1 + row_share))
        noise = bulk / n * (1 + rows * along_ones * overlap)
        member_noise = np.maximum(0.0, 1 - overlap * self._certain(k))
        weakest = np.sqrt(overlap / k / noise) + np.sqrt(member_noise) * least_of(k)
        return np.mean((1 - 2 * ndtr(-np.maximum(0, weakest))) ** (n - k), axis=1)
