"""The ways in which real projects lay out a package."""

import json
import zipfile

import pytest

from converter import Compendium, CompendiumError
from converter.read.inputs import ReadOptions, read_inputs
from tests.builders import Docs, a_journal, a_module, a_page, an_id, an_item

OAR = an_item("Oar", "<p>Ash wood.</p>")
MANIFEST = {"id": "demo", "packs": [{"name": "gear", "label": "Ship Stores", "type": "Item"}]}
CRAB, CLAW, GRIP = an_id("crab"), an_id("claw"), an_id("grip")
SPLIT_CRAB = {
    "module.json": {"id": "demo", "packs": [{"name": "folk", "type": "Actor"}]},
    "data/folk.db/crab.json": {"_id": CRAB, "_key": f"!actors!{CRAB}", "name": "Crab", "items": [CLAW]},
    "data/folk.db/claw.json": an_item("Claw", "<p>Pinch.</p>", _key=f"!actors.items!{CRAB}.{CLAW}", effects=[GRIP]),
    "data/folk.db/grip.json": {
        "_id": GRIP,
        "_key": f"!actors.items.effects!{CRAB}.{CLAW}.{GRIP}",
        "name": "Grip",
        "description": "<p><b>Held.</p>",
    },
}


def read(folder, **options):
    return read_inputs([str(folder)], options=ReadOptions(**options))


def texts(folder, **options):
    return [passage.raw for package in read(folder, **options)[0] for passage in package.passages()]


@pytest.mark.parametrize("name", ["src/yaml/system.yml", "system.demo.json", "static/module-template.json"])
def test_a_manifest_that_a_build_renames(write, name):
    files = {name: MANIFEST, "src/packs/gear/oar.json": OAR, "package.json": {}, "notes/1.0.md": "Released."}
    assert texts(write(files)) == ["<p>Ash wood.</p>"]


@pytest.mark.parametrize(
    "place",
    [
        "packs/_source/Gear/oar.json",
        "src/packs/ship_stores/oar.json",
        "compendiums/gear.yaml",
        "packs/gear-src/oar.json",
        "src/packs/oar.json",
        "packs/src/gear.db",
    ],
)
def test_a_pack_is_found_by_its_name_or_label_in_any_spelling(write, place):
    [package], faults = read(write({"module.json": MANIFEST, place: json.dumps(OAR)}))
    assert ([each.name for each in package.packs[0].documents], faults) == (["Oar"], [])


def test_a_built_pack_wins_over_a_folder_that_only_has_its_label(write):
    files = {"module.json": MANIFEST, "packs/gear.db": json.dumps(OAR), "old/ship-stores/a.json": an_item("Net", "Old")}
    assert texts(write(files)) == ["<p>Ash wood.</p>"]


def test_a_broken_file_with_the_packs_name_is_reported(write):
    _, [fault] = read(write({"module.json": MANIFEST, "data/gear.yaml": "name: [Oar"}))
    assert fault.message.startswith("invalid YAML")


def test_a_pack_declared_inside_another(write):
    manifest = {"id": "demo", "packs": [{"name": "gear"}, {"name": "rare", "path": "packs/gear/rare"}]}
    files = {"module.json": manifest, "packs/gear/a.json": OAR, "packs/gear/rare/a.json": an_item("Net", "Silk")}
    [package], _ = read(write(files))
    assert [[each.name for each in pack.documents] for pack in package.packs] == [["Oar"], ["Net"]]


def test_sources_are_read_if_the_build_adds_the_packs_to_the_manifest(write):
    oar = OAR | {"_key": f"!items!{OAR['_id']}"}
    files = {"module.json": {"id": "demo", "title": "Demo"}, "src/packs/gear/a.json": oar, "README.md": "Build it."}
    assert "gear/oar.md" in Docs(write(files)).pages


@pytest.mark.parametrize("content", [json.dumps([OAR], indent=2), json.dumps(OAR | {"_id": None}).replace("_id", "x")])
def test_a_db_file_that_a_build_has_yet_to_make_into_a_database(write, content):
    assert texts(write({"module.json": MANIFEST, "packs/gear.db": content})) == ["<p>Ash wood.</p>"]


def test_two_systems_built_from_one_checkout(write):
    files = {}
    for system in ("sea", "sky"):
        files[f"system.{system}.json"] = MANIFEST | {"id": system}
        files[f"packs/{system}/gear/a.json"] = an_item("Oar", f"<p>{system}</p>")
    packages, _ = read(write(files))
    assert {each.id: [passage.raw for passage in each.passages()] for each in packages} == {
        "sea": ["<p>sea</p>"],
        "sky": ["<p>sky</p>"],
    }


def test_labels_and_template_written_in_yaml(write):
    files = {
        "src/system.yml": MANIFEST | {"languages": [{"lang": "en", "path": "lang/en.json"}]},
        "src/template.yml": "Item:\n  types: [loot]\n",
        "lang/en.yaml": "DEMO:\n  Oar: Paddle\n",
    }
    [package], _ = read(write(files))
    assert (package.languages, package.template) == ({"en": {"DEMO.Oar": "Paddle"}}, {"Item": {"types": ["loot"]}})


def test_a_world_that_is_a_module_too_gives_both_once(write):
    files = {
        "module.json": MANIFEST,
        "world.json": MANIFEST | {"system": "dnd5e"},
        "packs/gear.db": json.dumps(OAR),
        "data/journal.db": json.dumps(a_journal("Log", a_page("Dawn", "<p>Calm.</p>"))),
    }
    [package], _ = read(write(files))
    assert [(each.uuid, each.system) for pack in package.packs for each in pack.documents] == [
        (f"Compendium.demo.gear.Item.{an_id('oar')}", "dnd5e"),
        (f"JournalEntry.{an_id('log')}", "dnd5e"),
    ]


@pytest.mark.parametrize("given", [".", "data/folk.db/crab.json", "data/folk.db/grip.json"])
def test_children_in_files_of_their_own_are_joined_and_traced(write, given):
    folder = write(SPLIT_CRAB)
    [finding] = Compendium(folder / given, with_paths=[folder]).lint(select=["html", "input"])
    assert finding.key == f"Compendium.demo.folk.Actor.{CRAB}.Item.{CLAW}.ActiveEffect.{GRIP}:description"
    assert (finding.file.rpartition("/")[2], finding.line, finding.fixable) == ("grip.json", 5, True)


def test_a_child_that_no_parent_lists_is_not_checked(write):
    crab = SPLIT_CRAB["data/folk.db/crab.json"] | {"items": []}
    findings = Compendium(write(SPLIT_CRAB | {"data/folk.db/crab.json": crab})).lint(select=["html", "input"])
    assert [finding.code for finding in findings] == ["input-skipped"]


def test_a_child_that_is_missing_or_not_listed_is_noted(write):
    crab = SPLIT_CRAB["data/folk.db/crab.json"] | {"items": [an_id("gone")]}
    _, faults = read(write(SPLIT_CRAB | {"data/folk.db/crab.json": crab}))
    assert [fault.message for fault in faults] == [
        f"skipped: no file holds the Item {an_id('gone')} that is listed here",
        "skipped: no document lists this Item, so Foundry does not load it",
    ]


@pytest.mark.parametrize(("start", "line"), [("", 7), ("---\n", 8), ("# Stores\n\n---\n", 10)])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_yaml_stream_is_traced_to_its_lines(write, start, line, newline):
    stream = "name: Bin\ntype: folder\n---\nname: Rope\ntype: loot\nsystem:\n  description: <p><b>Long.</p>\n---\n"
    folder = write({"module.json": MANIFEST, "packs/gear.yml": (start + stream).replace("\n", newline)})
    [finding] = Compendium(folder).lint(select=["html", "input"])
    assert (finding.code, finding.line, finding.fixable) == ("html-broken", line, True)


@pytest.mark.parametrize("merge", ["*base", "[*other, *base]"])
def test_text_behind_a_merge_key_is_read_and_traced(write, merge):
    source = (
        "name: Rope\ntype: loot\nflags:\n  a: &other {weight: 1}\n  b: &base\n    notes: Old.\n"
        f"    description: <p><b>Long.</p>\nsystem:\n  <<: {merge}\n  notes: New.\n"
    )
    folder = write({"rope.yml": source})
    assert sorted(texts(folder)) == ["<p><b>Long.</p>", "New."]
    assert [finding.line for finding in Compendium(folder).lint(select=["html"])] == [7]


@pytest.mark.parametrize("pattern", ["stuff/drafts", "**/drafts", "stuff/*/n?t.json"])
def test_the_user_places_a_pack_and_excludes_a_part(write, monkeypatch, pattern):
    files = {"module.json": MANIFEST, "stuff/oar.json": OAR, "stuff/drafts/net.json": "{broken"}
    monkeypatch.chdir(write(files))
    [package], faults = read(".", packs={"gear": "stuff"}, exclude=[pattern])
    [pack] = package.packs
    assert ([each.name for each in pack.documents], pack.incomplete, faults) == (["Oar"], False, [])


def test_an_excluded_pack_is_not_called_missing(write):
    folder = write(a_module(gear=[OAR]))
    [package], faults = read(folder, exclude=[str(folder / "packs/_source/gear")])
    assert (package.packs[0].missing, package.packs[0].incomplete, faults) == (False, True, [])


def test_a_wrong_place_for_a_pack_is_an_error(write):
    folder = write({"module.json": MANIFEST, "packs/gear/oar.json": OAR})
    _, [fault] = read(folder, packs={"gear": str(folder / "stuf")})
    assert (fault.code, fault.where.name) == ("input-unreadable", f"{folder.as_posix()}/stuf")


def test_a_folder_beside_the_packs_that_is_not_declared_is_noted(write):
    _, [fault] = read(write(a_module(gear=[OAR]) | {"packs/_source/spare/a.json": OAR}))
    assert (fault.code, fault.where.name.rpartition("/")[2]) == ("input-skipped", "spare")


@pytest.mark.parametrize(
    ("system", "data", "expected"),
    [
        ("dnd5e", {"description": "Bare."}, ["Bare."]),
        ("dnd5e", {"description": {"value": ["One.", {"en": "Two."}]}}, ["One.", "Two."]),
        ("other", {"transcript": "Say <b>ho</b>", "script": "say('<p>')"}, ["Say <b>ho</b>"]),
        ("other", {"command": "<p>Halt.</p>", "lore": {"v1.2": "<p>Old.</p>"}}, ["<p>Halt.</p>", "<p>Old.</p>"]),
    ],
)
def test_text_in_an_unusual_shape_or_field_is_read(write, system, data, expected):
    assert texts(write(a_module(system, gear=[OAR | {"system": data}]))) == expected


def test_html_that_a_known_system_does_not_show_is_noted(write):
    _, [fault] = read(write(a_module("dnd5e", gear=[OAR | {"system": {"leftover": "<p>Old.</p>"}}])))
    assert (fault.code, fault.where.path) == ("input-skipped", "system.leftover")


def test_html_fields_of_a_module_and_of_its_system(write):
    song = {"_id": an_id("song"), "name": "Song", "type": "demo.song", "system": {"verses": ["Haul away."]}}
    files = a_module("sea", "mod/", lore=[a_journal("Songs", song)], gear=[OAR | {"system": {"rumour": "Cursed."}}])
    files["mod/module.json"]["documentTypes"] = {"JournalEntryPage": {"song": {"htmlFields": ["verses.*"]}}}
    files["sea/system.json"] = {
        "id": "sea",
        "packs": [],
        "documentTypes": {"Item": {"loot": {"htmlFields": ["rumour"]}}},
    }
    folder = write(files)
    assert texts(folder / "mod") == ["Haul away."]
    assert texts(folder / "mod", known=read(folder / "sea")[0]) == ["Haul away.", "Cursed."]


@pytest.mark.parametrize("template", ["<input {{checked done}}>", "<p>{{#if lit}}Lit{{/if}}", "{{localize 'A.B'}}"])
def test_a_template_is_not_a_page(write, template):
    assert texts(write({"sheet.html": template, "tale.html": "<p>{{Braces}}</p>"})) == ["<p>{{Braces}}</p>"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("book.pdf", b"%PDF-1.7\n\xe2\xe3", "it is a PDF"),
        ("book.doc", b"\xd0\xcf\x11\xe0\0", "Office document"),
        ("gear.db", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_a_file_of_another_format_is_named_for_what_it_is(write, name, content, cause):
    with pytest.raises(CompendiumError, match=cause):
        Compendium(write({name: content}) / name)


def test_a_word_document_is_not_taken_for_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "book.docx", "w") as archive:
        archive.writestr("word/document.xml", "<w:document/>")
    with pytest.raises(CompendiumError, match="it is a Word document"):
        Compendium(tmp_path / "book.docx")


def test_output_among_the_sources_hides_none_of_them(write):
    folder = write({"a.md": "Calm.", "sub/b.html": "<p><b>Open.</p>"})
    Compendium(folder).convert(folder / "sub")
    write({"sub/site/sitemap.xml": "", "sub/site/index.html": "<p>Built.</p>"})
    assert texts(folder) == ["Calm.", "<p><b>Open.</p>"]


def test_lines_are_found_after_the_working_folder_changes(write, monkeypatch):
    monkeypatch.chdir(write({"in/a.html": "\n<p><b>Open.</p>"}))
    compendium = Compendium("in")
    monkeypatch.chdir("in")
    assert [(finding.file, finding.line) for finding in compendium.lint()] == [("in/a.html", 2)]
