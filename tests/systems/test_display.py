import pytest

from tests.builders import Docs, a_journal, a_module, a_page, an_id, an_item, codes, rendered, words_of

SABRE = {
    "type": {"value": "martialM"},
    "level": {"value": 3},
    "properties": ["fin", "thr"],
    "range": {"value": 20, "long": 60, "units": "ft"},
    "damage": {"base": {"number": 1, "denomination": 8, "types": ["slashing"]}},
    "activities": {
        "cut": {
            "_id": "cut",
            "type": "attack",
            "damage": {"includeBase": True, "parts": [{"number": 2, "denomination": 4, "types": ["cold"]}]},
        },
        "glare": {
            "_id": "glare",
            "type": "save",
            "activation": {"condition": "it is &Reference[prone]"},
            "save": {"ability": ["wis", "cha"], "dc": {"calculation": "dex"}},
            "target": {"template": {"type": "cone", "size": "15"}},
        },
    },
}
CAPTAIN = {"abilities": {"str": {"value": 9}, "dex": {"value": 17}}, "details": {"cr": 5, "level": {"value": 7}}}


@pytest.fixture
def shown(write):
    def show(system, token, labels=None):
        item = an_item(
            "Sabre", "", type="weapon", system=SABRE | {"description": {"value": f"<p>Words:</p><p>{token}</p>"}}
        )
        actor = {"_id": an_id("captain"), "name": "Pirate Captain", "type": "npc", "system": CAPTAIN, "items": [item]}
        rules = a_journal("Rules", a_page("Long Rest", "Sleep.", type="rule"))
        files = a_module(system, crew=[actor], rules=[rules]) | {"en.json": labels or {}}
        files["module.json"]["languages"] = [{"lang": "en", "path": "en.json"}]
        return words_of(rendered(Docs(write(files)).pages["crew/pirate-captain.md"].partition("Words:")[2]))

    return show


@pytest.mark.parametrize(
    ("system", "token", "words"),
    [
        (None, "[[/r 2d4[fire] # Burn]], [[/gmr 1d6]]{a while}, [[2 + @details.cr]]", "2d4 fire, a while, 7"),
        (
            None,
            "@Mood[glum] [[/ponder deeply]] @Odd[x]{label} [[a wiki page]]",
            "mood (glum) ponder (deeply) label [[a wiki page]]",
        ),
        (None, "@Condition[prone} [[/r 1d6] days", "prone 1d6 days"),
        ("dnd5e", "[[/attack extended]]", "Melee or Ranged Attack Roll: +6, reach 5 ft or range 20/60 ft"),
        ("dnd5e", "[[/damage average extended]]", "Hit: 7 (1d8 + 3) Slashing plus 5 (2d4) Cold damage"),
        ("dnd5e", "[[/damage 2d4 cold & 3 type=fire]] [[/heal 3 temp]]", "2d4 Cold plus 3 Fire 3 Temporary Hit Points"),
        ("dnd5e", "[[/attack +4]] [[/SAVE dex 13 format=long]]", "+4 DC 13 Dexterity saving throw"),
        ("dnd5e", "[[/save]]; [[/concentration 12]]", "DC 14 Wisdom or Charisma; DC 12 Concentration"),
        (
            "dnd5e",
            "[[/check per 13]]; [[/skill ste 9 passive]]",
            "DC 13 Charisma (Persuasion); DC 9 passive Dexterity (Stealth)",
        ),
        ("dnd5e", "The [[lookup @name lowercase]]{foe}, [[lookup @odd]]{none}", "The pirate captain, none"),
        ("dnd5e", "[[lookup @labels.description.template activity=glare]]", "15-foot Cone"),
        ("dnd5e", "If [[lookup @activation.condition activity=glare]]", "If it is Prone"),
        ("dnd5e", "[[/heal @prof]]{[[lookup @prof]] points}, [[/item Sabre]]", "3 points, Sabre"),
        ("dnd5e", "&amp;Reference[longrest], &Reference[condition=prone apply=false]", "Long Rest, Prone"),
        ("dnd5e", "[[/award 20gp 50xp each]], [[language elvish]]", "20 GP, 50 XP each, Elvish"),
        ("crucible", "@Condition[prone] @Action[default rest] @Rule[action.twohand]", "Prone Rest Two Handed"),
        ("crucible", "@ref[actor.name]{It} @ref[actor.odd]{It} @ref[name]", "Pirate Captain It Sabre"),
        ("crucible", "[[/skillCheck arcana 12 passive]] [[/skill prc 9]]", "Arcana (DC 12, Passive) Awareness (DC 9)"),
        ("crucible", "[[/hazard 6 reflex severe]] [[/hazard 2]]{Reef}", "Hazard 6 (Reflex, Severe) Reef (Hazard 2)"),
        (
            "crucible",
            "@Spell[flame.arrow.extend], @Scroll[frost ray]",
            "Extended Arrow of Flame, Scroll of Ray of Frost",
        ),
        (
            "crucible",
            "[[/knowledge tides]], [[/milestone 2]], [[/award 5gp each]]",
            "Knowledge: Tides, 2 Milestones, 5 gp each",
        ),
        ("crucible", "[[/counterspell rune=flame gesture=arrow]]", "Counterspell (Flame, Arrow, DC 15)"),
        (None, "@game.test[skill:spot,hard]{Spot}, me@example.org[1]", "Spot, me@example.org[1]"),
        (
            "pf2e",
            "@Damage[(ceil(@item.level/2)+1)d6[@item.flags.kind]], @Damage[{(@actor.level)d4[cold],2[fire]}]",
            "3d6, 7d4 cold + 2 fire",
        ),
        (
            "pf2e",
            "@Template[burst|distance:resolve(@actor.level*5)] @Check[will|dc:resolve(@x)]",
            "35-foot Burst Will",
        ),
        (
            "pf2e",
            '<span class="action-glyph">D</span> <span class="pf2-icon">r</span>',
            "(2 actions) (reaction)",
        ),
        ("skiff", "[[check 15 con]], [[/save dex 9 format=long]]", "DC 15 CON, DC 9 DEX save"),
        ("skiff", "@Check[type:sleight-of-hand|dc:12] @Icon[type:loud]", "DC 12 Sleight of Hand (loud)"),
        ("skiff", "[[/damage 2d4 cold average]], [[/attack 4]]", "2d4 cold, +4"),
        ("skiff", "[[lookup @name lowercase]] [[calc @details.cr + 1]] [[lookup @x]]{some}", "pirate captain 6 some"),
        (
            "skiff",
            "[[tide ebb depth=4]] [[reference longRest]] [[Wiki page]]",
            "tide (ebb, depth 4) Long Rest [[Wiki page]]",
        ),
        (
            "dnd5e",
            "[[/skill sleight-of-hand]], [[/tool smith]]",
            "Dexterity (Sleight of Hand), Strength (Smith's Tools)",
        ),
        ("crucible", "[[/skillCheck prc 9 group]]", "Awareness (DC 9, Group)"),
        ("crucible", "@Scroll[arrow extend flame]", "Scroll of Extended Arrow of Flame"),
        ("crucible", "@Spell[life.aspect.negate]", "Curse of Toxicity"),
        ("draw-steel", "[[potency P strong]], [[potency M 2]]", "P < STRONG, M < 2"),
        ("draw-steel", "[[/damage 2*@M type=cold/fire]], [[/heal 5 temp]]", "2*M cold or fire, 5 temporary Stamina"),
        (
            "draw-steel",
            "[[/surge 2]], [[/test M]], [[/apply dazed save]]",
            "gain 2 surges, Might test, dazed (save ends)",
        ),
        ("sf2e", "@Check[athletics,society|dc:20|adjustment:0,-2]", "DC 20 Athletics or DC 18 Society"),
        ("pf2e", "[[/act feint skill=performance dc=perception]]", "Feint (Performance vs. Perception DC)"),
        ("pf2e", "@Check[reflex|dc:18|basic], @Template[type:cone|distance:15]", "DC 18 Basic Reflex, 15-foot Cone"),
        (
            "pf2e",
            "@Damage[(2d4+1)[cold],1d4[persistent,fire]] [[/act shove]]",
            "2d4+1 cold + 1d4 persistent fire Shove",
        ),
    ],
)
def test_enrichers_read_as_in_foundry(shown, system, token, words):
    assert shown(system, token) == words


@pytest.mark.parametrize(
    ("system", "token", "labels", "words"),
    [
        ("crucible", "@Condition[blinded]", {"ACTIVE_EFFECT": {"STATUSES.Blind": "Aveugle"}}, "Aveugle"),
        (
            "crucible",
            "[[/skillCheck arcana 9 passive]]",
            {"DICE.DCAdditionalPassive": "{dcLabel}, passif"},
            "Arcana (DC 9, passif)",
        ),
        (
            "dnd5e",
            "[[/save dex 9]]",
            {"DND5E.AbilityDex": "Adresse", "EDITOR.DND5E.Inline.DC": "{check} DD {dc}"},
            "Adresse DD 9",
        ),
        (
            "pf2e",
            "@Localize[A.B]",
            {"A.B": "<p>Roll [[/r 1d4]]. @Localize[A.C]</p>", "A.C": "Then rest."},
            "Roll 1d4. Then rest.",
        ),
    ],
)
def test_labels_come_from_the_language_file(shown, system, token, labels, words):
    assert shown(system, token, labels) == words


def test_language_strings_cannot_multiply_a_page(shown):
    labels = {"A.A": "@Localize[A.B]" * 100, "A.B": "@Localize[A.C]" * 100, "A.C": "word " * 2_000}
    assert len(shown("pf2e", "@Localize[A.A]", labels)) < 1_100_000


def test_a_dnd5e_link_to_a_book_leads_to_the_free_rules(write):
    links = "".join(
        f"@UUID[Compendium.dnd-players-handbook.spells.Item.{an_id(name)}]{{{name}}}" for name in ("fog", "gale")
    )
    files = a_module("dnd5e", spells24=[an_item("Fog", ""), an_item("Oar", f"<p>{links}</p>")])
    files["module.json"]["id"] = "dnd5e"
    docs = Docs(write(files))
    assert docs.links("spells24/oar.md") == {"fog": "spells24/fog.md"}
    assert not codes(docs.conversion.findings)


def test_a_dnd5e_spell_list_and_class_table_are_made_from_their_data(write):
    uuid = f"Compendium.demo.gear.Item.{an_id('fog')}"
    steps = [
        {"type": "ItemGrant", "level": 2, "configuration": {"items": [{"uuid": uuid}]}},
        {"type": "ScaleValue", "title": "Luck", "configuration": {"scale": {"1": {"faces": 4}, "3": {"faces": 6}}}},
    ]
    gear = [
        an_item("Fog", "", type="spell", system={"level": 1, "range": {"value": "30", "units": "ft"}}),
        an_item("Pilot", "", type="class", system={"advancement": steps}),
    ]
    spells = a_page("List", None, type="spells", system={"spells": [uuid]})
    docs = Docs(write(a_module("dnd5e", gear=gear, lore=[a_journal("Book", spells)])))
    assert "| 2 | [Fog](fog.md) | d4 |\n| 3 |  | d6 |" in docs.pages["gear/pilot.md"]
    assert "## Level 1\n\n- [Fog](../../gear/fog.md)" in docs.pages["lore/book/list.md"]
    assert "**Range** 30 ft" in docs.pages["gear/fog.md"]


def test_an_item_with_no_actor_says_how_its_numbers_are_worked_out(write):
    text = "<p>Words:</p><p>DC [[lookup @save.dc.value activity=glare]]. [[/attack extended]]</p>"
    item = an_item("Sabre", "", type="weapon", system=SABRE | {"description": {"value": text}})
    page = Docs(write(a_module("dnd5e", gear=[item]))).pages["gear/sabre.md"]
    assert words_of(rendered(page.partition("Words:")[2])) == (
        "DC 8 + Proficiency Bonus + Dexterity modifier. Melee or Ranged Attack Roll: "
        "Proficiency Bonus + Strength or Dexterity modifier, reach 5 ft or range 20/60 ft"
    )
