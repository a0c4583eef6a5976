import json

import pytest

from converter.read.inputs import read_inputs
from converter.repair.audience import hide_from_players
from tests.builders import Docs, a_journal, a_module, a_page, an_id, an_item, snapshot

SECRETS = (b"spies", b"smugglers", b"swords", b"bribe", b"villain", b"plan.png", b"hush")


@pytest.fixture
def module(write):
    hall = (
        '<p>Warm.</p><!-- hush --><section id="s" class="wide secret"><!-- </section> -->'
        "<section><p>The <b>cook spies.</p></section>"
        '<p>The bribe equals 3 plus your level.</p><img src="modules/demo/plan.png"></section>'
        '<section class="secret revealed"><p>Thin ale.</p></section><p>Hum <span data-visibility="gm">hush</span></p>'
        f"<p>Down to @UUID[.{an_id('p2')}].</p><p>@Embed[.{an_id('p2')}]</p>"
        f"<p>@UUID[Compendium.demo.plot.Item.{an_id('x')}]</p>"
    )
    cellar = a_page("Smugglers", "<p><i>Swords.</p>", _id=an_id("p2"), ownership={"default": 0})
    inn = a_journal("Inn", a_page("Hall", hall), cellar, ownership={"default": 0})
    files = a_module(lore=[inn], plot=[an_item("Villain", "The mayor.", _id=an_id("x"))])
    files["module.json"]["packs"][1]["ownership"] = {"PLAYER": "NONE", "ASSISTANT": "OWNER"}
    return write(files | {"plan.png": b"plan.png"})


@pytest.mark.parametrize("flavor", ["gfm", "obsidian", "mkdocs"])
def test_players_get_no_secret_in_any_file(module, flavor):
    docs = Docs(module, flavor, audience="players")
    everything = b" ".join(name.encode() + data for name, data in snapshot(docs.folder).items()).lower()
    assert [secret for secret in SECRETS if secret in everything] == []
    assert "Warm. Thin ale. Hum Down to (hidden)." in docs.text
    assert docs.conversion.findings == []


def test_the_game_master_gets_them_marked(module):
    docs = Docs(module)
    assert "Secret The cook spies." in docs.text
    assert "(Secret) hush" in docs.text
    assert "Hidden from players." in docs.pages["lore/inn/smugglers.md"]


def test_hiding_spoils_no_link_and_leaves_no_empty_folder(write):
    links = f"@UUID[.{an_id('yard')}#plot] @UUID[Compendium.other.gear.Item.{an_id('oar')}]"
    pages = [
        a_page("Hall", links),
        a_page("Yard", '<section class="secret"><h2>Plot</h2></section>'),
        a_page("Item", "Hidden.", ownership={"default": 0}),
    ]
    folder = {"_id": "f", "name": "Villains", "type": "JournalEntry", "description": "<b>Boo"}
    docs = Docs(write(a_module(lore=[a_journal("Inn", *pages), folder])), audience="players")
    assert "Yard oar" in docs.text
    assert [finding.code for finding in docs.conversion.findings] == ["link-unchecked"]
    assert not [name for name, data in snapshot(docs.folder).items() if b"Villains" in data or b"Boo" in data]


def test_a_dc_that_pf2e_keeps_for_the_game_master(write):
    module = write(
        a_module("pf2e", gear=[an_item("Lock", "@Check[thievery|dc:22|showDC:gm], @Check[will|dc:9|showDC:all]")])
    )
    assert "DC 22 Thievery, DC 9 Will" in Docs(module).text
    docs = Docs(module, audience="players")
    assert "Lock Thievery, DC 9 Will" in docs.text
    assert "dc:22" not in str(docs.json("pages.json"))


def test_a_translation_that_lost_a_secret_is_withheld_whole(write):
    secret = '<p>Ash.</p><section class="secret"><p>Cursed.</p></section>'
    gear = [an_item("Oar", secret), an_item("Net", secret), an_item("Pin", "<p>Ash.</p><!-- check -->")]
    entries = {
        "Oar": {"description": "<p>Frêne.</p><p><b>Maudite.</p>"},
        "Net": {"description": '<p>Chanvre.</p><section class="secret"><p>Maudit.</p></section>'},
        "Pin": {"description": "<p>Laiton.</p>"},
    }
    folder = write(a_module(root="en/", gear=gear) | {"fr/demo.gear.json": {"entries": entries}})
    docs = Docs(folder / "fr", with_paths=[folder / "en"], audience="players")
    assert "Chanvre." in docs.text
    assert "Laiton." in docs.text
    assert not [name for name, data in snapshot(docs.folder).items() if b"Maudit" in data]


def leaks(docs, words=b"butler"):
    return [name for name, data in snapshot(docs.folder).items() if words in (name.encode() + data).lower()]


def a_system(**packs):
    """The files of a system whose loot has a text and a number for the game master only."""
    files = a_module("demo", **packs)
    types = {"Item": {"loot": {"gmOnlyFields": ["lore.truth", "rungs.*.cost"]}}}
    return {"system.json": files.pop("module.json") | {"documentTypes": types}} | files


KEY = an_item("Key", "", system={"lore": {"tale": "<p>Brass.</p>", "truth": "<p>The butler.</p>"}})


def test_a_field_that_the_manifest_keeps_for_the_game_master(write):
    system = write(a_system(gear=[KEY]))
    assert "Game master only The butler." in Docs(system).text
    docs = Docs(system, audience="players")
    assert "Brass." in docs.text
    assert leaks(docs) == []


def test_a_module_goes_by_its_systems_manifest_and_warns_without_it(write):
    files = {f"system/{name}": content for name, content in a_system(gear=[an_item("Oar", "Ash.")]).items()}
    files |= a_module("demo", root="module/", keys=[KEY])
    files["module/module.json"]["id"] = "keys"
    folder = write(files)
    docs = Docs(folder / "module", with_paths=[folder / "system"], audience="players")
    assert (leaks(docs), docs.conversion.warnings) == ([], ())
    [warning] = Docs(folder / "module", audience="players").conversion.warnings
    assert "game master only: demo." in warning


def test_the_data_of_a_document_holds_no_secret(write):
    secret = '<p>Brass.</p><p><section class="secret">A clue.</p><p>The butler.</p></section>'
    data = {"description": {"value": secret}, "rungs": [{"cost": 7391, "rank": 1}], "hidden": True, "secretDc": 7391}
    key = KEY | {"system": KEY["system"] | data, "flags": {"notes": {"gmNotes": "The butler.", "copy": secret}}}
    packages, _ = read_inputs([str(write(a_system(gear=[key])))])
    hide_from_players(packages)
    [fields] = [document.fields() for document in packages[0].documents()]
    assert "butler" not in str(fields)
    assert "7391" not in str(fields)
    assert (fields["system"]["rungs"], fields["system"]["hidden"]) == ([{"rank": 1}], True)
    assert fields["flags"]["notes"]["copy"].startswith("<p>Brass.</p>")


@pytest.mark.parametrize("ownership", [{"default": 0}, {"default": 1}, {}])
@pytest.mark.parametrize("place", ["world", "adventure"])
def test_a_journal_needs_observer_in_a_world_and_in_an_adventure(write, place, ownership):
    plot = a_journal("Plot", a_page("End", "The butler."), ownership=ownership)
    back = a_page("Back", "The butler.", ownership={"default": 1})
    flyer = a_journal("Flyer", a_page("Front", "Crew wanted."), back, ownership={"default": 2})
    if place == "world":
        files = {"world.json": {"id": "demo"}, "data/journal.db": "\n".join(map(json.dumps, (plot, flyer)))}
    else:
        files = a_module(quests=[{"_id": an_id("quest"), "name": "Quest", "journal": [plot, flyer], "actors": []}])
    docs = Docs(write(files), audience="players")
    assert "Crew wanted." in docs.text
    assert leaks(docs) == []


@pytest.mark.parametrize(("visibility", "is_shown"), [("gm", False), ("owner", False), ("none", False), ("all", True)])
def test_text_with_a_visibility(write, visibility, is_shown):
    page = write({"a.html": f'<p>Open. <span data-visibility="{visibility}">The butler.</span></p>'})
    assert bool(leaks(Docs(page, audience="players"))) is is_shown


def test_a_private_pack_of_an_old_manifest(write):
    files = a_module(gear=[an_item("Oar", "Ash.")], plot=[an_item("Key", "The butler.")])
    files["module.json"]["packs"][1]["private"] = True
    assert leaks(Docs(write(files), audience="players")) == []


def test_a_package_that_is_only_looked_up_keeps_its_secrets(write):
    files = a_module(root="other/", gear=[an_item("Butler", "Brass.")])
    files["other/module.json"]["packs"][0]["private"] = True
    folder = write(files | {"in/a.html": f"<p>@UUID[Compendium.demo.gear.Item.{an_id('butler')}]</p>"})
    assert "Butler" in Docs(folder / "in", with_paths=[folder / "other"]).text
    assert "Butler" not in Docs(folder / "in", with_paths=[folder / "other"], audience="players").text


def test_a_translation_that_lost_one_of_two_secrets_is_withheld(write):
    secret = '<section class="secret"><p>{}</p></section>'.format
    entries = {"Key": {"description": secret("Alt.") + "<section><p>Der Butler.</p></section>"}}
    source = a_module(root="en/", gear=[an_item("Key", secret("Old.") + secret("The butler."))])
    folder = write(source | {"de/demo.gear.json": {"entries": entries}})
    assert leaks(Docs(folder / "de", with_paths=[folder / "en"], audience="players")) == []


def test_packs_without_their_manifest_get_a_warning(run, write):
    write({"gear/key.json": an_item("Key", "Brass.", _key=f"!items!{an_id('key')}")})
    assert "without their manifest" in run("convert", "gear", "-o", "out", "--audience", "players").stderr
    assert "manifest" not in run("convert", "gear", "-o", "out").stderr


def test_a_scene_shows_nothing_that_only_the_game_master_sees(write):
    trap = {"_id": an_id("b"), "name": "Butler", "system": {"description": "<p>The butler.</p>"}}
    scene = {
        "_id": an_id("den"),
        "_key": f"!scenes!{an_id('den')}",
        "name": "Butler's Den",
        "navName": "Cellar",
        "regions": [{"_id": an_id("r"), "name": "Butler's Pit", "behaviors": [trap]}],
        "tokens": [{"_id": an_id("t"), "name": "Butler", "hidden": True}],
    }
    files = a_module(maps=[scene], gear=[an_item("Oar", "Ash.")])
    files["module.json"]["packs"][0]["type"] = "Scene"
    folder = write(files)
    assert leaks(Docs(folder))
    assert leaks(Docs(folder, audience="players")) == []


def test_the_manifest_gives_nothing_away(write):
    files = a_module(gear=[an_item("Oar", "Ash.")])
    files["module.json"]["description"] = '<p>Boats.</p><section class="secret">The butler.</section>'
    files["module.json"]["packs"].append({"name": "butler", "type": "Item", "private": True})
    assert leaks(Docs(write(files), audience="players")) == []


def test_a_damaged_manifest_stops_an_edition_for_players(run, write):
    folder = write(a_module(gear=[an_item("Key", "The butler.")]) | {"module.json": '{"id": "demo",}'})
    assert "module.json cannot be read" in run("convert", ".", "-o", "out", "--audience", "players", status=2).stderr
    assert not (folder / "out").exists()


def test_an_older_revision_of_a_private_field_is_not_quoted(write):
    old = KEY | {"_stats": {"modifiedTime": 1}}
    new = KEY | {"_stats": {"modifiedTime": 2}, "system": {"lore": {"truth": "<p>The cook.</p>"}}}
    folder = write(a_system(gear=[old, new]))
    assert "butler" in str(Docs(folder).json("report.json"))
    assert leaks(Docs(folder, audience="players")) == []


def test_the_strings_of_another_package_lose_what_the_system_hides(write):
    strings = {"id": "words", "title": "Words", "languages": [{"lang": "en", "path": "en.json"}]}
    files = {"b/module.json": strings, "b/en.json": {"Lock": "@Check[thievery|dc:22]"}}
    folder = write(a_module("pf2e", "a/", gear=[an_item("Lock", "Brass.")]) | files)
    [module, words], _ = read_inputs([str(folder)])
    hide_from_players([module], [words])
    assert words.languages["en"]["Lock"] == "@Check[thievery|]"


def test_a_module_hides_in_its_own_texts_what_its_system_hides(write):
    lock = "@Check[thievery|dc:22]"
    files = a_module("pf2e", gear=[an_item("Lock", "Brass.")]) | {"en.json": {"Lock": lock}}
    files["module.json"] |= {"description": lock, "languages": [{"lang": "en", "path": "en.json"}]}
    [package], _ = read_inputs([str(write(files))])
    hide_from_players([package])
    for text in (package.manifest["description"], package.languages["en"]["Lock"]):
        assert "thievery" in text
        assert "22" not in text


def test_a_hidden_dc_leaves_the_data_so_that_no_lookup_or_template_can_read_it(run, write):
    html = "<p>[[/save hideDC]] or [[lookup @item.save.dc]]</p>"
    trap = an_item("Trap", "", system={"description": {"value": html}, "save": {"dc": 7391, "ability": "dex"}})
    files = a_module("dnd5e", gear=[trap]) | {
        "compendium.toml": 'templates = "templates"',
        "templates/Item.jinja": "<p>{{ system.save.ability }} {{ system.save.dc }}</p>{{ texts() }}",
    }
    folder = write(files)
    for audience in ("gm", "players"):
        run("convert", ".", "-o", audience, "--audience", audience)
        page = (folder / f"{audience}/docs/gear/trap.md").read_text("utf-8")
        assert "dex" in page
        assert ("7391" in page) == (audience == "gm")
