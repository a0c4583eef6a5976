import pytest

from converter import Compendium
from tests.builders import a_journal, a_module, a_page, an_id, an_item, codes

OAR, NET, INN, HALL, GONE = map(an_id, ("oar", "net", "inn", "hall", "gone"))
PAGE = f"Compendium.demo.lore.JournalEntry.{INN}.JournalEntryPage"


@pytest.fixture
def lint(write):
    def lint_text(html, system=None):
        pages = [
            a_page("Hall", f"<h2>Bed &amp; Board</h2><h2>@UUID[.{an_id('yard')}]</h2>"),
            a_page("Yard", f"<p>@Embed[.{HALL}]</p>"),
            a_page("Made", None, type="class"),
        ]
        gear = [an_item("Oar", "Ash."), an_item("Net", html, effects=[{"_id": an_id("wet"), "name": "Wet"}])]
        return Compendium(write(a_module(system, gear=gear, lore=[a_journal("Inn", *pages)]))).lint(
            select=["link", "enricher-argument"]
        )

    return lint_text


@pytest.mark.parametrize(
    "link",
    [
        f"@UUID[Compendium.demo.gear.Item.{OAR}]",
        f"@UUID[Compendium.demo.gear.{OAR}]",
        f"@UUID[Compendium.demo.lore.Item.{INN}.JournalEntryPage.{HALL}]",
        f"@Compendium[demo.gear.{OAR}] @Compendium[demo.gear.Oar]",
        f"@UUID[.{OAR}] @UUID[.ActiveEffect.{an_id('wet')}] @UUID[.{OAR}.Activity.{GONE}]",
        f'@embed[inline classes="a b" uuid=Compendium.demo.gear.Item.{OAR}]',
        f'<a class="content-link" data-uuid="{PAGE}.{HALL}" data-hash="yard">x</a>',
        f"@UUID[{PAGE}.{HALL}#bed-and-board] @UUID[{PAGE}.{HALL}#hall] @UUID[{PAGE}.{an_id('yard')}#bed-and-board]",
        f"@UUID[{PAGE}.{an_id('made')}#class-features]",
    ],
)
def test_sound_links(lint, link):
    assert lint(link) == []


@pytest.mark.parametrize(
    ("link", "code", "suggested"),
    [
        (f"@UUID[Compendium.demo.gear.Item.{GONE}]{{oar}}", "link-dead", f"gear.Item.{OAR}"),
        (f"@UUID[Compendium.demo.gears.Item.{OAR}]", "link-dead", f"gear.Item.{OAR}"),
        (f"@UUID[Compendium.demo.gear.Actor.{GONE}]{{Oar}}", "link-dead", "remove the link"),
        (f"@Embed[{PAGE}.{GONE}]{{Hall}}", "link-dead", f"{PAGE}.{HALL}"),
        ("@Compendium[demo.gear.Paddle]", "link-dead", "remove the link"),
        (f'<a data-pack="demo.gear" data-id="{GONE}">Oar</a>', "link-dead", OAR),
        (f"@UUID[{PAGE}.{HALL}#bed-board]", "link-anchor", "#bed-and-board"),
        (f"@UUID[{PAGE}.{HALL}#Béd & Bôard]", "link-anchor", "#bed-and-board"),
        (f"@UUID[Compendium.demo.gear.Item.{OAR[:-1]}]", "link-malformed", OAR),
        ("@UUID[Compendium.demo.gear.Item.Oar]", "link-malformed", OAR),
        (f"@UUID[Compendium.demo.lore.JournalEntry.{INN}.{HALL}]", "link-malformed", f"{PAGE}.{HALL}"),
        ("@UUID[]", "link-malformed", "Drag"),
        (f"@UUID[Item.{OAR}]", "link-world", f"gear.Item.{OAR}"),
    ],
)
def test_faults_come_with_a_suggestion(lint, link, code, suggested):
    [finding] = lint(link)
    assert finding.code == code
    assert suggested in finding.suggestion


@pytest.mark.parametrize("system", ["crucible", "unheard-of"])
def test_a_uuid_in_any_systems_enricher(lint, system):
    tokens = "[[/talent Compendium.demo.gear.Item.{0}]] @Action[use=Compendium.demo.gear.Item.{0} row]"
    assert lint(tokens.format(OAR), system) == []
    assert codes(lint(tokens.format(GONE), system)) == ["link-dead", "link-dead"]
    assert codes(lint(f"[[/apply Item.{OAR}.ActiveEffect.{GONE}]]", system)) == ["link-world"]


@pytest.mark.parametrize("token", ["[[/apply {}]]", "[[/damage average activity={}]]", "@Embed[.Activity.{}]"])
def test_an_id_in_an_enricher_names_a_part_of_its_item(lint, token):
    assert lint(token.format(an_id("wet"))) == []
    [finding] = lint(token.format(GONE))
    assert (finding.code, finding.message) == ("enricher-argument", f'"Net" has no part with the id {GONE}')


@pytest.mark.parametrize("inside", [f" .{OAR}", f".{OAR}&nbsp;", f".{OAR}#"])
def test_foundry_trims_nothing_in_a_link(lint, inside):
    [finding] = [each for each in lint(f"@UUID[{inside}]") if each.fixable]
    assert (finding.code, finding.suggestion) == ("link-malformed", f"Write @UUID[.{OAR}]")


@pytest.mark.parametrize(
    ("label", "severities"),
    [("Kelp Lash", ["warning"]), ("Brine Net", ["note"]), ("Ward, Brine", []), ("that ward", []), ("Brine Ward", [])],
)
def test_a_label_that_names_a_neighbour(write, label, severities):
    names = ["Brine Ward", "Kelp Lash", "Brine Net", "Ward, Brine"]
    gear = [an_item(name, "", _id=an_id(f"item{number}x")) for number, name in enumerate(names)]
    gear.append(an_item("Oar", f"@UUID[.{an_id('item0x')}]{{{label}}}"))
    findings = Compendium(write(a_module(gear=gear))).lint(select=["link-label"])
    assert [finding.severity for finding in findings] == severities


def test_an_item_that_embeds_the_page_of_another(write):
    lore = [a_journal("Inn", a_page("Oar", "Ash."), a_page("Net", "Hemp."))]
    gear = [an_item(name, f"<p>@Embed[{PAGE}.{OAR}]</p>") for name in ("Oar", "Net", "Pin")]
    [finding] = Compendium(write(a_module(gear=gear, lore=lore))).lint(select=["link", "enricher-argument"])
    assert (finding.code, finding.suggestion) == ("link-label", f'Did you mean "Net", {PAGE}.{NET}?')


def test_many_pages_of_one_missing_journal_are_one_warning(lint):
    journal = f"Compendium.demo.lore.JournalEntry.{GONE}.JournalEntryPage"
    findings = lint(" ".join(f"@Embed[{journal}.{an_id(page)}]" for page in "abcd"))
    assert [finding.severity for finding in findings] == ["warning", "note", "note", "note"]


def test_links_into_a_declared_pack_that_is_nowhere(write):
    files = a_module(gear=[an_item("Oar", f"@UUID[{PAGE}.{HALL}] @UUID[{PAGE}.{GONE}]")])
    files["module.json"]["packs"].append({"name": "lore", "type": "JournalEntry"})
    [finding] = Compendium(write(files)).lint(select=["link", "enricher-argument"])
    assert (finding.code, finding.severity, finding.text) == ("link-dead", "warning", "demo.lore")


def test_a_legacy_link_is_repointed_as_a_uuid(run, write):
    file = write(a_module(gear=[an_item("Oar", f"@Item[{OAR}]{{it}}")])) / "packs/_source/gear/0.json"
    run("lint", ".", "--fix", "--unsafe-fixes")
    assert f"@UUID[Compendium.demo.gear.Item.{OAR}]{{it}}" in file.read_text()


def test_a_system_whose_sources_link_by_name(lint):
    assert lint("@UUID[Compendium.demo.gear.Item.Oar]", "pf2e") == []
    assert codes(lint("@UUID[Compendium.demo.gear.Item.Paddle]", "pf2e")) == ["link-dead"]


def test_another_package_is_one_note_until_it_is_supplied(write):
    links = f"@UUID[Compendium.other.gear.Item.{OAR}] @UUID[Compendium.other.gear.Item.{GONE}]"
    other = a_module(root="other/", gear=[an_item("Oar", "<b>Not ours")])
    other["other/module.json"]["id"] = "other"
    folder = write(a_module(root="demo/", gear=[an_item("Net", links)]) | other)
    [note] = Compendium(folder / "demo").lint()
    assert note.message.startswith("2 link(s) into other")
    assert codes(Compendium(folder / "demo", with_paths=folder / "other").lint()) == ["link-dead"]


def test_an_adventure_resolves_world_links_inside_itself(write):
    plan = a_journal("Plan", a_page("Door", f"@UUID[Item.{OAR}] @Item[Oar] @UUID[Item.{GONE}]"))
    adventure = {"_id": an_id("heist"), "name": "Heist", "actors": [], "journal": [plan], "items": [an_item("Oar", "")]}
    [finding] = Compendium(write(a_module(tales=[adventure]))).lint()
    assert (finding.code, finding.text) == ("link-world", f"@UUID[Item.{GONE}]")


def test_an_export_cannot_know_the_rest_of_its_world(write):
    page = a_page("Hall", f"@UUID[Actor.{GONE}] @UUID[.{GONE}]")
    findings = Compendium(write({"inn.json": a_journal("Inn", page)})).lint()
    assert [finding.code for finding in findings] == ["link-unchecked", "link-dead"]
