"""Run one study, and print its table."""

import sys
from argparse import ArgumentParser

from crosscheck.shared import non_negative, stream, table
from fast.support import exit_status, progress_bar

from . import public, synthetic

STUDIES = {
    "degree-level": (synthetic.degree_level, 100),
    "power": (synthetic.power, 100),
    "exactness": (synthetic.exactness, 100),
    "least-size": (synthetic.least_size, 40),
    "appended": (public.appended, 50),
    "school": (public.school, 1),
}


def main() -> int:
    parser = ArgumentParser("python -m crosscheck.studies", description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("--draws", type=non_negative, help="for each cell; at least 4 are made")
    parser.add_argument("--seed", type=non_negative, default=0)
    args = parser.parse_args()
    study, usual = STUDIES[args.study]
    rows = []
    with progress_bar("rows", None) as advance:
        for row in study(max(4, args.draws or usual), stream(args.seed, args.study)):
            rows.append(row)
            advance(1)
    print(table(list(map(str, rows[0])), rows[1:]))
    return 0


if __name__ == "__main__":
    sys.exit(exit_status("crosscheck.studies", main))
