"""The sheets of the systems that have a module."""

import pytest

from tests.sheets.pages import a_creature, a_thing, converted, lines_of

DAMAGE = {"tier1": {"value": "2 + @chr"}, "tier3": {"value": "9", "types": ["cold"]}}
PRONE = {"tier1": {"display": "{{potency}} prone", "potency": {"characteristic": "agility"}}}
SLAM = {
    "type": "main",
    "resource": 3,
    "distance": {"type": "melee", "primary": 2},
    "target": {"type": "enemy", "value": 2},
    "power": {
        "roll": {"characteristics": ["might"]},
        "effects": {"a": {"type": "damage", "damage": DAMAGE}, "b": {"type": "applied", "applied": PRONE}},
    },
}
HAUL = {
    "id": "haul",
    "name": "Haul",
    "description": "<p>Pull.</p>",
    "cost": {"action": -1, "focus": 2, "weapon": True},
    "range": {"maximum": 10},
    "target": {"type": "cone", "scope": 3},
}


@pytest.mark.parametrize(
    ("system", "kind", "data", "lines"),
    [
        (
            "crucible",
            "weapon",
            {
                "category": "heavy2",
                "damageType": "piercing",
                "quality": "fine",
                "price": 40,
                "properties": ["blocking"],
            },
            ["**Damage** 7 Piercing", "**Cost** 3 Action", "**Range** 3 ft", "**Block** 1", "**Price** 3 gp 2 sp"],
        ),
        (
            "crucible",
            "armor",
            {"category": "medium", "armor": {"base": 11}, "quality": "shoddy"},
            ["**Armor** 9 (base 11)", "**Dodge** 4 + Dexterity above 6"],
        ),
        (
            "crucible",
            "talent",
            {"nodes": ["toustr2"], "actions": [HAUL]},
            [
                "**Requirements** Level 2, Strength 3, Toughness 3",
                *("**Cost** Weapon -1 Action, 2 Focus", "**Range** 10 ft", "**Target** Cone, Enemies"),
            ],
        ),
        (
            "dnd5e",
            "weapon",
            {"range": {"value": 20, "long": 60}, "properties": ["fin", "thr"], "mastery": "vex"},
            ["**Range** 20/60 ft", "**Properties** Finesse, Thrown", "**Mastery** Vex"],
        ),
        (
            "dnd5e",
            "equipment",
            {
                "type": {"value": "medium"},
                "armor": {"value": 14},
                "strength": 13,
                "properties": ["stealthDisadvantage"],
            },
            ["**Armor Class** 14 + Dex modifier (max 2)", "**Strength** 13", "**Stealth** Disadvantage"],
        ),
        (
            "dnd5e",
            "spell",
            {"level": 3, "duration": {"value": "@item.level - 1", "units": "hour"}},
            ["*Level 3*", "**Duration** 2 hours"],
        ),
        (
            "draw-steel",
            "ability",
            SLAM,
            [
                *("**Cost** 3 Heroic Resource", "**Distance** Melee 2", "**Target** 2 enemies"),
                "| Roll | Power Roll + Might |",
                "| 11 or lower | 2 + M damage; A &lt; WEAK prone |",
                "| 12–16 | 2 + M damage; A &lt; AVERAGE prone |",
                "| 17 or higher | 9 cold damage; A &lt; STRONG prone |",
            ],
        ),
        (
            "pf2e",
            "spell",
            {
                "level": {"value": 2},
                "time": {"value": "2"},
                "area": {"type": "cone", "value": 15},
                "defense": {"save": {"basic": True, "statistic": "reflex"}},
            },
            ["**Rank** 2", "**Cast** 2 actions", "**Area** 15-foot cone", "**Defense** Basic Reflex"],
        ),
        (
            "sf2e",
            "armor",
            {"acBonus": 2, "dexCap": 0, "price": {"value": {"gp": 3, "sp": 5}}, "bulk": {"value": 0.1}},
            ["**AC Bonus** +2", "**Dex Cap** +0", "**Price** 3 gp, 5 sp", "**Bulk** L"],
        ),
    ],
)
def test_an_item_shows_its_numbers(write, system, kind, data, lines):
    shown = lines_of(converted(write, a_thing(kind=kind, **data), system=system))
    assert [line for line in shown if line in lines] == lines


ABILITIES = ("wisdom", "presence", "intellect", "strength", "toughness", "dexterity")
STRIKE = a_thing("Pincer", "melee", bonus={"value": 11}, damageRolls={"a": {"damage": "2d8", "damageType": "cold"}})


@pytest.mark.parametrize(
    ("system", "creature", "lines"),
    [
        (
            "crucible",
            a_creature(
                kind="adversary",
                advancement={"level": 2, "rank": "elite"},
                resistances={"fire": {}, "cold": {}},
                details={
                    "taxonomy": {"abilities": dict.fromkeys(ABILITIES, 2), "resistances": {"fire": {"value": -2}}},
                    "archetype": {"abilities": {"strength": 2, "toughness": 1}, "skills": ["athletics"]},
                },
            ),
            [
                *("| 63 | 36 | 8 | 4 | 2 |", "| 2 | 2 | 2 | 7 | 4 | 2 |", "| 10 | 14 | 13 | 14 |"),
                *("**Skills** Athletics +2", "**Resistances** Fire -2"),
            ],
        ),
        (
            "draw-steel",
            a_creature(
                items=[a_thing("Slam", "ability", **SLAM)],
                stamina={"max": 40},
                combat={"size": {"value": 1, "letter": "L"}, "stability": 0},
                movement={"value": 5},
                characteristics={"might": {"value": 3}, "agility": {"value": -1}},
                monster={"level": 4, "ev": 12, "freeStrike": 2},
            ),
            [
                *("**EV** 12", "| 1L | 5 | 40 | 0 | 2 |", "**Cost** 3 Malice", "| Roll | Power Roll + 3 |"),
                "| 11 or lower | 5 damage; A &lt; 1 prone |",
            ],
        ),
        (
            "pf2e",
            a_creature(
                items=[STRIKE],
                attributes={"ac": {"value": 19}, "hp": {"max": 47}, "weaknesses": [{"type": "fire", "value": 5}]},
                saves={"will": {"value": 6}},
                perception={"mod": 8, "senses": [{"type": "scent", "acuity": "imprecise", "range": 30}]},
                skills={"athletics": {"base": 10}},
            ),
            [
                *("**Perception** +8; Scent (imprecise) 30 feet", "**Skills** Athletics +10"),
                *("| 19 | — | — | +6 | 47 |", "**Weaknesses** Fire 5", "**Attack** +11", "**Damage** 2d8 cold"),
            ],
        ),
        (
            "pf2e",
            a_creature(kind="hazard", attributes={"stealth": {"value": 9}, "hardness": 4}),
            ["**Complexity** Simple", "**Stealth** DC 19", "**Hardness** 4"],
        ),
    ],
)
def test_a_creature_has_a_stat_block(write, system, creature, lines):
    shown = lines_of(converted(write, creature, system=system), "crew/crab.md")
    assert [line for line in shown if line in lines] == lines


@pytest.mark.parametrize(
    ("progression", "rules", "first", "last"),
    [
        ("full", "2024", "2 | — | — | — | — | — | — | — | —", "4 | 3 | 3 | 3 | 3 | 2 | 2 | 1 | 1"),
        ("half", "2024", "2 | — | — | — | —", "4 | 3 | 3 | 3 | 2"),
        ("half", "2014", "— | — | — | — | —", "4 | 3 | 3 | 3 | 2"),
        ("pact", "2024", "1 | 1", "4 | 5"),
    ],
)
def test_a_dnd5e_class_table_has_spell_slots(write, progression, rules, first, last):
    data = {"spellcasting": {"progression": progression}, "source": {"rules": rules}}
    steps = [{"type": "Subclass", "level": 3}]
    lines = lines_of(converted(write, a_thing(kind="class", advancement=steps, **data), system="dnd5e"))
    assert (lines[-20], lines[-1]) == (f"| 1 |  | {first} |", f"| 20 |  | {last} |")


def test_data_in_a_shape_that_the_system_never_writes_is_still_shown(write):
    docs = converted(write, a_creature(kind="adversary", resistances=["wet"]), system="crucible")
    assert lines_of(docs, "crew/crab.md") == ["**Resistances** Wet"]
    assert docs.conversion.skipped == {"field": 1}


def test_an_embedded_item_is_a_card_with_its_name(write):
    oar = a_thing("Oar", html="<p>Long.</p>", category="simple2")
    gaff = a_thing(kind="loot", html=f"<p>@Embed[.{oar['_id']} inline]</p>")
    name, *numbers = lines_of(converted(write, gaff, oar, system="crucible"))[:3]
    assert name.replace("*", "") == "[Oar](oar.md)"
    assert numbers == ["**Category** Simple (2h)", "**Damage** 6"]
