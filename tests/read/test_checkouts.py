"""Checkouts that hold more than one package's sources: build output, tests, tools and other packages."""

import json

import pytest

from converter import Compendium
from converter.read.inputs import read_inputs
from tests.builders import Docs, a_journal, a_page, an_id, an_item

OAR, ROPE = an_item("Oar", "<p>Ash wood.</p>"), an_item("Rope", "<p><b>Tarred.</p>")


def manifest(identifier="demo", kind="Item"):
    return {"id": identifier, "packs": [{"name": "gear", "type": kind}]}


def contents(folder):
    packages, _ = read_inputs([str(folder)])
    return {package.id: [document.name for document in package.documents()] for package in packages}


def messages(folder):
    return [fault.message for fault in read_inputs([str(folder)])[1]]


@pytest.mark.parametrize("place", ["module.json", "dist/module.json"])
def test_sources_win_over_the_copy_that_a_build_made(write, place):
    files = {"package.json": {}, place: manifest(), "dist/packs/gear/a.json": ROPE}
    assert contents(write(files)) == {"demo": ["Rope"]}
    assert contents(write({"src/packs/gear/a.json": OAR})) == {"demo": ["Oar"]}


def test_one_source_file_wins_over_the_built_pack(write):
    files = {"module.json": manifest(), "packs/gear.db": json.dumps(ROPE), "src/packs/gear.json": [OAR]}
    assert contents(write(files)) == {"demo": ["Oar"]}


def test_what_the_tests_use_is_not_content(write):
    files = {"package.json": {}, "src/foundry/module.json": manifest(), "data/gear.db": json.dumps(OAR)}
    files |= {"tests/other/module.json": manifest("other"), "tests/packs/gear/a.json": ROPE}
    assert contents(write(files)) == {"demo": ["Oar"]}


@pytest.mark.parametrize(
    ("one", "its_pack", "other", "other_pack"),
    [
        ("module.json", "src/packs/gear", "addon/module.json", "addon/packs/gear"),
        ("a/foundry/module.json", "a/data/gear", "b/foundry/module.json", "b/data/gear"),
        ("modules/one/module.json", "src/one/gear", "modules/other/module.json", "src/other/gear"),
    ],
)
def test_each_package_of_a_checkout_gets_its_own_pack(write, one, its_pack, other, other_pack):
    files = {one: manifest("one"), other: manifest("other"), f"{its_pack}/a.json": OAR, f"{other_pack}/a.json": ROPE}
    tools = {"package.json": {}, "a/package.json": {}, "b/package.json": {}, "tsconfig.json": "{// strict\n}"}
    folder = write(files | tools)
    assert contents(folder) == {"one": ["Oar"], "other": ["Rope"]}
    assert messages(folder) == []


def test_a_readme_is_a_page_only_where_there_is_no_project(write):
    assert contents(write({"README.md": "# Rules"})) == {"": ["README"]}
    folder = write({"package.json": {}})
    assert contents(folder) == {}
    assert messages(folder) == ["skipped: beside a package.json, it is read only when you name it itself"]


@pytest.mark.parametrize("name", ["src/manifest.json", "demo.module.json", "module.json.template"])
def test_a_manifest_under_another_name(write, name):
    assert contents(write({name: json.dumps(manifest()), "packs/gear/a.json": OAR})) == {"demo": ["Oar"]}


def test_the_manifest_of_another_tool_is_no_package(write):
    assert contents(write({"manifest.json": {"name": "App", "version": "1"}, "a.json": OAR})) == {"": ["Oar"]}


@pytest.mark.parametrize("identifier", [None, "", "#{ID}#", "{{ id }}"])
def test_an_id_that_the_build_fills_in(write, identifier):
    files = {"package.json": {"name": "@us/demo"}, "src/module.json": manifest(identifier), "packs/gear/a.json": OAR}
    assert contents(write(files)) == {"demo": ["Oar"]}
    assert contents(write({"dist/module.json": manifest("built")})) == {"built": ["Oar"]}


@pytest.mark.parametrize(
    "wrapped",
    [
        {"metadata": {"type": "Item"}, "items": [OAR, ROPE], "folders": []},
        {"name": "gear", "type": "Item", "documents": [OAR, ROPE]},
        {OAR["_id"]: OAR, ROPE["_id"]: ROPE},
    ],
)
def test_a_pack_inside_an_object_is_read_and_fixed(run, write, wrapped):
    folder = write({"module.json": manifest(), "src/packs/gear.json": wrapped})
    assert contents(folder) == {"demo": ["Oar", "Rope"]}
    run("lint", ".", "--fix")
    assert "<b>Tarred.</b>" in (folder / "src/packs/gear.json").read_text()


def test_sources_in_another_format_are_noted(write):
    files = {"module.json": manifest(), "packs/gear/a.json": OAR, "packs/gear/b.toml": "", "packs/gear/README.md": ""}
    assert messages(write(files)) == ["skipped: the sources of a pack are read only as JSON or YAML"]


def test_a_database_that_git_kept_only_a_part_of(write):
    [message] = messages(write({"module.json": manifest(), "packs/gear/000005.ldb": ""}))
    assert "no file CURRENT" in message


QUEST = {
    "module.json": manifest(kind="Adventure"),
    "packs/gear/quest.json": {"_id": an_id("quest"), "name": "Quest", "journal": [], "actors": [], "items": ["r.json"]},
    "packs/gear/r.json": ROPE,
}


def test_a_file_that_an_adventure_no_longer_lists_is_not_published(write):
    plot = a_journal("Plot", a_page("End", "<p>The butler.</p>"), ownership={"default": 0})
    folder = write(QUEST | {"packs/gear/plot.json": plot})
    assert messages(folder) == ["skipped: no Adventure lists this file, so it is not in the pack"]
    assert "butler" not in Docs(folder, audience="players").text


def test_one_file_of_an_adventure_is_checked_as_a_part_of_it(write):
    folder = write(QUEST)
    [finding] = Compendium(folder / "packs/gear/r.json", with_paths=[folder]).lint(select=["html"])
    assert finding.document == "Quest > Rope"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{\n<<<<<<< HEAD\n"name": "A"\n', "merge conflict"),
        ("a.yml", "<<<<<<< HEAD\nname: A\n", "merge conflict"),
        ("a.json", '{"name": "A", // why\n}', "comments are not allowed"),
        ("a.json", '{"name": "A",\n}', "comma"),
        ("a.json", "\n", "empty"),
    ],
)
def test_a_slip_of_editing_by_hand_is_named(write, name, text, cause):
    [message] = messages(write({name: text}))
    assert cause in message
