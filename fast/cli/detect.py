"""`plantedclique detect`."""

from argparse import ArgumentParser, Namespace

import fast

from . import options
from .analysis import Analysis

METHODS = ("auto", "spectral")
NULLS = ("auto", "uniform", "degree")


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_model(parser)
    parser.add_argument(
        "--alpha", type=options.level, default=0.05, help="the level (default 0.05)"
    )
    parser.add_argument(
        "--method",
        choices=METHODS,
        default="auto",
        help="auto searches for the most surprising set; spectral is the paper's norm test",
    )
    parser.add_argument(
        "--null",
        choices=NULLS,
        default="auto",
        help="uniform takes all nodes alike; degree lets some be busier; auto is degree without -p",
    )
    parser.add_argument(
        "--constant",
        type=options.positive,
        metavar="C",
        help="use the paper's threshold (3.1) with this constant, which gives no p-value",
    )
    options.add_seed(parser)
    options.add_outputs(parser, csv="the outcome as one row", plot="the statistic against its null")


def run(args: Namespace) -> int:
    analysis = Analysis(args)
    result = fast.detect(
        analysis.data,
        d=args.d,
        p=args.p,
        alpha=args.alpha,
        method=args.method,
        null=args.null,
        constant=args.constant,
        rng=args.seed,
    )
    analysis.report(result)
    return 0
