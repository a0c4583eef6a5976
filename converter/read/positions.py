"""Finds where a value stands in a JSON or YAML file. The parsers that could tell are too slow for every file."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from json import JSONDecodeError, JSONDecoder, loads

from converter.model import Pointer
from converter.offsets import OffsetMap
from converter.read.structured import MERGE_KEY

_QUOTED = r""""(?:[^"\\]++|\\[\s\S])*+"|'(?:[^']++|'')*+'"""
_FLOW_TOKEN = re.compile(
    rf"{_QUOTED}|#.*|[\[\]{{}},:]|(?=\S)(?:[^\s\[\]{{}},:]|:(?![\s\[\]{{}},\"])|[ \t]++(?!#))++", re.ASCII
)
_BLOCK_KEY = re.compile(rf"({_QUOTED}|[^\n]*?)[ \t]*:(?=\s|\Z)")
# White space, comments, document markers, anchors and tags.
_PREAMBLE = re.compile(r"(?:\s++|#.*|^---|^%.*|[&!]\S*+)*+", re.MULTILINE | re.ASCII)
_ESCAPE = r"\\(?:u[dD][89abAB]\w\w\\u\w{4}|x\w\w|u\w{4}|U\w{8}|\r?\n|.)"
# By the scalar's quote: an escape, or words that stand together on one line.
_STRETCHES = {
    '"': re.compile(rf'{_ESCAPE}|[^\s\\"]++(?: ++[^\s\\"]++)*+'),
    "'": re.compile(r"''|[^\s']++(?: ++[^\s']++)*+"),
    "": re.compile(r"\S++(?: ++\S++)*+"),
}
_ESCAPE_CHARACTERS = {"'": "'", '"': "\\"}
_WHITE_ESCAPES = {f"\\{letter}" for letter in ("n", "r", "t", "f", "v", "_", "N", "L", "P", " ", "\t", "\n", "\r\n")}
_DEPTH_CHANGES = {"[": 1, "{": 1, "]": -1, "}": -1}
_SPACE = re.compile(r"\s*")
_ALIAS = re.compile(r"\*([^\s,\]}]+)")
_ANCHOR = re.compile(r"[:,\[-]\s+&([^\s,\]}]+)")
# The start of the line is tested after the dashes, since a search for a pattern that begins with `^` is slow.
_DOCUMENT_START = re.compile(r"---(?<=^---)(?!\S)", re.MULTILINE)
_BEFORE_DOCUMENT = re.compile(r"(?:\s++|#.*|^%.*)*+", re.MULTILINE)

_Members = Iterator[tuple[str | int, int]]
"""The keys or positions of an object or a list, each with the offset after which its value starts."""


class Outline:
    """Finds values in one file. JSON is YAML's flow style, so one walk serves both."""

    def __init__(self, text: str, is_json: bool = False) -> None:
        self.text, self._is_json = text, is_json
        self._members: dict[int, tuple[dict[str | int, int], _Members]] = {}

    def start_of(self, pointer: Pointer) -> int:
        """Gives the offset of a value or, if it is not there, of the nearest value around it."""
        start = 0
        if len(self._documents) > 1 and pointer and pointer[0] in range(len(self._documents)):
            start, pointer = self._documents[int(pointer[0])], pointer[1:]
        start = self._value_at(start)
        for step in pointer:
            after_key = self._member(start, step) or self._merged_member(start, step)
            if after_key is None:
                break
            start = self._value_at(after_key)
        return start

    @cached_property
    def _documents(self) -> list[int]:
        """Where each document of a YAML stream starts."""
        if self._is_json:
            return []
        starts = [marker.start() for marker in _DOCUMENT_START.finditer(self.text)]
        first = _end_of(_BEFORE_DOCUMENT, self.text, 0)
        return starts if starts[:1] == [first] else [first, *starts]

    def _merged_member(self, start: int, step: str | int) -> int | None:
        """Finds a member that an object gets through a merge key."""
        after_key = self._member(start, MERGE_KEY)
        if after_key is None:
            return None
        value = self._value_at(after_key)
        bases = [value]
        if self.text.startswith("[", value) or self._is_item(value):
            bases = [self._value_at(offset) for _, offset in self._all_members(value)]
        for base in bases:
            # An anchor stands before its alias, so this cannot go round in a circle.
            if base < start and (found := self._member(base, step) or self._merged_member(base, step)):
                return found
        return None

    def _all_members(self, start: int) -> _Members:
        is_flow = self.text.startswith(("[", "{"), start)
        return self._flow_members(start) if is_flow else self._block_members(start)

    def _member(self, start: int, step: str | int) -> int | None:
        """Finds a member of the object or list at `start`, reading no further than it must."""
        if start not in self._members:
            members = self._all_members(start)
            # JSON is read whole, since the last of two equal keys wins.
            self._members[start] = dict(members) if self._is_json else {}, members
        read, unread = self._members[start]
        while step not in read and (member := next(unread, None)):
            read.update([member])
        return read.get(step)

    def _value_at(self, offset: int) -> int:
        start = _end_of(_PREAMBLE, self.text, offset)
        if alias := _ALIAS.match(self.text, start):
            anchors = self._anchors.get(alias[1], [])
            # A name can be used again, and then means its latest anchor.
            if earlier := bisect_left(anchors, start):
                return _end_of(_PREAMBLE, self.text, anchors[earlier - 1])
        return start

    @cached_property
    def _anchors(self) -> dict[str, list[int]]:
        anchors = defaultdict(list)
        for found in _ANCHOR.finditer(self.text):
            anchors[found[1]].append(found.end())
        return anchors

    def _block_members(self, start: int) -> _Members:
        column = start - self.text.rfind("\n", 0, start) - 1
        is_list, count = self._is_item(start), 0
        not_deeper = re.compile(rf"\n( {{0,{column}}})(?=[^\s#])")
        while True:
            if is_list and self._is_item(start):
                yield count, start + 1
                count += 1
            elif is_list:
                return
            elif not self._is_item(start) and (key := _BLOCK_KEY.match(self.text, start)):
                yield _unquoted(key[1]), key.end()
            line = not_deeper.search(self.text, start)
            if not line or len(line[1]) < column or _DOCUMENT_START.match(self.text, line.end()):
                return
            start = line.end()

    def _is_item(self, offset: int) -> bool:
        return self.text.startswith(("- ", "-\n", "-\r"), offset)

    def _flow_members(self, start: int) -> _Members:
        is_list, depth, count, previous = self.text[start] == "[", 0, 0, ""
        while found := _FLOW_TOKEN.search(self.text, start):
            token, start = found[0], found.end()
            if depth and self._is_json and token in ("[", "{"):
                start = JSONDecoder().raw_decode(self.text, found.start())[1]  # far quicker than token by token
                continue
            depth += _DEPTH_CHANGES.get(token, 0)
            if not depth:
                return
            if depth == 1 and is_list and token in ("[", ","):
                yield count, found.end()
                count += 1
            elif depth == 1 and token == ":" and not is_list:
                yield _unquoted(previous), found.end()
            previous = token.strip() or previous

    def style_at(self, start: int) -> str:
        """Gives the quote around the scalar that starts there, if any."""
        return self.text[start] if self.text.startswith(('"', "'"), start) else ""

    def offsets(self, start: int, value: str, needed: int) -> OffsetMap | None:
        """Maps offsets in `value`, up to `needed`, to the scalar at `start`. Gives None if that is another string.

        Folding and indentation change white space alone, so the words of the two line up.
        """
        style = self.style_at(start)
        if self.text.startswith(("|", ">"), start):
            start = self.text.find("\n", start)
        offsets, cursor = OffsetMap(), _end_of(_SPACE, value, 0)
        for word in _STRETCHES[style].finditer(self.text, start + len(style)):
            if cursor > needed or cursor >= len(value):
                break
            text = word[0]
            if text[0] == _ESCAPE_CHARACTERS.get(style):
                if text in _WHITE_ESCAPES or _is_white_code(text):
                    continue
                offsets.add(cursor, 1, *word.span())
                cursor += 1
            else:
                # In flow style, a comma or bracket follows the last word with no space.
                text = text[: len(value) - cursor]
                if not value.startswith(text, cursor):
                    return None
                offsets.add(cursor, len(text), word.start(), word.start() + len(text))
                cursor += len(text)
            cursor = _end_of(_SPACE, value, cursor)
        return offsets if cursor > needed or cursor >= len(value) else None


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _is_white_code(escape: str) -> bool:
    return escape[1] in "xuU" and len(escape) <= 10 and chr(int(escape[2:], 16)).isspace()


def _unquoted(key: str) -> str:
    if key.startswith("'"):
        return key[1:-1].replace("''", "'")
    try:
        return str(loads(key)) if key.startswith('"') else key
    except JSONDecodeError:
        return key[1:-1]
