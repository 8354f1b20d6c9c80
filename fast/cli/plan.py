"""`plantedclique plan`."""

from argparse import ArgumentParser, Namespace

import fast
from fast.report.records import as_json

from . import options

_ROWS = {
    "theorem": "the paper's theorems",
    "spectral": "the paper's methods",
    "auto": "the default method",
    "oracle": "told the clique",
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-n", "--n", type=options.at_least(2), required=True, help="nodes")
    add("-d", "--d", type=options.at_least(2), default=3, help="nodes in each edge (default 3)")
    add("-p", "--p", type=options.level, default=0.5, help="the chance of each edge (default 0.5)")
    add("--chance", type=float, default=0.9, help="how often a method must succeed (default 0.9)")
    add("--alpha", type=float, default=0.05, help="the level of the tests (default 0.05)")


def run(args: Namespace) -> int:
    plan = fast.hypergraph.plan(args.n, args.d, args.p, chance=args.chance, alpha=args.alpha)
    print(as_json(plan) if args.json else _text(plan))
    return 0


def _text(plan: "fast.hypergraph.Plan") -> str:
    lines = [
        f"Least clique size for n = {plan.n:,}, d = {plan.d}, p = {plan.p:g}, "
        f"forecast for a chance of {plan.chance:g}",
        f"{'detect':>30}{'recover':>9}",
    ]
    for field, name in _ROWS.items():
        detect, recover = (getattr(x, field) or "none" for x in (plan.detection, plan.recovery))
        lines.append(f"  {name:<22}{detect:>6}{recover:>9}")
    lines.append(f"Test (3.1) has level {plan.alpha:g} with the constant C = {plan.constant:.3g}.")
    lines.append(
        "The theorems are asymptotic, and that on recovery needs a k far above its figure."
    )
    return "\n".join(lines)
