import json
import shutil
import sys
import zipfile

import pytest

from converter import Compendium, CompendiumError
from converter.read.inputs import read_inputs
from tests.builders import Docs, a_journal, a_module, a_page, an_id, an_item, codes

OAR = an_item("Oar", "<p>Ash wood.</p>")
MANIFEST = {"id": "demo", "packs": [{"name": "gear", "label": "Gear", "path": "./packs/gear", "type": "Item"}]}


@pytest.mark.parametrize("home", ["", "static/", "foundry/"])
@pytest.mark.parametrize("sources", ["packs/gear", "_source/gear", "src/packs/gear", "packs/data/gear.db"])
def test_a_pack_is_found_wherever_the_project_keeps_it(write, home, sources):
    files = {
        f"{home}module.json": MANIFEST,
        f"{sources}/deep/oar.json": OAR,
        "README.md": "Not content.",
        "package.json": {},
    }
    docs = Docs(write(files))
    assert list(docs.pages) == ["formulas.md", "gear/index.md", "gear/oar.md", "index.md"]
    assert docs.conversion.findings == []


def test_a_folder_of_code_with_a_packs_name_is_not_the_pack(write):
    files = {"module.json": MANIFEST, "packs/gear.db": json.dumps(OAR), "src/gear/config.json": {"name": "schema"}}
    assert "gear/oar.md" in Docs(write(files)).pages


@pytest.mark.parametrize("sources", ["packs", "packs/_source"])
def test_two_packs_whose_paths_end_alike(write, sources):
    packs = [{"name": f"{code}-gear", "path": f"packs/{code}/gear"} for code in ("en", "de")]
    files = {f"{sources}/en/gear/a.json": OAR, f"{sources}/de/gear/a.json": an_item("Ruder", "Esche.")}
    docs = Docs(write(files | {"module.json": {"id": "demo", "packs": packs}}))
    assert {"en-gear/oar.md", "de-gear/ruder.md"} < set(docs.pages)


def test_an_old_manifest_with_a_nedb_pack(write):
    manifest = {"name": "demo", "packs": [{"name": "gear", "path": "/packs/stuff.db", "entity": "Item"}]}
    docs = Docs(write({"module.json": manifest, "packs/stuff.db": json.dumps(OAR)}) / "module.json")
    assert f'uuid: "Compendium.demo.gear.Item.{an_id("oar")}"' in docs.pages["gear/oar.md"]


@pytest.mark.parametrize("place", ["packs/gear.jsonl", "src/packs/gear.jsonl", "packs/gear/all.jsonl"])
def test_a_pack_of_json_lines(write, place):
    lines = "\n".join(map(json.dumps, [OAR, an_item("Net", "<p>Hemp.</p>")]))
    folder = write({"module.json": MANIFEST, place: lines})
    docs = Docs(folder)
    assert {"gear/oar.md", "gear/net.md"} < set(docs.pages)
    assert docs.conversion.findings == []
    assert "Hemp." in Docs(folder / place).text


def test_json_lines_without_documents_are_named(write):
    with pytest.raises(CompendiumError, match="holds no Foundry document"):
        Compendium(write({"log.jsonl": '{"level": "info"}\n'}))


def test_paths_in_a_manifest_may_be_addresses_on_the_server(write):
    packs = [{"name": "gear", "path": "/modules/demo/data/stuff", "type": "Item"}]
    manifest = {"id": "demo", "packs": packs, "languages": [{"lang": "en", "path": "modules/demo/lang/en.json"}]}
    files = {"module.json": manifest, "data/stuff/a.json": OAR, "old/stuff/a.json": an_item("Net", "Hemp.")}
    [package], faults = read_inputs([str(write(files | {"lang/en.json": {"DEMO.Oar": "Oar"}}))])
    assert [document.name for document in package.documents()] == ["Oar"]
    assert (package.languages, faults) == ({"en": {"DEMO.Oar": "Oar"}}, [])


def test_a_pack_whose_path_leads_out_of_the_input_is_not_found(write):
    manifest = MANIFEST | {"packs": [*MANIFEST["packs"], {"name": "lost", "path": "../outside"}]}
    folder = write({"in/module.json": manifest, "in/packs/gear/a.json": OAR, "outside/a.json": an_item("X", "Out")})
    [finding] = Compendium(folder / "in").lint(select=["input"])
    assert finding.message == "skipped: the pack lost is declared, but was not found"


def test_a_world_gives_its_content_and_never_its_users_or_chat(write):
    def lines(*records):
        return "\n".join(map(json.dumps, records))

    link = a_page("Hall", f"<p>@UUID[Item.{an_id('oar')}] @UUID[Item.{an_id('gone')}]{{x}}</p>")
    files = {
        "world.json": {"id": "home", "title": "Home", "system": "dnd5e"},
        "data/journal.db": lines(
            a_journal("Inn", link, folder=an_id("f"), ownership={"default": 2}),
            a_journal("Plot", a_page("End", "Doom"), ownership={"default": 0}),
        ),
        "data/folders.db": lines({"_id": an_id("f"), "name": "Town", "type": "JournalEntry"}),
        "data/items.db": lines(OAR),
        "data/users.db": lines({"_id": "u", "name": "Hush", "content": "password"}),
        "data/messages.db": lines({"_id": "m", "name": "Hush", "content": "whisper"}),
    }
    folder = write(files)
    docs = Docs(folder)
    assert docs.links("journal/town/inn/hall.md") == {"Oar": "items/oar.md"}
    assert codes(docs.conversion.findings) == ["link-dead"]
    assert "Doom" in docs.text
    assert "Doom" not in Docs(folder, audience="players").text
    assert "Doom" not in Docs(folder / "data/journal.db", audience="players").text
    assert "Hush" not in docs.text + Docs(folder / "data").text


def test_a_zip_gives_the_same_docs_as_its_folder(write):
    folder = write(
        a_module(root="demo/", gear=[an_item("Oar", '<img src="modules/demo/a.png">')]) | {"demo/a.png": b"png"}
    )
    archive = shutil.make_archive(folder / "release", "zip", folder, "demo")
    docs = Docs(folder / archive)
    assert docs.pages == Docs(folder / "demo").pages
    assert (docs.folder / "docs/assets/a.png").read_bytes() == b"png"


def test_an_archive_member_that_leads_outside_is_skipped(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("../out.html", "<p>Out</p>")
        archive.writestr("in.html", "<p>In</p>")
    docs = Docs(tmp_path / "a.zip")
    assert list(docs.pages) == ["formulas.md", "in.md", "index.md"]
    assert "leads out of the archive" in docs.conversion.findings[0].message


def test_an_archive_of_hidden_files_says_why_it_is_empty(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(".release/a.html", "<p>In</p>")
    with pytest.raises(CompendiumError, match=r"only hidden files, such as \.release/a\.html"):
        Compendium(tmp_path / "a.zip")


def test_an_archive_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr("converter.limits.UNPACKED_BYTES", 1 << 20)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.html", " " * (2 << 20))
    with pytest.raises(CompendiumError, match=r"a\.zip: it unpacks to 2 MiB; the limit is 1 MiB"):
        Compendium(tmp_path / "a.zip")


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_hidden_folders_and_links_out_of_the_input_are_not_read(write):
    folder = write({"in/a.html": "In", "in/.git/b.html": "Out", "in/node_modules/c.html": "Out", "d.html": "Out"})
    (folder / "in/d.html").symlink_to(folder / "d.html")
    (folder / "in/loop").symlink_to(folder / "in")
    docs = Docs(folder / "in")
    assert "Out" not in docs.text
    assert [finding.code for finding in docs.conversion.findings] == ["input-skipped"]


@pytest.mark.parametrize("output", ["site", "."])
def test_our_own_output_is_never_input(write, output):
    folder = write({"a.html": "<p>Once.</p>"})
    first = Compendium(folder).convert(folder / output)
    assert Compendium(folder).convert(folder / output) == first


def test_a_file_that_two_paths_lead_to_is_read_once(write):
    folder = write({"a.html": "<p><b>Open</p>"})
    assert codes(Compendium(folder, folder / "a.html").lint()) == ["html-broken"]


def test_one_file_is_checked_against_its_whole_package(write):
    links = f"@UUID[Compendium.demo.gear.Item.{an_id('oar')}] @UUID[.{an_id('oar')}] @UUID[.{an_id('gone')}]"
    folder = write(a_module(gear=[an_item("Oar", "<b>Open"), an_item("Net", links)]) | {"package.json": {}})
    [finding] = Compendium(folder / "packs/_source/gear/1.json", with_paths=[folder]).lint()
    assert (finding.code, finding.key) == (
        "link-dead",
        f"Compendium.demo.gear.Item.{an_id('net')}:system.description.value",
    )
    assert Compendium(folder / "package.json", with_paths=[folder]).lint() == []
