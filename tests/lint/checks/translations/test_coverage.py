import pytest

from converter import Compendium
from tests.builders import a_module, an_id, an_item, codes
from tests.lint.checks.translated import coded, compared, linted

ENGLISH = "<p>It was cut from the mast of a ship that sank.</p>"


def against_packs(write, translations, system=None, **packs):
    root = write(a_module(system, "demo/", **packs) | {f"fr/{name}": data for name, data in translations.items()})
    return Compendium(root / "fr", source=[root / "demo"]).lint()


def test_a_copy_of_the_source_is_not_translated(write):
    entries = {"Oar": {"name": "Oar", "description": ENGLISH}}
    findings = linted(write, entries, entries)
    assert [each.message for each in findings] == [
        "demo.gear is 0% translated: 0 of 2 strings",
        "this text is still in the language of the source",
    ]


def test_a_name_may_stay_as_it_is(write):
    source = {"Kayak": {"name": "Kayak", "description": ENGLISH}}
    assert linted(write, source, {"Kayak": {"name": "Kayak", "description": "<p>Il vient d'un mât.</p>"}}) == []


@pytest.mark.parametrize(
    "rest", [ENGLISH, "<p>When you are in the water, this can keep you from the reef.</p>"], ids=["copied", "older"]
)
def test_a_paragraph_in_the_language_of_the_source(write, rest):
    [note] = coded(compared(write, f"<p>An oar.</p>{ENGLISH}", f"<p>Une rame.</p>{rest}"), "untranslated")
    assert note.text == rest.removeprefix("<p>").removesuffix("</p>")


def test_lists_of_names_and_bare_enrichers_need_no_translation(write):
    kept = "<p>Odda, Wren, Saltmere Keep</p><p>[[/r 1d6]]</p>"
    assert compared(write, f"<p>The crew.</p>{kept}", f"<p>L'équipage.</p>{kept}") == []


def test_a_label_that_the_project_translates_elsewhere(write):
    link = f"@UUID[Compendium.demo.gear.Item.{an_id('net')}]{{Net}}"
    source = {"Net": {"name": "Net"}, "Boat": {"description": f"<p>See {link}.</p>"}}
    findings = linted(write, source, {"Net": {"name": "Filet"}, "Boat": {"description": f"<p>Voir {link}.</p>"}})
    assert [each.suggestion for each in coded(findings, "untranslated")] == ['The project calls it "Filet".']


def test_a_pack_that_is_not_begun_has_one_note_for_its_texts(write):
    entries = {f"Oar {number}": {"description": ENGLISH} for number in range(30)}
    [note] = coded(linted(write, entries, entries), "untranslated")
    assert "29 more" in note.message


def test_activities_and_advancements_are_counted_and_compared(write):
    item = an_item("Oar", "")
    activity = {"_id": an_id("row"), "name": "Row", "activation": {"condition": "With 2 hands"}}
    item["system"] |= {"activities": {an_id("row"): activity}, "advancement": [{"_id": an_id("up"), "title": "Rank 3"}]}
    entry = {
        "name": "Rame",
        "activities": {"Row": {"condition": "À 4 mains"}},
        "advancement": {an_id("up"): {"title": "Rang 5"}},
    }
    findings = against_packs(write, {"demo.gear.json": {"entries": {"Oar": entry}}}, "dnd5e", gear=[item])
    assert codes(findings) == ["translation-number"] * 2
    assert '"Oar" has no translation for its activities.name' in [each.message for each in findings]


def test_the_id_of_a_folder_is_no_text(write):
    translation = {"entries": {"Oar": {"name": "Rame", "folder": "Rang 7"}}}
    assert (
        against_packs(write, {"demo.gear.json": translation}, gear=[an_item("Oar", "", folder="a1b2c3d4e5f6g7h8")])
        == []
    )


@pytest.mark.parametrize("parent", ["demo.gear", ["demo.gear"]])
def test_a_file_inherits_the_entries_of_those_that_it_extends(write, parent):
    files = {
        "demo.gear.json": {"entries": {"Oar": {"name": "Rame"}, "Net": {"name": "Filet"}}},
        "demo.more.json": {"extends": parent},
    }
    findings = against_packs(write, files, gear=[an_item("Oar", "")], more=[an_item("Net", ""), an_item("Tar", "")])
    assert [each.message for each in findings] == [
        "demo.more is 50% translated: 1 of 2 strings",
        '"Tar" has no translation',
    ]


@pytest.mark.parametrize("place", ["fr/mappings.json", "fr/mapping.json", "mappings.json"])
@pytest.mark.parametrize("scope", ["Item", "Item.loot"])
def test_mappings_are_found_where_babele_looks(write, place, scope):
    item = an_item("Oar", "")
    item["system"]["tales"] = [{"id": "one", "body": {"long": "Broke 3 times."}}]
    tales = {"path": "system.tales", "converter": "structured", "mapping": {"story": "body.long"}}
    write({place: {scope: {"lore": tales}}})
    translation = {"entries": {"Oar": {"lore": {"one": {"story": "Cassée 5 fois."}}}}}
    assert codes(against_packs(write, {"demo.gear.json": translation}, gear=[item])) == ["translation-number"]


def test_a_result_is_keyed_by_both_ends_of_its_range(write):
    table = {"_id": an_id("finds"), "name": "Finds", "results": [{"_id": an_id("r"), "range": [2, 2], "text": "Tar"}]}
    findings = against_packs(
        write, {"demo.rolls.json": {"entries": {"Finds": {"results": {"2": "Poix"}}}}}, rolls=[table]
    )
    assert [each.suggestion for each in coded(findings, "orphan")] == ['If it was renamed, change the key to "2-2".']


@pytest.mark.parametrize(("text", "severity"), [("Plain.", "warning"), (f"@UUID[.{an_id('net')}]", "note")])
def test_an_orphan_is_a_note_if_the_source_links_to_it(write, text, severity):
    translation = {"entries": {"Oar": {"name": "Rame"}, an_id("net"): {"name": "Filet"}}}
    findings = against_packs(write, {"demo.gear.json": translation}, gear=[an_item("Oar", f"<p>{text}</p>")])
    assert [each.severity for each in coded(findings, "orphan")] == [severity]


def test_an_entry_that_stands_inside_another(write):
    source = {"Oar": {"name": "Oar"}, "Net": {"name": "Net"}}
    [finding] = coded(linted(write, source, {"Oar": {"name": "Rame", "Net": {"name": "Filet"}}}), "orphan")
    assert finding.message == 'the entry for "Net" is inside "Oar", so it is never shown'


@pytest.mark.parametrize(("again", "severity"), [("Aviron", "warning"), ("Rame", "note")])
def test_a_key_that_stands_twice(write, again, severity):
    first = '"Oar": {"name": "Rame"}, "N{t": {"name": "\\"}"}'
    text = f'{{"entries": {{\n {first},\n"O\\u0061r"\n: {{"name": "{again}"}}}}}}'
    [finding] = Compendium(write({"demo.gear.json": text})).lint()
    assert (finding.code, finding.severity, finding.line, finding.column) == ("translation-duplicate", severity, 2, 2)
    assert "repeated on line 3" in finding.message
