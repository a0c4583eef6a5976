"""The system's abbreviations and their labels. These tables are in its code, not in its packs."""

from converter.markup.enrichers import spaced
from converter.systems.base import Setting, capitalized

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
SKILLS = {
    "acr": ("Acrobatics", "dex"),
    "ani": ("Animal Handling", "wis"),
    "arc": ("Arcana", "int"),
    "ath": ("Athletics", "str"),
    "dec": ("Deception", "cha"),
    "his": ("History", "int"),
    "ins": ("Insight", "wis"),
    "inv": ("Investigation", "int"),
    "itm": ("Intimidation", "cha"),
    "med": ("Medicine", "wis"),
    "nat": ("Nature", "int"),
    "per": ("Persuasion", "cha"),
    "prc": ("Perception", "wis"),
    "prf": ("Performance", "cha"),
    "rel": ("Religion", "int"),
    "slt": ("Sleight of Hand", "dex"),
    "ste": ("Stealth", "dex"),
    "sur": ("Survival", "wis"),
}
SIZES = {"tiny": "Tiny", "sm": "Small", "med": "Medium", "lg": "Large", "huge": "Huge", "grg": "Gargantuan"}
SCHOOLS = {
    "abj": "Abjuration",
    "con": "Conjuration",
    "div": "Divination",
    "enc": "Enchantment",
    "evo": "Evocation",
    "ill": "Illusion",
    "nec": "Necromancy",
    "trs": "Transmutation",
}
TOOLS = {"thief": "Thieves' Tools", "herb": "Herbalism Kit", "disg": "Disguise Kit", "forg": "Forgery Kit"}

_HEALING = {
    "healing": ("Healing", "Hit Points"),
    "temp": ("Temporary", "Temporary Hit Points"),
    "temphp": ("Temporary", "Temporary Hit Points"),
    "maximum": ("Maximum", "Maximum Hit Points"),
}
_ABILITY_IDS = {key.lower(): short for short, name in ABILITIES.items() for key in (short, name)}
_SKILL_IDS = {key.lower().replace(" ", ""): short for short, (name, _) in SKILLS.items() for key in (short, name)}


def ability_id(word: str) -> str | None:
    return _ABILITY_IDS.get(word.lower())


def skill_id(word: str) -> str | None:
    return _SKILL_IDS.get(word.lower().replace(" ", ""))


def term(setting: Setting, prefix: str, identifier: str, english: str | None = None) -> str:
    """The label under `DND5E.<prefix><Identifier>`."""
    return setting.label(f"DND5E.{prefix}{capitalized(identifier)}", english or spaced(identifier).title())


def ability_name(setting: Setting, ability: str) -> str:
    return term(setting, "Ability", ability, ABILITIES.get(ability))


def skill_name(setting: Setting, skill: str) -> str:
    return term(setting, "Skill", skill, SKILLS[skill][0])


def damage_name(setting: Setting, kind: str) -> str:
    kind = kind.lower()
    if kind in _HEALING:
        return term(setting, "HEAL.Type.", *_HEALING[kind])
    return setting.labels.get(f"DND5E.Damage{kind.title()}") or term(setting, "DAMAGE.Type.", kind)
