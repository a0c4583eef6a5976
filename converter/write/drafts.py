"""Drafts of pages: their Markdown, with marks in place of links. Each page is drafted alone, in a worker."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from converter.foundry.index import Index
from converter.model import CompendiumError, Document
from converter.sheets import Property, SheetOptions
from converter.sheets.sheet import value_words
from converter.write.assets import Assets
from converter.write.compose import compose
from converter.write.enrich import Enrichment
from converter.write.flavors import FLAVORS
from converter.write.fragments import Fragments, Part, fragments_of
from converter.write.front_matter import front_matter
from converter.write.layout import Layout, Page
from converter.write.markdown import marks, to_markdown
from converter.write.omissions import Omission, omission
from converter.write.pieces import Piece, heading
from converter.write.watched_index import WatchedIndex

_FAILED = Piece("<p><em>This page could not be converted.</em></p>")
_PIECES_REMEMBERED = 20_000


class Draft(NamedTuple):
    front_matter: str
    title: str
    body: str
    fragments: Fragments
    values: dict[str, tuple[str, str]]
    """For tables that compare documents: the label and the words of each property, by its key."""
    omissions: list[Omission]
    portrait: int | None
    """The number of the document's own picture among the assets."""
    looked_up: tuple[int, ...]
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


class _Composed(NamedTuple):
    """The HTML of a page, and the fields of its draft that are known by then."""

    pieces: list[Piece]
    properties: list[Property]
    omissions: list[Omission]
    portrait: int | None = None
    looked_up: tuple[int, ...] = ()


class _Drafter:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._pages = list(sources.layout.root.walk())
        self._index, self._root_numbers = WatchedIndex(sources.index), root_numbers(sources.index)
        self._enrichment = Enrichment(self._index, sources.layout, sources.assets, sources.options)
        self._markdown: dict[str, str] = {}
        """By the HTML of a piece. Many pages share one, as actors share their items."""

    def drafts(self, page_numbers: list[int]) -> list[Draft]:
        """Drafts some pages. A page that meets a bug of ours is named, and does not stop the others."""
        pages = [self._pages[number] for number in page_numbers]
        try:
            return self._drafts({page: self._composed(page) for page in pages})
        except CompendiumError:
            raise
        except Exception as error:
            if len(pages) == 1:
                return self._drafts({pages[0]: _failed(pages[0], error)})
            return [draft for number in page_numbers for draft in self.drafts([number])]

    def _drafts(self, pages: dict[Page, _Composed]) -> list[Draft]:
        if len(self._markdown) > _PIECES_REMEMBERED:
            self._markdown.clear()
        texts = dict.fromkeys(piece.html for composed in pages.values() for piece in composed.pieces)
        new_texts = [html for html in texts if html not in self._markdown]
        self._markdown.update(zip(new_texts, to_markdown(self._sources.flavor, new_texts), strict=True))
        return [self._draft(page, composed) for page, composed in pages.items()]

    def _draft(self, page: Page, composed: _Composed) -> Draft:
        flavor = FLAVORS[self._sources.flavor]
        parts = [Part(self._markdown[html], self._number_of(owner)) for html, owner in composed.pieces] or [Part("")]
        return Draft(
            front_matter(page, composed.properties, flavor),
            title=marks.without_headings(parts[0].markdown),
            body=marks.without_headings("\n\n".join(part.markdown for part in parts[1:] if part.markdown)),
            fragments=fragments_of(parts, self._number_of(page.document), flavor),
            values={key: (label, value_words(value)) for key, label, value in composed.properties},
            omissions=composed.omissions,
            portrait=composed.portrait,
            looked_up=composed.looked_up,
        )

    def _portrait_of(self, document: Document) -> int | None:
        assets = self._sources.assets
        picture = document.fields().get("img") if assets.files else None
        return assets.number_of(picture, document) if isinstance(picture, str) else None

    def _number_of(self, document: Document | None) -> int | None:
        return self._sources.layout.numbers.get(document) if document else None

    def _composed(self, page: Page) -> _Composed:
        self._enrichment.forget()
        self._index.handed_out.clear()
        pieces, document = compose(page, self._enrichment), page.document
        properties, portrait = [], None
        if document and document.kind in ("Item", "Actor"):
            properties, portrait = self._enrichment.properties(document), self._portrait_of(document)
        roots = {each.root for each in self._index.handed_out if each}
        looked_up = sorted(self._root_numbers[root] for root in roots if root in self._root_numbers)
        return _Composed(pieces, properties, list(self._enrichment.omissions), portrait, tuple(looked_up))


def _failed(page: Page, error: Exception) -> _Composed:
    if not page.document:
        raise error
    reason = f'"{page.title}" could not be converted, because of a bug in compendium: {error!r}'
    return _Composed([heading(page.title, 1), _FAILED], [], [omission("page", page.document, reason)])
