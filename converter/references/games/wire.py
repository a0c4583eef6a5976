"""WIRE's derived attributes. Primary attributes are 0 or more."""

from fractions import Fraction

RANGES = {
    **dict.fromkeys(("strength", "dexterity", "constitution", "intuition", "resolve", "composure"), (0, 30)),
    "reaction": (0, 60),
    "permanent_health": (20, 80),
}


def maximum_lift(strength: int, resolve: int) -> int:
    """In kilograms."""
    return (strength + resolve) * 10


def maximum_load(strength: int, resolve: int) -> int:
    """In kilograms."""
    return (strength + resolve) * 2


def permanent_health(constitution: int, resolve: int) -> int:
    return 20 + constitution + resolve


def temporary_health(permanent_health: int) -> int:
    return permanent_health


def temporary_health_max(permanent_health: int) -> Fraction:
    return permanent_health * Fraction(3, 2)


def willpower(resolve: int, composure: int) -> int:
    return 20 + resolve + composure


def permanent_health_at_death() -> int:
    return -10


def temporary_health_at_death() -> int:
    return -20


def willpower_at_death() -> int:
    return -20


def reaction(dexterity: int, intuition: int) -> int:
    return dexterity + intuition


def action_points(reaction: int, constitution: int, composure: int) -> int:
    total = 10 + reaction + constitution + composure
    return 1 if total < 0 else total
