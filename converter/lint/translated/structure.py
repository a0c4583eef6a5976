"""Counts the tables, lists, headings and boxes that a translation lost."""

from collections import Counter
from typing import NamedTuple

from converter.lint.translated.texts import Text
from converter.markup.scanner import Token
from converter.markup.tags import HEADINGS
from converter.systems import CALLOUTS

_PARTS = {
    **dict.fromkeys(HEADINGS, "heading"),
    **dict.fromkeys(("ul", "ol"), "list"),
    **dict.fromkeys(("td", "th"), "table cell"),
    "table": "table",
    "tr": "table row",
    "li": "list item",
    "dt": "defined term",
    "img": "image",
}
# A lost table takes its rows with it, and is one loss.
_WITHIN = {"table row": "table", "table cell": "table row", "list item": "list"}
_BOXES = ("section", "aside", "div", "blockquote", "figure")
# Secrets and formulas have checks of their own.
_OTHER_CLASSES = ("secret", "revealed", "formula")


class Loss(NamedTuple):
    part: str
    in_source: int
    in_translation: int
    offsets: list[int]
    """Of each such part in the source."""


def losses(source: Text, translation: Text) -> list[Loss]:
    """Lists the parts that the translation has fewer of. Those in a secret that it leaves out do not count."""
    if "<" not in source.html:
        return []
    our_tags, their_tags = _start_tags(translation), _start_tags(source)
    if not translation.secrets:
        their_tags = [tag for tag in their_tags if not source.is_in_secret(tag.start)]
    # Where the boxes themselves are gone, they were more likely an editor's leftovers than a style.
    any_class = _box_count(their_tags) == _box_count(our_tags)
    theirs, ours = _parts(source, their_tags, any_class), _parts(translation, our_tags, any_class)
    in_source, in_translation = (Counter(part for part, _ in side) for side in (theirs, ours))
    lost = in_source - in_translation
    if "list item" not in lost:
        del lost["list"]  # two lists were joined
    outermost = (part for part in lost if _WITHIN.get(part) not in lost)
    return [
        Loss(part, in_source[part], in_translation[part], [at for name, at in theirs if name == part])
        for part in outermost
    ]


def _start_tags(text: Text) -> list[Token]:
    # Editors leave empty headings behind, which nobody need copy.
    parsed = text.passage.parsed
    empty = {each.tag for each in parsed.headings if not text.words(each.content_start, each.content_end)}
    return [token for token in parsed.tokens if token.kind == "start" and token not in empty]


def _box_count(tags: list[Token]) -> int:
    return sum(tag.name in _BOXES for tag in tags)


def _parts(text: Text, tags: list[Token], any_class: bool) -> list[tuple[str, int]]:
    """Gives the name and the offset of each part."""
    parts = [("formula section", section.start) for section in text.formulas]
    for tag in tags:
        if tag.name in _PARTS:
            parts.append((_PARTS[tag.name], tag.start))
        elif tag.name == "a" and "://" in tag.attributes.get("href", ""):
            parts.append(("web link", tag.start))
        parts += [(f'"{name}" box', tag.start) for name in _box_classes(tag, any_class)]
    return parts


def _box_classes(tag: Token, any_class: bool) -> list[str]:
    if any_class and tag.name in _BOXES:
        return [name for name in tag.classes if name not in _OTHER_CLASSES]
    return [name for name in tag.classes if name in CALLOUTS]
