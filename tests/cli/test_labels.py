"""Labels stay text in a terminal, a spreadsheet, a page and a picture."""

import csv
import os
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fast
from fast.report.labels import bound, named
from fast.report.records import as_json
from fast.report.spreadsheet import cell

AWKWARD = [
    "=1+1",
    "\x1b[2Jwiped",
    "two\nlines",
    "\u202edesrever",
    "<script>alert(1)</script>",
    r"$\frac{$",
    "Zoë",
    "张三",
    "007",
    "长" * 100,
]


@pytest.mark.parametrize(
    "label",
    [
        *("=A1", "+1", "-x", "@SUM(A1)", " =A1", "\t=A1", "\uff1dA1", "'quoted", "#N/A"),
        *("007", "7", "1e5", "1/2", "3-4", "12:30", "$5", "(5)", ".5", -5, 10**16),
        *("SEPT2", "March 1", "dec-25", "TRUE", "false"),
    ],
)
def test_a_spreadsheet_gets_an_apostrophe_where_it_would_convert(label):
    assert cell(label) == "'" + str(label).replace("\t", r"\t")


@pytest.mark.parametrize("label", ["whole milk", "Zoë", "张三", "TP53", "May", "trueman", 0, 327])
def test_other_labels_are_left_alone(label):
    assert cell(label) == str(label)


@given(
    st.text(
        st.characters(categories=["Cc", "Cs", "Zl", "Zp", "L"]) | st.sampled_from("\u202e\u2066")
    )
)
def test_no_label_can_steer_a_terminal(label):
    assert named(label, {label: label}).isprintable()


def test_labels_that_would_be_misread_are_quoted():
    shown = [named(label, {}) for label in (1, "1", "Doe, J", "", "a b")]
    assert shown == ["1", '"1"', '"Doe, J"', '""', "a b"]


@pytest.mark.parametrize(
    ("value", "shown"), [(9.0, "9"), (9.00001, "9.0001"), (8.99991, "8.99991"), (1200.5, "1,200.5")]
)
def test_a_bound_is_shown_as_a_bound_on_the_same_whole_number(value, shown):
    assert bound(value) == shown


def test_json_has_no_infinity():
    assert as_json({"a": (float("inf"), float("nan"), 1.5)}) == '{"a": [null, null, 1.5]}'


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["recover", "cliques"])
def test_awkward_labels_in_every_output(run, plant, name):
    done = run(f"{name} {plant(AWKWARD)} --csv out.csv --plot out.png")
    assert (done.status, done.err) == (0, "")
    assert all(line.isprintable() for line in done.out.split("\n"))
    assert r"\x1b[2Jwiped" in done.out
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        nodes = {row["node"] for row in csv.DictReader(file)}
    assert nodes >= {"'=1+1", "'007", "Zoë", "张三"}
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_json_keeps_labels_exactly(run, plant):
    assert set(run(f"recover {plant(AWKWARD)} --json").json["members"]) == set(AWKWARD)


def test_a_files_name_cannot_steer_a_terminal(run, plant):
    assert "\x1b" not in run(["detect", plant("abcd", "\x1b[2J.json")]).out
    assert r"\x1b[2J.txt" in run(["detect", "\x1b[2J.txt"]).err


def test_a_notebook_shows_markup_as_text(plant):
    page, tags, texts = HTMLParser(), set(), set()
    page.handle_starttag = lambda tag, attributes: tags.add(tag)
    page.handle_data = texts.add
    page.feed(fast.recover(fast.read(plant(AWKWARD)), rng=0)._repr_html_())
    assert "script" not in tags
    assert "<script>alert(1)</script>" in texts


def test_a_terminal_that_is_not_utf8(command, plant):
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*command, "recover", plant(AWKWARD)], env=environment)
    assert rb"Zo\xeb" in out
