"""Finds the fields of a record that hold text."""

import re
from collections.abc import Iterator
from typing import Any

from converter.markup.enrichers import spaced
from converter.systems.base import Field
from converter.systems.core import is_private

_DESCRIPTIVE = re.compile(r"description|biography|notes|^bio$", re.IGNORECASE)
# Scripts build HTML in their strings, and a key with a dot cannot be a step of a path.
_NOT_TEXT = re.compile(r"(?<!de)script|macro|command|code$|\.", re.IGNORECASE)
_PLAIN_KEYS = ("system", "data", "details", "description", "biography", "value", "public", "full")
_TAGGED = re.compile(r"</(?:p|h\d|div|section|li|td|b|i|em|strong|span|a)>|<(?:p|br ?/?)>|@UUID\[")


def discovered_fields(data: Any, path: tuple[str, ...] = ("system",)) -> Iterator[Field]:
    """For a system that we do not know: whatever is HTML, or is called a description."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if isinstance(value, dict | list | str) and value and not _NOT_TEXT.search(str(key)):
                yield from discovered_fields(value, (*path, str(key)))
    elif isinstance(data, str):
        # The text itself is often one level below the field that names it: description.value, notes.gm.
        names = path[-2:] if path[-1] in _PLAIN_KEYS or is_private(path[-1]) else path[-1:]
        if _TAGGED.search(data) or any(map(_DESCRIPTIVE.search, names)):
            words = [key for key in path if key not in _PLAIN_KEYS and not key.isdigit()]
            label = spaced(words[-1]).capitalize() if words else None
            yield Field(".".join(path), label, private=any(map(is_private, path)))
