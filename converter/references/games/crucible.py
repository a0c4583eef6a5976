"""Crucible's defenses, as the game computes them."""

from fractions import Fraction
from math import floor

RANGES = {
    **dict.fromkeys(("strength", "toughness", "dexterity", "wisdom", "presence", "intellect"), (0, 12)),
    **dict.fromkeys(("armor", "dodge", "parry", "block"), (0, 20)),
    **dict.fromkeys(("fortitude_bonus", "willpower_bonus", "reflex_bonus", "bonus"), (-6, 12)),
    **dict.fromkeys(("wounds", "madness"), (0, 400)),
}


def ability_defense(abilities: int, divisor: int, bonus: int) -> int:
    """Halves round up, as in JavaScript; Python's `round` would take them to the even number."""
    return 12 + floor(Fraction(abilities, divisor) + Fraction(1, 2)) + bonus


def physical_defense(armor: int, dodge: int, parry: int, block: int) -> int:
    return armor + dodge + parry + block


def fortitude_defense(strength: int, wisdom: int, fortitude_bonus: int) -> int:
    return ability_defense(strength + wisdom, 4, fortitude_bonus)


def willpower_defense(toughness: int, presence: int, willpower_bonus: int) -> int:
    return ability_defense(toughness + presence, 4, willpower_bonus)


def reflex_defense(dexterity: int, intellect: int, reflex_bonus: int) -> int:
    return ability_defense(dexterity + intellect, 4, reflex_bonus)


def healing_threshold(wounds: int, bonus: int) -> int:
    return 12 + wounds // 10 - bonus


def rallying_threshold(madness: int, bonus: int) -> int:
    return 12 + madness // 10 - bonus


__all__ = [
    "fortitude_defense",
    "healing_threshold",
    "physical_defense",
    "rallying_threshold",
    "reflex_defense",
    "willpower_defense",
]
