"""The models that `sample` draws from, and the options that choose one."""

from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import dataclass
from math import isqrt
from typing import Any

from fast.support import InputError

from .options import at_least, probability

# Each model's parameters, with their defaults. The default k depends on n.
_DEFAULTS: dict[str, dict[str, Any]] = {
    "hypergraph": {"n": 200, "d": 3, "k": None, "p": 0.5},
    "disjoint": {"sizes": [30, 30, 30], "extra": 0, "p": 0.5},
    "adversarial": {"sizes": [30, 30, 30], "extra": 0, "noise_edges": 100, "delta": 0.3},
}


@dataclass(frozen=True)
class Model:
    name: str
    parameters: dict[str, Any]

    @property
    def d(self) -> int:
        return self.parameters.get("d", 2)

    def options(self) -> str:
        """The command-line options that choose this model again."""
        settings = (
            f"{_option(name)} {','.join(map(str, value)) if name == 'sizes' else value}"
            for name, value in self.parameters.items()
        )
        return f"--model {self.name} {' '.join(settings)}"


def add_models(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", choices=_DEFAULTS, help="by default, the first that has all the options given")
    add("-p", "--p", type=probability, help="the chance of each other edge (default 0.5)")
    add = parser.add_argument_group("hypergraph model").add_argument
    add("-n", "--n", type=at_least(2), help="nodes (default 200)")
    add("-d", "--d", type=at_least(2), help="nodes in each edge (default 3)")
    add("-k", "--k", type=at_least(0), help="nodes in the clique, 0 for none (default 2 sqrt(n))")
    add = parser.add_argument_group("disjoint and adversarial models").add_argument
    add("--sizes", action=_Sizes, nargs="+", metavar="R", help="of the cliques (default 30,30,30)")
    add("--extra", type=at_least(0), metavar="N", help="nodes in no clique (default 0)")
    add("--noise-edges", type=at_least(0), metavar="M", help="the adversary's edges (default 100)")
    add("--delta", type=probability, help="most of a clique that it joins to a node (default 0.3)")


def chosen_model(args: Namespace) -> Model:
    every = {name: getattr(args, name) for defaults in _DEFAULTS.values() for name in defaults}
    given = {name: value for name, value in every.items() if value is not None}
    name = args.model or max(_DEFAULTS, key=lambda name: len(given.keys() & _DEFAULTS[name]))
    if strays := [parameter for parameter in given if parameter not in _DEFAULTS[name]]:
        takes = ", ".join(map(_option, _DEFAULTS[name]))
        raise InputError(f"the {name} model takes {takes}, and not {_option(strays[0])}")
    parameters = {**_DEFAULTS[name], **given}
    if name == "hypergraph" and args.k is None:
        parameters["k"] = min(parameters["n"], isqrt(4 * parameters["n"]))
    return Model(name, parameters)


def _option(parameter: str) -> str:
    return f"-{parameter}" if len(parameter) == 1 else f"--{parameter.replace('_', '-')}"


class _Sizes(Action):
    """Numbers between commas or spaces. A last word that is not one is the command's FILE."""

    def __call__(
        self, parser: ArgumentParser, args: Namespace, words: Any, option: str | None = None
    ) -> None:
        if len(words) > 1 and not words[-1].replace(",", "").isdecimal():
            args.files.append(words.pop())
        try:
            args.sizes = list(map(at_least(1), " ".join(words).replace(",", " ").split()))
        except ArgumentTypeError as error:
            raise ArgumentError(self, str(error)) from None
