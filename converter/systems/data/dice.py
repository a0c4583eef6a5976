"""The dice that an item rolls. Systems borrow these shapes from each other, so all are looked for in every system."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from converter.facts import Data
from converter.foundry.mapping import members_of
from converter.model import Pointer

DICE = re.compile(r"(?<![\w.])([0-9]{1,3})d([0-9]{1,3})(?![\w.]\w|\w)")

COMMANDS_WITH_DICE = ("[[/damage", "[[/heal", "[[/healing", "@Damage")
"""The enrichers of game systems that hold a formula."""

_ROLLED = re.compile(r"damage|heal", re.IGNORECASE)
# These change, describe or aim a roll, and do not hold its own dice.
_ASIDE = re.compile(
    r"scaling|critical|versatile|description|flavor|name|^(?:target|advancements?|consumption)$", re.IGNORECASE
)
_LONGEST_FORMULA = 200


class Rolled(NamedTuple):
    """One formula of damage or healing."""

    pointer: Pointer
    dice: tuple[str, ...]
    """Such as `3d6`. It is empty if they depend on a reference."""


def rolled_by(data: Data) -> list[Rolled]:
    """Gives the formulas of damage and healing in an item's record that have, or may have, dice."""
    found: list[Rolled] = []
    _search({"system": data.get("system")}, (), False, found)
    return found


@lru_cache(maxsize=4096)
def _role_of(key: str | int) -> Literal["aside", "rolled", "other"]:
    if _ASIDE.search(str(key)):
        return "aside"
    return "rolled" if _ROLLED.search(str(key)) else "other"


def _search(container: Any, pointer: Pointer, is_in_roll: bool, found: list[Rolled]) -> None:
    if is_in_roll and type(container) is dict and "denomination" in container:
        found += _in_parts(container, pointer)
        return
    for key, value in members_of(container):
        kind = type(value)
        may_have_dice = ("d" in value or "@" in value) if kind is str else value and kind in (dict, list)
        if not may_have_dice or (role := _role_of(key)) == "aside":
            continue
        is_rolled = is_in_roll or role == "rolled"
        if kind is not str:
            _search(value, (*pointer, key), is_rolled, found)
        elif is_rolled:
            found += _in_formula(value, (*pointer, key))


def _in_formula(formula: str, pointer: Pointer) -> Iterator[Rolled]:
    if len(formula) > _LONGEST_FORMULA:
        return
    if re.search(r"\)d[0-9(@]|d[(@]|@scale", formula):
        yield Rolled(pointer, ())
    elif dice := tuple(found[0] for found in DICE.finditer(formula)):
        yield Rolled(pointer, dice)


def _in_parts(part: Data, pointer: Pointer) -> Iterator[Rolled]:
    """Reads a roll that is stored as a count, faces and a bonus, unless a custom formula replaces them."""
    custom = part.get("custom")
    if isinstance(custom, dict) and custom.get("enabled"):
        yield from _in_formula(str(custom.get("formula")), (*pointer, "custom", "formula"))
        return
    if part.get("number") and part.get("denomination"):
        yield Rolled((*pointer, "number"), (f"{part['number']}d{part['denomination']}",))
    yield from _in_formula(str(part.get("bonus")), (*pointer, "bonus"))
