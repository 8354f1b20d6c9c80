"""`plantedclique recover`."""

from argparse import ArgumentParser, Namespace

import fast

from . import options
from .analysis import Analysis

METHODS = ("auto", "spectral", "two-vector")


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument(
        "-k", "--k", type=options.at_least(1), help="the group's size (by default it is estimated)"
    )
    options.add_model(parser)
    parser.add_argument(
        "--method",
        choices=METHODS,
        default="auto",
        help="auto is the strongest; spectral is the paper's Algorithm 1, and needs -k; "
        "two-vector is its Section 4.2",
    )
    options.add_seed(parser)
    options.add_outputs(
        parser,
        csv="every node with its score and group",
        plot="the scores and the reordered matrix",
    )


def run(args: Namespace) -> int:
    analysis = Analysis(args)
    analysis.report(
        fast.recover(analysis.data, args.k, d=args.d, p=args.p, method=args.method, rng=args.seed)
    )
    return 0
