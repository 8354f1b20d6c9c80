"""The quantities in the proof of recovery."""

from random import Random

import numpy as np
from sympy import Rational

import fast
from reference.hypergraph import HPC, Instance
from reference.hypergraph import closed_forms as forms
from reference.hypergraph.numerics import Eigensystem, Vector, dot, length, real

from .check import Case, Check
from .routes import route

TOLERANCE = 1e-9
CLEAR = 1e-4  # the least gap or product at which rounding cannot change an eigenvector or its sign


def draw_instance(case: Case) -> Instance:
    """Every fourth is far denser than its p, so that the Bernstein events can fail."""
    rng = Random(int(case.rng.integers(2**63)))
    if case.number % 4 == 1:
        n, d, k, p, density = 9, 4, 4, Rational(1, 1024), Rational(rng.randint(10, 16), 16)
    else:
        n = rng.randint(4, 8)
        d = rng.randint(2, min(n, 5))
        k = rng.randint(d, n)
        p = density = Rational(rng.randint(1, 15), 16)
    clique = rng.sample(range(n), k)
    case.instance = instance = Instance(
        HPC(n, d, k, p, clique), HPC(n, d, k, density, clique).draw(rng)
    )
    return instance


def compare_diagnostics(case: Case) -> None:
    exact = draw_instance(case)
    model, edges = exact.model, [list(edge) for edge in exact.hypergraph.edges]
    with route(case, listed_edges=case.number % 3 == 0, threads=case.number % 5 == 0):
        found = fast.hypergraph.diagnose(edges, list(model.clique), n=model.n, p=float(model.p))
    for name in ("lambda_star", "alpha_n", "Delta_0"):
        case.close(name, getattr(exact, name), getattr(found, name), TOLERANCE)
    for m, left in enumerate(exact.left_out):
        case.close(f"||W^({m})||", left.W_norm, found.W_norm[m], TOLERANCE)
        case.close(f"delta_{m}", left.delta, found.delta[m], TOLERANCE)
        case.close(
            f"row {m} on u*", exact.row_noise(m, exact.u_star), abs(found.row_noise[m]), TOLERANCE
        )
    share = max(exact.row_noise(m, exact.u_star) for m in range(model.n)) / exact.row_radius(
        exact.u_star
    )
    case.close("the share of 8 R_n(u*)", share / 8, found.row_ratio, TOLERANCE)
    case.equal("E_2(u*)", exact.E_2(), found.events(1)["E_2(u*)"])
    for least, name, event in ((found.C_1, "E_1", exact.E_1), (found.C_op, "E_op", exact.E_op)):
        for constant in (least - 1e-7, least + 1e-7):
            case.equal(f"{name} at C = {constant}", event(constant), found.events(constant)[name])
    if _determined(exact.system, exact.u, exact.u_star):
        _compare_eigenvectors(case, exact, found)


def _compare_eigenvectors(
    case: Case, exact: Instance, found: "fast.hypergraph.Diagnostics"
) -> None:
    case.close("beta_n", exact.beta_n, found.beta_n, TOLERANCE)
    case.close("u", 0, _distance(exact.u, found.u), TOLERANCE)
    clear = [left for left in exact.left_out if _determined(left.system, left.u, exact.u)]
    for left in clear:
        m, error = left.m, left.u - exact.u_star
        case.close(f"u^(-{m})", 0, _distance(left.u, found.left_out[m]), TOLERANCE)
        case.close(f"||W u^(-{m})||", left.W_on_u, found.W_on_left_out[m], TOLERANCE)
        case.close(
            f"row {m}", exact.row_noise(m, error), abs(found.row_noise_left_out[m]), TOLERANCE
        )
    if clear == exact.left_out:
        n, d, _, p = exact.model.parameters
        share = max(left.W_on_u for left in clear) / real(forms.vector_radius(n, d, p))
        case.close("the share of the vector radius", share, found.vec_ratio, TOLERANCE)
        errors, events = [left.u - exact.u_star for left in clear], found.events(1)
        case.equal("E_vec", exact.E_vec(), events["E_vec"])
        if min(map(length, errors)) > CLEAR:
            share = max(exact.row_noise(m, v) / exact.row_radius(v) for m, v in enumerate(errors))
            case.close("the share of 8 R_n", share / 8, found.row_ratio_left_out, TOLERANCE)
            case.equal("E_2", exact.E_2(errors), events["E_2(u^(-m) - u*)"])


def _determined(system: Eigensystem, vector: Vector, target: Vector) -> bool:
    return bool(system.values[0] - system.values[1] > CLEAR and dot(vector, target) > CLEAR)


def _distance(exact: Vector, found: np.ndarray) -> float:
    return float(np.abs(np.array(list(exact), float) - found).max())


CHECKS = [Check("diagnostics", compare_diagnostics, cases=20, agreement="1e-9, up to ties")]
