"""The `crosscheck` command. A subcommand is a module with `configure(parser)` and `run(args)`."""

import sys
from argparse import ArgumentParser
from importlib import import_module

from fast.support import exit_status

COMMANDS = {
    "agree": "assert that fast and reference agree on random instances (the default)",
    "claims": "check every numbered statement of both papers",
    "verify": "check a certificate against a graph, in integers",
    "faults": "plant deliberate faults, and show that the checks catch each one",
    "sweep": "run a grid of seeded trials, and write a table and a figure",
    "studies": "measure the default method, on unequal degrees and on public data",
    "bench": "time each operation beside its fastest alternatives",
}


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["agree", *words]
    parser = ArgumentParser(
        prog="crosscheck",
        description="Check plantedclique against its exact reference, the papers and its peers.",
        epilog="Exit status: 0 done, 1 a check failed, 2 bad input.",
    )
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        subparser = subcommands.add_parser(name, help=purpose, description=purpose)
        if name == words[0]:
            command = import_module(f"crosscheck.{name}.command")
            subparser.add_argument("--json", action="store_true", help="print JSON")
            command.configure(subparser)
    args = parser.parse_args(words)
    return exit_status("crosscheck", lambda: command.run(args))
