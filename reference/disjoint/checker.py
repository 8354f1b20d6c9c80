"""Check a certificate in integers, trusting nothing in it. docs/certificates.md has the argument.

A node weighs scale - 2 lambda. If no clique weighs more than mu, then no `count` disjoint cliques
cover more than (2 sum(lambda) + count mu) / scale nodes.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from typing import Any

# Each field is an int (never negative), a bool, a str, a list of one kind, or a range of ints.
FIELDS: dict[str, Any] = {
    **{"format": str, "version": int, "count": int, "covered": int},
    **{"optimal": bool, "unique": bool, "cliques": [[str]], "nodes": [str], "edges_sha256": str},
    **{"scale": range(1, 2**62), "mu": int, "lambda": [int], "colours": [int], "lifts": [int]},
    "factor": [[range(-(2**31), 2**31)]],
}


class Rejected(ValueError):
    """The certificate does not prove what it claims."""

    def __init__(self, condition: str, detail: str) -> None:
        super().__init__(f"{condition}: {detail}")
        self.condition = condition


@dataclass(frozen=True)
class Proven:
    count: int
    covered: int
    upper_bound: Fraction
    optimal: bool
    unique: bool


def verify(graph: Mapping[Any, Iterable[Hashable]], certificate: Any) -> Proven:
    """What a parsed certificate proves about a graph, or Rejected with the condition that fails.

    The graph gives each node's neighbours, as a networkx graph does.
    """
    check_form(certificate)
    scale, mu, lam, unique = (certificate[name] for name in ("scale", "mu", "lambda", "unique"))
    adjacent, cliques = read_graph(graph, certificate)
    count, covered = len(cliques), sum(map(len, cliques))
    require(count == certificate["count"] > 0, "count", f"there are {count} cliques")
    require(covered == certificate["covered"], "covered", f"the cliques hold {covered} nodes")
    weight = [scale - 2 * value for value in lam]
    if unique and count < len(adjacent):
        check_margin(adjacent, cliques, weight, scale, mu)
    check_colours(adjacent, weight, mu, certificate["colours"])
    check_factor(adjacent, cliques, certificate)
    first = max(len(certificate["colours"]), len(certificate["factor"]))
    check_by_search(adjacent, weight, mu, first, set(cliques) if unique else set())
    bound = Fraction(covered) if unique else Fraction(2 * sum(lam) + count * mu, scale)
    optimal = bound < covered + 1
    require(optimal == certificate["optimal"], "optimal", f"the bound is {bound} on {covered}")
    return Proven(count, covered, bound, optimal, unique)


def require(holds: object, condition: str, detail: str) -> None:
    if not holds:
        raise Rejected(condition, detail)


def has_kind(value: Any, kind: Any) -> bool:
    if isinstance(kind, list):
        return type(value) is list and all(has_kind(item, kind[0]) for item in value)
    if kind in (bool, str):
        return type(value) is kind
    return type(value) is int and value in (range(2**62) if kind is int else kind)


def check_form(certificate: Any) -> None:
    is_ours = type(certificate) is dict and certificate.get("format") == "plantedclique certificate"
    require(is_ours, "format", "this is not a plantedclique certificate")
    require(certificate.get("version") == 1, "version", "only version 1 is known")
    require(certificate.keys() <= FIELDS.keys(), "form", "there is an unknown field")
    for name, kind in FIELDS.items():
        fits = has_kind(certificate.get(name), kind)
        require(fits, "form", f"{name} is missing, of the wrong type, or out of range")
    n, factor = len(certificate["nodes"]), certificate["factor"]
    require(len(certificate["lambda"]) == n, "form", "lambda needs an entry for each node")
    require(max(len(certificate["colours"]), len(factor)) <= n, "form", "more rows than nodes")
    triangular = all(len(row) == i + 1 for i, row in enumerate(factor))
    require(triangular, "form", "the factor is not lower triangular")
    lifted = len(certificate["cliques"]) if certificate["unique"] and factor else 0
    require(len(certificate["lifts"]) == lifted, "form", f"there must be {lifted} lifts")


def read_graph(graph: Any, certificate: Any) -> tuple[list[set[int]], list[frozenset[int]]]:
    """Each node's neighbours, and the cliques, as positions in the certificate's `nodes`."""
    names = certificate["nodes"]
    position = {name: i for i, name in enumerate(names)}
    spell = str if len({str(v) for v in graph}) == len(graph) else repr
    same = len(position) == len(names) == len(graph) and set(names) == set(map(spell, graph))
    require(same, "graph", "the certificate is for a graph with other nodes")
    at = {v: position[spell(v)] for v in graph}
    adjacent: list[set[int]] = [set() for _ in names]
    for v, i in at.items():
        for j in {at[u] for u in graph[v]} - {i}:
            adjacent[i].add(j)
            adjacent[j].add(i)
    digest = sha256()
    for i, others in enumerate(adjacent):
        digest.update(b"".join((i << 32 | j).to_bytes(8) for j in sorted(others) if j < i))
    same = digest.hexdigest() == certificate["edges_sha256"]
    require(same, "graph", "the certificate is for a graph with other edges")
    members = [name for clique in certificate["cliques"] for name in clique]
    require(set(members) <= set(names), "cliques", "a member is not a node")
    require(len(set(members)) == len(members), "cliques", "a node is used twice")
    cliques = [frozenset(position[name] for name in clique) for clique in certificate["cliques"]]
    for q, clique in enumerate(cliques):
        complete = clique and all(clique - adjacent[i] == {i} for i in clique)
        require(complete, "cliques", f"clique {q} is empty or lacks an edge")
    return adjacent, cliques


def check_margin(
    adjacent: list[set[int]], cliques: list[frozenset[int]], weight: list[int], scale: int, mu: int
) -> None:
    """Trading any of the cliques for one that weighs at most mu must lose a node."""
    require(min(weight) > 0, "unique", "a node's weight is not positive")
    free = set(range(len(weight))).difference(*cliques)
    needed = mu + sum(scale - weight[i] for i in free)
    for q, clique in enumerate(cliques):
        require(sum(weight[i] for i in clique) > needed, "unique", f"clique {q} has no margin")
        seen_by = set.intersection(*(adjacent[i] for i in clique))
        require(not seen_by, "unique", f"a node is adjacent to all of clique {q}")


def check_colours(adjacent: list[set[int]], weight: list[int], mu: int, colours: list[int]) -> None:
    """A clique among the coloured nodes has one node of each colour at most."""
    heaviest: dict[int, int] = {}
    for i, colour in enumerate(colours):
        proper = all(colours[j] != colour for j in adjacent[i] if j < i)
        require(proper, "colours", f"node {i} has the colour of a neighbour")
        heaviest[colour] = max(heaviest.get(colour, 0), weight[i])
    require(sum(heaviest.values()) <= mu, "colours", "together they weigh more than mu")


def check_factor(adjacent: list[set[int]], cliques: list[frozenset[int]], certificate: Any) -> None:
    """S - L L' is diagonally dominant, for an S that is right on the edges and the diagonal."""
    scale, lam, factor = certificate["scale"], certificate["lambda"], certificate["factor"]
    own = {i: (C, lift) for C, lift in zip(cliques, certificate["lifts"], strict=False) for i in C}
    rows = [0] * len(factor)
    for i, W in enumerate(gram_rows(factor)):
        clique, lift = own.get(i, (frozenset(), 0))
        rows[i] = W[i] + scale - 2 * lam[i] + lift * (len(clique) - 2)
        for j in adjacent[i]:
            if j < i:
                error = abs(W[j] + scale - lam[i] - lam[j] - (lift if j in clique else 0))
                rows[i] += error
                rows[j] += error
    for i, row in enumerate(rows):
        require(row <= certificate["mu"], "factor", f"row {i} needs a larger mu")


def gram_rows(L: list[list[int]]) -> Iterable[list[int]]:
    """The lower triangle of L L'. A column of L is packed into one integer, a lane for each row."""
    width = max((sum(x * x for x in row) for row in L), default=0).bit_length() // 8 + 1
    half = 1 << (8 * width - 1)  # by Cauchy-Schwarz, above the size of every entry
    columns: list[int] = []
    halves = 0
    for row in L:
        columns = [(c << 8 * width) + x for c, x in zip([*columns, 0], row, strict=True)]
        halves = (halves << 8 * width) + half
        total = sum(x * c for x, c in zip(row[::-1], columns[::-1], strict=True)) + halves
        lanes = total.to_bytes(width * len(row))
        yield [int.from_bytes(lanes[at : at + width]) - half for at in range(0, len(lanes), width)]


def check_by_search(
    adjacent: list[set[int]], weight: list[int], mu: int, first: int, exempt: set[frozenset[int]]
) -> None:
    """No clique whose last node is `first` or later weighs more than mu, unless it is exempt."""
    steps_left = 10**7 + 5 * sum(map(len, adjacent))
    earlier = [{j for j in near if j < i and weight[j] > 0} for i, near in enumerate(adjacent)]
    for last in range(first, len(adjacent)):
        nodes = sorted(earlier[last])
        if weight[last] <= 0 or weight[last] + sum(weight[j] for j in nodes) <= mu:
            continue
        weights, masks = [weight[j] for j in nodes], neighbour_masks(nodes, earlier)
        stack: list[tuple[tuple[int, ...], int, int]] = [
            ((last,), weight[last], 2 ** len(nodes) - 1)
        ]
        while stack:
            clique, carried, candidates = stack.pop()
            if carried > mu and frozenset(clique) not in exempt:
                raise Rejected(
                    "search", f"the clique of nodes {sorted(clique)} weighs more than mu"
                )
            order, steps = colour_bounds(candidates, weights, masks)
            steps_left, before = steps_left - steps, 0
            require(steps_left >= 0, "search", "it takes more steps than the format allows")
            for i, bound in order:
                if carried + bound > mu:
                    stack.append(((*clique, nodes[i]), carried + weights[i], before & masks[i]))
                before |= 1 << i


def neighbour_masks(nodes: list[int], earlier: list[set[int]]) -> list[int]:
    """Bit j of mask i says whether nodes[i] and nodes[j] are adjacent."""
    place, masks = {v: i for i, v in enumerate(nodes)}, [0] * len(nodes)
    for i, v in enumerate(nodes):
        for u in place.keys() & earlier[v]:
            masks[i] |= 1 << place[u]
            masks[place[u]] |= 1 << i
    return masks


def colour_bounds(
    left: int, weights: list[int], masks: list[int]
) -> tuple[list[tuple[int, int]], int]:
    """The nodes of `left`, each with a bound on the cliques among it and those before it.

    A clique meets an independent set once, so taking an amount from each node of such a set takes
    at most that from the clique. A node is listed when it has no weight left.
    """
    order, residue, bound, steps = [], weights.copy(), 0, 0
    while left:
        independent, allowed = [], left
        while allowed:
            independent.append(i := (allowed & -allowed).bit_length() - 1)
            allowed &= (allowed - 1) & ~masks[i]
        least = min([residue[i] for i in independent])
        bound, steps = bound + least, steps + len(independent)
        for i in independent:
            residue[i] -= least
            if not residue[i]:
                left ^= 1 << i
                order.append((i, bound))
    return order, steps
