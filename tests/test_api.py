import dataclasses
import json

import pytest

import converter
from converter import Compendium, CompendiumError
from tests.builders import ROOT, snapshot

BOOK = "<p>Your Guard equals 10 plus your Wits.</p>\n<p><b>Open.</p>\n"


@pytest.fixture
def book(write, monkeypatch):
    monkeypatch.chdir(write({"book/guard.html": BOOK, "elsewhere/empty.txt": ""}))
    return Compendium("book")


def test_a_lone_string_is_one_code(book):
    assert [finding.code for finding in book.lint(select="html")] == ["html-broken"]
    assert book.lint(ignore="html") == []


def test_rules_and_findings_are_plain_data(book):
    [rule], [finding] = book.rules(), book.lint()
    assert json.loads(json.dumps(dataclasses.asdict(rule)))["expression"] == "10 + wits"
    assert json.loads(json.dumps(dataclasses.asdict(finding)))["line"] == 2


def test_lines_survive_a_change_of_the_working_folder(book, monkeypatch):
    monkeypatch.chdir("elsewhere")
    assert [rule.source.line for rule in book.rules()] == [1]
    assert [(finding.file, finding.line) for finding in book.lint()] == [("book/guard.html", 2)]


def test_a_mistyped_input_is_refused(book):
    assert book.calc({"wits": 3}) == {"guard": 13}
    with pytest.raises(CompendiumError, match="wits"):
        book.calc({"witts": 3})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Compendium(), "no input"),
        (lambda: Compendium("nowhere"), "nothing could be read"),
        (lambda: Compendium("book", audience="all"), "there is no audience all"),
        (lambda: Compendium("book").convert("out", flavor="word"), "there is no flavor word"),
        (lambda: Compendium("book").lint(select="htlm"), "there is no check called htlm"),
    ],
)
def test_a_bad_argument_is_named(book, call, message):
    with pytest.raises(CompendiumError, match=message):
        call()


def test_it_writes_no_cache(book, cache_folder):
    assert book.lint()
    assert snapshot(cache_folder) == {}


def test_the_manual_describes_every_public_name():
    manual = (ROOT / "docs/getting-started.md").read_text("utf-8")
    assert [name for name in converter.__all__ if f"`{name}" not in manual] == []
