"""The docs as files in memory."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from re import Match
from urllib.parse import unquote

from converter.foundry.anchors import slug
from converter.foundry.index import Index
from converter.model import CompendiumError, Document, File, Package
from converter.references import Validation
from converter.rules.records import Rule
from converter.systems.base import text
from converter.workers import Workers
from converter.write import mkdocs
from converter.write.assets import Assets
from converter.write.compose import Composer, Piece
from converter.write.diagram import diagrams
from converter.write.enrich import Enrichment
from converter.write.flavors import FLAVORS, Flavor
from converter.write.formulas import formulas_html
from converter.write.layout import Layout, Page
from converter.write.markdown import marks, to_markdown
from converter.write.omissions import Omission

DOCS = "docs"


@dataclass
class Site:
    files: dict[str, str | File]
    """Text to write or a file to copy, by its path in the output folder."""
    paths: dict[Document, str]
    omissions: list[Omission]


def build_site(
    packages: Sequence[Package],
    index: Index,
    rules: Sequence[Rule],
    validation: Validation | None,
    workers: Workers,
    *,
    flavor: str,
    one_file: bool,
) -> Site:
    if flavor not in FLAVORS:
        raise CompendiumError(f"there is no flavor {flavor}; choose one of {', '.join(FLAVORS)}")
    layout, assets = Layout(packages, FLAVORS[flavor], one_file), Assets(packages)
    formulas = layout.add_at_top("Formulas")
    enrichment = Enrichment(index, layout, assets)
    composer = Composer(enrichment)
    pages = list(layout.root.walk())
    # An index links to pages that show no document, so those get numbers after the documents'.
    numbers = {page: number for number, page in enumerate(pages, len(enrichment.targets))}
    contents: dict[Page, list[Piece]] = {}

    def texts() -> Iterator[str]:
        for page in pages:
            contents[page] = [*composer.page(page), *_contents(page, numbers)]
            if page is formulas:
                contents[page].append(Piece(formulas_html(rules, validation, enrichment.link)))
            yield from (piece.html for piece in contents[page])

    markdown = to_markdown(texts(), flavor, workers)

    linker = _Linker(FLAVORS[flavor], assets, [(layout.homes[each], each) for each in enrichment.targets])
    linker.targets += [(page, None) for page in pages]
    drafts = {page: [(markdown[piece.html], piece.owner) for piece in pieces] for page, pieces in contents.items()}
    drafts[formulas] += [(diagram, None) for diagram in diagrams(rules)]
    for page, draft in drafts.items():
        linker.learn_headings(page, draft)
    files: dict[str, str | File] = {f"{DOCS}/{page.path}": linker.finished(page, drafts[page]) for page in pages}
    files |= {f"{DOCS}/{path}": file for file, path in assets.copies}
    if flavor == "mkdocs":
        files |= mkdocs.project_files(layout.root, DOCS)
    for document in _unpublished(packages, layout):
        enrichment.omit("document", document, f"this {document.kind} has no text to show")
    paths = {document: f"{DOCS}/{page.path}" for document, page in layout.homes.items()}
    return Site(files, paths, list(enrichment.omissions))


def _contents(page: Page, numbers: dict[Page, int]) -> Iterator[Piece]:
    has_categories = any(child.category for child in page.children)
    for category, members in groupby(page.children, key=lambda child: child.category):
        links = "".join(f'<li><a href="{marks.PAGE}{numbers[each]}#">{text(each.title)}</a></li>' for each in members)
        yield Piece(f"<h2>{text(category or 'Other pages')}</h2>" * has_categories + f"<ul>{links}</ul>")


def _unpublished(packages: Sequence[Package], layout: Layout) -> Iterator[Document]:
    for document in (document for package in packages for document in package.documents()):
        is_primary = not document.parent or document.parent.kind == "Adventure"
        if is_primary and document not in layout.homes and (document.kind != "Folder" or document.passages):
            yield document


Draft = list[tuple[str, Document | None]]
"""The Markdown of each piece of a page, with its owner."""


class _Linker:
    """Resolves the marks in converted Markdown, once every page and heading has its place."""

    def __init__(self, flavor: Flavor, assets: Assets, targets: list[tuple[Page, Document | None]]) -> None:
        self._flavor, self._assets, self.targets = flavor, assets, targets
        self._fragments: dict[tuple[Document | None, str], str] = {}

    def learn_headings(self, page: Page, draft: Draft) -> None:
        found = [(owner, each[1], each[2]) for markdown, owner in draft for each in marks.HEADING.finditer(markdown)]
        fragments = list(self._flavor.fragments(words for _, _, words in found))
        for (owner, anchor, _), fragment in zip(found, fragments, strict=True):
            if owner and (anchor or owner is not page.document):
                self._fragments.setdefault((owner, anchor), fragment)
        # Links in Markdown files use GitHub's anchors, and some in Foundry aim at embedded headings.
        for (owner, _, words), fragment in zip(found[1:], fragments[1:], strict=True):
            for anchor in (fragment, slug(words)):
                self._fragments.setdefault((owner or page.document, anchor), fragment)

    def finished(self, page: Page, draft: Draft) -> str:
        fields = self._flavor.front_matter(page.title)
        if page.document and page.document.kind != "Text":
            source = page.document.original or page.document
            fields |= {"uuid": source.uuid} if source.id and source.pack.form != "translation" else {}
        front = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
        body = marks.HEADING.sub("", "\n\n".join(markdown for markdown, _ in draft if markdown))
        body = marks.URL.sub(lambda found: self._url(page, found[1]), body)
        return f"---\n{front}---\n\n{marks.LINK.sub(partial(self._link, page), body)}\n"

    def _place(self, address: str) -> tuple[str, str]:
        number, _, anchor = address.removeprefix(marks.PAGE).partition("#")
        page, document = self.targets[int(number)]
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
