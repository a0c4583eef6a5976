"""The system's code can look into the packs."""

from tests.sandbox.systems import deriving, found_by, started, write_system

OAR = {"_id": "oar0000000000000", "name": "Oar", "type": "tool", "system": {"length": 3, "wood": "ash"}}
UUID = f"Compendium.raft.gear.Item.{OAR['_id']}"


def found_in_packs(root, expression):
    """Gives what an expression comes to in the hook `setup`."""
    before = f'let found; Hooks.once("setup", async () => found = {expression});'
    files = {"raft.mjs": deriving("found", before), "packs/gear/oar.json": OAR}
    with started(write_system(root, files, packs=[{"name": "gear", "type": "Item"}])) as system:
        return found_by(system)


def test_a_document_is_loaded_by_its_uuid(tmp_path):
    assert found_in_packs(tmp_path, f'(await fromUuid("{UUID}")).system.length') == 3


def test_without_waiting_only_the_index_is_read(tmp_path):
    entry = found_in_packs(tmp_path, f'fromUuidSync("{UUID}")')
    assert (entry["name"], "system" in entry) == ("Oar", False)


def test_an_index_has_the_fields_that_were_asked_for(tmp_path):
    index = 'await game.packs.get("raft.gear").getIndex({fields: ["system.wood"]})'
    assert found_in_packs(tmp_path, f"({index}).contents[0].system") == {"wood": "ash"}
