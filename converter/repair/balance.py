"""Keeps the stack of open elements, and mends tags that are unclosed, stray or closed by the wrong name."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from converter import limits
from converter.markup.parsed import Parsed
from converter.markup.scanner import without_tags
from converter.markup.tags import BLOCKS, HEADINGS, KNOWN, OPTIONAL_END, VOID
from converter.offsets import Edit

_CELLS = ("td", "th")
_SECTIONS = ("thead", "tbody", "tfoot", "caption", "colgroup")
# The open elements that an opening tag ends, as HTML lets authors leave those end tags out.
_ENDS = {
    **{name: (name,) for name in ("p", "li", "option", "optgroup")},
    **dict.fromkeys(("dt", "dd"), ("dt", "dd")),
    **dict.fromkeys(("rp", "rt"), ("rp", "rt")),
    **dict.fromkeys(_CELLS, _CELLS),
    **dict.fromkeys(_SECTIONS, (*_CELLS, "tr", *_SECTIONS)),
    "tr": (*_CELLS, "tr"),
}
_TEXT_BLOCKS = HEADINGS | {"p"}
_CONTAINERS = BLOCKS - _TEXT_BLOCKS


class Repair(NamedTuple):
    """What is wrong with `html[start:end]`, and the edit, there or elsewhere, that mends it."""

    start: int
    end: int
    message: str
    edit: Edit


class TooDeepError(ValueError):
    pass


@dataclass(slots=True)
class _Open:
    name: str
    start: int
    end: int
    boundary: int | None = None
    """For a heading or inline element, the first block inside it: where it ends if it is never closed."""


def _walls_for(name: str) -> Container[str]:
    """Gives the elements that an end tag cannot close on its way out. A browser ignores the tag there."""
    if name == "li":
        return ("table", "ul", "ol")
    return ("table",) if name in BLOCKS and name != "p" else _CONTAINERS


def is_plainly_sound(parsed: Parsed) -> bool:
    """Whether a text has only known tags, each closed in turn, and no other `<`. Nearly all texts do."""
    stack: list[str] = []
    tags = [token for token in parsed.tokens if token.kind != "text"]
    for kind, _, end, name, attribute_text in tags:
        if kind == "end":
            is_sound = not attribute_text and bool(stack) and stack.pop() == name
        else:
            is_sound = kind == "start" and _is_plain_start(name, attribute_text, stack)
            if name not in VOID:
                is_sound = is_sound and parsed.html[end - 2] != "/"
                stack.append(name)
        if not is_sound:
            return False
    return not stack and parsed.html.count("<") == len(tags)


def _is_plain_start(name: str, attribute_text: str, stack: list[str]) -> bool:
    if name not in KNOWN or len(stack) >= limits.HTML_DEPTH:
        return False
    if attribute_text and not ('="' in attribute_text and attribute_text.isascii()):
        return False
    may_end_another = name in _ENDS and stack and (stack[-1] in _ENDS[name] or stack[-1] not in _CONTAINERS)
    return not may_end_another


class Balancer:
    def __init__(self, html: str) -> None:
        self.html = html
        self.repairs: list[Repair] = []
        self._stack: list[_Open] = []
        self._text_start = 0

    def is_open(self, name: str) -> bool:
        """Whether an end tag of this name has an element to close."""
        walls = _walls_for(name)
        for element in reversed(self._stack):
            if element.name == name:
                return True
            if element.name in walls:
                break
        return False

    def open(self, name: str, start: int, end: int, void: bool = False) -> None:
        if name in _ENDS and self._stack:
            self._end_siblings(name, start)
        if name in BLOCKS:
            self._text_start = end
            for element in reversed(self._stack):
                if element.boundary is not None or (element.name in BLOCKS and element.name not in HEADINGS):
                    break
                element.boundary = start
        if not void:
            self._stack.append(_Open(name, start, end))
            if len(self._stack) > limits.HTML_DEPTH:
                raise TooDeepError(f"its HTML is nested more deeply than the limit of {limits.HTML_DEPTH} levels")

    def close(self, name: str, start: int, end: int, damage: str | None = None) -> None:
        """Takes in an end tag. `damage` says what is wrong with it as written, if anything is."""
        if not self._stack or self._stack[-1].name != name:
            meant = self._meant_by(name, start, end)
            if not meant:
                self._drop_stray(name, start, end)
                return
            if meant != name:
                name, damage = meant, damage or f"</{name}> closes <{meant}>"
            while self._stack[-1].name != name:
                self._abandon(start)
        if damage:
            self.repairs.append(Repair(start, end, damage, Edit(start, end, f"</{name}>")))
        self._pop(end)

    def finish(self) -> None:
        while self._stack:
            self._abandon(len(self.html.rstrip()))

    def remove(self, start: int, end: int, message: str, parts_words: bool = True) -> None:
        """Removes a tag. What stood on either side must not join into a tag, an entity or a new word."""
        before, after = self.html[max(start - 1, 0) : start], self.html[end : end + 1]
        joins_words = parts_words and before.isalnum() and after.isalnum()
        gap = " " if before in ("<", "&") or joins_words else ""
        self.repairs.append(Repair(start, end, message, Edit(start, end, gap)))

    def escape(self, start: int, end: int) -> None:
        message = f'"{self.html[start:end]}" is not a tag, but a browser would hide it as one'
        self.repairs.append(Repair(start, end, message, Edit(start, start + 1, "&lt;")))

    def _meant_by(self, name: str, start: int, end: int) -> str | None:
        """Gives the name of the open element that an end tag is for, if there is one."""
        if self.is_open(name):
            return name
        if name not in _TEXT_BLOCKS:
            return None
        holder = next((each.name for each in reversed(self._stack) if each.name in BLOCKS), None)
        if holder in _TEXT_BLOCKS:
            return holder
        return name if self._supply_opening(name, start, end) else None

    def _pop(self, end: int) -> None:
        closed = self._stack.pop()
        if closed.boundary is not None:
            for element in self._stack:
                if element.boundary == closed.boundary:
                    element.boundary = None
        if closed.name in BLOCKS or closed.start < self._text_start:
            self._text_start = end

    def _end_siblings(self, name: str, start: int) -> None:
        outermost = None
        for depth in range(len(self._stack) - 1, -1, -1):
            other = self._stack[depth].name
            if other in _ENDS[name]:
                outermost = depth
            elif other in BLOCKS and other not in _TEXT_BLOCKS:
                break
        while outermost is not None and len(self._stack) > outermost:
            self._abandon(start)

    def _abandon(self, offset: int) -> None:
        element = self._stack.pop()
        if element.name not in OPTIONAL_END:
            at = offset if element.boundary is None else element.boundary
            edit = Edit(at, at, f"</{element.name}>")
            self.repairs.append(Repair(element.start, element.end, f"<{element.name}> is never closed", edit))

    def _supply_opening(self, name: str, start: int, end: int) -> bool:
        """Adds the start tag that loose text before a `</p>` lacks. Gives False if there is no such text."""
        at = self._text_start
        if not without_tags(self.html[at:start]).strip():
            self._text_start = at if any(each.start >= at for each in self._stack) else end
            return False
        self._stack.insert(sum(each.start < at for each in self._stack), _Open(name, at, at))
        self.repairs.append(Repair(start, end, f"</{name}> has no opening tag", Edit(at, at, f"<{name}>")))
        return True

    def _drop_stray(self, name: str, start: int, end: int) -> None:
        if name == "br":
            self.repairs.append(Repair(start, end, "</br> is not a tag", Edit(start, end, "<br>")))
        elif name in KNOWN or ":" in name:
            # A browser makes an empty paragraph of a stray </p>, and ignores the others.
            self.remove(start, end, f"</{name}> closes nothing", parts_words=name == "p")
        else:
            self.escape(start, end)
