import pytest

from tests.builders import a_journal, a_module, a_page, an_id
from tests.lint.checks.data.records import a_table, a_thing, an_actor, an_adventure, gear, severities

NET = a_thing("Net")


def test_a_dead_uuid_is_reported_on_its_line_with_the_likely_target(found, tmp_path):
    [finding] = found("data-link", a_module(gear=[a_thing(grants=[{"uuid": gear("Net").replace("net", "Net")}]), NET]))
    assert finding.severity == "error"
    assert gear("Net") in finding.suggestion
    assert "Item.Net" in (tmp_path / "packs/_source/gear/0.json").read_text().splitlines()[finding.line - 1]


@pytest.mark.parametrize(
    "more",
    [
        {"_stats": {"compendiumSource": gear("Gone")}},
        {"flags": {"core": {"sourceId": gear("Gone")}}},
        {"effects": [{"name": "Boon", "origin": gear("Gone")}]},
        {"system": {"grants": gear("Net"), "other": gear("Gone").replace("demo", "unknown")}},
        {"system": {"pattern": "Compendium.demo.gear.Item.{item|id}"}},
        {"system": {"description": {"value": f"<p>@UUID[{gear('Gone')}]</p>"}}},
    ],
    ids=["source", "old source", "origin", "not supplied", "placeholder", "prose"],
)
def test_what_is_no_dead_link_in_data(found, more):
    assert found("data-link", a_module(gear=[a_thing(more=more), NET])) == []


def test_a_uuid_in_a_macro_unless_the_macro_builds_it(found):
    command = f'fromUuid("{gear("Gone")}"); fromUuid(`Compendium.demo.gear.Item.${{id}}`); fromUuid("{gear("Net")}")'
    command += '; game.packs.get("demo.gears"); game.packs.get("demo.gear"); game.packs.get("other.gear")'
    files = a_module(gear=[NET], macros=[{"_id": an_id("haul"), "name": "Haul", "command": command}])
    files["module.json"]["packs"][1]["type"] = "Macro"
    assert [finding.text for finding in found("data-link", files)] == [gear("Gone"), "demo.gears"]


def test_a_world_uuid_matters_less_on_an_actor(found):
    kit = a_thing(needs=f"Item.{an_id('rope')}")
    assert sorted(severities(found("data-link", a_module(gear=[kit], folk=[an_actor("Odda", kit)])))) == [
        "note",
        "warning",
    ]


@pytest.mark.parametrize(
    ("result", "count"),
    [
        ({"type": "pack", "documentCollection": "demo.gear", "documentId": an_id("gone")}, 1),
        ({"type": 2, "collection": "demo.gear", "resultId": an_id("gone")}, 1),
        ({"type": "pack", "documentCollection": "demo.gear", "documentId": an_id("net")}, 0),
        ({"type": "text", "documentCollection": "demo.gear", "documentId": an_id("gone")}, 0),
    ],
)
def test_a_table_result_before_version_13(found, result, count):
    assert len(found("data-link", a_module(gear=[NET], tables=[a_table("1d1", result)]))) == count


def test_a_scene_names_what_its_adventure_holds(found):
    tokens = [{"name": name, "actorId": an_id(name.lower())} for name in ("Eel", "Crab", "Gull")]
    scene = {"_id": an_id("deck"), "name": "Deck", "tokens": tokens, "notes": [{"pageId": an_id("bilge")}]}
    quest = an_adventure(actors=[an_actor("Eel")], scenes=[scene], journal=[a_journal("Hold", a_page("Bilge", "Wet."))])
    findings = found("data-link", a_module(quests=[quest], folk=[an_actor("Gull")]))
    assert [(finding.severity, finding.text) for finding in findings] == [
        ("warning", an_id("crab")),
        ("note", an_id("gull")),
    ]


def test_a_scene_in_a_pack_may_count_on_any_other_pack(found):
    tokens = [{"name": name, "actorId": an_id(name.lower())} for name in ("Eel", "Crab")]
    files = a_module(maps=[{"_id": an_id("deck"), "name": "Deck", "tokens": tokens}], folk=[an_actor("Eel")])
    files["module.json"]["packs"][0]["type"] = "Scene"
    assert [(finding.severity, finding.text) for finding in found("data-link", files)] == [("note", an_id("crab"))]


@pytest.mark.parametrize(("alive", "expected"), [(12, ["warning"]), (3, [])])
def test_a_field_of_bare_ids_is_checked_once_it_is_seen_to_name_documents(found, alive, expected):
    things = [a_thing(f"Hook {number}x", container=NET["_id"]) for number in range(alive)]
    assert severities(found("data-link", a_module(gear=[NET, a_thing(container=an_id("gone")), *things]))) == expected


def test_the_id_of_a_deleted_part_is_a_note(found):
    def applying(name, effect):
        effects = {"effects": [{"_id": an_id("boon"), "name": "Boon"}]}
        return a_thing(name, more=effects, applies=[{"_id": an_id(effect)}])

    things = [applying(f"Hook {number}x", "boon") for number in range(12)]
    assert severities(found("data-link", a_module(gear=[applying("Gaff", "gone"), *things]))) == ["note"]


@pytest.mark.parametrize(("tale", "count"), [(f"Compendium.demo.lore.JournalEntry.{an_id('tale')}", 1), ("Plain.", 0)])
def test_a_pack_that_is_nowhere_matters_if_it_is_linked_to(found, tale, count):
    files = a_module(gear=[a_thing(tale=tale), a_thing("Net", tale=tale)])
    files["module.json"]["packs"].append({"name": "lore", "type": "JournalEntry"})
    assert len(found("data-link", files)) == count


def test_a_language_key_that_the_file_lacks(found):
    strings = {f"DEMO.Note{letter}": "Mind the gap" for letter in "ABCDEF"}
    files = a_module(gear=[a_thing(notes=0, labels=[*strings, "DEMO.Warning", "OTHER.Label"])]) | {"en.json": strings}
    files["module.json"]["languages"] = [{"lang": "en", "path": "en.json"}]
    assert [finding.text for finding in found("data-link", files)] == ["DEMO.Warning"]
