"""What detect, recover and cliques share: check the outputs, read the file, report the result."""

from argparse import Namespace
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

import fast
from fast import plots
from fast.report import Reported
from fast.report.contents import contents
from fast.report.display import summarise
from fast.report.records import as_json, record
from fast.support import InputError, printable

from .options import PICTURE_FORMATS
from .outputs import Outputs, Writer


class Analysis:
    """One run of a command on a file. Making it reads the file, and says what was there."""

    def __init__(self, args: Namespace, more_outputs: dict[str, str | None] | None = None) -> None:
        self._json = args.json
        paths = {"--csv": args.csv, "--plot": args.plot, **(more_outputs or {})}
        self._outputs = Outputs(paths, json=args.json)
        self._picture_format = None if args.plot is None else _picture_format(args.plot)
        source = "/dev/stdin" if args.file == "-" else args.file
        self._outputs.protect([source])
        self.data = fast.read(source, format=args.format)
        self._outputs.protect(self.data.files)
        self._contents = contents(self.data)
        notes = f" ({'; '.join(self.data.notes)})" if self.data.notes else ""
        self._outputs.say(
            printable(f"Read {args.file} as {self.data.format}: {self._contents}{notes}")
        )

    def report(
        self, result: Reported, more_writers: dict[str, Writer] | None = None, **fields: Any
    ) -> None:
        """Write the files and print the result. In JSON, `fields` replace the result's own."""
        names, topic = self.data.names, import_module(f"fast.report.{result.topic}")

        def write_csv(file: BinaryIO) -> None:
            file.write(topic.table(result, names).csv())

        def write_picture(file: BinaryIO) -> None:
            result.plot(self.data).savefig(file, format=self._picture_format)

        try:
            self._outputs.write(
                {"--csv": write_csv, "--plot": write_picture, **(more_writers or {})}
            )
        finally:  # a full disk should not cost the answer too
            if self._json:
                print(as_json({"input": self._input(), **record(result), **fields}))
            else:
                self._outputs.say(summarise(result, names).text())

    def _input(self) -> dict[str, Any]:
        data = self.data
        about = {
            "files": list(map(str, data.files)),
            "format": data.format,
            **record(self._contents),
        }
        return {**about, "notes": data.notes, "names": data.names.items()}


def _picture_format(path: str) -> str:
    if not plots.can_draw():
        raise InputError(plots.NEEDS_MATPLOTLIB)
    format = Path(path).suffix.lower().removeprefix(".").replace("jpeg", "jpg") or "png"
    if format not in PICTURE_FORMATS:
        endings = ", ".join(f".{name}" for name in PICTURE_FORMATS)
        raise InputError(f"--plot {path}: the name must end in one of {endings}")
    return format
