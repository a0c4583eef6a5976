"""The dice that an item rolls, by its data."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from converter.facts import Data
from converter.model import Pointer

DICE = re.compile(r"(?<![\w.])([0-9]{1,3})d([0-9]{1,3})(?![\w.]\w|\w)")

_ROLLED = re.compile(r"damage|heal", re.IGNORECASE)
# These change or describe a roll, and are not its own dice.
_ASIDE = re.compile(r"scaling|critical|versatile|description|flavor|name", re.IGNORECASE)
_LONGEST_FORMULA = 200


class Rolled(NamedTuple):
    """One formula of damage or healing."""

    pointer: Pointer
    dice: tuple[str, ...]
    """Such as `3d6`. It is empty if they depend on a reference."""


def rolled_by(data: Data) -> list[Rolled]:
    """Return the formulas of damage and healing in an item's record that have, or may have, dice."""
    return list(_search(data.get("system"), ("system",), is_rolled=False))


def _search(value: Any, pointer: Pointer, is_rolled: bool) -> Iterator[Rolled]:
    if isinstance(value, str):
        if is_rolled:
            yield from _in_formula(value, pointer)
    elif is_rolled and isinstance(value, dict) and "denomination" in value:
        yield from _in_parts(value, pointer)
    elif isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            if member and not _ASIDE.search(str(key)):
                yield from _search(member, (*pointer, key), is_rolled or bool(_ROLLED.search(str(key))))


def _in_formula(formula: str, pointer: Pointer) -> Iterator[Rolled]:
    if len(formula) > _LONGEST_FORMULA:
        return
    if re.search(r"\)d[0-9(@]|d[(@]|@scale", formula):
        yield Rolled(pointer, ())
    elif dice := tuple(found[0] for found in DICE.finditer(formula)):
        yield Rolled(pointer, dice)


def _in_parts(part: Data, pointer: Pointer) -> Iterator[Rolled]:
    """Read a roll that is stored as a count, faces and a bonus, unless a custom formula replaces them."""
    custom = part.get("custom")
    if isinstance(custom, dict) and custom.get("enabled"):
        yield from _in_formula(str(custom.get("formula")), (*pointer, "custom", "formula"))
        return
    if part.get("number") and part.get("denomination"):
        yield Rolled((*pointer, "number"), (f"{part['number']}d{part['denomination']}",))
    yield from _in_formula(str(part.get("bonus")), (*pointer, "bonus"))
