"""Resolves the marks in drafts, once every page and heading has its place."""

from collections.abc import Sequence
from functools import partial
from re import Match
from urllib.parse import unquote

from converter.foundry.anchors import slug
from converter.model import Document
from converter.write.assets import Copies
from converter.write.drafts import Part
from converter.write.flavors import Flavor
from converter.write.layout import Layout, Page
from converter.write.markdown import marks


class Linker:
    def __init__(self, flavor: Flavor, layout: Layout, copies: Copies) -> None:
        self._flavor, self._layout, self._copies = flavor, layout, copies
        self._targets = list(layout.homes)
        self._fragments: dict[tuple[Document | None, str], str] = {}

    def learn_headings(self, page: Page, parts: Sequence[Part]) -> None:
        """Notes what a link to each heading of a page must say after its `#`."""
        found = [
            (None if owner is None else self._targets[owner], int(level), anchor, words)
            for markdown, owner in parts
            for level, anchor, words in marks.HEADING.findall(markdown)
        ]
        fragments = list(self._flavor.fragments((level, words) for _, level, _, words in found))
        for (owner, _, anchor, _), fragment in zip(found, fragments, strict=True):
            if owner and (anchor or owner is not page.document):
                self._fragments.setdefault((owner, anchor), fragment)
        # Links in Markdown files use GitHub's anchors, and some in Foundry aim at embedded headings.
        for (owner, _, _, words), fragment in zip(found[1:], fragments[1:], strict=True):
            for anchor in (fragment, slug(words)):
                self._fragments.setdefault((owner or page.document, anchor), fragment)

    def finished(self, page: Page, parts: Sequence[Part]) -> str:
        """Joins the parts of a page, with real links in place of their marks."""
        body = marks.HEADING.sub("", "\n\n".join(markdown for markdown, _ in parts if markdown))
        body = marks.URL.sub(lambda found: self._url(page, found[1]), body)
        return marks.LINK.sub(partial(self._link, page), body)

    def link(self, page: Page, target: Document | None, label: str) -> str:
        """Gives a link to a document, or only the label if it has no page."""
        if not target or target not in self._layout.homes:
            return label
        return self._flavor.link(page.path, *self._place_of(target, ""), label, False)

    def _place(self, address: str) -> tuple[str, str]:
        number, _, anchor = address.removeprefix(marks.PAGE).partition("#")
        return self._place_of(self._targets[int(number)], unquote(anchor))

    def _place_of(self, document: Document, anchor: str) -> tuple[str, str]:
        fragment = self._fragments.get((document, anchor)) or self._fragments.get((document, ""), "")
        return self._layout.homes[document].path, fragment

    def _url(self, page: Page, address: str) -> str:
        if address.startswith(marks.ASSET):
            return self._flavor.url(page.path, self._copies.path_of(int(address.removeprefix(marks.ASSET))))
        return self._flavor.url(page.path, *self._place(address))

    def _link(self, page: Page, found: Match[str]) -> str:
        address, in_table, label = found.groups()
        if not address.startswith(marks.PAGE):
            return f"[{label}]({address})"
        return self._flavor.link(page.path, *self._place(address), label, bool(in_table))
