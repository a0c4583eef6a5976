"""What the checks of data know about particular game systems."""

from converter.systems.data.base import Conventions
from converter.systems.data.fifth_edition import BLACK_FLAG, DND5E
from converter.systems.data.paizo import PF2E, SFRPG

_CONVENTIONS = {"black-flag": BLACK_FLAG, "dnd5e": DND5E, "pf2e": PF2E, "sf2e": PF2E, "sfrpg": SFRPG}
_UNKNOWN = Conventions()


def conventions_of(system: str) -> Conventions:
    """Gives the conventions of a system. They are empty for one that is not known."""
    return _CONVENTIONS.get(system, _UNKNOWN)
