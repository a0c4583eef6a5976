"""Against the Darkmaster's derived attributes. Stats are bonuses to a d100 roll, and can be negative."""

RANGES = {
    **dict.fromkeys(("swiftness", "fortitude", "wisdom", "wits", "bearing", "mp_stat"), (-20, 50)),
    **dict.fromkeys(("kin_bonus", "special_modifiers"), (-20, 40)),
    **dict.fromkeys(("kin_mp_bonus", "vocation_mp_gain"), (0, 10)),
    **dict.fromkeys(("is_wizard", "is_animist"), (0, 1)),
    "body_skill_bonus": (-20, 200),
    "kin_modifier": (0, 100),
    "move_rate": (0, 30),
}


def move_rate() -> int:
    return 15


def move_rate_sprinting(move_rate: int) -> int:
    return 2 * move_rate


def defense(swiftness: int) -> int:
    return max(swiftness, 0)


def toughness_save_roll(fortitude: int, kin_bonus: int, special_modifiers: int) -> int:
    return fortitude + 5 + kin_bonus + special_modifiers


def willpower_save_roll(wisdom: int, kin_bonus: int, special_modifiers: int) -> int:
    return wisdom + 5 + kin_bonus + special_modifiers


def total_hit_points(body_skill_bonus: int, kin_modifier: int) -> int:
    return body_skill_bonus + kin_modifier


def mp_stat(is_wizard: int, is_animist: int, wits: int, wisdom: int, bearing: int) -> int:
    """The vocation chooses the stat."""
    if is_wizard:
        return wits
    return wisdom if is_animist else bearing


def magic_points(mp_stat: int, kin_mp_bonus: int, vocation_mp_gain: int) -> int:
    """At first level."""
    return mp_stat // 10 + kin_mp_bonus + vocation_mp_gain
