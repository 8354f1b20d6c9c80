"""Options that several commands share. Values are checked here, before a large file is read."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from math import inf

from fast.io import FORMATS

PICTURE_FORMATS = ("png", "svg", "pdf", "jpg")


def at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ArgumentTypeError(f"must be a whole number, {least} or more, got {text!r}")
        return int(text)

    return whole_number


def _real(accepts: Callable[[float], bool], wanted: str) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not accepts(value := float(text)):
            raise ArgumentTypeError(f"must be {wanted}, got {text!r}")
        return value

    return number


probability = _real(lambda value: 0 <= value <= 1, "a probability between 0 and 1")
level = _real(lambda value: 0 < value < 1, "strictly between 0 and 1")
positive = _real(lambda value: 0 < value < inf, "a number above 0")


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file, a data set's folder, or - for stdin")
    formats = "; ".join(f"{name}: {meaning}" for name, meaning in FORMATS.items())
    parser.add_argument(
        "--format",
        choices=FORMATS,
        metavar="NAME",
        help=f"if the contents do not show it ({formats})",
    )


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-d", "--d", type=at_least(2), help="nodes in each edge, if FILE holds only pair counts"
    )
    parser.add_argument(
        "-p", "--p", type=probability, help="the chance of each edge; it selects the uniform null"
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=at_least(0), default=0, help="for random choices (default 0)"
    )


def add_outputs(parser: ArgumentParser, *, csv: str, plot: str) -> None:
    parser.add_argument("--csv", metavar="OUT", help=f"write {csv}")
    parser.add_argument("--plot", metavar="OUT", help=f"draw {plot} ({', '.join(PICTURE_FORMATS)})")
