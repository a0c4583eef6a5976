"""Remembers which strings of a folder are copies of the source, to tell them from translations later."""

import hashlib
import json
from pathlib import Path
from typing import Any

from converter.model import CompendiumError, Pointer
from converter.read.babele import strings_in
from converter.read.structured import value_at

FILE_NAME = ".compendium-extract"


class Copied(str):
    """A string that is the source's own. Any other string is somebody's work, and is never replaced."""

    __slots__ = ()


class Record:
    """Holds a short hash of each copied string with its place, by the name of its file."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._hashes = _read(self.path) if self.path.exists() else {}

    def mark(self, name: str, data: dict[str, Any]) -> None:
        """Turns each string of a file that is still as it was copied into a `Copied`."""
        known = set(self._hashes.get(name, ()))
        for pointer, text in list(strings_in(data)):
            if _hash(pointer, text) in known:
                value_at(data, pointer[:-1])[pointer[-1]] = Copied(text)

    def note(self, name: str, data: dict[str, Any]) -> None:
        """Remembers the `Copied` strings of a file, in place of its earlier ones."""
        copied = ((pointer, text) for pointer, text in strings_in(data) if isinstance(text, Copied))
        self._hashes[name] = sorted(_hash(pointer, text) for pointer, text in copied)

    def text(self) -> str:
        return json.dumps(self._hashes, indent=0, sort_keys=True) + "\n"


def _hash(pointer: Pointer, text: str) -> str:
    return hashlib.sha256(json.dumps([pointer, text]).encode()).hexdigest()[:12]


def _read(path: Path) -> dict[str, list[str]]:
    try:
        return {str(name): list(map(str, hashes)) for name, hashes in json.loads(path.read_text("utf-8-sig")).items()}
    except (ValueError, AttributeError, TypeError, RecursionError) as error:
        message = f"{path} is damaged. Restore it, or delete it to have every string here kept as a translation"
        raise CompendiumError(message) from error
