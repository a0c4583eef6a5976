"""Game systems: where each keeps its HTML, and what its enrichers display."""

import re

from converter.foundry.mapping import COLLECTIONS
from converter.systems.base import Callout, System
from converter.systems.core import CORE
from converter.systems.crucible import CRUCIBLE
from converter.systems.dnd5e import DND5E
from converter.systems.draw_steel import DRAW_STEEL
from converter.systems.pf2e import PF2E, SF2E

SYSTEMS = {system.id: system for system in (CRUCIBLE, DND5E, DRAW_STEEL, PF2E, SF2E)}

# Loose HTML does not say which system it is from, and no two use one class for different things.
CALLOUTS: dict[str, Callout] = {name: each for system in SYSTEMS.values() for name, each in system.callouts.items()}

# Nor does a translation always say so.
PARTS = {path.rpartition(".")[2]: kind for system in SYSTEMS.values() for path, kind in system.parts.items()}
"""The fields of a Babele entry that hold the parts of a system's data, and the class of those parts."""

ENTRY_COLLECTIONS = COLLECTIONS | PARTS
"""All the fields of a Babele entry that hold further entries, and their class."""

_MENTION = re.compile(rf"Compendium\.({'|'.join(SYSTEMS)})\.")


def system_named(identifier: str) -> System:
    return SYSTEMS.get(identifier, CORE)


def system_mentioned(source: str) -> str:
    """Gives the known system whose packs a text links to, for files that do not name theirs."""
    found = _MENTION.search(source)
    return found[1] if found else ""
