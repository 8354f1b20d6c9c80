"""What a claim is, and how a run of it becomes a verdict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .evidence import Evidence, Refuted

Check = Callable[[Evidence], None]

# Each kind of evidence, and the record that must not be empty for a claim to report it.
KINDS = {
    "symbolic": "proofs",
    "exact": "instances",
    "instance": "instances",
    "limit": "limits",
    "statistical": "intervals",
    "definition": "assertions",
    "not checkable": None,
}


@dataclass(frozen=True)
class Verdict:
    """One run of a claim. `status` is "pass", "erratum", "fail" or "not checked"."""

    paper: str
    id: str
    kind: str
    status: str
    instances: int  # that met the hypotheses; with none to try, the steps that were checked
    tried: int
    proofs: int
    limits: int
    tightness: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    notes: list[str]
    corrected_by: str | None
    failure: str | None


@dataclass(frozen=True)
class Claim:
    """A statement and its check. The check's docstring is its entry in the docs."""

    paper: str
    id: str
    kind: str
    check: Check
    erratum: bool = False
    corrected_by: str | None = None
    code: Sequence[Any] = ()

    def run(self, seed: int = 0, effort: float = 1.0) -> Verdict:
        evidence = Evidence(f"{self.paper} {self.id}", seed, effort)
        failure = self._failure(evidence)
        return Verdict(
            paper=self.paper,
            id=self.id,
            kind=self.kind,
            status="fail" if failure else self.expected_status,
            instances=evidence.instances if evidence.tried else evidence.assertions,
            tried=evidence.tried,
            proofs=evidence.proofs,
            limits=evidence.limits,
            tightness=evidence.tightness,
            intervals=evidence.intervals,
            notes=evidence.notes,
            corrected_by=self.corrected_by,
            failure=failure,
        )

    @property
    def expected_status(self) -> str:
        if self.kind == "not checkable":
            return "not checked"
        return "erratum" if self.erratum or self.corrected_by else "pass"

    def _failure(self, evidence: Evidence) -> str | None:
        try:
            self.check(evidence)
        except Exception as error:
            cause = str(error) if isinstance(error, Refuted) else f"crash: {error!r}"
            return cause if evidence.current is None else f"{cause}, on {evidence.current!r}"
        if evidence.tried and not evidence.instances:
            return f"none of {evidence.tried} instances met the hypotheses"
        record = KINDS[self.kind]
        if record and not getattr(evidence, record):
            return f"a claim of kind {self.kind} needs {record}, and this one has none"
        return None


class Claims:
    """The claims of one module, all about one paper: "hypergraph" or "disjoint"."""

    def __init__(self, paper: str) -> None:
        self.paper = paper
        self.claims: list[Claim] = []

    def __iter__(self) -> Iterator[Claim]:
        return iter(self.claims)

    def statement(
        self, id: str, kind: str, *, corrected_by: str | None = None, code: Sequence[Any] = ()
    ) -> Callable[[Check], Check]:
        """Register a check. Its docstring has two paragraphs: the statement, and the evidence.

        `corrected_by` names the erratum of a statement that is wrong as printed; the check is then
        of the corrected statement. `code` lists the functions or classes behind a definition.
        """
        return self._register(id, kind, corrected_by=corrected_by, code=code)

    def erratum(self, id: str, kind: str) -> Callable[[Check], Check]:
        """Register a witness. Its docstring is a title line, and then its section in Markdown."""
        return self._register(id, kind, erratum=True)

    def _register(self, id: str, kind: str, **details: Any) -> Callable[[Check], Check]:
        if kind not in KINDS:
            raise ValueError(f"the kind of {id} must be one of {', '.join(KINDS)}, got {kind!r}")

        def register(check: Check) -> Check:
            self.claims.append(Claim(self.paper, id, kind, check, **details))
            return check

        return register
