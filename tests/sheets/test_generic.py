"""The sheet of a system that we do not know."""

import pytest

from tests.builders import Docs, snapshot
from tests.sheets.pages import a_creature, a_thing, converted, front_matter, lines_of, uuid_of


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ({"hp": {"value": 9, "max": 9, "min": 0}}, "**HP** 9"),
        ({"range": {"value": 30, "units": "ft", "long": 90}}, "**Range** 30 ft, long 90"),
        ({"damage": {"number": 2, "denomination": 6, "bonus": "1", "type": "cold"}}, "**Damage** 2d6 + 1 cold"),
        ({"damage": {"parts": [{"formula": "1d4", "types": {"fire": True, "acid": False}}]}}, "**Damage** 1d4 fire"),
        ({"cost": {"gp": 5, "sp": 0, "cp": 2}}, "**Cost** 5 gp, 2 cp"),
        ({"cost": {"kr": 5, "ap": 1}}, "**Cost** 5 kr, 1 ap"),
        ({"maxAp": 3}, "**Max AP** 3"),
        ({"cargo": {"value": 3, "units": "tn"}}, "**Cargo** 3 tn"),
        ({"di": 3}, "**DI** 3"),
        ({"levels": 3}, "**Levels** 3"),
        ({"rules": ["No running"]}, "**Rules** No running"),
        ({"area": {"size": 15, "units": "ft", "type": "cone", "count": 1}}, "**Area** 15 ft cone"),
        ({"attributes": {"attackBonus": 3}}, "**Attack bonus** +3"),
        ({"keywords": ["twoHanded", "skills:sailing"]}, "**Keywords** Two handed, Sailing"),
        ({"tags": '[{"value": "wet"}, {"value": "long"}]', "tagsString": "wet, long"}, "**Tags** Wet, Long"),
        ({"uses": {"value": 2, "max": 2, "per": "day"}}, "**Uses** 2 per day"),
        ({"activation": {"cost": 10, "type": "minute"}}, "**Activation** 10 minutes"),
        ({"duration": {"value": 1, "type": "instant"}}, "**Duration** Instant"),
        ({"duration": {"value": 1, "type": "days"}}, "**Duration** 1 day"),
        ({"isCursed": True}, "**Notable** Cursed"),
        ({"level": 0}, "**Level** 0"),
        ({"bonus": "2 * @abilities.wis.mod"}, "**Bonus** 2 × WIS modifier"),
        ({"bonus": "pickByLevel(@level, 1, 2)"}, "**Bonus** Varies"),
        ({"trigger": "A foe steps onto the deck beside you."}, "**Trigger** A foe steps onto the deck beside you."),
        ({"motto": "*Never* <3"}, "**Motto** \\*Never\\* &lt;3"),
    ],
)
def test_a_value_reads_as_one_line(write, data, line):
    assert lines_of(converted(write, a_thing(**data))) == [line, "Hooked."]


def test_bookkeeping_is_left_out(write):
    data = {
        "identifier": "gaff",
        "equipped": True,
        "twin": "Qz7Lm2Xc9Vb4Nr81",
        "ink": "#aa00ff",
        "art": "modules/demo/gaff.webp",
        "quantity": 1,
        "weight": 0,
        "area": {"value": None, "units": "ft"},
        "custom": {"enabled": False, "formula": "9d9"},
        "_migration": {"version": 3},
    }
    assert lines_of(converted(write, a_thing(**data))) == ["Hooked."]


def test_a_value_that_nearly_all_have_is_left_out_but_a_unit_stays(write):
    names = ["Gaff", *(f"Oar {number}x" for number in range(11))]
    things = [a_thing(name, wood="ash", reach={"value": 5 + n, "units": "ft"}) for n, name in enumerate(names)]
    things[1]["system"]["wood"] = "oak"
    docs = converted(write, *things)
    assert lines_of(docs) == ["**Reach** 5 ft", "Hooked."]
    assert "**Wood** Oak" in lines_of(docs, "gear/oar-0x.md")


def test_a_creature_has_a_stat_block_and_its_items_their_numbers(write):
    scores = {name: {"mod": number} for number, name in enumerate(("cha", "con", "dex", "str"))}
    darts = a_thing("Dart", damage="1d4", quantity=6, source="Bestiary")
    crab = a_creature(items=[darts], abilities=scores, attributes={"hp": {"max": 7}}, details={"level": 2})
    docs = converted(write, crab)
    assert lines_of(docs, "crew/crab.md") == [
        *("**Level** 2", "**HP** 7", "| STR | DEX | CON | CHA |", "| +3 | +2 | +1 | 0 |"),
        *("## Dart", "**Damage** 1d4", "**Quantity** 6", "Hooked."),
    ]
    assert "\nhp: 7\n" in front_matter(docs, "crew/crab.md")


def test_entries_are_headed_by_name_in_order_of_level_and_link_what_they_grant(write):
    knots = a_thing("Knots", "feat")
    steps = {
        "Gm7WbN6w3rgdbB7h": {"_id": "Gm7WbN6w3rgdbB7h", "name": "Rigger", "level": 5, "pool": [uuid_of(knots)]},
        "VsxWbN6w3rgdbB7h": {"_id": "VsxWbN6w3rgdbB7h", "name": "Sea Legs", "level": 1, "description": "<p>Firm.</p>"},
    }
    assert lines_of(converted(write, a_thing(kind="class", advancements=steps), knots)) == [
        *("Hooked.", "## Advancements", "### Level 1: Sea Legs", "Firm.", "### Level 5: Rigger", "[Knots](knots.md)"),
    ]


def test_rows_of_numbers_become_a_table(write):
    slots = {str(level): {"0": 4, "1": level, "2": level // 3} for level in range(1, 13)}
    lines = lines_of(converted(write, a_thing(kind="class", spellsKnown=slots)))
    assert (lines[1], lines[3], lines[-1]) == ("## Spells known", "| 1 | 4 | 1 | 0 |", "| 12 | 4 | 12 | 4 |")


def test_a_text_that_only_repeats_the_description_is_not_shown_again(write):
    sentence = "Whoever holds it never slips on a wet deck or a ladder."
    effects = [
        {"name": name, "description": f"<p>{words}</p>"} for name, words in (("Grip", sentence), ("Luck", "Luck"))
    ]
    thing = a_thing(html=f"<p>Hooked. {sentence}</p>", modifiers=[{"name": "Grip", "notes": sentence}])
    assert lines_of(converted(write, thing | {"effects": effects})) == [f"Hooked. {sentence}"]


def test_records_of_many_settings_are_folded(write):
    slots = [{"accepts": "oil", "weighs": "half", "side": "port"}]
    assert lines_of(converted(write, a_thing(container={"storage": slots})))[:3] == [
        *("<details>", "<summary>Details</summary>", "**Container** storage (accepts Oil, weighs Half, side Port)"),
    ]


def test_a_thing_without_text_says_what_its_effects_change(write):
    luck = {"name": "Luck", "changes": [{"key": "system.bonuses.luck", "value": "2"}]}
    assert lines_of(converted(write, a_thing(html="") | {"effects": [luck]})) == ["**Changes** bonuses luck 2"]


def test_a_private_value_is_marked_for_the_game_master_and_is_in_no_front_matter_or_index(write):
    things = a_thing(gmPrice=7391), a_thing("Oar", gmPrice=7392)
    docs = converted(write, *things)
    assert [path for path, page in docs.pages.items() if "7391" in page] == ["gear/gaff.md"]
    assert "7391" not in front_matter(docs)
    assert "> **Game master only**" in lines_of(docs)
    assert b"7391" not in b"".join(snapshot(converted(write, *things, audience="players").folder).values())


def test_a_dc_in_the_data_is_hidden_if_the_text_hides_it(write):
    trap = a_thing(html="<p>[[/save hideDC]]</p>", save={"ability": "dex", "dc": 7391})
    assert "7391" not in converted(write, trap, audience="players").text


def test_language_keys_are_resolved_wherever_they_stand(write):
    strings = {"DEMO": {"Name": "Boat Hook", "Wood": "Driftwood", "Hint": "Mind the point."}}
    thing = a_thing("DEMO.Name", html="<p>DEMO.Hint <code>DEMO.Hint</code></p>", stuff="DEMO.Wood") | {"_id": "a" * 16}
    languages = [{"lang": "en", "path": "en.json"}]
    manifest = {"id": "demo", "packs": [{"name": "gear", "type": "Item"}], "languages": languages}
    docs = converted(write, thing, files={"en.json": strings, "module.json": manifest})
    assert lines_of(docs, "gear/boat-hook.md") == ["**Stuff** Driftwood", "Mind the point. `DEMO.Hint`"]


def test_two_numbers_that_are_equal_by_chance_are_both_shown(write):
    lines = lines_of(converted(write, a_thing(armor=2, armorPenalty=2)))
    assert lines == ["**Armor** 2", "**Armor penalty** 2", "Hooked."]


def test_the_keys_of_one_game_mean_something_only_there(write):
    thing = a_thing(bulk=2, wood="ash", di="cold", cr=0, levels=3)
    assert lines_of(converted(write, thing, system="sfrpg")) == [
        *("**CR** 0", "**Wood** Ash", "**Damage immunities** Cold", "**Bulk** 2", "Hooked."),
    ]


@pytest.mark.parametrize(("system", "names"), [("shadowdark", ["Gust", "Dart"]), ("skiff", ["Dart", "Gust"])])
def test_a_game_may_put_spells_after_the_other_items(write, system, names):
    crab = a_creature(items=[a_thing("Gust", "spell") | {"sort": 1}, a_thing("Dart") | {"sort": 2}])
    lines = lines_of(converted(write, crab, system=system), "crew/crab.md")
    assert [line.removeprefix("## ") for line in lines if line.startswith("## ")] == names


@pytest.mark.parametrize(
    ("stored", "header"),
    [(("grit", "luck", "wits"), "| Wits | Grit | Luck |"), (("luck", "wits", "grit"), "| Luck | Wits | Grit |")],
)
def test_scores_that_are_stored_alphabetically_take_the_order_of_the_systems_table(write, stored, header):
    languages = [{"lang": "en", "path": "en.json"}]
    files = {
        "system.json": {"id": "skiff", "packs": [{"name": "crew", "type": "Actor"}], "languages": languages},
        "en.json": {"S": {"W": "Wits", "G": "Grit", "L": "Luck"}},
        "config.js": 'S.scores = {wits: "S.W", grit: "S.G", luck: "S.L"};',
        "packs/crew/crab.json": a_creature(scores=dict.fromkeys(stored, 2)),
    }
    assert lines_of(Docs(write(files)), "crew/crab.md")[0] == header
