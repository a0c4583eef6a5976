import shutil

import pytest

from converter import Compendium, CompendiumError
from tests.builders import FIXTURES, Docs, a_journal, a_module, a_page, an_id, an_item, codes


def test_docs_follow_the_source_and_speak_the_translations_language(write):
    link = f"@UUID[.{an_id('hall')}] @Condition[prone]"
    pages = (a_page("Yard", f"<p>{link}</p>", sort=2), a_page("Hall", "<p>Warm.</p>", sort=1))
    folder = {"_id": an_id("towns"), "name": "Towns", "type": "JournalEntry"}
    files = a_module("crucible", "demo/", lore=[a_journal("Inn", *pages, folder=folder["_id"]), folder])
    files["demo/module.json"]["packFolders"] = [{"name": "Books", "packs": ["lore"]}]
    translated = {
        "Yard": {"name": "Cour", "text": f"<p>{link}</p>"},
        "Hall": {"name": "Salle", "text": "<p>Chaude.</p>"},
    }
    files |= {
        "fr/module.json": {"id": "demo-fr", "title": "Démo", "languages": [{"lang": "fr", "path": "lang/fr.json"}]},
        "fr/lang/fr.json": {"ACTIVE_EFFECT": {"STATUSES": {"Prone": "À terre"}}},
        "fr/compendium/fr/demo._packs-folders.json": {"entries": {"Books": "Livres"}},
        "fr/compendium/fr/demo.lore.json": {
            "label": "Savoir",
            "folders": {"Towns": "Villes"},
            "entries": {"Inn": {"name": "Auberge", "pages": translated}},
        },
    }
    root = write(files)
    docs, inn = Docs(root / "fr", with_paths=[root / "demo"]), "livres/savoir/villes/auberge"
    assert list(docs.links(f"{inn}/index.md")) == ["Salle", "Cour"]
    assert docs.links(f"{inn}/cour.md") == {"Salle": f"{inn}/salle.md"}
    assert "Salle À terre" in docs.text


def test_a_field_is_as_private_as_what_it_replaces(write):
    item = an_item("Lamp", "", system={"description": {"public": "<p>Lit.</p>", "private": "<p>Cursed.</p>"}})
    entries = {"Lamp": {"description": "<p>Allumée.</p>", "more": "<p>Maudite.</p>"}}
    translation = {"mapping": {"more": "system.description.private"}, "entries": entries}
    root = write(a_module("crucible", "demo/", gear=[item]) | {"fr/demo.gear.json": translation})
    text = Docs(root / "fr", with_paths=[root / "demo"], audience="players").text
    assert "Allumée." in text
    assert "Maudite." not in text


def test_actions_results_and_copied_items_find_their_originals(write):
    lamp = an_item("Lamp", "<p>Burns 6 hours.</p>")
    lamp["system"]["actions"] = [{"id": "light", "name": "Light", "description": "<p>Takes 3 turns.</p>"}]
    keeper = {"_id": an_id("keeper"), "name": "Keeper", "type": "npc", "items": [lamp | {"_id": an_id("copy")}]}
    table = {
        "_id": an_id("finds"),
        "name": "Finds",
        "results": [{"_id": an_id("r"), "range": [1, 3], "text": "4 nails"}],
    }
    files = a_module("crucible", "demo/", gear=[lamp], folk=[keeper], rolls=[table]) | {
        "fr/demo.gear.json": {"entries": {"Lamp": {"actions": {"light": {"description": "<p>Prend 9 tours.</p>"}}}}},
        "fr/demo.folk.json": {"entries": {"Keeper": {"items": {lamp["_id"]: {"description": "<p>Brûle 9 h.</p>"}}}}},
        "fr/demo.rolls.json": {"entries": {"Finds": {"results": {"1-3": "9 clous"}}}},
    }
    root = write(files)
    assert codes(Compendium(root / "fr", source=[root / "demo"]).lint()) == ["translation-number"] * 3


def test_two_single_files_pair_whatever_they_are_called(write):
    root = write(
        {f"{name}.json": {"entries": {"Lamp": {"description": text}}} for name, text in (("a", "6"), ("b", "8"))}
    )
    [finding] = Compendium(root / "b.json", source=[root / "a.json"]).lint()
    assert finding.code == "translation-number"


def test_one_file_says_nothing_of_the_other_packs(write):
    entries = {"entries": {"Lamp": "Lamp"}}
    french = {"fr/demo.gear.json": {"entries": {"Lamp": "Lampe"}}}
    root = write(dict.fromkeys(("en/demo.gear.json", "en/demo.more.json"), entries) | french)
    assert Compendium(root / "fr/demo.gear.json", source=[root / "en"]).lint() == []
    [note] = Compendium(root / "fr", source=[root / "en"]).lint()
    assert "demo.more is 0% translated" in note.message


def test_with_an_export_a_link_leads_to_the_page_that_its_id_spells(tmp_path):
    root = shutil.copytree(FIXTURES / "translation", tmp_path / "pair")
    links = Docs(root / "fr", with_paths=[root / "en"]).links("règles/traversées/ramer.md")
    assert links == {"courants forts": "règles/traversées/le-fleuve.md"}


def test_a_source_id_is_a_key_and_a_sort_order_is_no_entry(write):
    lamp = an_item("Lamp", "<p>Burns 6 hours.</p>", flags={"core": {"sourceId": f"Item.{an_id('old')}"}})
    entries = {"$sort": True, an_id("old"): {"description": "<p>Brûle 9 h.</p>"}}
    root = write(a_module(root="demo/", gear=[lamp]) | {"fr/demo.gear.json": {"entries": entries}})
    assert codes(Compendium(root / "fr", source=[root / "demo"]).lint()) == ["translation-number"]


def bilingual(root):
    """A system that ships its packs with two translations."""
    link = f"@UUID[Compendium.demo.gear.Item.{an_id('net')}] @Condition[prone]"
    files = a_module("crucible", root, gear=[an_item("Oar", f"<p>{link}</p>"), an_item("Net", "<p>Wide.</p>")])
    files[f"{root}module.json"]["languages"] = [
        {"lang": code, "path": f"{code}.json"} for code in ("en", "de", "pt-BR")
    ]
    for code, prone, net in (("en", "Prone", None), ("de", "Liegend", "Netz"), ("pt-BR", "Caído", "Rede")):
        files[f"{root}{code}.json"] = {"ACTIVE_EFFECT": {"STATUSES": {"Prone": prone}}}
        entries = {"Oar": {"description": f"<p>{link}</p>"}, "Net": {"name": net, "description": f"<p>{net}.</p>"}}
        files |= {f"{root}babele/{code}/demo.gear.json": {"entries": entries}} if net else {}
    return files


@pytest.mark.parametrize(("code", "words"), [("en", "Net Prone"), ("de", "Netz Liegend"), ("pt-BR", "Rede Caído")])
def test_one_language_is_published_alone(write, code, words):
    text = Docs(write(bilingual("demo/")) / "demo", language=code).text
    assert words in text
    assert [each for each in ("Wide.", "Netz.", "Rede.") if each in text] == [
        {"en": "Wide.", "de": "Netz."}.get(code, "Rede.")
    ]


@pytest.mark.parametrize(("code", "advice"), [("it", "it has de, en, pt-BR"), ("pt_br", "--language pt-BR")])
def test_a_language_that_the_input_lacks(write, code, advice):
    with pytest.raises(CompendiumError, match=advice):
        Compendium(write(bilingual("")), language=code)


def test_with_all_languages_a_link_stays_in_its_own(write):
    docs = Docs(write(bilingual("demo/")) / "demo")
    assert "Netz Liegend" in docs.text
    assert "Rede Caído" in docs.text
