"""Finds the style classes that a system draws in a font of symbols. Letters in such a class are not words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from converter.model import File
from converter.read.files import UnreadableError, read_text

STYLE_SUFFIXES = (".css", ".less", ".scss")

_SYMBOL_FONT = re.compile(r"font-family:[^,;{}]{0,80}(?:glyph|icon|symbol|dingbat|action)", re.IGNORECASE)
_LAST_CLASS = re.compile(r"\.([\w-]+)\s*(?:,|$)")
_SELECTOR_END = re.compile(r"[;{}]")
_LONGEST_RULE = 2000


def symbol_classes(files: Mapping[str, File]) -> list[str]:
    found: set[str] = set()
    for path, file in files.items():
        if path.endswith(STYLE_SUFFIXES):
            with suppress(UnreadableError):
                found.update(_symbol_classes_in(read_text(file)))
    return sorted(found)


def _symbol_classes_in(style: str) -> Iterator[str]:
    for font in _SYMBOL_FONT.finditer(style):
        before = style[max(0, font.start() - _LONGEST_RULE) : font.start()]
        selectors = _SELECTOR_END.split(before.rpartition("{")[0])[-1]
        yield from _LAST_CLASS.findall(selectors)
