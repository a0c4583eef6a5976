import json
import sys

import pytest

from converter import Compendium
from tests.builders import FIXTURES, a_journal, a_module, a_page, an_id, an_item, codes, snapshot

OAR, NET = an_id("oar"), an_id("net")


@pytest.fixture
def extract(write, run, tmp_path):
    """Extracts a module with these items into `fr`, and gives the entries that are there afterwards."""

    def extract_items(*items, options=(), system=None):
        for old in tmp_path.glob("demo/packs/_source/gear/*"):
            old.unlink()
        write(a_module(system, "demo/", gear=items))
        run("extract", "demo", "-o", "fr", *options)
        return saved(tmp_path)["entries"]

    return extract_items


def saved(root, name="demo.gear.json"):
    return json.loads((root / "fr" / name).read_text("utf-8"))


def test_an_export_pairs_with_its_packs_string_by_string(run, tmp_path):
    run("extract", FIXTURES / "saltmere", "-o", "en")
    before = snapshot(tmp_path / "en")
    findings = Compendium(tmp_path / "en", source=[FIXTURES / "saltmere"]).lint(select=["translation"])
    assert {each.code for each in findings} == {"translation-missing", "translation-untranslated"}
    assert all(" 0% translated" in each.message for each in findings if each.code == "translation-missing")
    assert "Wrote 0 files" in run("extract", FIXTURES / "saltmere", "-o", "en").output
    assert snapshot(tmp_path / "en") == before


def test_babeles_own_fields_need_no_mapping(write, run, tmp_path):
    table = {"_id": an_id("finds"), "name": "Finds", "results": [{"_id": an_id("r"), "range": [1, 3], "text": "Tar"}]}
    write(a_module(root="demo/", lore=[a_journal("Inn", a_page("Hall", "<p>Warm.</p>"))], rolls=[table]))
    run("extract", "demo", "-o", "fr", "--keys", "name")
    pages = {"Hall": {"name": "Hall", "text": "<p>Warm.</p>"}}
    assert saved(tmp_path, "demo.lore.json")["entries"] == {"Inn": {"name": "Inn", "pages": pages}}
    assert saved(tmp_path, "demo.rolls.json")["entries"]["Finds"]["results"] == {"1-3": {"description": "Tar"}}
    assert not (tmp_path / "fr/mappings.json").exists()


def test_a_systems_own_fields_get_a_mapping(extract, tmp_path):
    item = an_item("Oar", "<p>Long.</p>")
    row = {"_id": an_id("row"), "type": "utility", "name": "Row", "activation": {"condition": "While afloat"}}
    item["system"] |= {"motto": "Pull or be pulled", "slug": "long-oar", "activities": {an_id("row"): row}}
    assert extract(item)[OAR] == {
        "name": "Oar",
        "description": "<p>Long.</p>",
        "motto": "Pull or be pulled",
        "activities": {an_id("row"): {"name": "Row", "condition": "While afloat"}},
    }
    assert saved(tmp_path, "mappings.json")["Item"] == {
        "motto": "system.motto",
        "activities": {
            "path": "system.activities",
            "converter": "structured",
            "cardinality": "many",
            "container": "keyed",
            "mapping": {"name": "name", "condition": "activation.condition"},
        },
    }


def test_namesakes_are_keyed_by_id(extract):
    entries = extract(an_item("Oar", ""), an_item("Oar", "", _id=NET), an_item("Tar", ""), options=("--keys", "name"))
    assert list(entries) == [OAR, NET, "Tar"]


def test_copies_of_the_source_follow_it_and_translations_stay(extract, write, tmp_path):
    extract(an_item("Oar", "<p>Long.</p>"), an_item("Net", "<p>Wide.</p>"), an_item("Tar", ""))
    data = saved(tmp_path)
    data["entries"][OAR]["name"], data["entries"][NET]["name"] = "Rame", "Filet"
    write({"fr/demo.gear.json": data})
    assert extract(an_item("Paddle", "<p>Short.</p>", _id=OAR), an_item("Lamp", "")) == {
        OAR: {"name": "Rame", "description": "<p>Short.</p>"},
        NET: {"name": "Filet", "description": "<p>Wide.</p>"},
        an_id("lamp"): {"name": "Lamp"},
    }


def test_a_translation_that_equals_another_string_of_the_source_stays(extract, write, tmp_path):
    items = an_item("Fury", ""), an_item("Rage", "")
    extract(*items)
    data = saved(tmp_path)
    data["entries"][an_id("fury")]["name"] = "Rage"
    write({"fr/demo.gear.json": data})
    assert extract(*items)[an_id("fury")] == {"name": "Rage"}


@pytest.mark.parametrize(("new_name", "is_moved"), [("Hemp Rope", True), ("ROPE", True), ("Lantern", False)])
def test_a_renamed_key_is_carried_over_only_if_that_is_sure(extract, write, new_name, is_moved):
    write({"fr/demo.gear.json": {"entries": {"Rope": {"name": "Corde"}}}})
    entries = extract(an_item(new_name, "", _id=OAR))
    assert entries == (
        {new_name: {"name": "Corde"}} if is_moved else {"Rope": {"name": "Corde"}, new_name: {"name": new_name}}
    )


def test_an_older_source_proves_a_rename_and_shows_what_was_never_translated(extract, write):
    write(a_module(root="old/", gear=[an_item("Oar", "<p>Long.</p>")]))
    write({"fr/demo.gear.json": {"entries": [{"id": "Oar", "name": "Rame", "description": "<p>Long.</p>"}]}})
    entries = extract(an_item("Paddle", "<p>Short.</p>", _id=OAR), an_item("Net", ""), options=("--since", "old"))
    assert entries == [{"id": "Paddle", "name": "Rame", "description": "<p>Short.</p>"}, {"id": "Net", "name": "Net"}]


@pytest.mark.parametrize("since", ["old/de", "old/backup", "old"])
def test_an_older_translation_is_not_taken_for_the_older_source(extract, write, since):
    translated = {"entries": {"Oar": {"name": "Ruder", "description": "<p>Long.</p>"}}}
    export = {"entries": {"Oar": {"name": "Oar", "description": "<p>Long.</p>"}}}
    write({f"{folder}/demo.gear.json": translated for folder in ("fr", "old/de", "old/backup")})
    write({"old/en/demo.gear.json": export})
    entries = extract(an_item("Oar", "<p>Short.</p>"), options=("--since", since))
    assert entries["Oar"] == {"name": "Ruder", "description": "<p>Short.</p>" if since == "old" else "<p>Long.</p>"}


def test_a_field_of_the_projects_own_stays_though_it_equals_the_older_export(extract, write):
    data = {"entries": {"Oar": {"name": "Oar", "maker": "Brann"}}}
    write({"fr/demo.gear.json": data, "old/en/demo.gear.json": data})
    assert extract(an_item("Oar", ""), options=("--since", "old/en")) == data["entries"]


def test_a_name_is_stale_after_its_entry_has_moved(write, run):
    write(a_module(root="one/", gear=[an_item("Oar", "")]))
    write(a_module(root="two/", gear=[an_item("Paddle", "", _id=OAR)]))
    write({"fr/demo.gear.json": {"entries": {"Oar": {"name": "Rame"}}}})
    run("extract", "one", "-o", "old/en")
    run("extract", "two", "-o", "en")
    run("extract", "two", "-o", "fr", "--since", "old/en")
    assert '"Oar" is now "Paddle"' in run("lint", "fr", "--source", "en", "--since", "old/en", status=1).output


def test_an_entry_moves_to_a_key_that_has_no_value(extract, write):
    write({"fr/demo.gear.json": {"entries": {"oar": {"name": "Rame"}, "Oar": None}}})
    assert extract(an_item("Oar", "")) == {"Oar": {"name": "Rame"}}


def test_the_last_page_of_a_journal_goes_like_any_other(write, run, tmp_path):
    write(a_module(root="old/", lore=[a_journal("Inn", a_page("Hall", "<p>Warm.</p>"), a_page("Yard", "<p>Wet.</p>"))]))
    write(a_module(root="new/", lore=[a_journal("Inn")]))
    run("extract", "old", "-o", "fr", "--keys", "name")
    data = saved(tmp_path, "demo.lore.json")
    data["entries"]["Inn"]["pages"]["Yard"]["name"] = "Cour"
    write({"fr/demo.lore.json": data})
    assert "does not have them: Yard." in run("extract", "new", "-o", "fr").output
    assert list(saved(tmp_path, "demo.lore.json")["entries"]["Inn"]["pages"]) == ["Yard"]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_linked_file_that_is_not_read_gets_no_entries_over_its_own(write, run):
    files = {"shared/gear.json": {"entries": {"Oar": "Rame"}}, "fr/notes.txt": ""}
    root = write(a_module(root="demo/", gear=[an_item("Oar", "")]) | files)
    (root / "fr/demo.gear.json").symlink_to(root / "shared/gear.json")
    before = snapshot(root / "shared")
    assert "leads out of the folder" in run("extract", "demo", "-o", "fr", status=2).output
    assert snapshot(root / "shared") == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_file_keeps_its_permissions(extract, write):
    path = write({"fr/demo.gear.json": {"entries": {}}}) / "fr/demo.gear.json"
    path.chmod(0o660)
    assert extract(an_item("Oar", "")) == {OAR: {"name": "Oar"}}
    assert path.stat().st_mode & 0o777 == 0o660


def test_a_project_keeps_its_own_fields_and_layout(extract, write, tmp_path):
    def item(name):
        return an_item(name, "", system={"description": {"public": "<p>Plain.</p>"}})

    data = {"notes": 1, "entries": {"$sort": True, "Oar": {"description": {"public": "<p>Simple.</p>"}, "mine": "x"}}}
    write({"fr/demo.gear.json": json.dumps(data, indent="\t").replace("\n", "\r\n")})
    entries = extract(item("Oar"), item("Net"), system="crucible")
    assert entries["Net"] == {"name": "Net", "description": {"public": "<p>Plain.</p>"}}
    assert (entries["$sort"], entries["Oar"]["mine"], saved(tmp_path)["notes"]) == (True, "x", 1)
    assert (tmp_path / "fr/demo.gear.json").read_bytes().startswith(b'{\r\n\t"notes"')
    assert not (tmp_path / "fr/mappings.json").exists()


def test_no_fill_adds_nothing_and_force_replaces_everything(extract, write):
    write({"fr/demo.gear.json": {"entries": {"oar": "Rame", "Gone": {"name": "Parti"}}}})
    items = an_item("Oar", "<p>Long.</p>"), an_item("Net", "")
    assert extract(*items, options=["--no-fill"]) == {"Oar": "Rame", "Gone": {"name": "Parti"}}
    assert extract(*items, options=["--force"]) == {
        "Oar": {"name": "Oar", "description": "<p>Long.</p>"},
        "Net": {"name": "Net"},
    }


def test_force_counts_the_translations_that_it_replaces_and_keeps_each_old_file(write, run, tmp_path):
    write(a_module(root="demo/", gear=[an_item("Oar", "<p>Long.</p>")]))
    entries = {"Oar": {"name": "Rame", "description": "<p>Long.</p>"}, "Gone": {"name": "Parti"}}
    for number, label in ((1, "Matériel"), (2, "Équipement")):
        path = write({"fr/demo.gear.json": {"label": label, "entries": entries}}) / "fr/demo.gear.json"
        before = path.read_bytes()
        said = run("extract", "demo", "-o", "fr", "--force").output
        assert "replaced or removed 3 translated strings" in said
        assert f"demo.gear.json.{number}.bak" in said
        assert (tmp_path / f"fr/demo.gear.json.{number}.bak").read_bytes() == before
    assert "Warning" not in run("extract", "demo", "-o", "fr", "--force").output
    assert len(list(tmp_path.glob("fr/*.bak"))) == 2
    assert "input-" not in run("lint", "fr", "--source", "demo", "--notes").output


def test_an_actors_unchanged_copy_of_an_item_is_left_to_that_item(write, run, tmp_path):
    oar = an_item("Oar", "<p>Long.</p>")
    origin = {"_stats": {"compendiumSource": f"Compendium.demo.gear.Item.{OAR}"}}
    items = [oar | origin | {"_id": an_id("same")}, oar | origin | {"_id": an_id("own"), "name": "Old Oar"}]
    write(
        a_module(root="demo/", gear=[oar], folk=[{"_id": an_id("ann"), "name": "Ann", "type": "npc", "items": items}])
    )
    run("extract", "demo", "-o", "fr")
    assert list(saved(tmp_path, "demo.folk.json")["entries"][an_id("ann")]["items"]) == [an_id("own")]
    assert codes(Compendium(tmp_path / "fr", source=[tmp_path / "demo"]).lint(select=["translation"])) == []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("demo.gear.json", '{"entries": {"Oar": "Rame",}}', "demo.gear.json:1: invalid JSON"),
        ("demo.gear.json", '{"entries": {"Oar": "Rame", "Oar": "Aviron"}}', "one would be lost"),
        ("demo.gear.json", '{"entries": {"Oar": 7}}', "should be an object or a string"),
        ("demo.gear.json", "[]", "not a Babele file"),
        ("demo.gear.json", '{"shopping": ["oar"]}', "not a Babele file"),
        ("mappings.json", '{"Item": null}', 'the mapping of "Item" should be an object'),
        (".compendium-extract", "<<<<<<< ours", "is damaged"),
    ],
)
def test_nothing_is_written_if_something_could_be_lost(write, run, name, text, cause):
    root = write(
        a_module(root="demo/", lore=[a_journal("Inn")], gear=[an_item("Oar", "<p>Long.</p>")]) | {f"fr/{name}": text}
    )
    assert cause in run("extract", "demo", "-o", "fr", status=2).output
    assert snapshot(root / "fr") == {name: text.encode()}


def test_a_name_from_the_manifest_cannot_lead_out_of_the_folder(write, run):
    files = a_module(root="demo/", gear=[an_item("Oar", "")])
    files["demo/module.json"]["id"] = "../demo"
    write(files)
    assert "cannot be the name of a file" in run("extract", "demo", "-o", "fr", status=2).output


def test_a_document_that_no_key_reaches_is_left_out_and_counted(write, run, tmp_path):
    results = [{"text": "Tar"}, {"text": "Oil"}]
    write(a_module(root="demo/", rolls=[{"_id": an_id("finds"), "name": "Finds", "results": results}]))
    assert "Left out 2 documents" in run("extract", "demo", "-o", "fr").output
    assert saved(tmp_path, "demo.rolls.json")["entries"] == {an_id("finds"): {"name": "Finds"}}


def test_old_data_and_numbered_parts_are_mapped_as_babele_sees_them(extract, tmp_path):
    data = {"description": {"value": "<p>Long.</p>"}, "uses": {"0": {"label": "Row a small boat"}}}
    entry = extract({"_id": OAR, "name": "Oar", "type": "loot", "data": data})[OAR]
    assert entry == {"name": "Oar", "description": "<p>Long.</p>", "uses": {"0": {"label": "Row a small boat"}}}
    assert saved(tmp_path, "mappings.json")["Item"]["uses"]["path"] == "system.uses"


def test_a_translation_in_its_own_shape_is_compared_with_an_export(write, run, tmp_path):
    item = an_item("Oar", "", system={"description": {"public": "<p>Seats 2.</p>"}})
    translation = {"entries": {OAR: {"description": {"public": "<p>Pour 4.</p>"}}}}
    write(a_module("crucible", "demo/", gear=[item]) | {"fr/demo.gear.json": translation})
    run("extract", "demo", "-o", "en")
    assert codes(Compendium(tmp_path / "fr", source=[tmp_path / "en"]).lint()) == ["translation-number"]
