"""The parts of a text that only the game master sees."""

import re
from collections.abc import Iterator, Mapping
from html import unescape

from converter.markup.parsed import parse

# A class can be spelled with character references, as `s&#101;cret`.
_ENCODED_CLASS = re.compile(r"class\s*+=[^<>&]{0,200}+&#")
# Quotes that were escaped twice stick to the name of a class.
_CLASS_NAME = re.compile(r"""[^\s"'\\]+""")


def may_hold_secret(html: str) -> bool:
    """A quick test that is true of every text with a secret or a comment, however damaged."""
    if "<" not in html:
        return False
    html = html.lower()
    return "secret" in html or "data-visibility" in html or "<!--" in html or bool(_ENCODED_CLASS.search(html))


def comment_spans(html: str) -> list[tuple[int, int]]:
    """Gives the comments of a text, without doctypes and their like."""
    if "<!--" not in html:
        return []
    comments = (token for token in parse(html).tokens if token.kind == "comment")
    return [(token.start, token.end) for token in comments if html.startswith("<!--", token.start)]


def is_secret(attributes: Mapping[str, str]) -> bool:
    classes = _CLASS_NAME.findall(unescape(attributes.get("class", "")))
    unrevealed = "secret" in classes and "revealed" not in classes
    return unrevealed or attributes.get("data-visibility") in ("gm", "owner", "none")


def secret_spans(html: str) -> Iterator[tuple[int, int]]:
    """Gives the outermost secrets of a repaired text in order. Comments count too, as authors keep notes in them."""
    if not may_hold_secret(html):
        return
    tagged = (element for element in parse(html).elements if element.tag.attribute_text)
    secrets = [(element.start, element.end) for element in tagged if is_secret(element.tag.attributes)]
    reached = 0
    for start, end in sorted([*secrets, *comment_spans(html)]):
        if start >= reached:
            reached = end
            yield start, end
