"""Gives links and images the addresses that they have in the output."""

import posixpath
import re
from collections.abc import Callable, Iterator
from html import escape, unescape
from urllib.parse import quote, unquote

from converter.foundry.index import Index
from converter.foundry.links import pasted_links
from converter.markup.parsed import parse
from converter.markup.secrets import starts_a_secret
from converter.model import Document, Passage
from converter.offsets import Edit, apply_edits
from converter.write.assets import Assets
from converter.write.layout import Layout
from converter.write.markdown.marks import ASSET, PAGE
from converter.write.omissions import Kind

Where = Document | Passage

_ADDRESSED_TAGS = ("a", "img", "audio", "video", "source", "iframe")
_MENTIONS_AN_ADDRESS = re.compile(rf"<(?i:{'|'.join(_ADDRESSED_TAGS)})\s")
_SCHEME = re.compile(rf"(?!{PAGE}|{ASSET})[a-z][a-z0-9+.-]+:", re.IGNORECASE)


def document_of(where: Where) -> Document:
    return where.document if isinstance(where, Passage) else where


class Addresses:
    """Rewrites links and images. `omit` is told of each that leads to nothing in the input."""

    def __init__(self, index: Index, layout: Layout, assets: Assets, omit: Callable[[Kind, Where, str], None]) -> None:
        self._index, self._assets, self._omit = index, assets, omit
        self._numbers = layout.numbers
        self._by_file = {posixpath.normpath(each.file.name): each for each in layout.homes if each.kind == "Text"}

    def has_page(self, document: Document) -> bool:
        return document in self._numbers

    def link(self, target: Document | None, label: str, anchor: str = "") -> str:
        """Gives the HTML of a link, or only its label if the target has no page."""
        address = self._address(target, anchor)
        return f'<a href="{address}">{label}</a>' if address else label

    def media(self, source: str, where: Where) -> str:
        """Gives the address of an image or the like, or nothing if the file is not in the input."""
        if _SCHEME.match(source):
            return source
        number = self._assets.number_of(source, document_of(where))
        if number is None and source:
            self._omit("image", where, f"{source} is not in the input")
        return "" if number is None else f"{ASSET}{number}"

    def readdressed(self, html: str, where: Where) -> str:
        """Gives a text with the addresses of the output in its tags."""
        return apply_edits(html, self._edits(html, where))[0] if _MENTIONS_AN_ADDRESS.search(html) else html

    def _edits(self, html: str, where: Where) -> Iterator[Edit]:
        pasted = {link.start: link for link in pasted_links(html)}
        for tag in parse(html).start_tags(*_ADDRESSED_TAGS):
            attributes = {key: unescape(value) for key, value in tag.attributes.items()}
            if link := pasted.get(tag.start):
                status, target, _ = self._index.resolve(link, document_of(where))
                attributes["href"] = self._address(target if status in ("found", "guessed") else None, link.anchor)
            elif "href" in attributes:
                attributes["href"] = self._href(attributes["href"].strip(), where)
            if "src" in attributes:
                attributes["src"] = self.media(attributes["src"].strip(), where)
            if starts_a_secret(tag):
                attributes["hidden"] = ""  # It may have had no value, and so be missing here.
            written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
            yield Edit(tag.start, tag.end, f"<{tag.name}{written}>")

    def _address(self, target: Document | None, anchor: str) -> str:
        if target is None or target not in self._numbers:
            return ""
        return f"{PAGE}{self._numbers[target]}#{quote(anchor, errors='replace')}"

    def _href(self, href: str, where: Where) -> str:
        if _SCHEME.match(href) or not href:
            return href
        path, _, anchor = map(unquote, href.partition("#"))
        name = posixpath.normpath(posixpath.join(posixpath.dirname(where.file.name), path.partition("?")[0]))
        target = self._by_file.get(name) if path else document_of(where)
        if target:
            return self._address(target, anchor)
        if (number := self._assets.number_of(href, document_of(where))) is not None:
            return f"{ASSET}{number}"
        self._omit("link", where, f"{href} is not in the input")
        return ""
