"""Tells the keys that a system chose, such as `price`, from those that are made for each entry, such as ids."""

import re
from functools import lru_cache

from converter.foundry.links import ID
from converter.profile.model import ANY_KEY

_CAMEL_CASE = re.compile(r"[a-z]{2,}(?:[A-Z][a-z]+)*(?:[A-Z]{2,3})?")


@lru_cache(maxsize=4096)
def looks_like_id(text: str) -> bool:
    """Whether a text is an id. `damageImmunities` has 16 letters too, but is made of words."""
    return bool(ID.fullmatch(text)) and not _CAMEL_CASE.fullmatch(text)


def general_key(key: str, value: object) -> str:
    """Gives `ANY_KEY` if the key only identifies one entry among others of its kind. Otherwise gives the key."""
    is_own_id = isinstance(value, dict) and value.get("_id") == key
    return ANY_KEY if is_own_id or key.isdigit() or looks_like_id(key) else key
