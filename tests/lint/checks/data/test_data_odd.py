"""Whatever a field holds, the checks of data finish, and each of their findings has a line."""

import copy
import json
import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from converter import Compendium
from tests.builders import a_module, an_id
from tests.lint.checks.data.records import a_charm, a_table, a_thing, an_actor, an_adventure, gear
from tests.test_odd_data import ODD, pointers

SCALE = {"title": "Breaths", "level": {"classIdentifier": "diver"}, "configuration": {"identifier": "air", "scale": {}}}
USE = {
    "type": "save",
    "save": {"ability": ["wis"], "dc": {"formula": "13"}},
    "damage": {"parts": [{"number": 2, "denomination": 6, "custom": {"enabled": True, "formula": "@scale.diver.air"}}]},
}
SPELL = a_thing(
    "Dart",
    '<p>Make a DC 12 Dexterity save or take [[/r 1d4 + @mod]] damage. <img src="modules/demo/art/a.png"></p>',
    {"_key": f"!items!{an_id('dart')}", "img": "modules/demo/art/b.png", "_stats": {"compendiumSource": gear("Dart")}},
    activities={an_id("use"): USE},
    advancement=[SCALE],
    grants=[{"uuid": gear("Gone"), "name": "Gone"}],
    damage="1d8",
)
SCENE = {"_id": an_id("deck"), "name": "Deck", "tokens": [{"_id": an_id("t"), "name": "Eel", "actorId": an_id("gone")}]}
RESULT = {"type": "pack", "documentCollection": "demo.gear", "documentId": an_id("gone"), "range": [3, 4]}
FILES = a_module(
    "dnd5e",
    gear=[SPELL, a_charm("system.damgae")],
    folk=[an_actor("Hag", SPELL)],
    tables=[a_table("1d6", (1, 2), RESULT)],
    quests=[an_adventure(scenes=[SCENE])],
)
NAMING = [
    *(
        "@",
        "@.",
        "@a..b-",
        "@{x}",
        "1d",
        "999d999",
        "1d6" * 400,
        "Compendium.demo.gear.",
        "Compendium.demo.gear.Item.x.y",
    ),
    *("modules/demo/../*.png", "modules/demo/[.png", "DEMO.Key", "a:b", "system.", an_id("dart"), [6, 1], [0, 10**30]),
    {an_id("x"): {"_id": 5}},
    {"changes": [{"key": "."}]},
]
RECORD_FIELDS = [pointer for pointer in pointers(FILES) if len(pointer) > 1 and pointer[0] != "module.json"]


@settings(max_examples=settings().max_examples // 2)
@given(st.dictionaries(st.sampled_from(RECORD_FIELDS), st.sampled_from(ODD + NAMING), min_size=1, max_size=8))
def test_odd_data_in_any_field(tmp_path, changes):
    files = json.loads(json.dumps(FILES))
    for pointer in sorted(changes, key=len, reverse=True):
        holder = files
        for step in pointer[:-1]:
            holder = holder[step]
        holder[pointer[-1]] = copy.deepcopy(changes[pointer])
    shutil.rmtree(tmp_path / "in", ignore_errors=True)
    for name, data in (files | {"art/a.png": ""}).items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(json.dumps(data, indent=1))
    findings = [each for each in Compendium(tmp_path / "in").lint(select=["data"]) if each.code.startswith("data-")]
    assert findings
    assert all(finding.line and finding.suggestion for finding in findings)


def test_keys_that_yaml_reads_as_numbers_or_null(found):
    record = "_id: gaff000000000000\nname: Gaff\nsystem: {2: {uses: '@x.y'}, 1.5: [1d6], ~: {formula: 2s6}, true: a.b}"
    files = a_module(gear=[a_charm("system.damgae")]) | {"packs/_source/gear/gaff.yml": record}
    assert ["2s6" in finding.message for finding in found("data-formula", files)] == [True]
    assert found("data-path", files) == []
