"""Resolves the marks in converted Markdown, once every page and heading has its place."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from re import Match
from urllib.parse import unquote

from converter.foundry.anchors import slug
from converter.model import Document
from converter.write.assets import Assets
from converter.write.flavors import Flavor
from converter.write.layout import Page
from converter.write.markdown import marks
from converter.write.markdown.converter import as_text

_as_json = json.JSONEncoder(ensure_ascii=False).encode

Draft = list[tuple[str, Document | None]]
"""The Markdown of each piece of a page, with its owner."""


class Linker:
    def __init__(self, flavor: Flavor, assets: Assets, targets: list[tuple[Page, Document | None]]) -> None:
        self._flavor, self._assets, self._targets = flavor, assets, targets
        self._fragments: dict[tuple[Document | None, str], str] = {}

    def contents(self, page: Page) -> Iterator[str]:
        """The blocks of an index: a list of its children, under their categories if they have any."""
        has_categories = any(child.category for child in page.children)
        for category, children in groupby(page.children, key=lambda child: child.category):
            if has_categories:
                yield f"## {as_text(category or 'Other pages', self._flavor)}"
            labels = ((child.path, as_text(child.title, self._flavor)) for child in children)
            yield "\n".join(f"- {self._flavor.link(page.path, path, '', label, False)}" for path, label in labels)

    def learn_headings(self, page: Page, draft: Draft) -> None:
        found = [
            (owner, int(level), anchor, words)
            for markdown, owner in draft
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

    def finished(self, page: Page, draft: Draft) -> str:
        fields = self._flavor.front_matter(page.title)
        if page.document and page.document.kind != "Text":
            source = page.document.original or page.document
            fields |= {"uuid": source.uuid} if source.id and source.pack.form != "translation" else {}
        front = "".join(f"{key}: {_as_json(value)}\n" for key, value in fields.items())
        body = marks.HEADING.sub("", "\n\n".join(markdown for markdown, _ in draft if markdown))
        body = marks.URL.sub(lambda found: self._url(page, found[1]), body)
        return f"---\n{front}---\n\n{marks.LINK.sub(partial(self._link, page), body)}\n"

    def _place(self, address: str) -> tuple[str, str]:
        number, _, anchor = address.removeprefix(marks.PAGE).partition("#")
        page, document = self._targets[int(number)]
        return page.path, self._fragments.get((document, unquote(anchor))) or self._fragments.get((document, ""), "")

    def _url(self, page: Page, address: str) -> str:
        if address.startswith(marks.ASSET):
            return self._flavor.url(page.path, self._assets.copies[int(address.removeprefix(marks.ASSET))][1])
        return self._flavor.url(page.path, *self._place(address))

    def _link(self, page: Page, found: Match[str]) -> str:
        address, in_table, label = found.groups()
        if not address.startswith(marks.PAGE):
            return f"[{label}]({address})"
        return self._flavor.link(page.path, *self._place(address), label, bool(in_table))
