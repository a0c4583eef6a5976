"""The data of dnd5e, and of Black Flag, which is built on the same plan."""

import re
from collections.abc import Iterator

from converter.facts import Data
from converter.model import dig
from converter.systems.data.base import Conventions, Save, entries, texts, whole_number

_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_ROLL_DATA = ("abilities", "attributes", "classes", "details", "item", "mod", "name", "prof", "scale", "scaling")
_NOT_LINKS = re.compile(r"system\.advancement\.\*\.value\.|system\.favorites\.|system\.text\.")


def _identifier(stated: object, name: object) -> str:
    """Gives the stated identifier, or else the one that the systems make from a name."""
    if stated and isinstance(stated, str):
        return stated
    words = re.split(r"[\s/|\\-]+", name.strip()) if isinstance(name, str) else []
    return "-".join(re.sub(r"\W", "", word).lower() for word in words)


def _scale_values(item: Data) -> Iterator[str]:
    own = _identifier(dig(item, "system.identifier.value") or dig(item, "system.identifier"), item.get("name"))
    for _, advancement in entries(dig(item, "system.advancement")):
        if isinstance(dig(advancement, "configuration.scale"), dict):
            stated = dig(advancement, "configuration.identifier") or advancement.get("identifier")
            owner = dig(advancement, "level.classIdentifier") or own
            yield f"scale.{owner}.{_identifier(stated, advancement.get('title'))}"
            if owner == own:
                yield f"scale.{own}."


def _dnd5e_saves(item: Data) -> Iterator[Save]:
    for key, activity in entries(dig(item, "system.activities")):
        if activity.get("type") == "save":
            fixed = None if dig(activity, "save.dc.calculation") else dig(activity, "save.dc.formula")
            pointer = ("system", "activities", key, "save")
            yield Save(pointer, texts(dig(activity, "save.ability")), whole_number(fixed))
    # Before activities, an item had one saving throw.
    if not dig(item, "system.activities") and (abilities := texts(dig(item, "system.save.ability"))):
        fixed = dig(item, "system.save.dc") if dig(item, "system.save.scaling") == "flat" else None
        yield Save(("system", "save"), abilities, whole_number(fixed))


def _black_flag_saves(item: Data) -> Iterator[Save]:
    for key, activity in entries(dig(item, "system.activities")):
        if activity.get("type") in ("save", "savingThrow"):
            # Older activities have no `save` around these fields.
            inner = ("system", "save") if dig(activity, "system.save") else ("system",)
            save = dig(activity, ".".join(inner))
            fixed = dig(save, "dc.formula") if dig(save, "dc.ability") == "custom" else None
            yield Save(("system", "activities", key, *inner), texts(dig(save, "ability")), whole_number(fixed))


DND5E = Conventions(
    not_links=_NOT_LINKS,
    references=(*_ROLL_DATA, *(f"abilities.{name[:3].lower()}.mod" for name in _ABILITIES), "item.level"),
    defined_paths=_scale_values,
    save_names={name[:3].lower(): name for name in _ABILITIES},
    saves=_dnd5e_saves,
)

BLACK_FLAG = Conventions(
    not_links=_NOT_LINKS,
    references=(*_ROLL_DATA, *(f"abilities.{name.lower()}.mod" for name in _ABILITIES)),
    defined_paths=_scale_values,
    save_names={name.lower(): name for name in _ABILITIES},
    saves=_black_flag_saves,
)
