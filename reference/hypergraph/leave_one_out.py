"""The objects of Section 5.2, for one hypergraph whose clique is known."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sympy import ImmutableMatrix

from .closed_forms import lambda_star, row_radius, threshold, vector_radius
from .hypergraphs import Edge, Hypergraph, adjacency, comembership_sum
from .model import HPC
from .numerics import (
    Eigensystem,
    Real,
    Vector,
    aligned,
    eigensystem,
    length,
    mp,
    norm,
    numeric,
    real,
    sup_norm,
)
from .spectral import centred


@dataclass(frozen=True)
class Instance:
    """A draw from the model. Quantities that divide by lambda* need d <= k and p < 1."""

    model: HPC
    hypergraph: Hypergraph

    @cached_property
    def deviations(self) -> dict[Edge, Any]:
        """H_e - p, for every d-set e: the absent ones count too."""
        edges = set(self.hypergraph.edges)
        return {edge: int(edge in edges) - self.model.p for edge in self.model.d_sets}

    @cached_property
    def A(self) -> ImmutableMatrix:
        return adjacency(self.hypergraph)

    @cached_property
    def M(self) -> ImmutableMatrix:
        return centred(self.A, self.model.d, self.model.p)

    @cached_property
    def M_star(self) -> ImmutableMatrix:
        return self.model.mean_centred()

    @cached_property
    def lambda_star(self) -> Real:
        return real(lambda_star(self.model.d, self.model.k, self.model.p))

    @cached_property
    def u_star(self) -> Vector:
        indicator = mp.matrix([int(i in self.model.clique) for i in range(self.model.n)])
        return indicator / mp.sqrt(self.model.k)

    @cached_property
    def system(self) -> Eigensystem:
        return eigensystem(self.M)

    @cached_property
    def u(self) -> Vector:
        """The leading eigenvector of M, aligned with u* (Remark 5.12)."""
        return aligned(self.system.vectors[0], self.u_star)

    @cached_property
    def noise_norm(self) -> Real:
        return norm(self.M - self.M_star)

    @property
    def Delta_0(self) -> Real:
        return self.noise_norm / self.lambda_star

    @cached_property
    def proxy(self) -> Vector:
        """M u* / lambda*, one step of the power method from u*."""
        return numeric(self.M) * self.u_star / self.lambda_star

    @property
    def alpha_n(self) -> Real:
        return sup_norm(self.proxy - self.u_star)

    @property
    def beta_n(self) -> Real:
        return sup_norm(self.u - self.proxy)

    @cached_property
    def left_out(self) -> list["LeftOut"]:
        return [LeftOut(self, m) for m in range(self.model.n)]

    def threshold(self, constant: Any) -> Real:
        return real(threshold(self.model.n, self.model.d, self.model.p, constant))

    def row_radius(self, v: Vector) -> Real:
        """R_n(v) of Definition 5.28."""
        return real(row_radius(self.model.n, self.model.d, self.model.p, length(v), sup_norm(v)))

    def row_noise(self, i: int, v: Vector) -> Real:
        """|(M - M*)_i: v|."""
        return abs((numeric(self.M[i, :] - self.M_star[i, :]) * v)[0])

    def E_1(self, constant: Any) -> bool:
        """(5.23)."""
        return self.noise_norm <= self.threshold(constant)

    def E_op(self, constant: Any) -> bool:
        """(5.42)."""
        return max(left.W_norm for left in self.left_out) <= self.threshold(constant)

    def E_vec(self) -> bool:
        """(5.44)."""
        radius = real(vector_radius(self.model.n, self.model.d, self.model.p))
        return max(left.W_on_u for left in self.left_out) <= radius

    def E_2(self, vectors: list[Vector] | None = None) -> bool:
        """Definition 5.29 with vectors[i] in row i, or Remark 5.30 with u* in every row."""
        vectors = vectors or [self.u_star] * self.model.n
        return all(self.row_noise(i, v) <= 8 * self.row_radius(v) for i, v in enumerate(vectors))


@dataclass(frozen=True)
class LeftOut:
    """The same draw without the d-sets through the vertex m. Here M is M^(-m), and u is u^(-m)."""

    whole: Instance
    m: int

    @cached_property
    def M(self) -> ImmutableMatrix:
        """It is defined from the edges, and is not M with a row and a column set to zero."""
        avoiding = {e: h for e, h in self.whole.deviations.items() if self.m not in e}
        return comembership_sum(self.whole.model.n, avoiding)

    @cached_property
    def B(self) -> ImmutableMatrix:
        return self.whole.M - self.M

    @cached_property
    def P(self) -> ImmutableMatrix:
        model = self.whole.model
        return comembership_sum(model.n, {e: 1 - model.p for e in model.inside if self.m in e})

    @cached_property
    def W(self) -> ImmutableMatrix:
        model, deviations = self.whole.model, self.whole.deviations
        return comembership_sum(model.n, {e: deviations[e] for e in model.outside if self.m in e})

    @cached_property
    def B_norm(self) -> Real:
        return norm(self.B)

    @cached_property
    def W_norm(self) -> Real:
        return norm(self.W)

    @cached_property
    def system(self) -> Eigensystem:
        return eigensystem(self.M)

    @cached_property
    def u(self) -> Vector:
        """A leading eigenvector that is zero at m, aligned with the whole's u (Remark 5.12)."""
        if self.M.is_zero_matrix:
            return aligned(mp.eye(self.M.rows)[:, 1 if self.m == 0 else 0], self.whole.u)
        return aligned(self.system.vectors[0], self.whole.u)

    @cached_property
    def W_on_u(self) -> Real:
        return length(numeric(self.W) * self.u)

    @cached_property
    def delta(self) -> Real:
        """delta_m(lambda) of Lemma 5.14."""
        return min(abs(value - self.whole.system.values[0]) for value in self.system.values[1:])

    @property
    def eta(self) -> Real:
        """eta_m of Lemma 5.15."""
        return mp.sqrt(2) * self.B_norm / self.delta

    @cached_property
    def Delta(self) -> Real:
        """Delta_m of Lemma 5.26."""
        return norm(self.M - self.whole.M_star) / self.whole.lambda_star

    @property
    def row_product(self) -> Real:
        """|M_m: (u^(-m) - u*)|, the third quantity of (5.31)."""
        return abs((numeric(self.whole.M[self.m, :]) * (self.u - self.whole.u_star))[0])
