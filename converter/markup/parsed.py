"""One reading of a text. All its views come from the same tokens, so they agree on comments, scripts and attributes."""

from functools import cached_property, lru_cache

from converter.markup.elements import Element, Nesting
from converter.markup.enrichers import Enricher, enrichers_among
from converter.markup.outline import Block, blocks_of
from converter.markup.scanner import Token, scan
from converter.markup.tags import HEADINGS
from converter.markup.visible import Prose, plain_text, prose

_TEXTS_REMEMBERED = 10_000


class Parsed:
    """A text in HTML. Each view is made when it is first used. They are shared, so do not change them."""

    def __init__(self, html: str) -> None:
        self.html = html

    @cached_property
    def tokens(self) -> list[Token]:
        return scan(self.html)

    @cached_property
    def enrichers(self) -> tuple[Enricher, ...]:
        """In order, malformed ones included. To find those inside a label, parse that label."""
        return enrichers_among(self.html, self.tokens) if "[" in self.html else ()

    @property
    def elements(self) -> list[Element]:
        return self._nesting.elements

    @cached_property
    def headings(self) -> list[Element]:
        if not any(token.name in HEADINGS for token in self.tokens):
            return []
        return [element for element in self.elements if element.name in HEADINGS]

    @cached_property
    def text(self) -> str:
        """All its text, with enrichers as typed and a newline between blocks. It is the quickest view to search."""
        return plain_text(self.html, self.tokens)

    @cached_property
    def visible(self) -> Prose:
        """Its prose, with offsets into the HTML."""
        return prose(self.html, self.tokens, self.enrichers)

    @cached_property
    def blocks(self) -> list[Block]:
        """Its paragraphs, headings, items and cells that hold any text."""
        return blocks_of(self.html, self.tokens, self._nesting, self.enrichers)

    def start_tags(self, *names: str) -> list[Token]:
        """Gives the start tags with those names."""
        return [token for token in self.tokens if token.name in names and token.kind == "start"]

    def content_of(self, element: Element) -> str:
        """Gives the HTML between an element's tags."""
        return self.html[element.content_start : element.content_end]

    @cached_property
    def _nesting(self) -> Nesting:
        return Nesting(self.tokens)


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def parse(html: str) -> Parsed:
    """Gives the reading of a text. Equal texts share one, and about half of a real system's texts are copies."""
    return Parsed(html)
