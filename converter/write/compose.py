"""Puts together what a page shows: a document's texts, and its parts as sections."""

from collections.abc import Iterator
from html import escape

from converter.model import Document, Passage, dig
from converter.systems.base import text
from converter.write.embeds import Embedder
from converter.write.enrich import Enrichment
from converter.write.layout import Page, is_one_page, is_shown, pages_in_order, title_of
from converter.write.pieces import DEEPEST_HEADING, Piece, below, heading, opens_with_title
from converter.write.roll_tables import results_table

_SECRET = '<section class="secret" data-title="{}">{}</section>'
_HIDDEN = Piece(_SECRET.format("Secret", "<p>Hidden from players.</p>"))


def compose(page: Page, enrichment: Enrichment) -> list[Piece]:
    """All of a page but the list of its children."""
    document, composer = page.document, _Composer(enrichment)
    if not document:
        return [heading(page.title, 1)]
    if document.kind == "Text" and any(opens_with_title(passage.html) for passage in document.passages):
        return composer.content(document, 0)
    marked = [_HIDDEN] if document.parent and not document.is_hidden() and document.root.is_hidden() else []
    return [heading(page.title, 1, document), *marked, *composer.content(document, 1, with_parts=not page.children)]


class _Composer:
    def __init__(self, enrichment: Enrichment) -> None:
        self._enrichment = enrichment
        self._embedder = Embedder(enrichment, self._embedded)

    def content(self, document: Document, level: int, with_parts: bool = True) -> list[Piece]:
        """What stands under its heading, which is of that level."""
        before, after = (below(html, level) for html in self._enrichment.generated(document))
        pieces = [_HIDDEN] if document.is_hidden() else []
        pieces += [Piece(before, document), Piece(self._media(document), document)]
        pieces += [piece for passage in document.passages for piece in self._passage(passage, level)]
        pieces += [Piece(after, document), *(self._parts(document, level) if with_parts else ())]
        return [piece for piece in pieces if piece.html]

    def _embedded(self, document: Document, level: int) -> list[Piece]:
        # An item is embedded as its description, without its effects.
        return self.content(document, level, with_parts=document.kind not in ("Item", "Adventure"))

    def _media(self, document: Document) -> str:
        if document.kind not in ("JournalEntryPage", "JournalEntry") or document.subtype == "text":
            return ""
        fields = document.fields()
        source = fields.get("img" if document.kind == "JournalEntry" else "src")
        if not isinstance(source, str) or not source:
            return ""
        address, name = escape(self._enrichment.media(source, document)), escape(title_of(document))
        caption = f"<p><em>{text(dig(fields, 'image.caption'))}</em></p>"
        if not address:
            return f"<p><em>Not included:</em> <code>{text(source)}</code></p>{caption}"
        if document.subtype in ("pdf", "video"):
            return f'<p><a href="{address}">{name}</a></p>'
        return f'<p><img src="{address}" alt="{name}"></p>{caption}'

    def _parts(self, document: Document, level: int) -> Iterator[Piece]:
        if document.kind == "RollTable":
            yield Piece(results_table(self._enrichment.setting(document), self._in_cell))
        elif document.kind != "JournalEntry":
            for part in sorted(filter(is_shown, document.children), key=_place_among_parts):
                yield from self._section(part, level + 1)
        elif is_one_page(document):
            yield from self.content(pages_in_order(document)[0][1], level)
        else:
            for _, page in pages_in_order(document):
                indent = dig(page.fields(), "title.level")
                yield from self._section(page, level + (int(indent) if indent in range(1, DEEPEST_HEADING + 1) else 1))

    def _section(self, part: Document, level: int) -> list[Piece]:
        title = f"Effect: {title_of(part)}" if part.kind == "ActiveEffect" else title_of(part)
        return [heading(title, level, part), *self.content(part, level)]

    def _in_cell(self, result: Document) -> str:
        return "".join(piece.html for passage in result.passages for piece in self._passage(passage, DEEPEST_HEADING))

    def _passage(self, passage: Passage, level: int) -> Iterator[Piece]:
        if passage.role == "unshown":
            self._enrichment.omit("field", passage, "it is not shown on the document's sheet")
        if passage.role != "body":
            return
        if passage.label:
            level += 1
            yield heading(passage.label, level)
        html, slots = self._enrichment.enrich(passage)
        html = below(_SECRET.format("Game master only", html) if passage.private else html, level)
        yield from self._embedder.filled(html, slots, passage, level) if slots else [Piece(html, passage.document)]


def _place_among_parts(part: Document) -> tuple[bool, bool, float]:
    """Spells are long and many, so they follow the other items, and effects come last."""
    return part.kind == "ActiveEffect", part.subtype == "spell", part.sort
