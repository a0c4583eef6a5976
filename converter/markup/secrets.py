"""The parts of a text that only the game master sees."""

import re
from collections.abc import Iterator, Mapping
from html import unescape

from converter.markup.parsed import parse
from converter.markup.scanner import Token

# A class can be spelled with character references, as `s&#101;cret`.
_ENCODED_CLASS = re.compile(r"class\s*+=[^<>&]{0,200}+&#")
_NOT_DISPLAYED = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden", re.IGNORECASE)
# The attribute `hidden` needs no value. Here it is told from the word in a sentence.
_HIDDEN_IN_A_TAG = re.compile(r"""(?<=[\s"'/])hidden(?=\s*+=|[^<>]{0,2000}+>)""")
_QUOTED = re.compile(r"""'[^']*+'|"[^"]*+(?:"|$)""")
# Quotes that were escaped twice stick to the name of a class.
_CLASS_NAME = re.compile(r"""[^\s"'\\]+""")


def may_hold_secret(html: str) -> bool:
    """Whether a text may have a secret or a comment. It is quick, and misses none, however damaged."""
    if "<" not in html:
        return False
    html = html.lower()
    if "secret" in html or "data-visibility" in html or "<!--" in html or _ENCODED_CLASS.search(html):
        return True
    if "none" in html or "hidden" in html:
        return bool(_NOT_DISPLAYED.search(html) or _HIDDEN_IN_A_TAG.search(html))
    return False


def comment_spans(html: str) -> list[tuple[int, int]]:
    """Gives the comments of a text, without doctypes and their like."""
    if "<!--" not in html:
        return []
    comments = (token for token in parse(html).tokens if token.kind == "comment")
    return [(token.start, token.end) for token in comments if html.startswith("<!--", token.start)]


def is_secret(attributes: Mapping[str, str]) -> bool:
    """Whether an element is hidden from players: as a secret, or because a browser shows it to nobody."""
    classes = _CLASS_NAME.findall(unescape(attributes.get("class", "")))
    is_unrevealed = "secret" in classes and "revealed" not in classes
    is_unshown = "hidden" in attributes or bool(_NOT_DISPLAYED.search(attributes.get("style", "")))
    return is_unrevealed or is_unshown or attributes.get("data-visibility") in ("gm", "owner", "none")


def starts_a_secret(tag: Token) -> bool:
    """Whether a tag opens a secret. A bare `hidden` is sought apart, as the scanner gives only valued attributes."""
    return is_secret(tag.attributes) or "hidden" in _QUOTED.sub(" ", tag.attribute_text).lower().split()


def secret_spans(html: str) -> Iterator[tuple[int, int]]:
    """Gives the outermost secrets of a repaired text in order. Comments count too, as authors keep notes in them."""
    if not may_hold_secret(html):
        return
    tagged = (element for element in parse(html).elements if element.tag.attribute_text)
    secrets = [(element.start, element.end) for element in tagged if starts_a_secret(element.tag)]
    reached = 0
    for start, end in sorted([*secrets, *comment_spans(html)]):
        if start >= reached:
            reached = end
            yield start, end
