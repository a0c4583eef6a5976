"""Links to headings in translated pages. Translating a heading changes its anchor, and the links keep the old one."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from html import escape
from itertools import pairwise
from typing import NamedTuple

from converter.foundry.anchors import Heading, slug
from converter.foundry.index import Index, Target, squashed
from converter.foundry.links import Link, links_in
from converter.foundry.overlay import file_of_pack
from converter.foundry.suggestions import nearest
from converter.lint.check import Context
from converter.lint.translated.inflection import folded
from converter.lint.translated.packs import PairedPack, passages_in
from converter.model import Document, Fault, Fix, Passage, Span
from converter.offsets import Edit
from converter.systems.anchors import PageAnchors

_MOST_SUGGESTED_FROM = 500
_LEAST_SORTED, _SORTED_SHARE = 3, 0.8


class _Page(NamedTuple):
    source: Passage
    translation: Passage


class _Use(NamedTuple):
    passage: Passage
    link: Link


def find(context: Context) -> Iterator[Fault]:
    # Each language has a folder of its own, and its links lead to its own pages.
    by_folder: dict[str, list[PairedPack]] = defaultdict(list)
    for pack in context.translations.packs:
        by_folder[posixpath.dirname(file_of_pack(pack.translation).name)].append(pack)
    for packs in by_folder.values():
        yield from _Language(packs, context.index).faults()


def untranslated_page(target: Target, passage: Passage, index: Index) -> Document | None:
    """Gives the page that a link leads to, unless its headings are judged here."""
    page = target.document if target.status == "found" else None
    return None if page and passage.document.pack.form == "translation" and _is_translated(page, index) else page


def _is_translated(page: Document, index: Index) -> bool:
    return page.pack.form == "translation" or page in index.translations


class _Language:
    def __init__(self, packs: Sequence[PairedPack], index: Index) -> None:
        self._packs, self._index, self._anchors = packs, index, PageAnchors(index)
        pairs = [_Page(theirs, ours) for pack in packs for ours, theirs in pack.originals.items()]
        self._replaced = {pair.source for pair in pairs}
        self._pages = {
            pair.translation.document: pair
            for pair in pairs
            if pair.translation.field == "text" and pair.translation.document.kind == "JournalEntryPage"
        }
        self._entries = {
            known: entry
            for pack in packs
            for entry, original, _ in pack.matches
            for known in (original, entry.original)
            if known
        }
        self._headings = self._anchors.headings

    def faults(self) -> Iterator[Fault]:
        uses: dict[tuple[Document, str], list[_Use]] = defaultdict(list)
        for use in self._uses():
            if page := self._page_of(use):
                uses[page, use.link.anchor].append(use)
        for (page, anchor), own in uses.items():
            known = self._anchors.of(page)
            if known is None or anchor in known:
                continue
            pair = self._pages.get(page)
            if pair and anchor in self._places(pair.source):
                yield self._broken_by_translation(pair, anchor, own, uses)
            elif not pair or anchor != slug(pair.source.document.name):
                # A link to the title opens the page at its top, as it should.
                yield from self._unknown_anchor(page, anchor, own, known)

    def _uses(self) -> Iterator[_Use]:
        """Yields the links that a reader meets: those of the translation, and those of what is not translated."""
        for pack in self._packs:
            documents = [*pack.translation.documents, *(pack.source.documents if pack.source else ())]
            for passage in passages_in(documents):
                if ("#" in passage.html or "data-hash" in passage.html) and passage not in self._replaced:
                    yield from (_Use(passage, link) for link in links_in(passage.html) if link.anchor)

    def _page_of(self, use: _Use) -> Document | None:
        status, target, _ = self._index.resolve_untranslated(use.link, use.passage.document)
        if status == "unchecked":
            return self._guessed_page(use)
        if status != "found" or not target or not _is_translated(target, self._index):
            return None
        entry = self._entries.get(target, target)
        if entry.kind == "JournalEntry":
            return self._pages_with_anchor.get((entry, use.link.anchor), [None])[0]
        if any(passage.field == "text" for passage in entry.passages):
            return entry
        return None if target.pack.form == "translation" else target

    def _guessed_page(self, use: _Use) -> Document | None:
        """Finds the page by its heading, since an export that is keyed by name has no ids."""
        steps, origin = use.link.target.split("."), use.passage.document.root
        place = self._entries.get(origin, origin) if not steps[0] else ".".join(steps[1:3])
        pages = self._pages_with_anchor.get((place, use.link.anchor), [])
        if len(pages) > 1:
            pages = self._pages_with_anchor.get(((place, squashed(steps[-1].rstrip("0"))), use.link.anchor), [])
        return pages[0] if len(pages) == 1 else None

    @cached_property
    def _pages_with_anchor(self) -> dict[tuple[object, str], list[Document]]:
        """Translated pages by a place that they are in, and an anchor that they have in the source."""
        found = defaultdict(list)
        for page, pair in self._pages.items():
            places = (page.root, page.pack.name)
            spelled = squashed(pair.source.document.name)[:16]
            for anchor in self._places(pair.source):
                for place in (*places, *((place, spelled) for place in places)):
                    found[place, anchor].append(page)
        return found

    def _places(self, passage: Passage) -> dict[str, int]:
        """Gives the number of the heading that each anchor means. The title may or may not count as the first."""
        counts = (self._headings(passage, passage.document.name), self._headings(passage))
        return {heading.anchor: number for headings in counts for number, heading in enumerate(headings)}

    def _broken_by_translation(
        self, pair: _Page, anchor: str, own: list[_Use], uses: dict[tuple[Document, str], list[_Use]]
    ) -> Fault:
        theirs, ours = self._headings(pair.source), self._headings(pair.translation)
        number, attribute = self._places(pair.source)[anchor], f'id="{escape(anchor)}"'
        links = "the link" if len(own) == 1 else f"{len(own)} links"
        message = (
            f'translating the heading "{theirs[number].text}" breaks {links} to #{anchor}, '
            f"{'in' if len(own) == 1 else 'first in'} {own[0].passage.key}"
        )
        if len(theirs) != len(ours) or _may_be_resorted(theirs, ours):
            advice = f"Give {attribute} to the heading that translates it."
            return Fault("link-anchor", "warning", message, Span(pair.translation), advice, text=f"#{anchor}")
        heading = ours[number]
        # An id replaces the translated anchor, which other links may have been changed to.
        fix = _with_id(heading, attribute, safe=(pair.translation.document, heading.anchor) not in uses)
        advice = f'Give "{heading.text}" the attribute {attribute}.'
        return Fault("link-anchor", "warning", message, Span(pair.translation, heading.start, heading.end), advice, fix)

    def _unknown_anchor(self, page: Document, anchor: str, own: list[_Use], known: Collection[str]) -> Iterator[Fault]:
        if page.pack.form == "translation" and page not in self._pages and anchor == slug(page.id):
            return
        near = nearest(anchor, known) if len(known) <= _MOST_SUGGESTED_FROM else None
        advice = f'Give id="{escape(anchor)}" to the heading that it means, or link to another.'
        message = f'"{page.name}" has no heading with the anchor #{anchor}'
        for passage, link in (use for use in own if use.passage not in self._source_texts):
            where = Span(passage, link.start, link.end)
            yield Fault("link-anchor", "warning", message, where, f"Did you mean #{near}?" if near else advice)

    @cached_property
    def _source_texts(self) -> set[Passage]:
        documents = (document for pack in self._packs if pack.source for document in pack.source.documents)
        return set(passages_in(documents))


def _may_be_resorted(theirs: list[Heading], ours: list[Heading]) -> bool:
    """Whether the headings seem to be in each language's own alphabetical order, as in a glossary."""
    titles = [[folded(heading.text) for heading in side] for side in (theirs, ours)]
    ascents = [sum(one <= other for one, other in pairwise(side)) for side in titles]
    return len(ours) >= _LEAST_SORTED and min(ascents) >= _SORTED_SHARE * (len(ours) - 1)


def _with_id(heading: Heading, attribute: str, safe: bool) -> Fix | None:
    after_name = heading.start + len("<h2")
    return None if heading.own_id else Fix((Edit(after_name, after_name, f" {attribute}"),), safe)
