import pytest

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
    module = write(a_module("pf2e", gear=[an_item("Lock", "@Check[thievery|dc:22|showDC:gm], @Check[will|dc:9]")]))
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
