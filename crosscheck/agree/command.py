"""Options and output of `crosscheck agree`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from importlib.util import find_spec
from math import ceil

from crosscheck.shared import gather, non_negative, positive, select, table
from fast.support import progress_bar

from .check import Check, Outcome, run_check


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "checks", nargs="*", metavar="CHECK", help="names or prefixes (default all)"
    )
    parser.add_argument("--seed", type=non_negative, default=0)
    parser.add_argument("--effort", type=positive, default=1.0, help="scale the number of cases")
    parser.add_argument("--case", type=non_negative, help="replay this case alone")


def run(args: Namespace) -> int:
    checks = select(gather("crosscheck.agree", "CHECKS"), args.checks)
    outcomes = []
    with progress_bar("checks", len(checks)) as advance:
        for check in checks:
            outcomes.append(_outcome(check, args))
            advance(1)
    if args.json:
        print(json.dumps([asdict(outcome) for outcome in outcomes], indent=2))
    else:
        _print_table(outcomes)
    return int(any(outcome.status.startswith("fail") for outcome in outcomes))


def _outcome(check: Check, args: Namespace) -> Outcome:
    if check.needs and not find_spec(check.needs):
        return Outcome(check.name, check.agreement, status=f"skipped: needs {check.needs}")
    numbers = range(ceil(check.cases * args.effort)) if args.case is None else [args.case]
    return run_check(check, args.seed, numbers)


def _print_table(outcomes: list[Outcome]) -> None:
    rows = [(o.name, o.cases, o.compared, o.agreement, o.status) for o in outcomes]
    print(table(("check", "cases", "comparisons", "agreement", "status"), rows))
    for outcome in outcomes:
        for mismatch in outcome.mismatches:
            print(f"\n{outcome.name}: {mismatch['detail']}")
            print(f"  instance: {mismatch['instance']}\n  replay:   {mismatch['replay']}")
