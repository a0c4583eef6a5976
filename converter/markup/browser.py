"""Asks an HTML5 parser what a browser makes of a text. It is the judge wherever tags are damaged."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from converter.markup.secrets import is_secret
from converter.markup.tags import BLOCKS, RAW_TEXT

# The parser gives no offsets. So we put a mark with its own offset after each ">", and see where the marks end up.
# A mark is a comment, which changes neither how the tags are read nor how they nest.
_TAG_END = re.compile(r">(?P<text>(?![ \t\n\r\f]*+(?:<[a-zA-Z/!?]|\Z)))?")
_MARK = re.compile("\ufdd0([0-9]+[tm])\ufdd0")
_MARKUP_START = re.compile(r"<[a-zA-Z/!?]|\Z")

_NOT_SHOWN = (RAW_TEXT - {"textarea"}) | {"template"}
_MEDIA = ("img", "audio", "video", "iframe", "source", "embed")
# Without attributes, these change nothing in how the words inside them look.
_NEUTRAL = frozenset(("p", "div", "span", "section", "article", "font", "tbody", "body", "html", "wbr"))
_GAP = " "


class Content(NamedTuple):
    """What a text says, with each run of white space as one space. An image counts as its address."""

    public: str
    secret: str
    unshown: tuple[str, ...]
    """Its comments, scripts and style sheets."""

    def hides_all_of(self, other: "Content") -> bool:
        """Whether all that `other` keeps from players is kept from them here too."""
        letters = iter(self.secret)
        return self.unshown == other.unshown and all(letter in letters for letter in other.secret.replace(" ", ""))


class _Piece(NamedTuple):
    text: str
    styles: frozenset[str] = frozenset()
    """The start tags around it that change how it looks."""
    is_secret: bool = False
    is_shown: bool = True


def content(html: str) -> Content:
    """Gives the words that a browser shows to everyone, those that it shows to the game master, and the rest."""
    pieces = list(_pieces(html))
    shown = [piece for piece in pieces if piece.is_shown]
    public = "".join(_GAP if piece.is_secret else piece.text for piece in shown)
    secret = "".join(piece.text if piece.is_secret else _GAP for piece in shown)
    unshown = tuple(piece.text for piece in pieces if not piece.is_shown)
    return Content(" ".join(public.split()), " ".join(secret.split()), unshown)


def appearance(html: str) -> list[tuple[str, frozenset[str]]]:
    """Gives each run of shown words with its formatting. Two texts look alike if these are equal."""
    runs = []
    for styles, pieces in groupby(_pieces(html), key=lambda piece: piece.styles):
        text = "".join(piece.text for piece in pieces if piece.is_shown)
        runs += [(word, styles) for word in text.split()]
    return runs


def secret_stretches(html: str) -> Iterator[tuple[int, int]]:
    """Gives the tags and runs of text that a browser puts inside a secret, in order."""
    body = _parse(_TAG_END.sub(_marked, html.replace("\ufdd0", "\ufffd")))
    kept, hidden = set(_MARK.findall(body.html or "")), _marks_in_secrets(body)
    start, is_hidden = 0, False
    for end in [*(found.end() for found in _TAG_END.finditer(html)), len(html) + 1]:
        markup = _MARKUP_START.search(html, start, end)
        text_end = markup.start() if markup else end
        for mark, stretch in ((f"{start}t", (start, text_end)), (f"{end}m", (text_end, min(end, len(html))))):
            # A mark is lost where the parser drops a whole tag. That tag is where the last mark was.
            is_hidden = mark in hidden if mark in kept else is_hidden
            if is_hidden and stretch[0] < stretch[1]:
                yield stretch
        start = end


def _marked(tag_end: re.Match[str]) -> str:
    """Adds the marks after a `>`. Text gets its own, as a browser may move it out of a table or into a style."""
    offset = tag_end.end()
    text_mark = "" if tag_end["text"] is None else f"\ufdd0{offset}t\ufdd0"
    return f"><!\ufdd0{offset}m\ufdd0>{text_mark}"


def _marks_in_secrets(body: LexborNode) -> set[str]:
    marks: set[str] = set()
    for element in body.css("[class], [data-visibility], [hidden], [style]"):
        if not _is_secret(element):
            continue
        marks.update(_MARK.findall(element.html or ""))
        # The mark of a tag such as <img> stands after its element.
        if not element.first_child and element.next and element.next.is_comment_node:
            marks.update(_MARK.findall(element.next.html or ""))
    return marks


def _parse(html: str) -> LexborNode:
    """Parses as Foundry does, which is as the inside of an element."""
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    assert body is not None
    return body


def _is_secret(element: LexborNode) -> bool:
    return is_secret({name: value or "" for name, value in element.attributes.items()})


def _pieces(html: str) -> Iterator[_Piece]:
    """Walks the tree with a stack, as damaged text can nest more deeply than Python can recurse."""
    stack: list[tuple[LexborNode | None, _Piece]] = [(_parse(html).first_child, _Piece(""))]
    while stack:
        node, around = stack.pop()
        if node is None:
            yield around
            continue
        stack.append((node.next, around))
        if node.is_text_node:
            yield around._replace(text=node.text_content or "")
        elif not node.is_element_node or node.tag in _NOT_SHOWN:
            yield around._replace(text=node.html or "", is_shown=False)
        else:
            inside = _inside(node, around)
            yield inside._replace(text=inside.text + _address(node))
            stack.append((node.first_child, inside))


def _inside(element: LexborNode, around: _Piece) -> _Piece:
    """Gives the piece that stands at both ends of an element: a gap for a block, and else nothing."""
    name, attributes = element.tag or "", element.attributes
    has_look = name not in _NEUTRAL or bool(attributes)
    styles = around.styles | {f"{name} {attributes}"} if has_look else around.styles
    gap = _GAP if name in BLOCKS or name == "br" else ""
    return _Piece(gap, styles, around.is_secret or _is_secret(element))


def _address(element: LexborNode) -> str:
    return f" {element.attributes.get('src') or ''} " if element.tag in _MEDIA else ""
