import json

import pytest

from crosscheck.cli import main
from reference.hypergraph import closed_forms


def listed(capsys, *words):
    assert main(["claims", "--list", "--json", "--paper", "hypergraph", *words]) == 0
    return [entry["id"] for entry in json.loads(capsys.readouterr().out)]


@pytest.mark.parametrize("words", [["Lemma 5.3"], ["lemma5.3"], ["LEMMA", "5.3"], ["5.3"]])
def test_an_id_is_found_whatever_its_case_and_spacing(capsys, words):
    assert listed(capsys, *words) == ["Lemma 5.3"]


def test_several_ids(capsys):
    assert listed(capsys, "lemma", "a.3", "d1") == ["Lemma A.3", "D1", "D1 simulated"]


def test_an_unknown_id_names_the_nearest(capsys):
    assert main(["claims", "Lemma 5.13"]) == 2
    assert "Proposition 5.13" in capsys.readouterr().err


def test_json_has_the_verdicts(capsys):
    assert main(["claims", "Example 1.1", "D6", "--json", "--paper", "hypergraph"]) == 0
    keys = ("paper", "id", "kind", "status", "instances")
    assert [[entry[key] for key in keys] for entry in json.loads(capsys.readouterr().out)] == [
        ["hypergraph", "Example 1.1", "exact", "pass", 2],
        ["hypergraph", "D6", "exact", "erratum", 4],
    ]


def test_a_wrong_formula_fails_with_a_replay(capsys, monkeypatch):
    monkeypatch.setattr(closed_forms, "signal", lambda d, k, p: k)
    assert main(["claims", "Observation 5.4", "--seed", "3"]) == 1
    assert (
        'crosscheck claims "Observation 5.4" --paper hypergraph --seed 3' in capsys.readouterr().out
    )


def test_the_pages_are_written(tmp_path):
    assert main(["claims", "--write-docs", str(tmp_path)]) == 0
    assert "| Lemma 5.23 | symbolic |" in (tmp_path / "ledger.md").read_text()
    assert "### D1\n" in (tmp_path / "errata.md").read_text()
