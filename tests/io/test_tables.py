from itertools import combinations

import numpy as np
import pytest

import fast

TRIANGLE = {"1-2": 1, "1-3": 1, "2-3": 1}
ABC = {"a-b": 2, "a-c": 1, "b-c": 3}


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def test_counts_are_not_narrow(read, pairs):
    assert pairs(read(lines((0, 1, i) for i in range(2, 302))))["0-1"] == 300


def test_repeats(read, pairs):
    assert pairs(read("x,y,z\nz,y,x\nx,x,y")) == {"x-y": 3, "x-z": 2, "y-z": 2}


def test_labels_are_not_row_numbers(read, pairs):
    rows = [(3,), *combinations((900, 7, 55, 12), 3)]
    for found in (read(lines(rows)), read(lines(rows[::-1], " "))):
        assert found.labels == (3, 7, 12, 55, 900)
        assert set(pairs(found).values()) == {2}


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ('7,8\n"7",9.0,1.0e+01', (7, 8, 9, 10)),
        ("x,1,2\n1,2,3", ("1", "2", "3", "x")),
        ("table,chair,lamp\nsofa,desk", ("chair", "desk", "lamp", "sofa", "table")),
        ("a\xa0b,c\nc,a b", ("a b", "c")),
        ("007,7,8", ("007", "7", "8")),
        ("1,2,3\n1,2,x", ("1", "2", "3", "x")),
        (f"-1,{2**64},{2**64 + 1}", (-1, 2**64, 2**64 + 1)),
        ("1.1,1.10,2.5", ("1.1", "1.10", "2.5")),
        ("1,2,NA\n1,2,3", (1, 2, 3)),
        ("US,NA,FR\nUS,FR", ("FR", "NA", "US")),
        ("a,b,c\na,NA,NA", ("a", "b", "c")),
        ("#py,#go\n# a comment\n#go,#c,#py", ("#c", "#go", "#py")),
        ("C#,F#\nC#,50%,F#", ("50%", "C#", "F#")),
        ("Lee, Ann;Ray, Bo\nRay, Bo;Cy", ("Cy", "Lee, Ann", "Ray, Bo")),
        ('"Lee, Ann","a ""b"""\nc,"Lee, Ann"', ("Lee, Ann", 'a "b"', "c")),
        ("loner\na,b,c\na,b", ("a", "b", "c", "loner")),
        ("v1,v2,v3\nv4,v5,v6", ("v1", "v2", "v3", "v4", "v5", "v6")),
        ("gene_a,gene_b\ngene_c,gene_d", ("gene_a", "gene_b", "gene_c", "gene_d")),
        ("u,v\nx,y,z", ("u", "v", "x", "y", "z")),
        ("a b # both\nb c", ("a", "b", "c")),
        ("item1,item2,item3\nmilk,tea\ntea,jam,milk", ("jam", "milk", "tea")),
        ("a,b,c\nmilk,tea\ntea,jam,milk", ("jam", "milk", "tea")),
        ("Sold in spring\n\nmilk tea\ntea jam milk", ("jam", "milk", "tea")),
        ("pen\nboard,ink\npen,cap", ("board", "cap", "ink", "pen")),
        ("Items\nmilk,tea\ntea,jam,milk", ("jam", "milk", "tea")),
        ("id,item1,item2\n1,milk,tea\n2,tea,jam", ("jam", "milk", "tea")),
    ],
)
def test_labels_of_edges(read, text, labels):
    found = read(text)
    assert (found.format, found.labels) == ("edges", labels)


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 # all",
        "1 \t2  3",
        "\t1 2 3\t",
        "a,b,c\n1,2,3",
        "My results, part 2\n" + "1\n" * 3 + "1,2,3",
        "Results, 2026\n1 2\n2 3\n1 3",
        "1 2 {}\n2 3 {'weight': 4}\n1 3 {}",
        ",0,1,2\n0,1,2,3\n1,1,,",
        '"V1" "V2"\n"1" 1 2\n"2" 2 3\n"3" 1 3',
        "Source,Target,Type\n1,2,Undirected\n2,3,Undirected\n1,3,Undirected",
        "time,from,to\n7,1,2\n8,2,3\n9,1,3",
        "u,v\n1,2\nu,v\n2,3\n1,3",
        "1\n" * 200 + "1,2,3\n" + "1,1\n" * 100,
    ],
)
def test_triangle(read, pairs, text):
    found = read(text)
    assert (found.labels, pairs(found)) == ((1, 2, 3), TRIANGLE)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("pairs", "a,b,2\na,c,1\nb,c,3"),
        ("pairs", "Weight,To,From\n2,a,b\n1,a,c\n3e0,b,c\n5,c,c"),
        ("pairs", "uno,dos,veces\na,b,2\na,c,1\nb,c,3"),
        ("edges", "first,second,third\na,b,c\na,b\nb,c\nb,c"),
        ("pairs", "word1,word2,n\na,b,2\nb,a,2\na,c,1\nc,a,1\nb,c,3\nc,b,3"),
        ("pairs", "source,target,count\na,b,1\na,b,1\na,c,1\nb,c,3"),
        ("pairs", ",source,target,weight\n0,a,b,2.0\n1,a,c,1.0\n2,b,c,3.0"),
        (
            "groups",
            "Item,OrderID,Price\na,1,9\nb,1,9\nc,1,9\na,2,9\nb,2,9\nb,3,9\nc,3,9\nb,4,9\nc,4,9",
        ),
        ("pairs", "Who,,Values\nsource,target,count\na,b,2\na,c,1\nb,c,3"),
        ("matrix", ",A,B,C\na,0,2,1\nb,2,0,3\nc,1,3,0"),
        ("matrix", "name,a,b,c\na,9,2,1\nb,2,9,3\nc,1,3,9"),
        ("matrix", ",a,b,c\nc,1,3,0\na,0,2,1\nb,2,0,3"),
        ("matrix", "a b c\na 0 2 1\nb 2 0 3\nc 1 3 0"),
        ("matrix", "a,b,c\n0,2,1\n2,0,3\n1,3,0"),
        ("matrix", ",a,b,c\na,,2,1\nb,,,3\nc,,,"),
        ("matrix", ",a,b,c\na,-\nb,2,-\nc,1,3,-"),
        ("matrix", ",a,b,c\na,NA,2,1\nb,2,NA,3\nc,1,3,NA"),
    ],
)
def test_counts(read, pairs, format, text):
    found = read(text)
    assert (found.format, found.labels, pairs(found)) == (format, ("a", "b", "c"), ABC)


def test_numbers_as_labels_and_counts(read, pairs):
    assert pairs(read(",5,9\n5,0,4\n9,4,0")) == {"5-9": 4}
    assert pairs(read("# source target weight\n5 9 4")) == {"5-9": 4}
    assert pairs(read("u,v,n\n1,2,1\n1,3,1\n2,2,2")) == {"1-2": 1, "1-3": 1}
    assert pairs(read("5 9 0.5\n5 7 1")) == {"5-9": 0.5, "5-7": 1}
    assert pairs(read("0 2 1\n2 0 3\n1 3 0")) == {"0-1": 2, "0-2": 1, "1-2": 3}
    assert read("source,target,count\n1,2,0\n2,3,1").labels == (1, 2, 3)


@pytest.mark.parametrize(
    ("text", "format", "expected"),
    [
        ("g,a\ng,b\nh,b\nh,c", "groups", {"a-b": 1, "b-c": 1}),
        ("1,2\n1,1\n2,3\n2,1\n3,2\n3,3", "groups", TRIANGLE),
        ("Kunde,Ware\nkim,a\nkim,b\nlee,b\nlee,c", "groups", {"a-b": 1, "b-c": 1}),
        ("customer_id,product_id\nk,a\nk,b", "groups", {"a-b": 1}),
        ("1,4\n1,5\n2,4", "edges", {"1-4": 1, "1-5": 1, "2-4": 1}),
        ("1 2 3\n1 3 1\n2 3 2", "pairs", {"1-2": 3, "1-3": 1, "2-3": 2}),
        ("1,2,10\n1,3,20\n2,3,30", "pairs", {"1-2": 10, "1-3": 20, "2-3": 30}),
        ("source,target,strength\na,b,2", "pairs", {"a-b": 2}),
        ("node1,node2,node3,count\n1,2,3,7", "edges", TRIANGLE),
    ],
)
def test_format_settles_what_is_ambiguous(read, pairs, text, format, expected):
    with pytest.raises(fast.InputError, match=f"data.txt: .*--format {format}"):
        read(text)
    found = read(text, format=format)
    assert pairs(found) == expected
    assert len(found.labels) == len({node for pair in expected for node in pair.split("-")})


def random_edges(rng, n, m, d):
    return rng.random((m, n)).argsort(axis=1)[:, :d]


@pytest.mark.parametrize(("n", "m"), [(12, 30), (30, 100), (30, 2000), (500, 60), (500, 3000)])
@pytest.mark.parametrize("d", [2, 3, 4, 9])
def test_random_hypergraphs_are_never_refused(read, n, m, d):
    edges = random_edges(np.random.default_rng([n, m, d]), n, m, d)
    ordered = np.unique(np.sort(edges), axis=0)
    for rows in (edges, np.sort(edges) + 1, ordered, np.char.add("n", ordered.astype(str))):
        found = read(lines(rows.tolist()))
        assert (found.format, len(found.edges), found.notes) == ("edges", len(rows), ())


@pytest.mark.parametrize(("n", "m"), [(12, 40), (30, 300), (500, 300), (200, 8000)])
@pytest.mark.parametrize("mean", [0.5, 5, 1000])
def test_random_pair_counts_never_pass_for_triples(read, n, m, mean):
    rng = np.random.default_rng([n, m])
    ends = np.unique(np.sort(random_edges(rng, n, m, 2)), axis=0)
    with pytest.raises(fast.InputError, match="--format pairs"):
        read(lines(np.column_stack([ends, 1 + rng.poisson(mean, len(ends))]).tolist()))


@pytest.mark.parametrize(("n", "m"), [(30, 10), (30, 30), (30, 300), (500, 100)])
def test_random_groups_never_pass_for_a_graph(read, n, m):
    edges = random_edges(np.random.default_rng([n, m]), n, m, 4)
    with pytest.raises(fast.InputError, match="--format groups"):
        read(lines((group, member) for group, edge in enumerate(edges) for member in edge))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no data"),
        ("# only this\n,,\n", "no data"),
        ("source,target\n", "a header and no data"),
        (b"a,b\ncaf\xe9,b", "line 2: not UTF-8"),
        ("a,b".encode("utf-16"), "line 1: not UTF-8"),
        (b"a,b\n\nc\0,b", "line 3: a NUL"),
        (b"\x1f\x8b\x08\x00 damaged", "gzip data is damaged"),
        ('a,b\nb,"c\nd,e', "line 2: a quote is opened"),
        ('a,b\nb,"c\nd,e",a', "line 2: .* holds a line break"),
        ("1,2,3\n1,2,4\n2,3\n2 3 4", "line 4: '2 3 4' has another separator"),
        ("a,b,c\na,b\nb,c\na;c", "line 4: 'a;c' joins names"),
        ("a,b,c\na,b # two", "line 2: .* has a comment"),
        ("a b c\n" * 30 + "a,b", "line 31: .*sep="),
        ("1,2,3\n1,2,3,0.5", "line 2: '0.5' is a fraction"),
        ("(1, 2, 3)\n(1, 2)", "line 1: the edge is in brackets"),
        ("1 2 1700000000\n1 2 1700000060", "column 3 .* as times are"),
        ("0,1,1,0,1\n1,1,0,0,0", "make the matrix square"),
        ("e1,1,2,3\ne2,2,3\ne3,1,3", "column 2 holds numbers and column 1 holds names"),
        ("1,tea,jam\n2,tea,milk\n3,jam", "column 1 holds numbers"),
        ("1,2,3\n#REF!,2,3", "line 2: '#REF!' is a spreadsheet's error"),
        ("a,b,2.160\na,c,760", "line 1: '2.160' may be a fraction or thousands"),
        ("a,b,2\xa0160\na,c,760", "line 1: '2 160' is not a number"),
        ("1: 2 3\n2: 3", "column 1 seems to name the rows"),
        ("Erste,Zweite\n" + lines(combinations("abcdefg", 2)), "line 1: .*heading or data"),
        ("Spalte1,Spalte2\n" + lines(combinations("abcdefg", 2)), "heading or data"),
        ("source,target,count\n\na,b,-1", "line 3: '-1' is not a count"),
        ("source,target,count\na,b,1\na,c,NaN", "line 3: 'NaN' is not a number"),
        ("a;b;1,5\na;c;2\nb;c;1", "line 1: '1,5' is not a number"),
        ("source,target,count\na,b", "line 2: column 3 is empty"),
        ("source,target,count\na,b,1,5", "line 2: there are more cells"),
        ("source,target,count\na,b,1\nb,a,2", "'a', 'b' is listed in both orders"),
        ("group,member\ng,a\n,b", "line 3: column 1 is empty"),
        ("group,members\ng,a b\nh,b c", "no group in column 1 has two rows"),
        (",a,b\na,0,1\nb,2,0", r"not symmetric: entry \('a', 'b'\)"),
        (",a,b\na,0,1\nc,1,0", "line 3: row 'c' has no column"),
        (",,a\n,0,1\na,1,0", "has no label"),
        (";x\n3;", "no nodes"),
        (",a,a\na,0,1\na,1,0", "two columns are called 'a'"),
        (",a,b,c\na,0,1,1\nb,1,0,x\nc,1,1,0", "line 3: 'x' is not a number"),
        (",a,b,c\na,0,1,1\nb,1,0,1", "square"),
    ],
)
def test_refusals_name_the_file_and_the_cause(read, text, message):
    with pytest.raises(fast.InputError, match=f"data.txt: .*{message}"):
        read(text)


def test_notes_say_what_was_skipped(read):
    assert read("Spring report\ngroup,member,age\ng,a,3\ng,b,4").notes == (
        "skipped the title on line 1",
        "skipped the header on line 2",
        "ignored column 'age'",
    )
    assert read("1,2,3\n1,2,x").notes == ("ids are text because of 'x' on line 2",)


def test_bad_arguments(read, tmp_path):
    with pytest.raises(fast.InputError, match="format must be one of 'edges'"):
        read("1,2", format="csv")
    with pytest.raises(fast.InputError, match="path must be"):
        fast.read(3)
    with pytest.raises(FileNotFoundError):
        fast.read(tmp_path / "absent.csv")
