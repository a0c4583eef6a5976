"""Crucible's defenses, as the game computes them."""

from fractions import Fraction
from math import floor

RANGES = {
    **dict.fromkeys(("strength", "toughness", "dexterity", "wisdom", "presence", "intellect"), (0, 12)),
    **dict.fromkeys(("armor", "dodge", "parry", "block"), (0, 20)),
    **dict.fromkeys(("fortitude_bonus", "willpower_bonus", "reflex_bonus", "bonus"), (-6, 12)),
    **dict.fromkeys(("wounds", "madness"), (0, 400)),
    "base_armor": (4, 18),
    "size": (1, 20),
}

# These are in other chapters than the six defenses.
OPTIONAL = [
    "base_dodge_heavy",
    "base_dodge_light",
    "base_dodge_medium",
    "base_dodge_natural",
    "base_dodge_unarmored",
    "base_engagement",
]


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


def base_dodge_unarmored() -> int:
    return 8


def base_dodge_light(base_armor: int) -> int | str:
    return 10 - base_armor // 2 if 4 <= base_armor <= 8 else "out of range"


def base_dodge_medium(base_armor: int) -> int | str:
    return 10 - (base_armor + 1) // 2 if 9 <= base_armor <= 13 else "out of range"


def base_dodge_heavy(base_armor: int) -> int | str:
    return 10 - (base_armor + 2) // 2 if 14 <= base_armor <= 18 else "out of range"


def base_dodge_natural(base_armor: int) -> int:
    return 10 - base_armor // 2


def base_engagement(size: int = 4) -> int:
    """An adversary gains 1 for every two sizes over 4, rounded up. A hero has 1, as an adversary of size 4 does."""
    return 1 + (max(size - 4, 0) + 1) // 2


__all__ = [
    *OPTIONAL,
    "fortitude_defense",
    "healing_threshold",
    "physical_defense",
    "rallying_threshold",
    "reflex_defense",
    "willpower_defense",
]
