"""The system's abbreviations and their labels. These tables are in its code, not in its packs."""

from converter.markup.enrichers import spaced
from converter.systems.base import RenderContext, capitalized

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
_TOOLS = {
    "str": "carpenter mason smith",
    "dex": "calligrapher cobbler forg leatherworker thief tinker weaver woodcarver",
    "int": "alchemist brewer glassblower herb jeweler pois potter",
    "wis": "card cartographer chess cook dice navg painter",
    "cha": "bagpipes disg drum dulcimer flute horn lute lyre panflute shawm viol",
}
TOOLS = {tool: ability for ability, tools in _TOOLS.items() for tool in tools.split()}
"""The ability that each tool uses unless another is named."""
TOOL_NAMES = {
    "thief": "Thieves' Tools",
    "herb": "Herbalism Kit",
    "disg": "Disguise Kit",
    "forg": "Forgery Kit",
    "navg": "Navigator's Tools",
    "pois": "Poisoner's Kit",
    "cook": "Cook's Utensils",
    **{tool: f"{tool.title()}'s Supplies" for tool in ("alchemist", "brewer", "calligrapher", "painter")},
    **{
        tool: f"{tool.title()}'s Tools"
        for tool in (
            *("carpenter", "cartographer", "cobbler", "glassblower", "jeweler", "leatherworker"),
            *("mason", "potter", "smith", "tinker", "weaver", "woodcarver"),
        )
    },
}
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = (
    *("bleeding", "blinded", "burning", "charmed", "cursed", "deafened", "dehydration", "diseased", "exhaustion"),
    *("falling", "frightened", "grappled", "incapacitated", "invisible", "malnutrition", "paralyzed", "petrified"),
    *("poisoned", "prone", "restrained", "silenced", "stunned", "suffocation", "surprised", "transformed"),
    "unconscious",
)

HEALING = {
    "healing": ("Healing", "Hit Points"),
    "temp": ("Temporary", "Temporary Hit Points"),
    "temphp": ("Temporary", "Temporary Hit Points"),
    "maximum": ("Maximum", "Maximum Hit Points"),
}
ABILITY_IDS = {key.lower(): short for short, name in ABILITIES.items() for key in (short, name)}
SKILL_IDS = {key.lower().replace(" ", ""): short for short, (name, _) in SKILLS.items() for key in (short, name)}


def ability_id(word: str) -> str | None:
    return ABILITY_IDS.get(word.lower())


def skill_id(word: str) -> str | None:
    return SKILL_IDS.get(word.lower().replace(" ", "").replace("-", ""))


def term(context: RenderContext, prefix: str, identifier: str, english: str | None = None) -> str:
    """Gives the label under `DND5E.<prefix><Identifier>`."""
    return context.label(f"DND5E.{prefix}{capitalized(identifier)}", english or spaced(identifier).title())


def ability_name(context: RenderContext, ability: str) -> str:
    return term(context, "Ability", ability, ABILITIES.get(ability))


def skill_name(context: RenderContext, skill: str) -> str:
    return term(context, "Skill", skill, SKILLS[skill][0])


def damage_name(context: RenderContext, kind: str) -> str:
    kind = kind.lower()
    if kind in HEALING:
        return term(context, "HEAL.Type.", *HEALING[kind])
    return context.labels.get(f"DND5E.Damage{kind.title()}") or term(context, "DAMAGE.Type.", kind)
