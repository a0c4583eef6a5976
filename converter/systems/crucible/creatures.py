"""The numbers that Crucible derives for heroes and adversaries, before talents and effects change them."""

import math
from fractions import Fraction
from typing import NamedTuple

from converter.model import Document, dig
from converter.systems.base import Data, RenderContext, as_int, as_list
from converter.systems.crucible.equipment import Equipment
from converter.systems.crucible.terms import ABILITIES, SKILLS


class _Rank(NamedTuple):
    threat_factor: Fraction
    action: int
    heroism: int
    focus_bonus: int


_RANKS = {
    "minion": _Rank(Fraction(1, 2), 4, 0, 0),
    "normal": _Rank(Fraction(1), 6, 1, 0),
    "elite": _Rank(Fraction(3, 2), 8, 2, 1),
    "boss": _Rank(Fraction(2), 10, 3, 2),
}
_HERO = _Rank(Fraction(1), 6, 3, 0)
_SAVES = {
    "fortitude": ("strength", "wisdom"),
    "reflex": ("dexterity", "intellect"),
    "willpower": ("toughness", "presence"),
}
_TIE_ORDER = ("toughness", "strength", "dexterity", "presence", "intellect", "wisdom")
_HIGHEST_RANK = 4


class Creature:
    def __init__(self, actor: Document, context: RenderContext) -> None:
        self._setting, self._data = context, context.data_of(actor)
        self._items = [item for item in actor.children if item.kind == "Item"]
        self._is_hero = actor.subtype == "hero"
        self._level = as_int(dig(self._data, "advancement.level"))
        rank = _RANKS.get(dig(self._data, "advancement.rank"), _RANKS["normal"])
        self._rank = _HERO if self._is_hero else rank
        self._threat_level = Fraction(1, 1 - self._level) if self._level < 0 else Fraction(self._level)
        self._threat = self._threat_level * self._rank.threat_factor
        scores = self._hero_scores() if self._is_hero else self._adversary_scores()
        self._scores = {name: self._with_bonus(name, score) for name, score in scores.items()}

    def values(self) -> Data:
        return {
            "abilities": self._scores,
            "size": self._movement("size", 4),
            "stride": self._movement("stride", 10),
            "resources": self._resources(),
            "defenses": self._defenses(),
            "skills": self._skills(),
            "resistances": self._resistances(),
        }

    def _number(self, path: str) -> int:
        return as_int(dig(self._data, path))

    def _movement(self, name: str, usual: int) -> int:
        origin = "ancestry" if self._is_hero else "taxonomy"
        return (self._number(f"details.{origin}.movement.{name}") or usual) + self._number(f"movement.{name}Bonus")

    def _with_bonus(self, ability: str, score: int) -> int:
        highest = 12 if self._is_hero else 18
        return min(max(score + self._number(f"abilities.{ability}.bonus"), 1), highest) if score else 0

    def _bonus(self, abilities: tuple[str, str]) -> int:
        """Gives a quarter of two scores. Halves round up."""
        return (sum(self._scores[name] for name in abilities) + 2) // 4

    def _hero_scores(self) -> dict[str, int]:
        favoured = dig(self._data, "details.ancestry.abilities")
        starts = {dig(favoured, "secondary"): 2, dig(favoured, "primary"): 3}
        return {
            name: starts.get(name, 1)
            + self._number(f"abilities.{name}.base")
            + self._number(f"abilities.{name}.increases")
            for name in ABILITIES
        }

    def _adversary_scores(self) -> dict[str, int]:
        """Starts from the taxonomy, and shares out the level's points in the proportions of the archetype."""
        bases = {name: self._number(f"details.taxonomy.abilities.{name}") for name in ABILITIES}
        weights = {name: self._number(f"details.archetype.abilities.{name}") for name in ABILITIES if bases[name] > 0}
        weights = {name: weight for name, weight in weights.items() if weight > 0}
        points = 5 + self._level if self._level > 0 else math.ceil(6 * self._threat)
        shares = {name: Fraction(points * weight, sum(weights.values())) for name, weight in weights.items()}
        scores = {name: bases[name] + math.floor(shares.get(name, 0)) for name in ABILITIES}

        def priority(name: str) -> tuple[Fraction, int, int]:
            """Ranks the abilities for the points that rounding down has left over."""
            return (1 - shares[name] % 1) / weights[name], -bases[name], _TIE_ORDER.index(name)

        left = points - sum(map(math.floor, shares.values()))
        for name in sorted(shares, key=priority)[:left]:
            scores[name] += 1
        return scores

    def _resources(self) -> dict[str, int]:
        score, rank = self._scores, self._rank
        base = (6 if self._is_hero else self._movement("size", 4) + 2) * max(self._level, 1)
        factor = self._threat if self._level < 1 and not self._is_hero else rank.threat_factor
        health = math.ceil((base + 4 * score["toughness"] + 2 * score["strength"]) * factor)
        morale = math.ceil((base + 4 * score["presence"] + 2 * score["wisdom"]) * factor)
        # A creature without a body or without a mind has one pool, which gains half of the other.
        if not score["toughness"]:
            health, morale = 0, (morale + health // 2 if score["presence"] else 0)
        elif not score["presence"]:
            health, morale = health + morale // 2, 0
        focus = math.ceil((score["wisdom"] + score["presence"] + score["intellect"]) / 2) + rank.focus_bonus
        return {"health": health, "morale": morale, "action": rank.action, "focus": focus, "heroism": rank.heroism}

    def _equipped(self, subtype: str) -> list[Document]:
        return [item for item in self._items if item.subtype == subtype and self._setting.data_of(item).get("equipped")]

    def _defenses(self) -> dict[str, int]:
        worn = Equipment(next(iter(self._equipped("armor")), None), self._setting).armor
        held = [
            Equipment(item, self._setting).weapon
            for item in self._equipped("weapon")
            if "natural" not in as_list(self._setting.data_of(item).get("properties"))
        ]
        physical = {
            "armor": worn["armor"],
            "dodge": worn["dodge"] + max(self._scores["dexterity"] - worn["scaling"], 0),
            "parry": sum(weapon.get("parry", 0) for weapon in held),
            "block": sum(weapon.get("block", 0) for weapon in held),
        }
        saves = {name: 12 + min(self._level, 0) + self._bonus(abilities) for name, abilities in _SAVES.items()}
        totals = {name: base + self._number(f"defenses.{name}.bonus") for name, base in (physical | saves).items()}
        return totals | {"physical": sum(totals[name] for name in physical)}

    def _skills(self) -> dict[str, int]:
        """Gives the bonus of each skill that it is trained in."""
        automatic = min(1 + int(self._threat_level // 6), _HIGHEST_RANK)
        ranks = dict.fromkeys(as_list(dig(self._data, "details.archetype.skills")), automatic)
        ranks |= dict.fromkeys(as_list(dig(self._data, "details.background.skills")), 1)
        for item in self._items:
            training = self._setting.data_of(item).get("training")
            if skill := dig(training, "type"):
                ranks[skill] = max(ranks.get(skill, 0), as_int(dig(training, "rank")))
        return {name: self._bonus(pair) + ranks[name] - 1 for name, pair in SKILLS.items() if ranks.get(name)}

    def _resistances(self) -> dict[str, int | str]:
        found: dict[str, int | str] = {}
        for kind, own in (self._data.get("resistances") or {}).items():
            if dig(own, "immune") or dig(self._data, f"details.taxonomy.resistances.{kind}.immune"):
                found[kind] = "immune"
            elif total := self._base_resistance(kind) + as_int(dig(own, "bonus")):
                found[kind] = total
        return found

    def _base_resistance(self, kind: str) -> int:
        if self._is_hero:
            inherited = dig(self._data, "details.ancestry.resistances")
            return {dig(inherited, "resistance"): 3, dig(inherited, "vulnerability"): -3}.get(kind, 0)
        step = self._number(f"details.taxonomy.resistances.{kind}.value")
        return math.floor(self._threat * step / 3) if step < 0 else math.ceil(self._threat * step * 2 / 3)
