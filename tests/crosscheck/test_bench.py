import json

from crosscheck.bench import timing
from crosscheck.bench.race import Field, Race
from crosscheck.cli import main


def test_a_race_reports_both_sides(capsys):
    assert main(["bench", "sample.tiny", "--json"]) == 0
    (result,) = json.loads(capsys.readouterr().out)
    assert result["ratio"] == result["rivals"][0]["seconds"] / result["ours"]["seconds"]


def test_wrong_and_missing_rivals_are_reported(monkeypatch):
    rivals = {"wrong": lambda: 2, "absent": lambda: __import__("no_such_package")}
    race = Race("made-up", "", lambda rng: Field(lambda: 1, rivals, int.__eq__))
    monkeypatch.setattr(timing, "gather", lambda *_: [race])
    monkeypatch.setattr(timing, "_SECONDS_TO_SPEND", 1e-9)
    result = timing.run_race("made-up", 0)
    assert [(rival.name, rival.agrees) for rival in result.rivals] == [("wrong", False)]
    assert result.missing == ["absent"]
