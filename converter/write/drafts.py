"""Drafts of pages: their Markdown, with marks in place of links. Each page is drafted alone, in a worker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from converter.foundry.index import Index
from converter.model import CompendiumError, Document
from converter.sheets import Property, SheetOptions
from converter.write.assets import Assets
from converter.write.compose import compose
from converter.write.enrich import Enrichment
from converter.write.layout import Layout, Page
from converter.write.markdown import to_markdown
from converter.write.omissions import Omission, omission
from converter.write.pieces import Piece, heading
from converter.write.watched_index import WatchedIndex

_FAILED = Piece("<p><em>This page could not be converted.</em></p>")


class Part(NamedTuple):
    """The Markdown of one piece of a page."""

    markdown: str
    owner: int | None = None
    """The number of the document whose anchors its headings are."""


class Draft(NamedTuple):
    parts: list[Part]
    properties: list[Property]
    omissions: list[Omission]
    portrait: int | None = None
    """The number of the document's own picture among the assets."""
    looked_up: tuple[int, ...] = ()
    """The `root_numbers` of the documents that it found through the index."""

    @property
    def has_failed(self) -> bool:
        return any(each.kind == "page" for each in self.omissions)


@dataclass(frozen=True)
class Sources:
    """All that drafts are made from. Each worker gets a copy."""

    index: Index
    layout: Layout
    assets: Assets
    flavor: str
    options: SheetOptions

    def drafter(self) -> Callable[[list[int]], list[Draft]]:
        return _Drafter(self).drafts


def root_numbers(index: Index) -> dict[Document, int]:
    """Numbers the outermost documents of all packages."""
    roots = (root for package in index.packages for pack in package.packs for root in pack.documents)
    return {root: number for number, root in enumerate(roots)}


class _Drafter:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._pages = list(sources.layout.root.walk())
        self._index, self._root_numbers = WatchedIndex(sources.index), root_numbers(sources.index)
        self._enrichment = Enrichment(self._index, sources.layout, sources.assets, sources.options)
        self._numbers = {document: number for number, document in enumerate(sources.layout.homes)}

    def drafts(self, page_numbers: list[int]) -> list[Draft]:
        """Drafts some pages. A page that meets a bug of ours is named, and does not stop the others."""
        pages = [self._pages[number] for number in page_numbers]
        try:
            return self._drafts(pages)
        except CompendiumError:
            raise
        except Exception as error:
            if len(pages) == 1:
                return [self._failed(pages[0], error)]
            return [draft for number in page_numbers for draft in self.drafts([number])]

    def _drafts(self, pages: Sequence[Page]) -> list[Draft]:
        composed = [self._composed(page) for page in pages]
        texts = list(dict.fromkeys(piece.html for pieces, _ in composed for piece in pieces))
        markdown = dict(zip(texts, to_markdown(self._sources.flavor, texts), strict=True))
        for pieces, draft in composed:
            for html, owner in pieces:
                draft.parts.append(Part(markdown[html], self._numbers.get(owner) if owner else None))
        return [draft for _, draft in composed]

    def _composed(self, page: Page) -> tuple[list[Piece], Draft]:
        """Gives the HTML of a page, and its draft without the parts."""
        self._enrichment.forget()
        self._index.handed_out.clear()
        pieces, document = compose(page, self._enrichment), page.document
        properties, portrait = [], None
        if document and document.kind in ("Item", "Actor"):
            properties, picture = self._enrichment.properties(document), document.fields().get("img")
            portrait = self._sources.assets.number_of(picture, document) if isinstance(picture, str) else None
        roots = {each.root for each in self._index.handed_out if each}
        looked_up = sorted(self._root_numbers[root] for root in roots if root in self._root_numbers)
        return pieces, Draft([], properties, list(self._enrichment.omissions), portrait, tuple(looked_up))

    def _failed(self, page: Page, error: Exception) -> Draft:
        if not page.document:
            raise error
        parts = map(Part, to_markdown(self._sources.flavor, [heading(page.title, 1).html, _FAILED.html]))
        reason = f'"{page.title}" could not be converted, because of a bug in compendium: {error!r}'
        return Draft(list(parts), [], [omission("page", page.document, reason)])
