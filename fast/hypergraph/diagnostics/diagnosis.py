"""`diagnose`, and the radii of the proof's events."""

from dataclasses import dataclass
from math import log, sqrt

import numpy as np
from numpy.typing import ArrayLike

from fast.counts import Array
from fast.support.blas import one_blas_thread

from .leaving_out import leave_each_out
from .outcome import Outcome


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """What Section 5.2 of the hypergraph paper bounds. Arrays have an entry for each vertex m.

    Attributes
    ----------
    lambda_star : float
        The largest eigenvalue of M*, the mean of M given the clique.
    u : ndarray of shape (n,)
        The leading eigenvector of M, aligned with u*.
    left_out : ndarray of shape (n, n)
        Row m is u^(-m), the leading eigenvector without the d-sets through m, aligned with `u`.
    alpha_n, beta_n, Delta_0 : float
        As in (5.25) and Lemma 5.10.
    delta : ndarray
        The separation delta_m of Lemma 5.14.
    W_norm, W_on_left_out : ndarray
        ``||W^(m)||`` and ``||W^(m) u^(-m)||``.
    row_noise, row_noise_left_out : ndarray
        Row m of M - M* times u*, and times u^(-m) - u*.
    C_1, C_op : float
        The least constants for which the events E_1 and E_op hold. The paper gives none.
    vec_ratio, row_ratio, row_ratio_left_out : float
        The largest share of its radius that E_vec, E_2(u*) and E_2({u^(-m) - u*}) use.
    """

    lambda_star: float
    u: Array
    left_out: Array
    alpha_n: float
    beta_n: float
    Delta_0: float
    delta: Array
    W_norm: Array
    W_on_left_out: Array
    row_noise: Array
    row_noise_left_out: Array
    C_1: float
    C_op: float
    vec_ratio: float
    row_ratio: float
    row_ratio_left_out: float

    def events(self, constant: float) -> dict[str, bool]:
        """Whether each event of the proof holds, with `constant` as its C_{1,d}."""
        return {
            "E_1": constant >= self.C_1,
            "E_op": constant >= self.C_op,
            "E_vec": self.vec_ratio <= 1,
            "E_2(u*)": self.row_ratio <= 1,
            "E_2(u^(-m) - u*)": self.row_ratio_left_out <= 1,
        }


def diagnose(edges: ArrayLike, clique: ArrayLike, *, n: int, p: float) -> Diagnostics:
    """Measure the proof of exact recovery on one draw of the model.

    It needs the edges, because the leave-one-out matrices are not functions of the pair counts. The
    cost is three eigenvalues a vertex, and n may be up to 2,000.

    Parameters
    ----------
    edges : array_like of shape (m, d)
        Distinct edges on the vertices 0 to n - 1, as `sample_edges` returns them.
    clique : array_like of shape (k,)
        The planted set: k >= d vertices, whose d-subsets are all among the edges.
    n, p : int, float
        The number of vertices, and the probability of another edge, strictly between 0 and 1.

    Returns
    -------
    Diagnostics
        Where a leading eigenvalue is repeated, it describes one choice of eigenvector.
    """
    draw = Outcome(edges, clique, n, p)
    (M, noise), u_star, lambda_star = draw.centred_and_noise(), draw.u_star, draw.lambda_star
    with one_blas_thread():
        values, vectors = np.linalg.eigh(M)
        noise_norm = float(abs(np.linalg.eigvalsh(noise)).max())
    u = _aligned(vectors[:, -1], u_star)
    left_out, delta, W_norm, W_on_left_out = leave_each_out(draw, values[-1])
    left_out = _aligned(left_out, u)
    proxy, errors = M @ u_star / lambda_star, left_out - u_star
    row_noise, row_noise_left_out = noise @ u_star, (noise * errors).sum(axis=1)
    unit = sqrt(draw.n * draw.pair_mean)
    return Diagnostics(
        lambda_star=lambda_star,
        u=u,
        left_out=left_out,
        alpha_n=float(abs(proxy - u_star).max()),
        beta_n=float(abs(u - proxy).max()),
        Delta_0=noise_norm / lambda_star,
        delta=delta,
        W_norm=W_norm,
        W_on_left_out=W_on_left_out,
        row_noise=row_noise,
        row_noise_left_out=row_noise_left_out,
        C_1=noise_norm / unit,
        C_op=float(W_norm.max()) / unit,
        vec_ratio=float(W_on_left_out.max()) / _vector_radius(draw),
        row_ratio=_row_ratio(draw, row_noise, u_star),
        row_ratio_left_out=_row_ratio(draw, row_noise_left_out, errors),
    )


def _vector_radius(draw: Outcome) -> float:
    """Definition 5.20."""
    deviation = sqrt(draw.pair_mean * (1 - draw.p) * log(draw.n))
    return 26 / 3 * (draw.d - 1) * (deviation + log(draw.n))


def _row_ratio(draw: Outcome, products: Array, vectors: Array) -> float:
    """The largest |product| / (8 R_n(vector)), by Definitions 5.28 and 5.29."""
    K_n = (draw.d - 1) * log(draw.n)
    V_n = sqrt(draw.pair_mean * (1 - draw.p) * K_n)
    radii = 8 * (V_n * np.linalg.norm(vectors, axis=-1) + K_n * abs(vectors).max(axis=-1))
    # The floor serves an eigenvector that equals u* up to rounding, whose direction means nothing.
    return float((abs(products) / np.maximum(radii, 1e-9)).max())


def _aligned(vectors: Array, target: Array) -> Array:
    return vectors * np.where(vectors @ target >= 0, 1.0, -1.0)[..., np.newaxis]
