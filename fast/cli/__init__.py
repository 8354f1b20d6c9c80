"""The `plantedclique` command. A subcommand is a module with `configure(parser)` and `run(args)`.

Those modules reach NumPy, SciPy and numba only inside `run`, so that `--help` is instant.
"""

import sys
from argparse import ArgumentParser
from importlib import import_module

from fast.support import exit_status

from .outputs import Outputs
from .process import dying_on_interrupt, prepare_process

__all__ = ["Outputs", "main"]

PROGRAM = "plantedclique"
COMMANDS = {
    "detect": "test whether some nodes occur together more often than chance allows",
    "recover": "name the nodes of each such group, with the evidence",
    "cliques": "cover the most nodes of a graph with disjoint cliques, and prove it",
    "sample": "write a random instance, and the truth about what is planted in it",
    "plan": "forecast how large a clique must be for each method to find it",
    "demo": "solve both problems on sampled data",
}


def main(argv: list[str] | None = None) -> int:
    """Run the command on `argv`, or as the whole process on its own arguments."""
    words = sys.argv[1:] if argv is None else argv
    parser = _parser(words)
    args = parser.parse_args(words or ["--help"])
    if args.version:
        from importlib.metadata import version

        print(PROGRAM, version(PROGRAM))
        return 0
    if "run" not in args:
        parser.error("name a command")
    with dying_on_interrupt():
        if argv is None:
            prepare_process()
        return exit_status(PROGRAM, lambda: args.run(args))


def _parser(words: list[str]) -> ArgumentParser:
    parser = ArgumentParser(
        prog=PROGRAM,
        description="Find hidden cliques in graphs and hypergraphs.",
        epilog="Exit status: 0 done, 1 a check failed, 2 bad input.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    subcommands = parser.add_subparsers(metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        description = f"{purpose.capitalize()}."
        subparser = subcommands.add_parser(
            name, help=purpose, description=description, allow_abbrev=False
        )
        if name in words:
            command = import_module(f"{__name__}.{name}")
            command.configure(subparser)
            subparser.add_argument("--json", action="store_true", help="print JSON alone on stdout")
            subparser.set_defaults(run=command.run)
    return parser
