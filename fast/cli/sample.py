"""`plantedclique sample`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from fast.report.cliques import clique_facts
from fast.report.records import as_json
from fast.report.summary import Fact, Summary
from fast.support import InputError, printable

from .models import add_models, chosen_model
from .options import at_least
from .outputs import STDOUT, Outputs, is_stdout

if TYPE_CHECKING:
    from .instances import Instance

_SUFFIXES = {
    "mtx": (".mtx",),
    "edges": (".txt", ".csv", ".edges"),
    "hif": (".json", ".hif"),
    "npz": (".npz",),
    "npy": (".npy",),
    "dimacs": (".clq", ".col", ".dimacs"),
    "pairs": (".pairs",),
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    endings = "; ".join(f"{name}: {' '.join(suffixes)}" for name, suffixes in _SUFFIXES.items())
    add("file", nargs="?", metavar="FILE", help="where to write (default stdout); .gz compresses")
    add("-o", "--out", "--output", metavar="FILE", help="the same, but it may replace any file")
    add("--format", choices=_SUFFIXES, metavar="NAME", help=f"by default by suffix ({endings})")
    add("--truth", metavar="OUT", help="where to write what is planted (default FILE.truth.json)")
    add("--seed", type=at_least(0), help="by default a new one, which is reported")
    add_models(parser)
    parser.set_defaults(files=[])
    parser.epilog = "Example: plantedclique sample planted.mtx -n 500 -d 3 -k 40 -p 0.5 --seed 1"


def run(args: Namespace) -> int:
    from . import instances, writers

    model, path = chosen_model(args), _destination(args)
    format = args.format or _format(path)
    if format == "dimacs" and model.d != 2:
        raise InputError("DIMACS holds only graphs: pass -d 2, or choose another format")
    truth_path = args.truth or _truth_beside(path)
    outputs = Outputs({"FILE": path, "--truth": truth_path}, json=args.json)
    seed = int.from_bytes(os.urandom(4)) if args.seed is None else args.seed
    instance = instances.draw(model, seed, format)
    compress = str(path).lower().endswith(".gz")
    outputs.write(
        {
            "FILE": lambda file: writers.write(file, instance, format, compress=compress),
            "--truth": lambda file: file.write(f"{as_json(instance.truth())}\n".encode()),
        }
    )
    if args.json:
        pairs = None if path else (pair for block in instance.pair_blocks() for pair in block)
        files = {"format": format, "file": path, "truth": truth_path}
        print(as_json({**instance.truth(), **files, "adjacency": pairs}))
    else:
        headline = f"Wrote {'stdout' if path == STDOUT else path} as {format}: {instance.contents}"
        outputs.say(Summary(printable(headline), _facts(instance, truth_path)).text())
    return 0


def _destination(args: Namespace) -> str | None:
    """Where the instance goes. With --json and no FILE, it goes inside the JSON."""
    named = [path for path in (args.file, *args.files, args.out) if path is not None]
    if len(named) > 1:
        raise InputError(f"name one file to write, not both {named[0]} and {named[1]}")
    if not named:
        if not args.json and sys.stdout.isatty():
            raise InputError("name a file to write, as in: plantedclique sample planted.mtx")
        return None if args.json else STDOUT
    # The other commands read their FILE, so this may be someone's data.
    if args.out is None and _holds_other_data(named[0]):
        raise InputError(f"{named[0]} exists, and sample would replace it; to do so, pass it to -o")
    return named[0]


def _holds_other_data(path: str) -> bool:
    truth = _truth_beside(path)
    filled = os.path.isfile(path) and os.path.getsize(path) > 0
    return filled and truth is not None and not os.path.exists(truth)


def _format(path: str | None) -> str:
    suffix = Path((path or "").lower().removesuffix(".gz")).suffix or ".mtx"
    formats = {known: format for format, suffixes in _SUFFIXES.items() for known in suffixes}
    if suffix not in formats:
        raise InputError(f"{path}: end the name in one of {' '.join(formats)}, or pass --format")
    return formats[suffix]


def _truth_beside(path: str | None) -> str | None:
    """The truth goes beside a file, but not beside a pipe or a device."""
    if path is None or is_stdout(path) or (os.path.exists(path) and not os.path.isfile(path)):
        return None
    return f"{path}.truth.json"


def _facts(instance: "Instance", truth_path: str | None) -> list[Fact]:
    facts = [Fact("drawn by", f"{instance.model.options()} --seed {instance.seed}")]
    facts += clique_facts("planted", instance.cliques, {})
    return facts if truth_path is None else [*facts, Fact("truth in", printable(truth_path))]
