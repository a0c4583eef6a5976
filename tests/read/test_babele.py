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


@pytest.mark.parametrize("field", ["id", "_id"])
@pytest.mark.parametrize("identifier", [{"en": "Lamp"}, {}, ["Lamp"], [], True, False])
def test_an_entry_of_a_list_whose_id_is_no_key_is_reported(write, field, identifier):
    entries = [{field: identifier, "name": "Lampe"}, {"id": "Log", "pages": [{field: identifier, "name": "Un"}]}]
    [package], faults = read_inputs([str(write({"demo.gear.json": {"entries": entries}}))])
    assert [(fault.code, fault.message) for fault in faults] == [
        ("input-unreadable", f"entries[0].{field} should be a string"),
        ("input-unreadable", f"entries[1].pages[0].{field} should be a string"),
    ]
    assert [document.id for document in package.documents()] == ["Log"]


def test_a_file_whose_only_entry_has_no_usable_id_is_reported(write):
    _, faults = read_inputs([str(write({"demo.gear.json": {"entries": [{"id": {}, "name": "Lampe"}]}}))])
    assert [fault.message for fault in faults] == ["entries[0].id should be a string"]


def test_a_number_as_an_id_is_read_as_its_digits(write):
    [pack] = packs_in(write({"demo.gear.json": {"entries": [{"id": 0, "name": "Zéro"}, {"id": 7, "name": "Sept"}]}}))
    assert [document.id for document in pack.documents] == ["0", "7"]


def test_an_entry_with_a_key_keeps_the_texts_in_an_object_called_id(write):
    [pack] = packs_in(write({"demo.gear.json": {"entries": {"Lamp": {"id": {"name": "Lampe"}}}}}))
    assert [(each.key, each.raw) for each in pack.documents[0].passages] == [("entries.Lamp.id.name", "Lampe")]
