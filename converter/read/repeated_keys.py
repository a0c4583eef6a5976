"""Finds the keys that stand twice in one JSON object. A parser keeps the last, and says nothing."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_TOKEN = re.compile(r'(?P<string>"(?:[^"\\]++|\\.)*+")(?P<colon>\s*+:\s*+)?|[{}\n]')


class RepeatedKey(NamedTuple):
    key: str
    position: tuple[int, int]
    """The line and column of the one that is overruled."""
    later_line: int
    is_same: bool
    """Whether both have the same value."""


class _Use(NamedTuple):
    position: tuple[int, int]
    value_start: int


def repeated_keys(text: str) -> list[RepeatedKey]:
    """Lists the repeated keys of valid JSON."""
    return list(_repeats(text)) if _has_repeat(text) else []


def _has_repeat(text: str) -> bool:
    repeats = []

    def note(members: list[tuple[str, Any]]) -> None:
        repeats.append(len(dict(members)) < len(members))

    json.loads(text, object_pairs_hook=note)
    return any(repeats)


def _repeats(text: str) -> Iterator[RepeatedKey]:
    open_objects: list[dict[str, _Use]] = []
    line, line_start = 1, 0
    for token in _TOKEN.finditer(text):
        if token[0] == "{":
            open_objects.append({})
        elif token[0] == "}":
            open_objects.pop()
        elif token["colon"]:
            key, use = json.loads(token["string"]), _Use((line, token.start() - line_start + 1), token.end())
            if earlier := open_objects[-1].get(key):
                yield RepeatedKey(key, earlier.position, line, _value(text, earlier) == _value(text, use))
            open_objects[-1][key] = use
        if "\n" in token[0]:
            line, line_start = line + token[0].count("\n"), token.start() + token[0].rindex("\n") + 1


def _value(text: str, use: _Use) -> Any:
    return json.JSONDecoder().raw_decode(text, use.value_start)[0]
