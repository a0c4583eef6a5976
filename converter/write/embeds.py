"""Gives the content of embedded documents, within the limits."""

from collections.abc import Callable
from typing import Literal

from converter import limits
from converter.foundry.links import options_of
from converter.model import Document, Passage
from converter.systems import system_named
from converter.systems.base import escaped
from converter.write.addresses import document_of
from converter.write.enrich import Enrichment
from converter.write.layout import title_of
from converter.write.pieces import Embed, Piece

Extent = Literal["all", "own", "texts"]
"""How much of a document is shown: all of it, all but its parts, or only its stored texts."""
Content = Callable[[Document, int, Extent], list[Piece]]
"""Gives what stands under a document's heading, from the level of that heading."""


class Embedder:
    """Embeds the documents of one page."""

    def __init__(self, enrichment: Enrichment, content: Content) -> None:
        self._enrichment, self._content = enrichment, content
        self._around: list[Document] = []
        self._count = self._characters = 0

    def pieces(self, embed: Embed, where: Document | Passage, level: int) -> list[Piece]:
        target, enricher = embed
        name = self._enrichment.link(target, escaped(enricher.label or title_of(target)))
        if refusal := self._refusal(target, document_of(where)):
            self._enrichment.omit("embed", where, f"{target.uuid} became a link: {refusal}")
            return [Piece(f"<p>{name}</p>")]
        options = options_of(enricher.body)
        is_card = target.kind == "Item" and system_named(target.system).embeds_cards and not options.flag("description")
        extent: Extent = "all" if is_card else _extent(target, document_of(where))
        self._count += 1
        self._around.append(document_of(where))
        characters = self._characters
        pieces = [Piece(piece.html) for piece in self._content(target, level, extent)]
        self._characters = characters + sum(len(piece.html) for piece in pieces)
        self._around.pop()
        if is_card:
            return [Piece(f"<p><strong>{name}</strong></p>"), *pieces]
        is_captioned = not options.flag("inline") and (options.flag("caption", True) or options.flag("cite", True))
        return [*pieces, Piece(f"<p><em>— {name}</em></p>")] if is_captioned else pieces

    def _refusal(self, target: Document, holder: Document) -> str | None:
        if any(target in document.lineage() for document in (*self._around, holder)):
            return "it would contain itself"
        if len(self._around) >= limits.EMBED_DEPTH:
            return f"embeds nest more than {limits.EMBED_DEPTH} deep"
        if self._count >= limits.EMBEDS_PER_PAGE:
            return f"the page has more than {limits.EMBEDS_PER_PAGE} embeds"
        if self._characters > limits.EMBEDDED_CHARACTERS:
            return f"the page embeds more than {limits.EMBEDDED_CHARACTERS} characters"
        return None


def _extent(target: Document, holder: Document) -> Extent:
    """Chooses how much to embed. Inside another item's text, an item's numbers would seem to be that item's."""
    if target.kind == holder.kind == "Item" and target.passages:
        return "texts"
    return "own" if target.kind in ("Item", "Adventure") else "all"
