"""Front matter, index pages, pictures, the home page and the menu."""

import base64
import multiprocessing

import lxml.etree
import pytest
import yaml

from converter import Compendium
from converter.write import drafts
from tests.builders import Docs, a_journal, a_module, a_page, an_id, an_item, rendered, snapshot, words_of

PNG = b"\x89PNG\r\n\x1a\n"


def a_weapon(name, price, **fields):
    system = {"description": {"value": "<p>Worn.</p>"}, "price": price, "template": f"{name} arc", "metal": "iron"}
    return an_item(name, "", type="weapon", system=system, **fields)


def front_matter(markdown):
    return yaml.safe_load(markdown.split("---\n")[1])


def rows(markdown):
    return [[words_of(cell) for cell in row] for row in rendered(markdown).xpath("//tr")]


def test_front_matter_is_typed_and_keeps_clear_of_keys_that_tools_read(write):
    docs = Docs(write(a_module("skiff", gear=[a_weapon("Gaff", 12), a_weapon("Oar", 3)])))
    fields = front_matter(docs.pages["gear/gaff.md"])
    assert (fields["type"], fields["tags"], fields["source"]) == ("weapon", ["item/weapon"], "Demo")
    assert (fields["price"], fields["game_template"]) == (12, "Gaff arc")
    assert "template" not in fields


@pytest.mark.parametrize("flavor", ["gfm", "mkdocs"])
def test_an_index_compares_the_values_that_differ(write, flavor):
    gear = [a_weapon("Gaff", 12), a_weapon("Oar", 3) | {"name": "Oar | *long*"}, an_item("Net", "<p>Torn.</p>")]
    index = Docs(write(a_module("skiff", gear=gear)), flavor).pages["gear/index.md"]
    assert rows(index) == [
        ["Weapon", "Template", "Price"],
        ["Gaff", "Gaff arc", "12"],
        ["Oar | *long*", "Oar arc", "3"],
    ]
    assert "## Loot\n\n- [Net](net.md)" in index


def test_the_index_of_a_journal_keeps_its_outline(write):
    levels = {"Shore": 1, "Cove": 3, "Cave": 2, "Pool": 3, "Hills": 1}
    pages = [a_page(name, "<p>Sand.</p>", title={"level": level}) for name, level in levels.items()]
    index = Docs(write(a_module(lore=[a_journal("Isles", *pages)]))).pages["lore/isles/index.md"]
    assert [line.index("-") for line in index.splitlines() if "](" in line] == [0, 2, 2, 4, 0]


def test_a_picture_is_a_portrait_unless_many_share_it(write):
    common = [an_item(f"Peg{number}x", "<p>Oak.</p>", img="modules/demo/art/item.png") for number in range(11)]
    gear = [*common, an_item("Gaff", "<p>Hooked.</p>", img="modules/demo/art/Gaff.png")]
    docs = Docs(write(a_module(gear=gear) | {"art/Gaff.png": PNG, "art/item.png": PNG}))
    assert rendered(docs.pages["gear/gaff.md"]).xpath("//img/@src") == ["../assets/art/gaff.png"]
    assert snapshot(docs.folder / "docs/assets") == {"art/gaff.png": PNG}


@pytest.fixture
def wreck(write):
    notes = [
        {"x": 300, "y": 150, "entryId": an_id("hold"), "pageId": an_id("bilge")},
        {"x": 100, "y": 100, "entryId": an_id("plot"), "text": "Stowaway"},
        {"x": 500, "y": 300, "text": "Trap"},
    ]
    scene = {"_id": an_id("deck"), "name": "Deck", "width": 400, "height": 200, "padding": 0.2, "grid": {"size": 100}}
    scene |= {"background": {"src": "modules/demo/deck.png"}, "notes": notes, "ownership": {"default": 2}}
    hold = a_journal("Hold", a_page("Bilge", "<p>Wet.</p>"), a_page("Keel", "<p>Dry.</p>"), ownership={"default": 2})
    plot = a_journal("Plot", a_page("Plot", "<p>The cook.</p>"), ownership={"default": 0})
    adventure = {"_id": an_id("wreck"), "name": "Wreck", "actors": [], "journal": [hold, plot], "scenes": [scene]}
    return write(a_module(quests=[adventure]) | {"deck.png": PNG})


def test_a_scene_is_its_map_with_numbered_pins(wreck):
    docs = Docs(wreck)
    assert docs.links("quests/wreck/scenes/deck.md") == {
        "Bilge": "quests/wreck/journals/hold/bilge.md",
        "Stowaway": "quests/wreck/journals/plot.md",
    }
    assert "3. Trap" in docs.pages["quests/wreck/scenes/deck.md"]
    drawing = lxml.etree.parse(docs.folder / "docs/assets/deck-pins.svg")
    assert [(pin.get("cx"), pin.get("cy")) for pin in drawing.iter("{*}circle")] == [
        ("200", "50"),
        ("0", "0"),
        ("400", "200"),
    ]
    assert drawing.find("{*}image").get("href").endswith(base64.b64encode(PNG).decode())


def test_on_a_site_the_pins_are_links(wreck):
    page = Docs(wreck, "mkdocs").pages["quests/wreck/scenes/deck.md"]
    assert '<span style="left: 50.00%; top: 25.00%">[1](../journals/hold/bilge.md)</span>' in page


def test_players_get_only_the_pins_whose_pages_they_may_read(wreck):
    docs = Docs(wreck, audience="players")
    assert docs.pages["quests/wreck/scenes/deck.md"].endswith("\n\n1. [Bilge](../journals/hold/bilge.md)\n")
    assert (docs.folder / "docs/assets/deck-pins.svg").read_text().count("<circle") == 1


def test_the_home_page_introduces_the_package_and_puts_rules_first(write):
    tale, laws = (a_journal(name, a_page(name, "<p>Read.</p>")) for name in ("Tale", "Laws"))
    files = a_module(gear=[an_item("Net", "<p>Torn.</p>")], lore=[tale], rules=[laws])
    files["module.json"] |= {
        "description": "<p>A *wet* town.</p>",
        "version": "1.2",
        "authors": [{"name": "The Guild"}],
    }
    home = rendered(Docs(write(files)).pages["index.md"])
    assert [words_of(each) for each in home.xpath("//p")] == ["A *wet* town.", "Version 1.2 · By The Guild"]
    assert home.xpath("//a/text()") == ["rules", "Laws", "lore", "Tale", "gear", "Formulas"]


def test_site_settings(run, write):
    settings = '[site]\ntitle = "Arms"\nhome = "hello.md"\nfooter = "Free <to> copy"\nformulas = false\n'
    files = {"compendium.toml": settings, "hello.md": "\ufeff---\ndraft: true\n---\n# Ahoy\r\n\r\nMind the *gap*."}
    folder = write(a_module(gear=[an_item("Net", "<p>Torn.</p>")]) | files)
    run("convert", ".", "-o", "site", "--flavor", "mkdocs")
    assert (
        (folder / "site/docs/index.md").read_text().startswith('---\ntitle: "Arms"\n---\n\n# Ahoy\n\nMind the *gap*.\n')
    )
    assert 'copyright: "Free &lt;to&gt; copy"' in (folder / "site/mkdocs.yml").read_text()
    assert not (folder / "site/docs/formulas.md").exists()
    run("convert", ".", "-o", "plain")
    assert (folder / "plain/docs/index.md").read_text().endswith("---\n\nFree &lt;to> copy\n")
    (folder / "hello.md").unlink()
    assert "cannot read the home page hello.md" in run("convert", ".", "-o", "site", status=2).stderr


def test_the_menu_is_at_most_four_levels_deep_and_has_every_page(write):
    docs = Docs(write({"a/b/c/d/e/f/deep.md": "Deep.", "a/b/c/near.md": "Near.", "z/last.md": "Last."}), "mkdocs")
    menu = (docs.folder / "mkdocs.yml").read_text("utf-8").partition("nav:\n")[2]
    assert max(line.index("-") for line in menu.splitlines()) == 2 + 3 * 4
    assert '"e › f":' in menu
    assert [path for path in docs.pages if path not in menu] == []


def test_a_lone_folder_of_packs_is_opened_in_the_menu(write):
    docs = Docs(write({"all/a/one.md": "One.", "all/b/two.md": "Two."}), "mkdocs")
    menu = yaml.safe_load((docs.folder / "mkdocs.yml").read_text("utf-8").partition("nav:\n")[2])
    assert [title for entry in menu for title in entry] == ["Home", "a", "b", "Formulas"]


def test_the_formulas_page_gives_a_verdict_only_where_there_is_one(write):
    folder = write({"rules.txt": "Soak = Brawn\n\nYour Guard equals 10 plus your Wits.\n"})
    page = Docs(folder, reference="genesys").pages["formulas.md"]
    assert rows(page) == [
        ["Name", "Rule", "Stated in", "Verdict"],
        ["Soak", "Brawn", "rules", "Matches"],
        ["Name", "Rule", "Stated in"],
        ["Guard", "10 + Wits", "rules"],
    ]


def test_a_page_that_meets_a_bug_is_named_and_the_rest_convert(run, write, monkeypatch):
    to_markdown = drafts.to_markdown

    def fragile(flavor, texts):
        if any("Cursed" in text for text in texts):
            raise ValueError("no rudder")
        return to_markdown(flavor, texts)

    monkeypatch.setattr(drafts, "to_markdown", fragile)
    folder = write({"in/bad.html": "<p>Cursed.</p>", "in/good.html": "<p>Calm.</p>"})
    assert 'in/bad.html: "bad" could not be converted' in run("convert", "in", "-o", "out", status=1).stderr
    assert "Calm." in (folder / "out/docs/good.md").read_text()


@pytest.mark.parametrize("start_method", dict.fromkeys(["spawn", multiprocessing.get_start_method()]))
def test_workers_write_the_same_pages(write, monkeypatch, start_method):
    gear = [a_weapon(f"Oar{number}x", number) for number in range(5)]
    folder = write(a_module("dnd5e", "in/", gear=[*gear, an_item("Net", "<p>A <b>torn net.</p>")]))
    Compendium(folder / "in").convert(folder / "alone")
    monkeypatch.setattr("converter.workers.POOL_THRESHOLD", 2)
    context = multiprocessing.get_context(start_method)
    monkeypatch.setattr("multiprocessing.get_context", lambda *_: context)
    monkeypatch.setattr("multiprocessing.get_start_method", lambda: start_method)
    done = Compendium(folder / "in", jobs=2).convert(folder / "shared")
    assert [finding.code for finding in done.findings] == ["html-broken"]
    assert snapshot(folder / "shared") == snapshot(folder / "alone")


def test_a_folder_for_players_warns_of_what_an_earlier_run_left(run, write):
    folder = write({"in/tale.html": '<p>Calm.</p><section class="secret">The cook.</section>'})
    assert "Warning" not in run("convert", "in", "-o", "out", "--audience", "players").stderr
    run("convert", "in", "-o", "out")
    write({"out/docs/tale.md": (folder / "out/docs/tale.md").read_text() + "Mine.", "out/site/index.html": ""})
    said = run("convert", "in", "-o", "out", "--audience", "players", status=1).stderr
    assert said.count("may hold secrets from an earlier run") == 2


@pytest.mark.parametrize(
    "html",
    [
        '<table><tr><td>Galley</td><td class="secret">Cook</td></tr></table>',
        '<table><tr><td>Galley</td></tr><tr class="secret"><td>Cook</td></tr></table>',
        '<p>Galley <img hidden src="gone.png" alt="Cook"></p>',
    ],
)
def test_a_secret_in_a_table_or_a_picture_is_marked_for_the_game_master(write, html):
    assert "Galley (Secret) Cook" in Docs(write({"tale.html": html})).text


def test_pages_in_one_file_keep_their_own_footnotes(write):
    texts = {name: f"{name}[^1]\n\n[^1]: Of the {name}." for name in ("Hold", "Keel")}
    pages = [a_page(name, "", text={"format": 2, "markdown": text}) for name, text in texts.items()]
    page = Docs(write(a_module(lore=[a_journal("Ship", *pages)])), one_file=True).pages["lore/ship.md"]
    for name in texts:
        label = f"[^{an_id(name.lower())}-1]"
        assert f"{name}{label}" in page
        assert f"{label}: Of the {name}." in page


def test_a_map_that_is_a_video_is_linked_and_not_drawn(write):
    scene = {"_id": an_id("deck"), "name": "Deck", "walls": [], "notes": [{"text": "Hatch"}]}
    scene["background"] = {"src": "modules/demo/deck.webm"}
    adventure = {"_id": an_id("wreck"), "name": "Wreck", "actors": [], "journal": [], "scenes": [scene]}
    docs = Docs(write(a_module(quests=[adventure]) | {"deck.webm": b"film"}))
    assert docs.links("quests/wreck/scenes/deck.md") == {"The map, as a video": "assets/deck.webm"}


def test_an_enricher_in_a_language_string_is_shown_in_words(write):
    files = a_module(gear=[an_item("Net", "<p>To mend it, DEMO.Mend</p>")]) | {
        "en.json": {"DEMO.Mend": "roll [[/r 1d6]]"}
    }
    files["module.json"]["languages"] = [{"lang": "en", "path": "en.json"}]
    assert "To mend it, roll 1d6" in Docs(write(files)).text


def test_a_long_value_without_spaces_is_cut_in_an_index(write):
    marks = [["波" * 90], ["a"], ["b"], ["c"]]
    gear = [an_item(f"Oar{number}x", "", system={"marks": each}) for number, each in enumerate(marks)]
    assert f"{'波' * 80} …" in Docs(write(a_module(gear=gear))).pages["gear/index.md"]
