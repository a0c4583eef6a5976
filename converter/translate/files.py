"""Reads and saves the JSON files of a translation, and refuses one that could not be saved again whole."""

import copy
import json
import os
import re
from itertools import count
from pathlib import Path
from typing import Any

from converter.model import CompendiumError, File
from converter.read.babele import is_translation
from converter.read.files import UnreadableError, read_text
from converter.read.repeated_keys import repeated_keys
from converter.read.structured import parse_json
from converter.translate.record import Record
from converter.write.disk import write_atomically

Data = dict[str, Any]

_INDENT = re.compile(r"\n([ \t]+)\S")


class JsonFile:
    """A file of the folder, which may not exist yet. It is saved again with its own indent and line ends."""

    def __init__(self, path: Path, record: Record) -> None:
        self.path = path
        self._text = _text_of(path) if path.exists() else ""
        self.data: Data = _parsed(path, self._text) if self._text else {}
        self._as_read = copy.deepcopy(self.data)
        self.backup: Path | None = None
        record.mark(path.name, self.data)

    def keep_backup(self) -> None:
        """Chooses a free name, under which the file is copied before it is saved."""
        paths = (self.path.with_name(f"{self.path.name}.{number}.bak") for number in count(1))
        self.backup = next(path for path in paths if not os.path.lexists(path))

    def is_changed(self) -> bool:
        return self.data != self._as_read

    def text(self) -> str:
        indent = _INDENT.search(self._text)
        text = json.dumps(self.data, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
        return text.replace("\n", "\r\n") if "\r\n" in self._text else text


def _text_of(path: Path) -> str:
    try:
        return read_text(File(str(path), str(path)))
    except UnreadableError as error:
        raise cannot_update(path, str(error), error.position) from error


def _parsed(path: Path, text: str) -> Data:
    try:
        data = parse_json(text)
    except UnreadableError as error:
        raise cannot_update(path, str(error), error.position) from error
    if not isinstance(data, dict) or ("entries" in data and not is_translation(data)):
        raise cannot_update(path, "it is not a Babele file")
    for repeat in repeated_keys(text):
        if not repeat.is_same:
            cause = f'the key "{repeat.key}" is repeated on line {repeat.later_line}, and one would be lost'
            raise cannot_update(path, cause, repeat.position)
    return data


def cannot_update(path: Path, cause: str, position: tuple[int, int] | None = None) -> CompendiumError:
    line = f":{position[0]}" if position else ""
    return CompendiumError(f"{path}{line}: {cause}. Nothing was written")


def save_changed(files: list[JsonFile], record: Record) -> list[str]:
    """Saves the files that have changed and the record, and gives the names of those files.

    If one of them is read-only, none is saved.
    """
    changed = [file for file in files if file.is_changed()]
    for path in (*(file.path for file in changed), record.path):
        if path.exists() and not os.access(path, os.W_OK):
            raise cannot_update(path, "it is read-only")
    for file in changed:
        if file.backup:
            write_atomically(file.backup, file.path.read_bytes())
        _save(file.path, file.text())
    for file in files:
        record.note(file.path.name, file.data)
    _save(record.path, record.text())
    return [file.path.name for file in changed]


def _save(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path.resolve(), text.encode(errors="backslashreplace"), keep_mode=path.exists())
