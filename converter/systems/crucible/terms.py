"""Crucible's ids and their labels. These tables are in its code, not in its packs."""

from converter.markup.enrichers import spaced
from converter.systems.base import RenderContext, capitalized

ABILITIES = ("wisdom", "presence", "intellect", "strength", "toughness", "dexterity")
SKILLS = {
    "athletics": ("strength", "dexterity"),
    "awareness": ("intellect", "wisdom"),
    "stealth": ("dexterity", "intellect"),
    "wilderness": ("toughness", "wisdom"),
    "arcana": ("presence", "intellect"),
    "medicine": ("wisdom", "intellect"),
    "science": ("intellect", "wisdom"),
    "society": ("wisdom", "presence"),
    "deception": ("intellect", "presence"),
    "diplomacy": ("wisdom", "presence"),
    "intimidation": ("presence", "toughness"),
    "performance": ("presence", "dexterity"),
}
_DND5E_SKILLS = {
    "athletics": "acr acrobatics ath",
    "wilderness": "ani nat sur animalHandling nature survival",
    "arcana": "arc rel religion",
    "deception": "dec ins insight",
    "society": "his history",
    "intimidation": "itm",
    "awareness": "inv prc investigation perception",
    "medicine": "med",
    "performance": "prf",
    "diplomacy": "per persuasion",
    "stealth": "slt ste sleightOfHand",
}
SKILL_IDS = {skill: skill for skill in SKILLS} | {
    theirs: ours for ours, names in _DND5E_SKILLS.items() for theirs in names.split()
}
"""The skill that each word of a skill check means. The skills of dnd5e are accepted too."""

CONDITIONS = (
    *("asleep", "bleeding", "blinded", "broken", "burning", "burrowing", "confused", "corroding", "dead", "deafened"),
    *("decaying", "diseased", "disoriented", "dominated", "enraged", "entropy", "exhausted", "exposed", "falling"),
    *("flanked", "flying", "freezing", "frightened", "guarded", "hastened", "incapacitated", "insane", "inspired"),
    *("invisible", "invulnerable", "irradiated", "limitless", "mending", "overrun", "paralyzed", "poisoned", "prone"),
    *("resolute", "restrained", "shocked", "silenced", "slowed", "staggered", "stunned", "suffocating", "unaware"),
    "weakened",
)
KNOWLEDGE = (
    *("alchemy", "ancients", "artifacts", "arts", "beasts", "celestials", "cosmology", "crafts", "crime", "dragons"),
    *("elementals", "fey", "fiends", "forensics", "gods", "intrigue", "legends", "machines", "monsters", "outsiders"),
    *("plants", "politics", "rituals", "seafaring", "souls", "subterranea", "tracking", "trade", "undeath", "warfare"),
    "weather",
)
RUNES = (
    *("control", "death", "earth", "flame", "frost", "illumination"),
    *("illusion", "kinesis", "life", "oblivion", "soul", "storm"),
)
GESTURES = (
    *("arrow", "aspect", "aura", "blast", "cone", "conjure", "create", "fan", "influence"),
    *("pulse", "ray", "sense", "step", "strike", "surge", "touch", "ward"),
)
INFLECTIONS = ("compose", "determine", "eluding", "extend", "negate", "pull", "push", "quicken", "react", "reshape")

_STATUS_KEYS = {"blinded": "Blind", "deafened": "Deaf", "silenced": "Mute", "frightened": "Fear"}
_TAG_KEYS = {
    "dualwield": "DualWield",
    "onehand": "OneHand",
    "twohand": "TwoHanded",
    "mainhand": "MainHand",
    "offhand": "OffHand",
    "noncombat": "NonCombat",
}


def term(context: RenderContext, group: str, identifier: str, key: str | None = None) -> str:
    """Gives the label of an id, which language files key with a capital letter or as it is."""
    key = key or capitalized(identifier)
    keys = (f"{group}.{key}", f"{group}.{key}.Name", f"{group}.{identifier}")
    return context.label(next((each for each in keys if each in context.labels), ""), spaced(identifier).title())


def condition_name(context: RenderContext, condition: str) -> str:
    return term(context, "ACTIVE_EFFECT.STATUSES", condition, _STATUS_KEYS.get(condition))


def tag_name(context: RenderContext, tag: str) -> str:
    group = "DEFENSES" if f"DEFENSES.{capitalized(tag)}" in context.labels else "ACTION.TAG"
    return term(context, group, _TAG_KEYS.get(tag, tag))
