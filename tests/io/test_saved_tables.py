"""However a table was saved, it reads as the clean file does."""

import gzip
import unicodedata

import pytest

from fast.support import forcing

NAMED = {"Ann Lee-Zoë": 2, "Ann Lee-bob": 2, "Zoë-bob": 1, "bob-cy": 1}
TABLES = {
    "numbers": (
        "edges",
        "1,2,3\n2,3,4\n1,2\n9",
        {"1-2": 2, "1-3": 1, "2-3": 2, "2-4": 1, "3-4": 1},
    ),
    "names": ("edges", "Ann Lee,Zoë,bob\nAnn Lee,Zoë\nbob,Ann Lee\ncy,bob", NAMED),
    "graph": ("edges", "source,target\n1,2\n2,3\n3,1", {"1-2": 1, "2-3": 1, "1-3": 1}),
    "groups": (
        "groups",
        "group,member\n1,Ann Lee\n1,Zoë\n2,Zoë\n1,bob\n2,Ann Lee\n3,bob\n3,Ann Lee\n4,cy\n4,bob",
        NAMED,
    ),
    "pairs": (
        "pairs",
        "source,target,count\nAnn Lee,Zoë,2\nbob,Ann Lee,2\nZoë,bob,1\ncy,bob,1",
        NAMED,
    ),
    "matrix": (
        "matrix",
        ",Ann Lee,Zoë,bob,cy\nAnn Lee,0,2,2,0\nZoë,2,0,1,0\nbob,2,1,0,1\ncy,0,0,1,0",
        NAMED,
    ),
}


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


def each_cell(change, separator=","):
    return each_line(lambda line: separator.join(map(change, line.split(","))))


WAYS = {
    "clean": lambda text: text + "\n",
    "semicolons": each_cell(str, ";"),
    "tabs": each_cell(str, "\t"),
    "bars": each_cell(str, "|"),
    "spaces": each_cell('"{}"'.format, "  "),
    "quotes": each_cell('"{}"'.format),
    "padding": each_cell(" {}\xa0 ".format),
    "tabs as padding": each_cell("\t{}".format),
    "padded quotes": each_cell(' "{}" '.format),
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n\n") + "\n\n",
    "empty rows": lambda text: ",,\n" + text.replace("\n", "\n,,\n", 1) + "\n,,\n,,",
    "trailing cells": each_line("{},,".format),
    "margin": each_line(",{}".format),
    "comments": lambda text: '# a, "b\n%c;d\n' + text.replace("\n", "\n  #note\n", 1) + "\n# end",
    "title": lambda text: "Who met whom in the spring of 2026\n" + text,
    "title and gap": lambda text: "Spring,,\n,,\n" + text,
    "two titles": lambda text: "Club report\nExported: today\n" + text,
    "excel hint": lambda text: "sep=;\r\n" + text.replace(",", ";"),
    "code fence": lambda text: f"```csv\n{text}\n```",
    "split accents": lambda text: text.replace("ë", unicodedata.normalize("NFD", "ë"), 1),
    "upper-case header": lambda text: text.replace("group,", "GROUP ,").replace("source", "Source"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("table", TABLES)
def test_reads_as_the_clean_file(read, pairs, table, way):
    format, text, expected = TABLES[table]
    labels = read(text).labels
    for compiled, named in ((False, None), (True, None), (False, format)):
        with forcing(compiled_split=compiled):
            found = read(WAYS[way](text), "DATA.CSV", format=named)
        assert (found.format, found.labels, pairs(found)) == (format, labels, expected)
