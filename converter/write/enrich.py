"""Does to a text what Foundry does before showing it: enrichers become words, links and embeds."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from html import escape, unescape
from urllib.parse import quote, unquote

from converter.foundry.anchors import headings
from converter.foundry.index import Index
from converter.foundry.links import Link, link_of, pasted_links
from converter.markup.enrichers import Enricher, find_enrichers
from converter.markup.tags import TAG, attributes_of
from converter.model import Document, Passage
from converter.offsets import Edit, apply_edits
from converter.systems import system_named
from converter.systems.base import ODD_DATA, Setting, text
from converter.systems.display import Settings, display, heading_words, is_plain_text, link_words
from converter.write.assets import Assets
from converter.write.layout import Layout
from converter.write.markdown.marks import ASSET, PAGE
from converter.write.omissions import Kind, Omission, omission
from converter.write.pieces import SLOT_MARK, Slots

_ADDRESSED = re.compile(r"<(?:a|img|audio|video|source|iframe)\s", re.IGNORECASE)
_SCHEME = re.compile(rf"(?!{PAGE}|{ASSET})[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_NESTED_ENRICHERS = 3
_MISSING = "<em>(Embedded text that is not in this package.)</em>"


class _PreparedLabels(Mapping[str, str]):
    """Labels are HTML like any stored text. Of thousands few are used, so each is prepared when it is asked for."""

    def __init__(self, labels: Mapping[str, str], prepare: Callable[[str], str]) -> None:
        self._labels, self._prepare = labels, prepare

    def __getitem__(self, key: str) -> str:
        return self._prepare(self._labels[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self._labels)

    def __len__(self) -> int:
        return len(self._labels)


class Enrichment:
    def __init__(self, index: Index, layout: Layout, assets: Assets) -> None:
        self._index, self._assets, self._settings = index, assets, Settings(index)
        self.targets = list(layout.homes)
        """By the number that links carry."""
        self.numbers = {document: number for number, document in enumerate(self.targets)}
        self._by_file = {posixpath.normpath(each.file.name): each for each in self.targets if each.kind == "Text"}
        self.omissions: dict[Omission, None] = {}
        self._texts: dict[Passage, tuple[str, Slots]] = {}
        self._generated: dict[Document, tuple[str, str]] = {}

    def omit(self, kind: Kind, where: Document | Passage, reason: str) -> None:
        self.omissions[omission(kind, where, reason)] = None

    def setting(self, document: Document) -> Setting:
        setting = self._settings.of(document)
        setting.link = self.link
        setting.labels = _PreparedLabels(setting.labels, partial(self._prepared, where=document))
        return setting

    def link(self, target: Document | None, label: str, anchor: str = "") -> str:
        return f'<a href="{self._address(target, anchor)}">{label}</a>' if target in self.numbers else label

    def media(self, source: str, where: Document | Passage) -> str:
        """The address to use for an image or the like; empty if it is not to be had."""
        if _SCHEME.match(source):
            return source
        number = self._assets.number_of(source, _document_of(where))
        if number is None and source:
            self.omit("image", where, f"{source} is not in the input")
        return "" if number is None else f"{ASSET}{number}"

    def enrich(self, passage: Passage) -> tuple[str, Slots]:
        """Its HTML, with a slot for each embed. Kept, since another page may embed it."""
        if passage not in self._texts:
            setting, slots = self.setting(passage.document), Slots()
            html = self._anchored(passage.html, setting)
            html = self._prepared(system_named(passage.document.system).restyled(html), passage)
            self._texts[passage] = self._enriched(html, passage, setting, slots, _NESTED_ENRICHERS), slots
        return self._texts[passage]

    def generated(self, document: Document) -> tuple[str, str]:
        """What its sheet shows before and after its stored text. Kept, since another page may embed it."""
        generate = system_named(document.system).generated
        if generate and document not in self._generated:
            setting = self.setting(document)
            try:
                before, after = generate(setting)
            except ODD_DATA:
                self.omit("field", document, "its data has a shape that its system does not write")
                before = after = ""
            self._generated[document] = self._anchored(before, setting), self._anchored(after, setting)
        return self._generated.get(document, ("", ""))

    def _anchored(self, html: str, setting: Setting) -> str:
        """With Foundry's anchor written on each heading."""
        if "<h" not in html and "<H" not in html:
            return html
        found = headings(html, lambda enricher: heading_words(enricher, setting))
        edits = [
            Edit(each.start + 3, each.start + 3, f' data-foundry-anchor="{escape(each.anchor)}"') for each in found
        ]
        return apply_edits(html, edits)[0]

    def _enriched(self, html: str, passage: Passage, setting: Setting, slots: Slots, depth: int) -> str:
        parts, cursor = [], 0
        for enricher in find_enrichers(html):
            if is_plain_text(enricher, passage.document.system):
                continue
            if link := link_of(enricher):
                shown = self._linked(link, enricher, passage, slots)
            else:
                shown = display(enricher, setting)
            if depth and "[" in shown:
                shown = self._enriched(shown, passage, setting, slots, depth - 1)
            # The tags that split a malformed enricher have partners outside it.
            tags = (
                "".join(tag[0] for tag in TAG.finditer(html, enricher.start, enricher.end)) if enricher.problem else ""
            )
            parts += [html[cursor : enricher.start], shown, tags]
            cursor = enricher.end
        return "".join([*parts, html[cursor:]])

    def _linked(self, link: Link, enricher: Enricher, passage: Passage, slots: Slots) -> str:
        status, target, _ = self._index.resolve(link, passage.document)
        target = target if status in ("found", "guessed") else None
        if status == "withheld":
            return "" if link.embed else text(link.label or "(hidden)")
        if link.embed and target in self.numbers and target:
            return slots.reserve(target, enricher)
        if link.embed:
            self.omit("embed", passage, f"{link.target} is not in the input")
            return f"<em>{text(link_words(link, target))}</em>" if link.label or target else _MISSING
        if not target:
            self.omit("link", passage, f"{link.target} is not in the input")
        return self.link(target, text(link_words(link, target)), link.anchor)

    def _address(self, target: Document | None, anchor: str) -> str:
        return (
            f"{PAGE}{self.numbers[target]}#{quote(anchor, errors='replace')}"
            if target in self.numbers and target
            else ""
        )

    def _prepared(self, html: str, where: Document | Passage) -> str:
        """With the addresses of the output, and nothing that could pass for a slot."""
        html = html.replace(SLOT_MARK, "")
        return apply_edits(html, self._readdressed(html, where))[0] if _ADDRESSED.search(html) else html

    def _readdressed(self, html: str, where: Document | Passage) -> Iterator[Edit]:
        pasted = {link.start: link for link in pasted_links(html)}
        for tag in filter(None, (TAG.match(html, found.start()) for found in _ADDRESSED.finditer(html))):
            attributes = {key: unescape(value) for key, value in attributes_of(tag).items()}
            if link := pasted.get(tag.start()):
                status, target, _ = self._index.resolve(link, _document_of(where))
                attributes["href"] = self._address(target if status in ("found", "guessed") else None, link.anchor)
            elif "href" in attributes:
                attributes["href"] = self._href(attributes["href"].strip(), where)
            if "src" in attributes:
                attributes["src"] = self.media(attributes["src"].strip(), where)
            written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
            yield Edit(*tag.span("attributes"), written)

    def _href(self, href: str, where: Document | Passage) -> str:
        if _SCHEME.match(href) or not href:
            return href
        path, _, anchor = map(unquote, href.partition("#"))
        name = posixpath.normpath(posixpath.join(posixpath.dirname(where.file.name), path.partition("?")[0]))
        if target := self._by_file.get(name) if path else _document_of(where):
            return self._address(target, anchor)
        if (number := self._assets.number_of(href, _document_of(where))) is not None:
            return f"{ASSET}{number}"
        self.omit("link", where, f"{href} is not in the input")
        return ""


def _document_of(where: Document | Passage) -> Document:
    return where.document if isinstance(where, Passage) else where
