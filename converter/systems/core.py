"""What Foundry itself provides, whatever the game."""

import re
from collections.abc import Iterator
from typing import Any

from converter.markup.enrichers import Enricher, shown_formula, spaced
from converter.model import dig
from converter.systems.base import Field, Setting, System, text

ROLL_COMMANDS = ("r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr", "publicroll")
DATA_PATH = re.compile(r"@([A-Za-z][\w-]*(?:\.[\w-]+)*)")

_DESCRIPTION = (Field("description"),)
_DESCRIPTIVE = re.compile(r"description|biography|notes|^bio$", re.IGNORECASE)
_PRIVATE = re.compile(r"\b(?:gm|dm(?!g)|keeper|referee|secret(?!ar|ion)|private|hidden)")
# Scripts build HTML in their strings, and a key with a dot cannot be a step of a path.
_NOT_TEXT = re.compile(r"(?<!de)script|macro|command|code$|\.", re.IGNORECASE)
_PLAIN_KEYS = ("system", "data", "details", "description", "biography", "value", "public", "full")
_TAGGED = re.compile(r"</(?:p|h\d|div|section|li|td|b|i|em|strong|span|a)>|<(?:p|br ?/?)>|@UUID\[")


def path_words(path: str) -> str:
    """`abilities.wis.mod` as words, for a value that only a running game knows."""
    return " ".join(part for part in re.split(r"[.-]", path) if part != "value")


def _roll(enricher: Enricher, setting: Setting) -> str:
    def value(path: re.Match[str]) -> str:
        owner = setting.actor or setting.item
        found = dig(owner.fields().get("system"), path[1]) if owner else None
        return str(found) if isinstance(found, int | float) else path_words(path[1])

    return text(enricher.label or DATA_PATH.sub(value, shown_formula(enricher.body)))


CORE = System(
    id="",
    fields={
        "ActiveEffect": _DESCRIPTION,
        "Adventure": (Field("caption"), Field("description")),
        "Card": (Field("description"), Field("faces.*.text"), Field("back.text")),
        "Cards": _DESCRIPTION,
        "Folder": _DESCRIPTION,
        "JournalEntry": (Field("content"),),
        "JournalEntryPage": (Field("text.content"),),
        "Playlist": _DESCRIPTION,
        "PlaylistSound": _DESCRIPTION,
        "RollTable": _DESCRIPTION,
        "TableResult": (Field("description"), Field("text")),
    },
    enrichers={"[[": _roll} | {f"[[/{command}": _roll for command in ROLL_COMMANDS},
    ignores_case=True,
)


def is_private(key: str) -> bool:
    """Whether a field's name says that it is for the game master."""
    return bool(_PRIVATE.search(spaced(key).lower()))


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
