"""File names that are readable, stable, and safe on Windows and macOS whatever the title."""

import re
import unicodedata
from collections.abc import Iterable

from converter.arithmetic.names import letter_runs

_MOST_CHARACTERS, _MOST_BYTES = 60, 120
_DEVICE = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?=\s*(?:\.|$))", re.IGNORECASE)
# Windows forbids the first nine, and Obsidian's links cannot hold the rest.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*#^\[\]%]')


def slug(title: str) -> str:
    return _finished("-".join(letter_runs(_composed(title).lower())))


def readable(title: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in unicodedata.normalize("NFC", title))
    return _finished(" ".join(_FORBIDDEN.sub(" ", printable).split()))


def natural_order(title: str) -> list[str]:
    """Gives a key that sorts "Level 2" before "Level 10"."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", title.casefold())]


def _composed(title: str) -> str:
    return re.sub("['’]", "", unicodedata.normalize("NFC", title))


def _finished(name: str) -> str:
    name = name.lstrip(". ")[:_MOST_CHARACTERS].encode()[:_MOST_BYTES].decode(errors="ignore").rstrip(". -")
    return _DEVICE.sub(r"\g<0>_", name, count=1) if _DEVICE.match(name) else name or "untitled"


class Namer:
    """Gives out the names within one folder, no two alike even where case is ignored."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._uses = dict.fromkeys(reserved, 1)

    def unique(self, name: str, identifier: str = "") -> str:
        """Gives a free name. On a clash it adds the id, since a count would shift when another namesake is added."""
        if name.casefold() in self._uses and identifier:
            name = f"{name}-{slug(identifier)}"
        candidate = name
        while candidate.casefold() in self._uses:
            self._uses[name.casefold()] += 1
            candidate = f"{name}-{self._uses[name.casefold()]}"
        self._uses[candidate.casefold()] = 1
        return candidate
