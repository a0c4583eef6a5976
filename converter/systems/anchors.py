"""The anchors of a page as Foundry shows it, enrichers and embeds included."""

from converter.foundry.anchors import Heading, headings, slug
from converter.foundry.index import Index
from converter.foundry.links import links_in
from converter.model import Document, Passage
from converter.systems.display import RenderContexts, heading_words

_PAGE_TEXT = ("text.content", "text.markdown", "text")
_MEDIA_PAGES = ("image", "pdf", "video")


class PageAnchors:
    """Finds the anchors that a link into a journal can name."""

    def __init__(self, index: Index) -> None:
        self._index, self._contexts = index, RenderContexts(index)
        self._known: dict[Document, list[str] | None] = {}

    def headings(self, passage: Passage, title: str | None = None) -> list[Heading]:
        context = self._contexts.of(passage.document)
        return list(headings(passage.html, lambda enricher: heading_words(enricher, context), title))

    def of(self, document: Document) -> list[str] | None:
        """Gives a document's anchors, or None if some cannot be known, as on a page that its system generates."""
        if document not in self._known:
            self._known[document] = None  # pages may embed each other
            self._known[document] = self._anchors(document)
        return self._known[document]

    def _anchors(self, document: Document) -> list[str] | None:
        parts: list[Document | None]
        if document.kind == "JournalEntry":
            anchors, parts = [], [page for page in document.children if page.kind == "JournalEntryPage"]
        elif (text := _stored_text(document)) and not text.redacted:
            # Whether the title counts as a heading depends on how the page is shown, so both counts are taken.
            found = [*self.headings(text), *self.headings(text, document.name)]
            anchors = [slug(document.name), *(heading.anchor for heading in found)]
            parts = [self._index.find(link.target, document) for link in links_in(text.html) if link.embed]
        else:
            return None
        for part in parts:
            more = self._embedded_anchors(part) if part else None
            if more is None:
                return None
            anchors += more
        return anchors or None

    def _embedded_anchors(self, document: Document) -> list[str] | None:
        if document.kind == "JournalEntryPage":
            return [] if document.subtype in _MEDIA_PAGES else self.of(document)
        return [heading.anchor for passage in document.passages for heading in self.headings(passage)]


def _stored_text(page: Document) -> Passage | None:
    """Gives the text of a page that shows nothing else."""
    shown = [passage for passage in page.passages if passage.role == "body"]
    return shown[0] if page.kind == "JournalEntryPage" and len(shown) == 1 and shown[0].field in _PAGE_TEXT else None
