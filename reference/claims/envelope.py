"""The bounds of Section 5.2 with every o(1) written out.

The same formulas serve twice. Given the paper's radii they are sequences, whose limits are the
lemmas. Given the least radii that a draw satisfies they are numbers, which the draw must respect.
"""

from dataclasses import dataclass
from typing import Any

from sympy import sqrt


@dataclass(frozen=True)
class Envelope:
    """Bounds for one vertex m, or for all at once. Each field is in units of lambda*."""

    k: Any
    noise: Any  # ||M - M*||, by E_1
    planted: Any  # ||P^(m)||, by Lemma 5.23
    local: Any  # ||W^(m)||, by E_op
    vector: Any  # ||W^(m) u^(-m)||, by E_vec
    per_length: Any  # 8 V_n, by E_2
    per_entry: Any  # 8 K_n, by E_2

    @property
    def B(self) -> Any:
        """(5.52): ||B^(m)||."""
        return self.planted + self.local

    @property
    def delta(self) -> Any:
        """(5.51): a lower bound on delta_m."""
        return 1 - 2 * self.noise - self.B

    @property
    def eta(self) -> Any:
        """Lemma 5.25(b), if delta is positive."""
        return sqrt(2) * self.B / self.delta

    @property
    def B_on_own_vector(self) -> Any:
        """Lemma 5.25(c): ||B^(m) u^(-m)||."""
        return self.planted + self.vector

    @property
    def B_on_u(self) -> Any:
        """Lemma 5.25(d): ||B^(m) u||, if the envelope is `closed`."""
        return self.B_on_own_vector / (1 - self.eta)

    @property
    def closed(self) -> bool:
        """Whether eta < 1, which makes the top eigenvalue of M^(-m) simple as well."""
        return bool(sqrt(2) * self.B < self.delta)

    @property
    def to_u_star(self) -> Any:
        """Lemma 5.27(a): ||u^(-m) - u*||, if their product is non-negative."""
        return sqrt(8) * (self.noise + self.B)

    @property
    def to_u(self) -> Any:
        """Lemma 5.27(b): ||u - u^(-m)||, if the envelope is `closed`."""
        return sqrt(2) * self.B_on_u / self.delta

    @property
    def alpha(self) -> Any:
        """Lemma 5.39: alpha_n."""
        return self.per_length + self.per_entry / sqrt(self.k)

    @property
    def proxy(self) -> Any:
        """Lemma 5.33: ||M u*||_inf."""
        return 1 / sqrt(self.k) + self.alpha

    @property
    def row_norm(self) -> Any:
        """Lemma 5.34(b): the largest norm of a row of M."""
        return self.noise + 1 / sqrt(self.k - 1)

    def row_product(self, length: Any, sup_norm: Any) -> Any:
        """Lemma 5.35: |M_m: v|, for a vector of E_2 with these norms."""
        return (self.per_length + 1 / sqrt(self.k - 1)) * length + self.per_entry * sup_norm

    def beta(self, to_u_star: Any, to_u: Any) -> Any:
        """(5.61): beta_n, if noise <= 1/2 and every u^(-m) is within these distances."""
        r_n = self.row_product(to_u_star, 2) + self.row_norm * to_u
        return 2 * self.noise * self.proxy + 2 * r_n
