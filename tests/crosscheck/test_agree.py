import json
import shlex
from math import ceil

import pytest

from crosscheck.agree.check import Check, run_check
from crosscheck.cli import main
from crosscheck.shared import gather

CHECKS = gather("crosscheck.agree", "CHECKS")


@pytest.mark.parametrize("check", CHECKS, ids=[check.name for check in CHECKS])
def test_fast_and_reference_agree(check):
    outcome = run_check(check, seed=1, numbers=range(ceil(check.cases / 4)))
    assert (outcome.status, outcome.mismatches) == ("pass", [])


@pytest.fixture
def only(monkeypatch):
    def install(compare):
        check = Check("made-up", compare, 50, "exact")
        monkeypatch.setattr("crosscheck.agree.command.gather", lambda *_: [check])

    return install


def test_a_mismatch_fails_and_its_replay_repeats_it(only, capsys):
    only(lambda case: case.holds((draw := case.rng.random()) < 0.8, f"drew {draw}"))
    assert main(["--json"]) == 1
    (mismatch,) = json.loads(capsys.readouterr().out)[0]["mismatches"]
    assert main(shlex.split(mismatch["replay"])[1:]) == 1
    assert mismatch["detail"] in capsys.readouterr().out


@pytest.mark.parametrize(
    ("compare", "report"), [(lambda case: None, "compared nothing"), (lambda case: 1 / 0, "crash")]
)
def test_an_empty_or_crashing_check_fails(only, compare, report, capsys):
    only(compare)
    assert main(["agree"]) == 1
    assert report in capsys.readouterr().out


def test_an_unknown_check_is_bad_input(capsys):
    assert main(["agree", "nonsense"]) == 2
    assert "nothing is called 'nonsense'" in capsys.readouterr().err
