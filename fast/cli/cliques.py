"""`plantedclique cliques`."""

from argparse import ArgumentParser, Namespace

import fast

from . import options
from .analysis import Analysis


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument(
        "--count",
        type=options.at_least(1),
        default=1,
        metavar="C",
        help="how many cliques (default 1: a maximum clique)",
    )
    parser.add_argument(
        "--certificate", metavar="OUT", help="write the proof, which `crosscheck verify` checks"
    )
    parser.add_argument(
        "--time-limit",
        type=options.positive,
        metavar="SECONDS",
        help="stop with the best cliques and bound so far (default 60)",
    )
    options.add_seed(parser)
    options.add_outputs(
        parser, csv="each covered node with its clique", plot="the reordered matrix"
    )


def run(args: Namespace) -> int:
    analysis = Analysis(args, {"--certificate": args.certificate})
    result = fast.disjoint_cliques(
        analysis.data, args.count, time_limit=args.time_limit, rng=args.seed
    )
    certificate = {"method": result.certificate.method, "file": args.certificate}
    analysis.report(result, {"--certificate": result.certificate.write}, certificate=certificate)
    return 0
