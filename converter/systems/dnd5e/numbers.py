"""The numbers that the system derives from an actor and an item, as far as a pack's data gives them."""

import math
import re
from typing import NamedTuple

from converter import limits
from converter.arithmetic.rolls import fill_references, roll_statistics
from converter.model import Document, dig
from converter.systems.base import Data, RenderContext, as_int, as_list, looked_up
from converter.systems.core import path_words
from converter.systems.dnd5e.terms import ABILITIES, SKILLS

_UNARMORED = 10


class Damage(NamedTuple):
    formula: str
    types: list[str]


def average(formula: str) -> int | None:
    """Gives the average that a stat block prints, which is halfway between the least and the greatest total."""
    totals = roll_statistics(formula) if formula else None
    return math.floor((totals.least + totals.greatest) / 2) if totals else None


def has_dice(formula: str) -> bool:
    return bool(re.search(r"d\d", formula))


def _added(*terms: object) -> str:
    return " + ".join(str(term) for term in terms if term and term != "0").replace("+ -", "- ")


class Creature:
    def __init__(self, actor: Document, context: RenderContext) -> None:
        self._actor, self._setting = actor, context
        self.data = context.data_of(actor)

    def modifier(self, ability: str) -> int:
        score = dig(self.data, f"abilities.{ability}.value")
        return 0 if score is None else (as_int(score) - 10) // 2

    def items(self, subtype: str) -> list[Data]:
        return [self._setting.data_of(item) for item in self._actor.children if item.subtype == subtype]

    @property
    def level(self) -> int:
        return sum(as_int(each.get("levels")) for each in self.items("class"))

    @property
    def proficiency(self) -> int:
        return (max(as_int(dig(self.data, "details.cr")), self.level, 1) + 7) // 4

    @property
    def spellcasting(self) -> str:
        return str(dig(self.data, "attributes.spellcasting") or "int")

    def dc(self, ability: str) -> int:
        return 8 + self.proficiency + self.modifier(ability)

    def save(self, ability: str) -> int:
        return self.modifier(ability) + self.proficiency * as_int(dig(self.data, f"abilities.{ability}.proficient"))

    def skill(self, skill: str) -> int:
        ability = dig(self.data, f"skills.{skill}.ability") or SKILLS[skill][1]
        training = dig(self.data, f"skills.{skill}.value")
        return self.modifier(ability) + (int(self.proficiency * training) if isinstance(training, int | float) else 0)

    @property
    def armor_class(self) -> int | None:
        calculation = dig(self.data, "attributes.ac.calc")
        worn = {dig(item, "type.value"): item for item in self.items("equipment") if item.get("equipped")}
        shield = _armor_value(worn.get("shield"))
        if calculation in ("flat", "natural"):
            return as_int(dig(self.data, "attributes.ac.flat")) + (shield if calculation == "natural" else 0)
        return self._armored(worn) + shield if calculation == "default" else None

    def _armored(self, worn: dict[str, Data]) -> int:
        kind = next((kind for kind in ("heavy", "medium", "light") if kind in worn), "")
        dexterity, cap = self.modifier("dex"), dig(worn.get(kind), "armor.dex")
        if kind == "heavy":
            dexterity = 0
        elif cap is not None:
            dexterity = min(dexterity, as_int(cap))
        return (_armor_value(worn.get(kind)) or _UNARMORED) + dexterity

    def _class_level(self, identifier: str) -> object:
        return next((each.get("levels") for each in self.items("class") if each.get("identifier") == identifier), None)

    def value(self, path: str) -> object:
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["abilities", ability, "mod"] if ability in ABILITIES:
                return self.modifier(ability)
            case ["abilities", ability, "dc"] if ability in ABILITIES:
                return self.dc(ability)
            case ["attributes", "spell", "dc"] | ["attributes", "spelldc"]:
                return self.dc(self.spellcasting)
            case ["skills", skill, "passive" | "total" as part] if skill in SKILLS:
                return self.skill(skill) + (10 if part == "passive" else 0)
            case ["details", "type", "config", "label"]:
                return str(dig(self.data, "details.type.value") or "").title() or None
            case ["details", "level"]:
                return self.level or None
            case ["classes", name, "levels"]:
                return self._class_level(name)
        return dig(self.data, path)


def _armor_value(item: Data | None) -> int:
    return as_int(dig(item, "armor.value")) + as_int(dig(item, "armor.magicalBonus"))


class Usage:
    """An item used by an actor, through one of its activities. Any of the three may be missing."""

    def __init__(self, context: RenderContext, wanted: str | None, *types: str) -> None:
        """Chooses the activity whose id is `wanted`, or else the first that has one of the `types`."""
        self.creature = Creature(context.actor, context) if context.actor else None
        self.item = context.data_of(context.item)
        self.is_spell = bool(context.item and context.item.subtype == "spell")
        self.properties = as_list(self.item.get("properties"))
        activities = [each for each in as_list(self.item.get("activities")) if isinstance(each, dict)]
        if wanted:
            chosen = (each for each in activities if each.get("_id") == wanted)
        else:
            chosen = (each for each in activities if _fits(each, types))
        self.activity: Data = next(chosen, {})

    def inherited(self, group: str) -> Data:
        """Gives the range, target or duration, which a spell's activity takes from the item unless it overrides it."""
        own = self.activity.get(group)
        has_its_own = own and (not self.is_spell or dig(own, "override"))
        found = own if has_its_own else self.item.get(group)
        return found if isinstance(found, dict) else {}

    @property
    def is_ranged(self) -> bool:
        kind = dig(self.activity, "attack.type.value")
        return kind == "ranged" if kind else str(dig(self.item, "type.value")).endswith("R")

    @property
    def modifier(self) -> int:
        creature, ability = self.creature, dig(self.activity, "attack.ability")
        if not creature or ability == "none":
            return 0
        if ability == "spellcasting" or (not ability and self._casts):
            return creature.modifier(self.item.get("ability") or creature.spellcasting)
        return creature.modifier(ability) if ability else max(map(creature.modifier, self._weapon_abilities))

    @property
    def _weapon_abilities(self) -> tuple[str, ...]:
        kind = str(dig(self.item, "type.value"))
        if "fin" in self.properties or kind == "natural":
            return "str", "dex"
        # A thrown melee weapon keeps to Strength.
        return ("dex",) if self.is_ranged and not kind.endswith("M") else ("str",)

    @property
    def _casts(self) -> bool:
        return self.is_spell or dig(self.activity, "attack.type.classification") == "spell"

    @property
    def attack_bonus(self) -> int | None:
        bonus = average(self.filled(dig(self.activity, "attack.bonus"))) or 0
        if dig(self.activity, "attack.flat"):
            return bonus
        if not self.creature or not self.activity:
            return None
        proficiency = 0 if self.item.get("proficient") in (0, False) else self.creature.proficiency
        return self.modifier + proficiency + bonus + as_int(self.item.get("magicalBonus"))

    def dc(self, group: str) -> int | None:
        calculation = dig(self.activity, f"{group}.dc.calculation")
        if not calculation:
            return average(self.filled(dig(self.activity, f"{group}.dc.formula")))
        if not self.creature:
            return None
        casting = self.item.get("ability") or self.creature.spellcasting
        return self.creature.dc(calculation if calculation in ABILITIES else casting)

    def dc_words(self, group: str) -> str:
        """Says how a DC is worked out, for an item that has no actor."""
        calculation = dig(self.activity, f"{group}.dc.calculation")
        if not calculation:
            return self.filled(dig(self.activity, f"{group}.dc.formula"))
        return f"8 + {_proficient_with(calculation)}"

    @property
    def attack_words(self) -> str:
        """Says how the attack bonus is worked out, for an item that has no actor."""
        ability = dig(self.activity, "attack.ability")
        if not self.activity or ability == "none":
            return ""
        abilities = [ability] if ability or self._casts else self._weapon_abilities
        return _added(_proficient_with(*abilities), self.filled(dig(self.activity, "attack.bonus")))

    def damage(self, two_handed: bool = False) -> list[Damage]:
        parts = [self.activity.get("healing"), *as_list(dig(self.activity, "damage.parts"))]
        found = [self._part(part) for part in parts if isinstance(part, dict)]
        base = dig(self.item, "damage.base")
        if dig(self.activity, "damage.includeBase") and isinstance(base, dict):
            found.insert(0, self._base_damage(base, two_handed))
        return [part for part in found if part.formula]

    def _base_damage(self, base: Data, two_handed: bool) -> Damage:
        formula, types = self._part(self._versatile(base) if two_handed else base)
        if not formula:
            return Damage("", types)
        has_modifier = "@mod" in f"{base.get('bonus')}{dig(base, 'custom.formula')}"
        modifier = self.modifier if has_dice(formula) and not has_modifier else 0
        return Damage(_added(formula, modifier, as_int(self.item.get("magicalBonus"))), types)

    def _versatile(self, base: Data) -> Data:
        versatile = dig(self.item, "damage.versatile")
        stated = {key: value for key, value in versatile.items() if value} if isinstance(versatile, dict) else {}
        if not dig(stated, "custom.formula"):
            stated.pop("custom", None)
        return base | {"denomination": min(as_int(base.get("denomination")) + 2, 12)} | stated

    def _part(self, part: Data) -> Damage:
        dice = f"{as_int(part.get('number')) or 1}d{part['denomination']}" if part.get("denomination") else ""
        custom = dig(part, "custom.enabled") and dig(part, "custom.formula")
        formula = self.filled(custom) if custom else _added(dice, self.filled(part.get("bonus")))
        return Damage(formula, [str(kind) for kind in as_list(part.get("types"))])

    def value(self, path: str) -> str | None:
        """Gives the roll data at `@path`, if it is a number or a short text."""
        found: object
        if path == "mod":
            found = self.modifier if self.creature else None
        elif path.startswith("item."):
            found = dig(self.item, path.removeprefix("item."))
        else:
            found = self.creature and self.creature.value(path)
        return looked_up(found)

    def filled(self, formula: object) -> str:
        """Gives a formula with each `@path` replaced by its value, or else by words."""
        written = str(formula or "")[: limits.FORMULA_LENGTH]
        if "@" in written:
            written = fill_references(written, lambda path: self.value(path) or described(path))
        return re.sub(r"\s*\+\s*0$", "", written).replace("+ -", "- ").strip()


def _proficient_with(*abilities: str) -> str:
    names = " or ".join(ABILITIES.get(ability, "spellcasting") for ability in abilities)
    return f"Proficiency Bonus + {names} modifier"


def _fits(activity: Data, types: tuple[str, ...]) -> bool:
    if activity.get("type") == "save" and "damage" in types:
        return bool(dig(activity, "damage.parts"))
    return activity.get("type") in types


def described(path: str) -> str:
    """Gives words for roll data that only a character in play has."""
    match path.split("."):
        case ["abilities", ability, "mod"] if ability in ABILITIES:
            return f"{ABILITIES[ability]} modifier"
        case ["abilities", ability, "dc"] if ability in ABILITIES:
            return f"8 + {_proficient_with(ability)}"
        case ["attributes", "spell", "dc"] | ["attributes", "spelldc"]:
            return "spell save DC"
        case ["mod"]:
            return "ability modifier"
        case ["prof"]:
            return "Proficiency Bonus"
        case ["classes", name, "levels"]:
            return f"{name.title()} level"
        case ["skills", skill, "passive"] if skill in SKILLS:
            return f"passive {SKILLS[skill][0]}"
        case ["scale", owner, name, *_]:
            return path_words(f"{owner} die" if name == "die" else name).title()
    return path_words(path)
