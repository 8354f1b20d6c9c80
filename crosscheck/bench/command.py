"""Options and output of `crosscheck bench`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from time import perf_counter
from typing import Any

from crosscheck.shared import gather, non_negative, select, stream


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("races", nargs="*", metavar="RACE", help="names or prefixes (default all)")
    parser.add_argument("--seed", type=non_negative, default=0)


def _best(contestant: Callable[[], Any]) -> tuple[float, Any]:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        start = perf_counter()
        answer = contestant()
        times.append(perf_counter() - start)
    return min(times), answer


def run(args: Namespace) -> int:
    for race in select(gather("crosscheck.bench", "RACES"), args.races):
        field = race.prepare(stream(args.seed, race.name))
        field.ours()
        ours, answer = _best(field.ours)
        for name, rival in field.rivals.items():
            theirs, their_answer = _best(rival)
            agree = field.agree(answer, their_answer)
            print(
                f"{race.name}: {ours:.4g} s, {name} {theirs:.4g} s, {theirs / ours:.1f}x, {agree=}"
            )
    return 0
