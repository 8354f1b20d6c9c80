"""The two sets of values that an Envelope is given: the paper's radii, and those of one draw."""

from functools import lru_cache
from typing import Any

from sympy import Expr, Float, fraction, sqrt, symbols, together

from reference.hypergraph import Instance, LeftOut
from reference.hypergraph import closed_forms as forms
from reference.hypergraph.numerics import TIE, Vector, length, mp, real

from .algebra import C, d, k, n, p, tends_under_3_3
from .envelope import Envelope
from .evidence import Evidence

Rows = list[tuple[int, Vector]]

# The paper's bounds depend on n only through five quantities, each of which tends to 0.
_h, _t, _L, _V, _K = symbols("h t L V K", positive=True)
_LAMBDA = forms.lambda_star(d, k, p)
_SMALL = {
    _h: 1 / sqrt(k),
    _t: forms.threshold(n, d, p, C) / _LAMBDA,
    _L: sqrt(k) * forms.vector_radius(n, d, p) / _LAMBDA,
    _V: sqrt(k) * forms.row_radius(n, d, p, 1, 0) / _LAMBDA,
    _K: sqrt(k) * forms.row_radius(n, d, p, 0, 1) / _LAMBDA,
}
BOUNDS = Envelope(
    k,
    noise=_t,
    planted=forms.planted_norm_bound(d, k, p) / _LAMBDA,
    local=_t,
    vector=_L * _h,
    per_length=8 * _V * _h,
    per_entry=8 * _K * _h,
)


def envelope_tends(evidence: Evidence, what: str, bound: Expr, stated: Any) -> None:
    """For all d, `bound` is continuous where the small quantities vanish, and has this value."""
    bound = bound.subs(sqrt(k - 1), sqrt(1 - _h**2) / _h).subs(k, _h**-2)
    top, bottom = (part.subs(dict.fromkeys(_SMALL, 0)) for part in fraction(together(bound)))
    evidence.holds(f"{what} is continuous", bottom.is_nonzero)
    evidence.identity(what, stated, top / bottom)
    for symbol, sequence in _SMALL.items():
        if bound.has(symbol):
            tends_under_3_3(evidence, str(sequence), sequence, 0)


def measured(
    instance: Instance, *, vertex: LeftOut | None = None, rows: Rows | None = None
) -> Envelope:
    """The least radii that a draw satisfies: E_1, E_op and E_vec at `vertex`, and E_2 in `rows`."""
    n, d, k, p = instance.model.parameters
    multiples = [
        instance.row_noise(i, v) / instance.row_radius(v) for i, v in rows or () if length(v) > TIE
    ]
    in_place_of_8 = max(multiples, default=0)
    radii = [
        instance.noise_norm,
        real(forms.planted_norm(d, k, p)) if vertex and vertex.m in instance.model.clique else 0,
        vertex.W_norm if vertex else 0,
        vertex.W_on_u if vertex else 0,
        in_place_of_8 * real(forms.row_radius(n, d, p, 1, 0)),
        in_place_of_8 * real(forms.row_radius(n, d, p, 0, 1)),
    ]
    return Envelope(k, *(Float(radius / instance.lambda_star, mp.dps) for radius in radii))


@lru_cache(maxsize=1000)
def at_vertex(left: LeftOut) -> Envelope:
    return measured(left.whole, vertex=left, rows=[(left.m, left.u - left.whole.u_star)])


def in_every_row(instance: Instance) -> Rows:
    """The rows of E_2(u*)."""
    return [(i, instance.u_star) for i in range(instance.model.n)]
