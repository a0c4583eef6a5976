"""What Foundry itself provides, whatever the game."""

import re

from converter.markup.enrichers import Enricher, shown_formula, spaced
from converter.model import dig
from converter.systems.base import Field, Setting, System, text

ROLL_COMMANDS = ("r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr", "publicroll")
DATA_PATH = re.compile(r"@([A-Za-z][\w-]*(?:\.[\w-]+)*)")

_DESCRIPTION = (Field("description"),)
_PRIVATE = re.compile(r"\b(?:gm|dm(?!g)|keeper|referee|secret(?!ar|ion)|private|hidden)")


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
