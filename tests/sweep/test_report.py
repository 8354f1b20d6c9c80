from base64 import b64decode
from html.parser import HTMLParser
from pathlib import Path

import pytest

from crosscheck.agree import command as agree
from crosscheck.agree.check import Check
from crosscheck.claims import catalogue
from reference.claims import Claim

MARKUP = '<script src="x">&amp;'


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("sound", [True, False])
def test_the_page_is_whole_escaped_and_shows_failures(sweep, monkeypatch, sound):
    def statement(evidence):
        """Whenever a <b> holds.

        The evidence.
        """
        evidence.holds(f"claim {MARKUP}", sound)

    claims = {"reference.claims": [Claim("hypergraph", "Lemma 1.1", "definition", statement)]}
    checks = [Check("one", lambda case: case.holds(sound, f"check {MARKUP}"), 2, "exact")]
    monkeypatch.setattr(catalogue, "gather", lambda package, _: claims.get(package, []))
    monkeypatch.setattr(agree, "gather", lambda *_: checks)
    words = ["null-level", "n=10", "d=2", "--out", f"{MARKUP}.jsonl", "--report", "a.html"]

    assert sweep([*words, "--trials", "3"], figures=True).status == (0 if sound else 1)
    page = Page(Path("a.html").read_text())
    assert not page.tags & {"script", "b", "link"}
    assert "Whenever a <b> holds." in page.text
    assert "crosscheck sweep null-level n=10 d=2 --trials 3" in page.text
    assert page.text.count(MARKUP) == (1 if sound else 3)
    [image] = page.links
    assert b64decode(image.removeprefix("data:image/png;base64,")).startswith(b"\x89PNG")
