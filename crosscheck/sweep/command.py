"""Options and output of `crosscheck sweep`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from dataclasses import asdict
from functools import partial
from pathlib import Path

from crosscheck.shared import at_least_one, non_negative, positive, select, usable_cores
from fast.cli import Outputs
from fast.plots import NEEDS_MATPLOTLIB, can_draw
from fast.support import InputError

from . import cluster, local, report, store
from .drawing import FORMATS
from .experiment import experiments
from .grid import Sweep, sweep_of
from .running import Runner, completed, stored
from .writeup import Writeup

FOLDER = Path("sweeps")
_GRIDS = """\
A grid is every combination of NAME=VALUES, such as n=100:800:x2 d=3,4 p=0.1:0.9:0.2.
What it leaves out takes the values shown below. With no grid, the preset is run."""


def configure(parser: ArgumentParser) -> None:
    parser.formatter_class, parser.epilog = RawDescriptionHelpFormatter, _catalogue()
    add = parser.add_argument
    add(
        "words", nargs="*", metavar="WORD", help="experiments, all, NAME=VALUES, or results to show"
    )
    add("--trials", type=at_least_one, help="for each cell; it can be raised later")
    add("--seed", type=non_negative, default=0)
    add(
        "--out",
        type=Path,
        metavar="FILE",
        help=f"results to start or resume (default in {FOLDER}/)",
    )
    add("--figure", metavar="FILE", help=f"{', '.join(FORMATS)} (default beside the results)")
    add("--report", metavar="FILE", help="one HTML page of claims, agreement and figures")
    add("--effort", type=positive, default=1.0, help="scale the report's claims and checks")
    place = parser.add_mutually_exclusive_group().add_argument
    place("--workers", type=at_least_one, help="local processes (default one a core)")
    place(
        "--scheduler", type=_address, metavar="ADDRESS", help="run on Dask; trusted networks only"
    )


def _address(text: str) -> str:
    if not text.rpartition(":")[2].isdecimal():
        raise ArgumentTypeError(f"must be like tcp://HOST:PORT, got {text!r}")
    return text


def _catalogue() -> str:
    lines = [_GRIDS]
    for experiment in experiments().values():
        usual = {word.partition("=")[0]: word for word in experiment.preset[0].split()}
        lines.append(f"\n{experiment.name}: {experiment.title}")
        lines += [f"  {usual[x.name]:<30} {x.meaning}" for x in experiment.parameters]
    return "\n".join(lines)


def run(args: Namespace) -> int:
    if not args.words and not args.report:
        presets = {name: experiment.preset for name, experiment in experiments().items()}
        print(json.dumps(presets, indent=2) if args.json else _catalogue())
        return 0
    sweeps, files = _requested(args)
    shown = {path: store.read(path) for path in files}
    paths = [args.out or _usual_path(sweep) for sweep in sweeps]
    figures = _figure_paths(args, paths, files)
    named = {f"the figure of {path}": figure for path, figure in figures.items()}
    outputs = Outputs({**named, "--report": args.report}, json=args.json)
    outputs.protect([*paths, *files])

    writeups = {path: Writeup.of(x.sweep, stored(x), path) for path, x in shown.items()}
    for sweep, path in zip(sweeps, paths, strict=True):
        writeups[path] = Writeup.of(sweep, completed(sweep, path, args.trials, _runner(args)), path)
    if args.json:
        print(json.dumps([asdict(writeup) for writeup in writeups.values()], indent=2))
    else:
        outputs.say("\n\n\n".join(x.text(figures.get(path)) for path, x in writeups.items()))

    writers = {
        option: partial(writeups[path].draw, format=_format(figures[path]))
        for option, path in zip(named, figures, strict=True)
    }
    if not args.report:
        outputs.write(writers)
        return 0
    claims, agreement = (report.checked(x, args.seed, args.effort) for x in ("claims", "agree"))
    page = partial(report.write, claims=claims, agreement=agreement, writeups=[*writeups.values()])
    outputs.write({**writers, "--report": page})
    return int(claims.failed or agreement.failed)


def _requested(args: Namespace) -> tuple[list[Sweep], list[Path]]:
    """The sweeps to run, and the results files to show."""
    words = list(dict.fromkeys(args.words)) or ["all"]
    files = [word for word in words if _is_results(word)]
    grid = [word for word in words if "=" in word and word not in files]
    names = [word for word in words if word not in files + grid]
    prefixes = [] if "all" in names else names
    chosen = select(list(experiments().values()), prefixes) if names else []
    if (grid or args.out) and len(chosen) != 1:
        what = "a grid" if grid else "--out"
        raise InputError(f"{what} needs exactly one experiment, of {', '.join(experiments())}")
    if args.figure and len(chosen) + len(files) != 1:
        raise InputError("--figure needs exactly one experiment or results file")
    if args.trials and not chosen:
        raise InputError("a results file is only shown; to add trials, repeat its command")
    return [sweep_of(x, grid, args.seed) for x in chosen], [*map(Path, files)]


def _is_results(word: str) -> bool:
    return word not in ("all", *experiments()) and (word.endswith(".jsonl") or Path(word).is_file())


def _usual_path(sweep: Sweep) -> Path:
    FOLDER.mkdir(exist_ok=True)
    return FOLDER / f"{sweep.experiment.name}-{sweep.fingerprint[:8]}.jsonl"


def _figure_paths(args: Namespace, paths: list[Path], files: list[Path]) -> dict[Path, str]:
    """Where to draw each results file. Showing a file writes nothing unless it is asked to."""
    if not can_draw():
        if args.figure or args.report:
            raise InputError(NEEDS_MATPLOTLIB)
        return {}
    if not args.figure:
        return {path: f"{path}.png" for path in paths}
    if _format(args.figure) not in FORMATS:
        raise InputError(f"--figure must end in one of {', '.join(FORMATS)}, got {args.figure!r}")
    return {(paths + files)[0]: args.figure}


def _format(figure: str) -> str:
    return Path(figure).suffix[1:].lower()


def _runner(args: Namespace) -> Runner:
    if args.scheduler:
        return partial(cluster.answers, address=args.scheduler)
    return partial(local.answers, workers=args.workers or usable_cores())
