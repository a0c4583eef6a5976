"""Genesys's derived attributes."""

RANGES = {
    **dict.fromkeys(("brawn", "willpower"), (1, 6)),
    **dict.fromkeys(("species_wound_threshold", "species_strain_threshold"), (1, 20)),
    "soak": (0, 20),
    "incoming_damage": (0, 50),
}


def wound_threshold(species_wound_threshold: int, brawn: int) -> int:
    """Fixed at creation: `brawn` is the rating once starting XP is spent, and later increases do not count."""
    return species_wound_threshold + brawn


def strain_threshold(species_strain_threshold: int, willpower: int) -> int:
    """Fixed at creation, as the wound threshold is."""
    return species_strain_threshold + willpower


def soak(brawn: int) -> int:
    """Before armor and talents. Unlike the thresholds, it follows Brawn as that rises."""
    return brawn


def defense() -> int:
    """Melee and ranged alike, before armor, cover and talents."""
    return 0


def wounds(incoming_damage: int, soak: int) -> int:
    return max(incoming_damage - soak, 0)
