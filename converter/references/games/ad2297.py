"""2297 AD's derived attributes and defenses. Attributes are ranked from 0 up, and 10 is the human peak."""

RANGES = {
    **dict.fromkeys(("strength", "vitality", "agility", "cunning", "intellect", "resolve", "presence"), (0, 20)),
    **dict.fromkeys(("dodge", "parry", "grit", "poise", "will", "relevant_defense"), (0, 54)),
    "brawl_or_melee_skill": (0, 20),
}


def edge() -> int:
    return 1


def essence() -> int:
    return 6


def initiative(d6: int, agility: int, cunning: int) -> int:
    return d6 + agility + cunning


def health(strength: int, vitality: int) -> int:
    return 11 + strength + 2 * vitality


def stamina(vitality: int, resolve: int) -> int:
    return 11 + 2 * vitality + resolve


def dodge(agility: int, cunning: int) -> int:
    return 14 + agility + cunning


def dodge_medium_armor(dodge: int) -> int:
    return dodge - 2


def dodge_heavy_armor(dodge: int) -> int:
    return dodge - 5


def dodge_combat_walker(dodge: int) -> int:
    return dodge - 10


def parry(brawl_or_melee_skill: int) -> int:
    """Melee when armed, Brawl when not."""
    return 11 + brawl_or_melee_skill


def grit(strength: int, vitality: int) -> int:
    return 14 + strength + vitality


def poise(resolve: int, presence: int) -> int:
    return 14 + resolve + presence


def will(intellect: int, resolve: int) -> int:
    return 14 + intellect + resolve


def active_defense(relevant_defense: int) -> int:
    """What a defender who rolls adds to 2d10."""
    return relevant_defense - 10


def dodge_active(dodge: int) -> int:
    return active_defense(dodge)


def parry_active(parry: int) -> int:
    return active_defense(parry)


def grit_active(grit: int) -> int:
    return active_defense(grit)


def poise_active(poise: int) -> int:
    return active_defense(poise)


def will_active(will: int) -> int:
    return active_defense(will)
