"""Resolves the marks in drafts, once every page and heading has its place."""

from collections.abc import Mapping, Sequence
from functools import partial
from re import Match
from urllib.parse import unquote

from converter.model import Document
from converter.write.assets import Copies
from converter.write.drafts import Draft
from converter.write.flavors import Flavor
from converter.write.layout import Layout, Page
from converter.write.markdown import marks


class Linker:
    def __init__(self, flavor: Flavor, layout: Layout, copies: Copies, drafts: Mapping[Page, Draft]) -> None:
        self._flavor, self._layout, self._copies, self._drafts = flavor, layout, copies, drafts
        self._targets = list(layout.homes)

    def finished(self, page: Page, blocks: Sequence[str]) -> str:
        """Joins the blocks of a page, with real links in place of their marks."""
        body = "\n\n".join(filter(None, blocks))
        if marks.URL_START in body:
            body = marks.URL.sub(lambda found: self._url(page, found[1]), body)
        return marks.LINK.sub(partial(self._link, page), body) if marks.LINK_START in body else body

    def link(self, page: Page, target: Document | None, label: str) -> str:
        """Gives a link to a document, or only the label if it has no page."""
        if not target or target not in self._layout.homes:
            return label
        return self._flavor.link(page.path, *self._place_of(self._layout.numbers[target], ""), label, False)

    def _place(self, address: str) -> tuple[str, str]:
        number, _, anchor = address.removeprefix(marks.PAGE).partition("#")
        return self._place_of(int(number), unquote(anchor))

    def _place_of(self, number: int, anchor: str) -> tuple[str, str]:
        """Gives the path of a document's page, and the fragment of one of its headings."""
        page = self._layout.homes[self._targets[number]]
        fragments = self._drafts[page].fragments
        return page.path, fragments.get((number, anchor)) or fragments.get((number, ""), "")

    def _url(self, page: Page, address: str) -> str:
        if address.startswith(marks.ASSET):
            return self._flavor.url(page.path, self._copies.path_of(int(address.removeprefix(marks.ASSET))))
        return self._flavor.url(page.path, *self._place(address))

    def _link(self, page: Page, found: Match[str]) -> str:
        address, in_table, label = found.groups()
        if not address.startswith(marks.PAGE):
            return f"[{label}]({address})"
        return self._flavor.link(page.path, *self._place(address), label, bool(in_table))
