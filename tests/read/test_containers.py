import json

import pytest

from converter import Compendium, CompendiumError
from tests.builders import Docs, a_journal, a_module, a_page, an_id, an_item

GOOD = {"good.html": "<p>Still afloat.</p>"}
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}x]\n" for n in range(1, 12))


def keys(folder):
    return [page["key"] for page in Docs(folder).json("pages.json")["pages"]]


def test_exports_old_and_new(write):
    export = {"name": "Road", "pages": [a_page("North", "<p>Up.</p>")]}
    files = {
        "inn.json": {"name": "Inn", "content": "<p>Warm.</p>"},
        f"fvtt-JournalEntry-the-long-road-{an_id('road')}.json": export,
        "stamped.JSON": export | {"_stats": {"exportSource": {"uuid": f"JournalEntry.{an_id('way')}"}}},
        "old-item.json": {"name": "Oar", "type": "loot", "data": {"description": {"value": "<p>Ash.</p>"}}},
    }
    assert keys(write(files)) == [
        f"JournalEntry.{an_id('road')}.JournalEntryPage.{an_id('north')}:text.content",
        "JournalEntry.Inn:content",
        "Item.Oar:data.description.value",
        f"JournalEntry.{an_id('way')}.JournalEntryPage.{an_id('north')}:text.content",
    ]


def test_an_id_that_yaml_takes_for_a_number(write):
    assert keys(write({"a.yml": "_id: 12e4567890123456\nname: 1984\ncontent: <p>Hm.</p>\n"})) == [
        "JournalEntry.12e4567890123456:content"
    ]


def test_nedb_keeps_the_last_line_for_an_id(write):
    rows = [
        {"_id": "a", "name": "Toll", "content": "<p>Old.</p>"},
        {"_id": "b", "name": "Gone", "content": "<p>Gone.</p>"},
        {"_id": "a", "name": "Toll", "content": "<p>New.</p>"},
        {"_id": "b", "$$deleted": True},
        {"$$indexCreated": {"fieldName": "name"}},
    ]
    docs = Docs(write({"notes.db": "\n".join([*map(json.dumps, rows), '{"_id": "c", "na'])}))
    assert [page["html"] for page in docs.json("pages.json")["pages"]] == ["<p>New.</p>"]
    assert [each.line for each in docs.conversion.findings if each.code == "input-unreadable"] == [6]


@pytest.mark.parametrize(
    "content",
    [
        '{"name": "A", "content": "<p>Fog <b>rolls</b></p>"}',
        "_id: a\nname: A\ncontent: Fog <b>rolls</b>",
        "<p>Fog <b>rolls</b></p>",
    ],
)
@pytest.mark.parametrize("name", ["saved.txt", "saved"])
def test_the_kind_is_recognised_from_the_content(write, name, content):
    assert "Fog **rolls**" in "".join(Docs(write({name: content}) / name).pages.values())


def test_an_unknown_system_gives_its_descriptions_and_keeps_its_notes_private(write):
    data = {"description": "Plain.", "lore": {"tale": "<p>Told.</p>"}, "gmNotes": "Cursed.", "weight": "3"}
    data |= {"secretary": "Ask <b>Ann</b>.", "gminfo": "<p>Cursed.</p>", "onUseScript": "say('<p>Cursed')"}
    folder = write(a_module("other", gear=[an_item("Oar", "") | {"system": data}]))
    assert "Plain. Tale Told. Gm notes [!CAUTION] Game master only Cursed." in Docs(folder).text
    players = Docs(folder, audience="players").text
    assert "Cursed" not in players
    assert "Ask Ann." in players


@pytest.mark.parametrize(("form", "shown"), [(1, False), (2, True)])
def test_a_pages_markdown_counts_only_if_that_is_its_format(write, form, shown):
    page = a_page("Hall", "", text={"format": form, "markdown": "*Warm*"})
    assert ("Warm" in Docs(write({"inn.json": a_journal("Inn", page)})).text) == shown


def test_an_expanded_adventure_has_each_document_once(write):
    adventure = {
        "_id": an_id("heist"),
        "_key": "!adventures!x",
        "name": "Heist",
        "journal": ["J\\plan.json"],
        "actors": [],
    }
    files = {
        "heist/_Adventure.json": adventure,
        "heist/J/plan.json": a_journal("Plan", a_page("Door", "<p>Knock.</p>")),
    }
    assert keys(write(files)) == [
        f"Adventure.{an_id('heist')}.JournalEntry.{an_id('plan')}.JournalEntryPage.{an_id('door')}:text.content"
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause", "line"),
    [
        ("bad.json", '{\n"name": "Cut', "invalid JSON: Unterminated string", 2),
        ("bad.json", "[" * 50_000, "nested too deeply", None),
        ("bad.json", '{"name": "A", "pages": [7]}', "pages[0] should be a document, not a number", None),
        ("bad.json", '{"name": "A", "pages": {"a": 1}}', "pages should be a list", None),
        ("bad.json", '{"name": "A", "content": ["x"]}', "content should be text, not a list", None),
        ("bad.yml", "a: 1\nb: [x\n", "invalid YAML: unclosed bracket", 2),
        ("bad.yml", "- " * 50_000, "nested too deeply", None),
        ("bad.yml", BOMB, "aliases repeat more than the limit", None),
        ("bad.html", b"<p>\nCaf\xe9</p>", "not UTF-8", 2),
        ("bad.txt", "Hello".encode("utf-16-le"), "not UTF-8", None),
        ("bad.html", f"&#{'0' * 5000};", "over 100 digits", None),
        ("bad.html", "<div>" * 500, "limit of 100 levels", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_its_cause_and_the_rest_convert(write, name, content, cause, line):
    docs = Docs(write(GOOD | {name: content}))
    [finding] = docs.conversion.findings
    assert (finding.code, finding.line) == ("input-unreadable", line)
    assert finding.file.endswith(name)
    assert cause in finding.message
    assert "Still afloat." in docs.text


def test_a_file_past_the_limit(write, monkeypatch):
    monkeypatch.setattr("converter.limits.FILE_BYTES", 1 << 20)
    with pytest.raises(CompendiumError, match="larger than the limit of 1 MiB"):
        Compendium(write({"big.html": "x" * (1 << 20) + "x"}))
