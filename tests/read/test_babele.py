import pytest

from converter.read.inputs import read_inputs


def packs_in(root):
    packages, faults = read_inputs([str(root)])
    assert faults == []
    return [pack for package in packages for pack in package.packs]


@pytest.mark.parametrize(
    ("entries", "key"),
    [
        ({"St. Orm": {"pages": {"No. 1": {"text": "<p>Un.</p>"}}}}, "entries.St. Orm.pages.No. 1.text"),
        ([{"id": "St. Orm", "pages": [{"id": "No. 1", "text": "<p>Un.</p>"}]}], "entries[0].pages[0].text"),
    ],
)
def test_entries_are_an_object_or_a_list(write, entries, key):
    [pack] = packs_in(write({"demo.lore.json": {"entries": entries}}))
    journal, page = pack.documents[0].walk()
    assert (journal.id, page.id, page.kind, page.passages[0].key) == ("St. Orm", "No. 1", "JournalEntryPage", key)


def test_an_adventure_nests_down_to_actions(write):
    bite = {"name": "Morsure", "effects": [{"name": "Plaie"}]}
    entries = {
        "Quest": {"actors": {"Wolf": {"items": {"Fangs": {"actions": {"bite": bite}}}}}, "cards": {"Deck": "Jeu"}}
    }
    [pack] = packs_in(write({"demo.quests.json": {"entries": entries}}))
    assert [each.kind for each in pack.documents[0].walk()] == ["Adventure", "Actor", "Item", "Action", "Cards"]


@pytest.mark.parametrize("manifest", [{}, {"module.json": {"id": "demo-fr", "title": "Demo"}}])
def test_mappings_and_pack_folders_are_settings_and_not_packs(write, manifest):
    files = {
        "fr/mappings.json": {"Item": {"lore": {"path": "system.lore", "converter": "own"}}},
        "fr/demo._packs-folders.json": {"entries": {"Goods": "Biens"}},
        "fr/demo.gear.json": {"entries": {"Lamp": "Lampe"}},
    }
    [pack] = packs_in(write(files | manifest))
    assert (pack.mapping, pack.folder_names) == ({"Item:lore": "system.lore"}, {"Goods": "Biens"})
