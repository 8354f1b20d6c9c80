"""`plantedclique sample`."""

import os
import sys
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from math import isqrt
from pathlib import Path
from typing import Any

from fast.report.labels import listed
from fast.report.records import as_json
from fast.report.summary import Fact, Summary
from fast.support import InputError
from fast.support.text import printable

from . import options
from .outputs import STDOUT, Outputs, is_stdout

# Each model's parameters, with their defaults. None is worked out from the others.
MODELS: dict[str, dict[str, Any]] = {
    "hypergraph": {"n": 200, "d": 3, "k": None, "p": 0.5},
    "disjoint": {"sizes": [30, 30, 30], "extra": 0, "p": 0.5},
    "adversarial": {"sizes": [30, 30, 30], "extra": 0, "noise_edges": 100, "delta": 0.3},
}
SUFFIXES = {
    "mtx": (".mtx",),
    "edges": (".txt", ".csv", ".edges"),
    "hif": (".json", ".hif"),
    "npz": (".npz",),
    "npy": (".npy",),
    "dimacs": (".clq", ".col", ".dimacs"),
    "pairs": (".pairs",),
}
_MOST_CLIQUES = 20


def configure(parser: ArgumentParser) -> None:
    whole, add = options.at_least, parser.add_argument
    endings = "; ".join(f"{name}: {' '.join(suffixes)}" for name, suffixes in SUFFIXES.items())
    add("file", nargs="?", metavar="FILE", help="where to write (default stdout); .gz compresses")
    add(
        "-o",
        "--out",
        "--output",
        action="append",
        default=[],
        dest="named",
        metavar="FILE",
        help="another way to name FILE",
    )
    add(
        "--format", choices=SUFFIXES, metavar="NAME", help=f"by default from FILE's end ({endings})"
    )
    add("--truth", metavar="OUT", help="where to write what is planted (default FILE.truth.json)")
    add("--model", choices=MODELS, help="by default, the first that has all the options given")
    add("--seed", type=whole(0), help="by default a new one, which is reported")
    add("-p", "--p", type=options.probability, help="the chance of each other edge (default 0.5)")
    add = parser.add_argument_group("hypergraph model").add_argument
    add("-n", "--n", type=whole(2), help="nodes (default 200)")
    add("-d", "--d", type=whole(2), help="nodes in each edge (default 3)")
    add("-k", "--k", type=whole(0), help="nodes in the clique, 0 for none (default 2 sqrt(n))")
    add = parser.add_argument_group("disjoint and adversarial models").add_argument
    add("--sizes", action=_Sizes, nargs="+", metavar="R", help="of the cliques (default 30,30,30)")
    add("--extra", type=whole(0), metavar="N", help="nodes in no clique (default 0)")
    add("--noise-edges", type=whole(0), metavar="M", help="the adversary's edges (default 100)")
    add("--delta", type=options.probability, help="its share of a clique for a node (default 0.3)")
    parser.epilog = "Example: plantedclique sample planted.mtx -n 500 -d 3 -k 40 -p 0.5 --seed 1"


class _Sizes(Action):
    """Numbers between commas or spaces. A last word that is not one is FILE."""

    def __call__(
        self, parser: ArgumentParser, args: Namespace, words: Any, option: str | None = None
    ) -> None:
        if len(words) > 1 and not words[-1].replace(",", "").isdecimal():
            args.named.append(words.pop())
        try:
            args.sizes = list(map(options.at_least(1), " ".join(words).replace(",", " ").split()))
        except ArgumentTypeError as error:
            raise ArgumentError(self, str(error)) from None


def run(args: Namespace) -> int:
    model, parameters = _model(args)
    path = _destination(args)
    format = args.format or _format(path)
    if format == "dimacs" and parameters.get("d", 2) != 2:
        raise InputError("DIMACS holds only graphs: pass -d 2, or choose another format")
    outputs = Outputs({"FILE": path, "--truth": args.truth or _beside(path)}, json=args.json)
    seed = int.from_bytes(os.urandom(4)) if args.seed is None else args.seed

    from . import instances, writers

    instance = instances.draw(model, parameters, seed, format)
    planted = (
        {"clique": instance.cliques[0]} if "k" in parameters else {"cliques": instance.cliques}
    )
    truth = {
        "model": model,
        **parameters,
        "seed": seed,
        "first_label": instance.first_label,
        **planted,
    }
    compress = str(path).lower().endswith(".gz")
    outputs.write(
        {
            "FILE": lambda file: writers.write(file, instance, format, compress=compress),
            "--truth": lambda file: file.write(f"{as_json(truth)}\n".encode()),
        }
    )
    if args.json:
        pairs = (pair for block in instance.pair_blocks() for pair in block)
        files = {"format": format, "file": path, "truth": outputs.paths.get("--truth")}
        print(as_json({**truth, **files, "adjacency": None if path else pairs}))
    else:
        place = "stdout" if path == STDOUT else path
        headline = printable(f"Wrote {place} as {format}: {instance.contents}")
        facts = _facts(model, parameters, seed, instance.cliques, outputs.paths.get("--truth"))
        outputs.say(Summary(headline, facts).text())
    return 0


def _option(parameter: str) -> str:
    return f"-{parameter}" if len(parameter) == 1 else f"--{parameter.replace('_', '-')}"


def _model(args: Namespace) -> tuple[str, dict[str, Any]]:
    every = {name: getattr(args, name) for defaults in MODELS.values() for name in defaults}
    given = {name: value for name, value in every.items() if value is not None}
    model = args.model or max(MODELS, key=lambda model: len(given.keys() & MODELS[model].keys()))
    if strays := [name for name in given if name not in MODELS[model]]:
        takes = ", ".join(map(_option, MODELS[model]))
        raise InputError(f"the {model} model takes {takes}, and not {_option(strays[0])}")
    parameters = {**MODELS[model], **given}
    if model == "hypergraph" and args.k is None:
        parameters["k"] = min(parameters["n"], isqrt(4 * parameters["n"]))
    return model, parameters


def _destination(args: Namespace) -> str | None:
    """Where the instance goes. With --json and no FILE, it goes inside the JSON."""
    named = args.named if args.file is None else [args.file, *args.named]
    if len(named) > 1:
        raise InputError(f"name one file to write, not both {named[0]} and {named[1]}")
    if not named and not args.json and sys.stdout.isatty():
        raise InputError("name a file to write, as in: plantedclique sample planted.mtx")
    return named[0] if named else None if args.json else STDOUT


def _format(path: str | None) -> str:
    suffix = Path((path or "").lower().removesuffix(".gz")).suffix
    for format, suffixes in SUFFIXES.items():
        if suffix in suffixes or not suffix:
            return format
    known = " ".join(suffix for suffixes in SUFFIXES.values() for suffix in suffixes)
    raise InputError(f"{path}: end the name in one of {known}, or pass --format")


def _beside(path: str | None) -> str | None:
    """The truth goes beside a file, but not beside a pipe or a device."""
    if path is None or is_stdout(path) or (os.path.exists(path) and not os.path.isfile(path)):
        return None
    return f"{path}.truth.json"


def _facts(
    model: str, parameters: dict[str, Any], seed: int, cliques: list[list[int]], truth: str | None
) -> list[Fact]:
    settings = (
        f"{_option(name)} {','.join(map(str, value)) if name == 'sizes' else value}"
        for name, value in parameters.items()
    )
    facts = [Fact("drawn by", f"--model {model} {' '.join(settings)} --seed {seed}")]
    facts += [
        Fact("planted", listed(clique, {}, among=len(cliques)) or "nothing")
        for clique in cliques[:_MOST_CLIQUES]
    ]
    if len(cliques) > _MOST_CLIQUES:
        facts.append(Fact("not shown", f"{len(cliques) - _MOST_CLIQUES:,} more"))
    return facts if truth is None else [*facts, Fact("truth in", printable(truth))]
