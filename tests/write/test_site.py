import pytest
import yaml

from converter import schemas
from tests.builders import Docs, a_journal, a_module, a_page, an_id, an_item, snapshot

OAR = f"Compendium.demo.gear.Item.{an_id('oar')}"


@pytest.fixture
def convert(write):
    def convert_pages(*pages, files=None, journal=None, **options):
        lore = [a_journal("Inn", *pages, **journal or {})]
        return Docs(
            write(a_module(lore=lore, gear=[an_item("Oar", "<h1>Care</h1><p>Oil it.</p>")]) | (files or {})), **options
        )

    return convert_pages


def test_pages_stand_in_display_order_under_their_categories(convert):
    categories = [{"_id": "b", "name": "Below", "sort": 2}, {"_id": "a", "name": "Above", "sort": 1}]
    pages = [
        a_page("Yard", "y"),
        a_page("Pit", "p", category="b"),
        a_page("Loft", "l", category="a", sort=9),
        a_page("Roof", "r", category="a"),
    ]
    docs = convert(*pages, journal={"categories": categories})
    assert "Above Roof Loft Below Pit Other pages Yard" in docs.text


def test_folders_become_folders_even_if_they_hold_each_other(write):
    folders = [{"_id": own, "name": own, "type": "Item", "folder": other} for own, other in ("ab", "ba")]
    docs = Docs(write(a_module(gear=[an_item("Oar", "x", folder="a"), *folders])))
    assert [path for path in docs.pages if path.endswith("oar.md")] in (["gear/b/a/oar.md"], ["gear/a/oar.md"])


def test_links_in_every_form(convert):
    html = (
        f"<p>@UUID[.{an_id('yard')}] @UUID[.{an_id('yard')}#well-and-pump$1]{{second}} "
        "@Compendium[demo.gear.Oar]{by name} "
        f'<a data-uuid="{OAR}"><i class="fas"></i>pasted</a> @UUID[Compendium.demo.gear.Item.{an_id("x")}]{{dead}}</p>'
    )
    docs = convert(a_page("Hall", html), a_page("Yard", "<h2>Well &amp; Pump</h2>" * 2))
    assert docs.links("lore/inn/hall.md") == {
        "Yard": "lore/inn/yard.md",
        "second": "lore/inn/yard.md#well--pump-1",
        "by name": "gear/oar.md",
        "pasted": "gear/oar.md",
    }
    assert "pasted dead" in docs.text


def test_loose_files_link_to_each_other(write):
    docs = Docs(
        write(
            {"a.md": "[b](sub/b.html#tide), [c](c.md), [up](#top-part)\n\n## Top Part", "sub/b.html": "<h2>Tide</h2>"}
        )
    )
    assert docs.links("a.md") == {"b": "sub/b.md#tide", "up": "a.md#top-part"}
    assert docs.conversion.skipped == {"link": 1}


def test_one_file_for_a_journal(convert):
    pages = [a_page("Hall", f"@UUID[.{an_id('yard')}]"), a_page("Yard", "<h1>Well</h1>", title={"level": 2})]
    assert (
        convert(*pages, one_file=True)
        .pages["lore/inn.md"]
        .endswith("# Inn\n\n## Hall\n\n[Yard](#yard)\n\n### Yard\n\n#### Well\n")
    )


def test_embeds_stand_under_the_heading_before_them(convert):
    html = f"<h2>Kit</h2><p>@Embed[{OAR}]</p><ul><li><p>@Embed[{OAR} inline]</p></li></ul>"
    page = convert(a_page("Hall", html)).pages["lore/inn/hall.md"]
    assert page.endswith("## Kit\n\n### Care\n\nOil it.\n\n*— [Oar](../../gear/oar.md)*\n\n- ### Care\n\n  Oil it.\n")


def test_an_embed_of_an_ancestor_becomes_a_link(convert):
    docs = convert(
        *(a_page(own, f"<p>Of {own}.</p><p>@Embed[.{an_id(other.lower())} inline]</p>") for own, other in ("AB", "BA"))
    )
    assert docs.pages["lore/inn/a.md"].endswith("Of A.\n\nOf B.\n\n[A](a.md)\n")
    assert "would contain itself" in docs.json("report.json")["skipped"][0]["reason"]


def test_embeds_that_multiply_are_bounded(convert, monkeypatch):
    monkeypatch.setattr("converter.limits.EMBEDS_PER_PAGE", 50)
    pages = [
        a_page(f"P{n}x", f"<p>Wave.</p>{f'<p>@Embed[.{an_id(f_id)} inline]</p>' * 9}")
        for n in range(9)
        for f_id in [f"p{n + 1}x"]
    ]
    assert convert(*pages).pages["lore/inn/p0x.md"].count("Wave.") == 51


def test_images_are_copied_only_from_inside_the_package(convert):
    sources = [
        "modules/demo/art/Old%20Map.PNG",
        "modules/demo/../../x.png",
        "icons/core.svg",
        "modules/demo/module.json",
    ]
    html = "".join(f'<img src="{source}" alt="Lost">' for source in sources)
    picture = a_page("Map", None, type="image", src=sources[0], image={"caption": "Coast"})
    docs = convert(a_page("Hall", html), picture, files={"art/Old Map.PNG": b"map"})
    assert snapshot(docs.folder / "docs/assets") == {"art/old-map.png": b"map"}
    assert "![Map](../../assets/art/old-map.png)\n\n*Coast*" in docs.pages["lore/inn/map.md"]
    assert docs.conversion.skipped == {"image": 3}


def localized(write, label, after=""):
    hall = a_page("Hall", f"<p>@Localize[DEMO.Sign]</p>{after}")
    files = a_module("pf2e", lore=[a_journal("Inn", hall)], gear=[an_item("Oar", "Oil it.")])
    files["module.json"]["languages"] = [{"lang": "en", "path": "en.json"}]
    return Docs(write(files | {"en.json": {"DEMO.Sign": label}, "art/sign.png": b"sign"}))


def test_an_image_in_a_language_file_is_copied_too(write):
    docs = localized(write, '<img src="modules/demo/art/sign.png" alt="Sign">')
    assert snapshot(docs.folder / "docs/assets") == {"art/sign.png": b"sign"}
    assert "assets/art/sign.png)" in "".join(docs.pages.values())


@pytest.mark.parametrize("address", ["page:99#", "&#112;age:99#", "asset:7", "gone.html"])
def test_a_link_in_a_language_file_that_leads_nowhere_keeps_its_words(write, address):
    docs = localized(write, f'Mind <a href="{address}">the step</a>')
    assert "Mind the step" in docs.text
    assert docs.conversion.skipped == {"link": 1}


def test_a_language_file_cannot_pose_as_an_embed(write):
    assert "Room 4" in localized(write, "Room \x004\x00", after=f"<p>@Embed[{OAR}]</p>").text


def test_what_has_no_text_is_listed_as_skipped(write):
    docs = Docs(write({"a.html": "x", "m.json": {"name": "Zap", "type": "script", "command": "zap()"}}))
    assert [each["reason"] for each in docs.json("report.json")["skipped"]] == ["this Macro has no text to show"]


def test_obsidian_gets_wikilinks_also_in_tables(convert):
    link = f"@UUID[{OAR}#care]{{oar}}"
    page = convert(a_page("Hall", f"<p>{link}</p><table><tr><td>{link}</td></tr></table>"), flavor="obsidian").pages[
        "lore/Inn/Hall.md"
    ]
    assert 'aliases: ["Hall"]' in page
    assert "\n[[gear/Oar#Care|oar]]\n" in page
    assert "| [[gear/Oar#Care\\|oar]] |" in page


def test_obsidian_reaches_a_repeated_heading_through_those_above_it(convert):
    html = f"<h2>Day</h2><h3>Notes</h3><h2>Night</h2><h3>Notes</h3><p>@UUID[.{an_id('hall')}#notes$1]{{late}}</p>"
    assert (
        "[[lore/Inn/Hall#Night#Notes|late]]"
        in convert(a_page("Hall", html), flavor="obsidian").pages["lore/Inn/Hall.md"]
    )


def test_the_formulas_page_spells_a_variable_as_the_text_does(convert):
    html = '<section class="formula"><p class="value">Garde</p><p class="equation">2 + Bonus d’armure</p></section>'
    page = convert(a_page("Hall", html)).pages["formulas.md"]
    assert "| 2 + Bonus d’armure |" in page
    assert '["Bonus d’armure"]' in page


def test_mkdocs_gets_a_navigation_of_every_page(convert):
    docs = convert(a_page('A: "b" <i>', "x"), a_page("Yard", "y"), flavor="mkdocs")
    settings = yaml.load((docs.folder / "mkdocs.yml").read_text("utf-8"), yaml.BaseLoader)
    assert all(f"'{path}'" in str(settings["nav"]) for path in docs.pages)
    assert "<i>" not in str(settings["nav"])


@pytest.mark.parametrize("flavor", ["gfm", "obsidian"])
def test_any_title_gives_a_safe_file_of_its_own(convert, flavor):
    titles = [
        "Yard",
        "yard",
        "Yard",
        "index",
        "README",
        "CON",
        "nul.txt",
        "../../up",
        ".hidden",
        "a:b?",
        "剣" * 300,
        "",
        "...",
        "\ud800",
    ]
    pages = [
        a_page("x", f"Text {number}.") | {"_id": an_id(f"p{number}x"), "name": title}
        for number, title in enumerate(titles)
    ]
    docs = convert(*pages, flavor=flavor)
    names = [path.rpartition("/")[2].lower() for path in docs.pages if path.lower().startswith("lore/inn/")]
    assert len(set(names)) == len(titles) + 1
    assert not [
        name for name in names if name[0] == "." or set(name) & set(":?") or name.split(".")[0] in ("con", "nul")
    ]
    assert max(len(name.encode()) for name in names) < 150


@pytest.mark.parametrize("name", ["pages", "rules", "report"])
def test_json_outputs_follow_their_schemas(convert, name):
    docs = convert(a_page("Hall", f"<b>Your Guard equals 10 plus your Wits. @UUID[.{an_id('x')}]"))
    assert schemas.violation(name, docs.json(f"{name}.json")) is None
