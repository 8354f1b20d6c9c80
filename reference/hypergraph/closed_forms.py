"""The paper's closed forms. Each takes integers and rationals, or sympy symbols."""

from collections import Counter
from typing import Any

from sympy import (
    Dummy,
    Expr,
    Integer,
    Rational,
    Sum,
    binomial,
    factorial,
    floor,
    log,
    sqrt,
    sympify,
)


def choose(top: Any, bottom: Any) -> Expr:
    """The number of subsets. Unlike sympy's binomial, it is 0 for a negative `top`."""
    return Integer(0) if sympify(top).is_negative else binomial(top, bottom)


def w_in(n: Any, d: Any, k: Any, p: Any) -> Expr:
    """(5.19): E_S[A_ij] for two vertices of the clique."""
    return choose(k - 2, d - 2) + p * (choose(n - 2, d - 2) - choose(k - 2, d - 2))


def w_out(n: Any, d: Any, p: Any) -> Expr:
    """(5.19): E_S[A_ij] for any other pair, and E_0[A_ij] for every pair."""
    return p * choose(n - 2, d - 2)


def lambda_star(d: Any, k: Any, p: Any) -> Expr:
    """(5.20): the largest eigenvalue of M*."""
    return (1 - p) * (k - 1) * choose(k - 2, d - 2)


def mean_spectrum(n: Any, d: Any, k: Any, p: Any) -> dict[Expr, Any]:
    """The eigenvalues of M*, with their multiplicities."""
    if k == 0:
        return {Integer(0): n}
    counts: Counter[Expr] = Counter({lambda_star(d, k, p): 1})
    counts[Integer(0)] += n - k
    counts[-a_k(d, k, p)] += k - 1
    return {value: count for value, count in counts.items() if count != 0}


def threshold(n: Any, d: Any, p: Any, constant: Any) -> Expr:
    """(3.1): the level t above which ||M|| rejects the null."""
    return constant * sqrt(n * choose(n - 2, d - 2) * p)


def printed_kappa(d: Any, p: Any, constant: Any) -> Expr:
    """(3.2): the coefficient of sqrt(n), as the theorem prints it."""
    power = Integer(1) / (d - 1)
    return (2 * constant) ** power * (p / (1 - p) ** 2) ** (power / 2)


def proof_kappa(d: Any, p: Any, constant: Any) -> Expr:
    """Section 5.1: the coefficient of sqrt(n) that the proof uses."""
    return (2 * constant * sqrt(factorial(d - 2)) * sqrt(p) / (1 - p)) ** (Integer(1) / (d - 1))


def k0(n: Any, kappa: Any) -> Expr:
    """Section 5.1: the least integer above kappa sqrt(n)."""
    return floor(kappa * sqrt(n)) + 1


def recovery_scale(n: Any, d: Any, p: Any) -> Expr:
    """(3.3): the scale that k must far exceed."""
    return (p / (1 - p)) ** (Integer(1) / (2 * (d - 1))) * sqrt(n)


def signal(d: Any, k: Any, p: Any) -> Expr:
    """(5.9): s(n, k0), the mean of the quadratic form q. It does not depend on n."""
    return (1 - p) / sympify(k) * d * (d - 1) * choose(k, d)


def outside_pairs(n: Any, d: Any, k: Any) -> Expr:
    """(5.11): the sum of c_e over the d-sets that are not inside the clique."""
    return k * (k - 1) * (choose(n - 2, d - 2) - choose(k - 2, d - 2))


def largest_weight(d: Any) -> Expr:
    """(5.10): U_d, the bound on c_e outside the clique."""
    return sympify((d - 1) * (d - 2))


def noise_variance(n: Any, d: Any, k: Any, p: Any) -> Expr:
    """Lemma 5.5: V(n, k0), summed over the number r of an edge's vertices in the clique."""
    r = Dummy("r", integer=True)
    terms = (r * (r - 1)) ** 2 * binomial(k, r) * binomial(n - k, d - r)
    if sympify(d).is_Integer:
        return p * (1 - p) * sum(terms.subs(r, shared) for shared in range(d))
    return p * (1 - p) * Sum(terms, (r, 0, d - 1))


def noise_variance_bound(n: Any, d: Any, k: Any, p: Any) -> Expr:
    """(5.12): the last bound on V(n, k0)."""
    return p * (1 - p) * largest_weight(d) * k**2 * choose(n - 2, d - 2)


def bernstein_level(variance: Any, bound: Any, exponent: Any) -> Expr:
    """Lemma A.3: a level t at which Bernstein's exponent is at least `exponent`."""
    return sqrt(2 * variance * exponent) + Rational(2, 3) * bound * exponent


def a_k(d: Any, k: Any, p: Any) -> Expr:
    """(5.50): the entry of P^(m) between m and another vertex of the clique."""
    return (1 - p) * choose(k - 2, d - 2)


def b_k(d: Any, k: Any, p: Any) -> Expr:
    """(5.50): the entry of P^(m) between two vertices of the clique other than m."""
    return (1 - p) * choose(k - 3, d - 3)


def star_norm(d: Any, k: Any, p: Any) -> Expr:
    """Lemma 5.23: ||U^(m)||, for the row and column m of P^(m)."""
    return a_k(d, k, p) * sqrt(k - 1)


def block_norm(d: Any, k: Any, p: Any) -> Expr:
    """Lemma 5.23: ||V^(m)||, for the rest of P^(m)."""
    return b_k(d, k, p) * (k - 2)


def planted_norm(d: Any, k: Any, p: Any) -> Expr:
    """||P^(m)|| exactly, for m in the clique. The paper only bounds it."""
    return a_k(d, k, p) * (d - 2 + sqrt((d - 2) ** 2 + 4 * (k - 1))) / 2


def planted_norm_bound(d: Any, k: Any, p: Any) -> Expr:
    """Lemma 5.23: the bound 2 d lambda* ||u*||_inf on ||P^(m)||."""
    return 2 * d * lambda_star(d, k, p) / sqrt(k)


def vector_radius(n: Any, d: Any, p: Any) -> Expr:
    """Definition 5.20: the radius that bounds ||W^(m) u^(-m)|| on E_vec."""
    return Rational(26, 3) * (d - 1) * (sqrt(p * (1 - p) * choose(n - 2, d - 2) * log(n)) + log(n))


def row_radius(n: Any, d: Any, p: Any, length: Any, sup_norm: Any) -> Expr:
    """Definition 5.28: R_n(v) = V_n ||v||_2 + K_n ||v||_inf."""
    v_n = sqrt(p * (1 - p) * (d - 1) * choose(n - 2, d - 2) * log(n))
    k_n = (d - 1) * log(n)
    return v_n * length + k_n * sup_norm


def row_square_sum(n: Any, d: Any, total: Any, squares: Any) -> Expr:
    """Lemma A.10's full sum of a_e^2, from the sum and the sum of squares of v off the row."""
    return choose(n - 3, d - 2) * squares + choose(n - 3, d - 3) * total**2
