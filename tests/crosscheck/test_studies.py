import json

from crosscheck.cli import main
from crosscheck.studies.rows import rate


def test_a_study_prints_a_row_for_each_size(capsys):
    assert main(["studies", "power", "--draws", "1", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [row["k"] for row in rows] == [29, 31, 33, 36]
    assert {row["default"] for row in rows} <= {rate([True]), rate([False])}


def test_a_rate_has_its_exact_interval():
    assert rate([True] * 3 + [False] * 7) == "0.30 (0.07-0.65)"


def test_public_data_must_be_named(capsys, monkeypatch):
    monkeypatch.delenv("PLANTEDCLIQUE_DATA", raising=False)
    assert main(["studies", "school"]) == 2
    assert "PLANTEDCLIQUE_DATA" in capsys.readouterr().err
