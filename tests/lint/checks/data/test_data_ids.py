import json

import pytest

from tests.builders import a_module, an_id
from tests.lint.checks.data.records import a_thing, an_actor, an_adventure


def keyed(record, collection="items"):
    return record | {"_key": f"!{collection}!{record['_id']}"}


OTHERS = [keyed(a_thing(name)) for name in ("Net", "Oar")]


@pytest.mark.parametrize("identifier", ["gaff", "gaff-00000000000", "gaff0000000000000", 1234567890123456])
def test_an_id_that_foundry_refuses(found, identifier):
    [finding] = found("data-id", a_module(gear=[a_thing(more={"_id": identifier})]))
    assert str(identifier) in finding.message


def test_a_file_without_a_key_among_files_that_have_one(found):
    [finding] = found("data-id", a_module(gear=[a_thing(more={"effects": [{"_id": an_id("boon")}]}), *OTHERS]))
    assert "skips the file" in finding.message


def test_a_pack_with_its_own_tooling_needs_no_keys(found):
    assert found("data-id", a_module(gear=[a_thing(), a_thing("Pin"), OTHERS[0]])) == []


def test_nothing_inside_an_adventure_has_a_key(found):
    assert found("data-id", a_module(quests=[keyed(an_adventure(actors=[an_actor("Eel")]), "adventures")])) == []


def test_the_walls_of_a_scene_have_keys_too(found):
    scene = keyed({"_id": an_id("deck"), "name": "Deck", "walls": [{"_id": an_id("rail")}]}, "scenes")
    [finding] = found("data-id", a_module(maps=[scene]))
    assert f"!scenes.walls!{an_id('deck')}.{an_id('rail')}" in finding.suggestion


def test_the_key_of_an_item_copied_from_another_actor_is_fixed(write, run):
    gaff = a_thing(more={"_key": f"!actors.items!{an_id('crab')}.{an_id('gaff')}"})
    folder = write(a_module(folk=[keyed(an_actor("Eel", gaff), "actors")]))
    run("lint", ".", "--select", "data-id", "--fix")
    fixed = json.loads((folder / "packs/_source/folk/0.json").read_text())
    assert fixed["items"][0]["_key"] == f"!actors.items!{an_id('eel')}.{an_id('gaff')}"


def test_one_id_twice_among_an_actors_items_but_not_on_two_actors(found):
    folk = [an_actor("Eel", a_thing(), a_thing()), an_actor("Crab", a_thing())]
    assert [finding.text for finding in found("duplicate-id", a_module(folk=folk))] == [an_id("gaff")]


def test_an_effect_in_a_file_of_its_own(found):
    effect = {"_id": an_id("boon"), "name": "Boon", "_key": f"!items.effects!{an_id('gaff')}.{an_id('boon')}"}
    assert found("data-id", a_module(gear=[keyed(a_thing(more={"effects": [effect["_id"]]})), effect])) == []
