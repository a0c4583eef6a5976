"""Splits HTML into tokens with their offsets, which parsers do not give. All other views of a text build on these."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from converter.markup.tags import RAW_TEXT, TAG, parse_attributes

Kind = Literal["text", "start", "end", "comment", "raw"]


class Token(NamedTuple):
    """One stretch of HTML. Together, the tokens of a text cover it exactly."""

    kind: Kind
    """A doctype is a `comment` too. A `raw` token is a whole script, style, title or textarea, with its tags."""
    start: int
    end: int
    name: str = ""
    """The name of a tag or raw element, in lower case."""
    attribute_text: str = ""
    """The attributes of a start tag, as written."""

    @property
    def attributes(self) -> dict[str, str]:
        """The values as written, entities included, by their names in lower case."""
        return parse_attributes(self.attribute_text)

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()


# There are millions of tokens, and `Token(...)` would take a third of the scanner's time.
_token: Callable[[tuple[Kind, int, int, str, str]], Token] = partial(tuple.__new__, Token)

_COMMENT = r"<!--(?:-?>|.*?(?:--!?>|\Z))|<[!?][^<>]*+>"
_RAW_ELEMENT = rf"<(?P<raw>(?i:{'|'.join(sorted(RAW_TEXT))}))(?=[\s/>]).*?(?:</(?i:(?P=raw))\s*>|\Z)"
_MARKUP = re.compile(f"{_COMMENT}|{_RAW_ELEMENT}|{TAG.pattern}", re.DOTALL)


def scan(html: str) -> list[Token]:
    """Splits a text into tokens. A `<` that starts no tag is text."""
    tokens = []
    cursor = 0
    for markup in _MARKUP.finditer(html):
        start, end = markup.span()
        if start > cursor:
            tokens.append(_token(("text", cursor, start, "", "")))
        raw_name, slash, name, attribute_text, _ = markup.groups()
        if name:
            tokens.append(_token(("end" if slash else "start", start, end, name.lower(), attribute_text)))
        elif raw_name:
            tokens.append(Token("raw", start, end, raw_name.lower()))
        else:
            tokens.append(Token("comment", start, end))
        cursor = end
    if cursor < len(html):
        tokens.append(Token("text", cursor, len(html)))
    return tokens


def markup_end(html: str, start: int) -> int | None:
    """Gives the end of the tag, comment or raw element that starts at an offset, if one does."""
    markup = _MARKUP.match(html, start)
    return markup.end() if markup else None


def without_tags(html: str) -> str:
    """Keeps only the text tokens, with their entities as written."""
    if "<" not in html:
        return html
    return "".join(html[token.start : token.end] for token in scan(html) if token.kind == "text")
