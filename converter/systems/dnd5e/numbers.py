"""The numbers that the system derives from an actor and an item, as far as a pack's data gives them."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from converter.model import Document, dig
from converter.systems.base import looked_up
from converter.systems.core import DATA_PATH, path_words
from converter.systems.dnd5e.terms import ABILITIES, SKILLS

Data = dict[str, Any]

_TERM = re.compile(r"\s*([+-]?)\s*(?:(\d{0,4})d(\d{1,4})|(\d{1,9}))\s*(?=[+-]|$)")
_UNARMORED = 10


class Damage(NamedTuple):
    formula: str
    types: list[str]


def whole(value: object) -> int:
    """Numbers are stored as numbers, strings, blanks or nulls."""
    if value is None or type(value) is int:
        return value or 0
    found = re.fullmatch(r"\s*([+-]?\d{1,9})(?:\.\d*)?\s*", str(value))
    return int(found[1]) if found else 0


def listed(value: object) -> list[Any]:
    """Collections are stored as lists or as objects keyed by id, and one member may stand alone."""
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list) else [value] if value else []


def average(formula: str) -> int | None:
    """Of a sum of dice and whole numbers; None for anything else."""
    doubled = cursor = 0
    while term := _TERM.match(formula, cursor):
        sign, count, sides, number = term.groups()
        doubled += (2 * int(number) if number else int(count or 1) * (int(sides) + 1)) * (-1 if sign == "-" else 1)
        cursor = term.end()
    return doubled // 2 if formula and cursor == len(formula) else None


def _added(*terms: object) -> str:
    return " + ".join(str(term) for term in terms if term and term != "0").replace("+ -", "- ")


@lru_cache(maxsize=64)
def data_of(document: Document | None) -> Data:
    data = document.fields().get("system") if document else None
    return data if isinstance(data, dict) else {}


class Creature:
    def __init__(self, actor: Document) -> None:
        self.actor = actor
        self.data = data_of(actor)

    def modifier(self, ability: str) -> int:
        score = dig(self.data, f"abilities.{ability}.value")
        return 0 if score is None else (whole(score) - 10) // 2

    def items(self, subtype: str) -> list[Data]:
        return [data_of(item) for item in self.actor.children if item.subtype == subtype]

    @property
    def level(self) -> int:
        return sum(whole(each.get("levels")) for each in self.items("class"))

    @property
    def proficiency(self) -> int:
        return (max(whole(dig(self.data, "details.cr")), self.level, 1) + 7) // 4

    @property
    def spellcasting(self) -> str:
        return str(dig(self.data, "attributes.spellcasting") or "int")

    def dc(self, ability: str) -> int:
        return 8 + self.proficiency + self.modifier(ability)

    def save(self, ability: str) -> int:
        return self.modifier(ability) + self.proficiency * whole(dig(self.data, f"abilities.{ability}.proficient"))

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
            return whole(dig(self.data, "attributes.ac.flat")) + (shield if calculation == "natural" else 0)
        if calculation != "default":
            return None
        kind = next((kind for kind in ("heavy", "medium", "light") if kind in worn), None)
        dexterity, cap = self.modifier("dex"), dig(worn.get(kind), "armor.dex")
        dexterity = 0 if kind == "heavy" else dexterity if cap is None else min(dexterity, whole(cap))
        return (_armor_value(worn.get(kind)) or _UNARMORED) + dexterity + shield

    def value(self, path: str) -> object:
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["abilities", ability, "mod" | "dc" as part] if ability in ABILITIES:
                return self.modifier(ability) if part == "mod" else self.dc(ability)
            case ["attributes", "spell", "dc"] | ["attributes", "spelldc"]:
                return self.dc(self.spellcasting)
            case ["skills", skill, "passive" | "total" as part] if skill in SKILLS:
                return self.skill(skill) + (10 if part == "passive" else 0)
            case ["details", "type", "config", "label"]:
                return str(dig(self.data, "details.type.value") or "").title() or None
            case ["details", "level"]:
                return self.level or None
            case ["classes", name, "levels"]:
                return next(
                    (each.get("levels") for each in self.items("class") if each.get("identifier") == name), None
                )
        return dig(self.data, path)


def _armor_value(item: Data | None) -> int:
    return whole(dig(item, "armor.value")) + whole(dig(item, "armor.magicalBonus"))


class Usage:
    """An item used by an actor, through one of its activities. Any of the three may be missing."""

    def __init__(self, actor: Document | None, item: Document | None, wanted: str | None, *types: str) -> None:
        self.creature = Creature(actor) if actor else None
        self.item = data_of(item)
        self.is_spell = bool(item and item.subtype == "spell")
        activities = [each for each in listed(self.item.get("activities")) if isinstance(each, dict)]
        chosen = (each for each in activities if each.get("_id") == wanted or (not wanted and _fits(each, types)))
        self.activity: Data = next(chosen, {})

    def inherited(self, group: str) -> Data:
        """An activity takes its range, target and duration from the item unless it overrides them."""
        own, items = self.activity.get(group), self.item.get(group)
        found = items if (self.is_spell and not dig(own, "override")) or not own else own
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
        if not ability and ("fin" in listed(self.item.get("properties")) or dig(self.item, "type.value") == "natural"):
            return max(creature.modifier("str"), creature.modifier("dex"))
        # A thrown melee weapon keeps to Strength.
        melee_weapon = str(dig(self.item, "type.value")).endswith("M")
        return creature.modifier(ability or ("dex" if self.is_ranged and not melee_weapon else "str"))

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
        return self.modifier + proficiency + bonus + whole(self.item.get("magicalBonus"))

    def dc(self, group: str) -> int | None:
        calculation = dig(self.activity, f"{group}.dc.calculation")
        if not calculation:
            return average(self.filled(dig(self.activity, f"{group}.dc.formula")))
        if not self.creature:
            return None
        casting = self.item.get("ability") or self.creature.spellcasting
        return self.creature.dc(calculation if calculation in ABILITIES else casting)

    def damage(self, two_handed: bool = False) -> list[Damage]:
        parts = [self.activity.get("healing"), *listed(dig(self.activity, "damage.parts"))]
        found = [self._part(part) for part in parts if isinstance(part, dict)]
        base = dig(self.item, "damage.base")
        if dig(self.activity, "damage.includeBase") and isinstance(base, dict):
            formula, types = self._part(self._versatile(base) if two_handed else base)
            gains = "d" in formula and "@mod" not in f"{base.get('bonus')}{dig(base, 'custom.formula')}"
            if formula:
                magic = whole(self.item.get("magicalBonus"))
                found.insert(0, Damage(_added(formula, self.modifier if gains else 0, magic), types))
        return [part for part in found if part.formula]

    def _versatile(self, base: Data) -> Data:
        versatile = dig(self.item, "damage.versatile")
        stated = {key: value for key, value in versatile.items() if value} if isinstance(versatile, dict) else {}
        if not dig(stated, "custom.formula"):
            stated.pop("custom", None)
        return base | {"denomination": min(whole(base.get("denomination")) + 2, 12)} | stated

    def _part(self, part: Data) -> Damage:
        dice = f"{whole(part.get('number')) or 1}d{part['denomination']}" if part.get("denomination") else ""
        custom = dig(part, "custom.enabled") and dig(part, "custom.formula")
        formula = self.filled(custom) if custom else _added(dice, self.filled(part.get("bonus")))
        return Damage(formula, [str(kind) for kind in listed(part.get("types"))])

    def value(self, path: str) -> object:
        """The roll data at `@path`, if it is a number or a text."""
        found: object
        if path == "mod":
            found = self.modifier if self.creature else None
        elif path.startswith("item."):
            found = dig(self.item, path.removeprefix("item."))
        else:
            found = self.creature and self.creature.value(path)
        return looked_up(found)

    def filled(self, formula: object) -> str:
        def fill(path: re.Match[str]) -> str:
            value = self.value(path[1])
            return described(path[1]) if value is None else str(value)

        return re.sub(r"\s*\+\s*0$", "", DATA_PATH.sub(fill, str(formula or ""))).replace("+ -", "- ").strip()


def _fits(activity: Data, types: tuple[str, ...]) -> bool:
    if activity.get("type") == "save" and "damage" in types:
        return bool(dig(activity, "damage.parts"))
    return activity.get("type") in types


def described(path: str) -> str:
    """Words for roll data that only a character in play has."""
    match path.split("."):
        case ["abilities", ability, "mod" | "dc" as part] if ability in ABILITIES:
            return f"{'' if part == 'mod' else '8 + Proficiency Bonus + '}{ABILITIES[ability]} modifier"
        case ["attributes", "spell", "dc"] | ["attributes", "spelldc"]:
            return "spell save DC"
        case ["mod"]:
            return "ability modifier"
        case ["prof"]:
            return "Proficiency Bonus"
        case ["classes", name, "levels"]:
            return f"{name.title()} level"
        case ["scale", _, name, *_]:
            return path_words(name).title()
    return path_words(path)
