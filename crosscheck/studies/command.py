"""Options and output of `crosscheck studies`."""

from argparse import ArgumentParser, Namespace

from crosscheck.shared import at_least_one, listing, non_negative, stream
from fast.support import progress_bar

from . import public, synthetic

# Each with its usual number of draws.
STUDIES = {
    "degree-level": (synthetic.degree_level, 100),
    "power": (synthetic.power, 100),
    "exactness": (synthetic.exactness, 100),
    "least-size": (synthetic.least_size, 40),
    "appended": (public.appended, 50),
    "school": (public.school, 1),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("--draws", type=at_least_one, help="for each cell")
    parser.add_argument("--seed", type=non_negative, default=0)


def run(args: Namespace) -> int:
    study, usual = STUDIES[args.study]
    rows = []
    with progress_bar("rows", None) as advance:
        for row in study(args.draws or usual, stream(args.seed, args.study)):
            rows.append(row)
            advance(1)
    print(listing(list(map(str, rows[0])), rows[1:], as_json=args.json))
    return 0
