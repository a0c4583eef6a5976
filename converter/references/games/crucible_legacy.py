"""Crucible's defenses, as its rules pages printed them from 0.7.0 to 0.9.4."""

from converter.references.games import crucible
from converter.references.games.crucible import ability_defense, healing_threshold, physical_defense, rallying_threshold

SUPERSEDED = (
    "These are the formulas that Crucible's rules pages printed from 0.7.0 to 0.9.4. Fortitude, Willpower and Reflex "
    "divide the ability sum by 2 in them; the game's code divided by 4 all that time, and the pages say 4 since 0.9.5. "
    "The reference 'crucible' replaces this one."
)

RANGES = crucible.RANGES


def fortitude_defense(strength: int, wisdom: int, fortitude_bonus: int) -> int:
    return ability_defense(strength + wisdom, 2, fortitude_bonus)


def willpower_defense(toughness: int, presence: int, willpower_bonus: int) -> int:
    return ability_defense(toughness + presence, 2, willpower_bonus)


def reflex_defense(dexterity: int, intellect: int, reflex_bonus: int) -> int:
    return ability_defense(dexterity + intellect, 2, reflex_bonus)


__all__ = [
    "fortitude_defense",
    "healing_threshold",
    "physical_defense",
    "rallying_threshold",
    "reflex_defense",
    "willpower_defense",
]
