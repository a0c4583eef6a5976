"""The parts of a text that only the game master sees."""

import re
from collections.abc import Iterator, Mapping

from converter.markup.tags import TAG, VOID, attributes_of

_CUE = re.compile(r"secret|data-visibility|<!--", re.IGNORECASE)
_TAG_OR_COMMENT = re.compile(rf"<!--.*?(?:-->|\Z)|{TAG.pattern}", re.DOTALL)


def is_secret(attributes: Mapping[str, str]) -> bool:
    classes = attributes.get("class", "").split()
    unrevealed = "secret" in classes and "revealed" not in classes
    return unrevealed or attributes.get("data-visibility") in ("gm", "owner", "none")


def secret_spans(html: str) -> Iterator[tuple[int, int]]:
    """The outermost secrets of sound HTML, and comments, where authors keep notes. An unclosed one runs on."""
    name, start, depth = "", 0, 0
    for tag in _TAG_OR_COMMENT.finditer(html) if _CUE.search(html) else ():
        found = (tag["name"] or "").lower()
        if not found:
            yield from () if depth else [tag.span()]
        elif depth and found == name:
            depth += -1 if tag["slash"] else 1
            if not depth:
                yield start, tag.end()
        elif not depth and not tag["slash"] and is_secret(attributes_of(tag)):
            if found in VOID:
                yield tag.span()
            else:
                name, start, depth = found, tag.start(), 1
    if depth:
        yield start, len(html)
