"""Does to a text what Foundry does before showing it: enrichers become words, links and embeds."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from html import escape, unescape

from converter.foundry.anchors import headings
from converter.foundry.index import Index
from converter.foundry.links import Link, link_of
from converter.markup.enrichers import Enricher
from converter.markup.parsed import parse
from converter.markup.scanner import scan, without_tags
from converter.model import Document, Passage
from converter.offsets import Edit, apply_edits
from converter.sheets import Property, Sheet, SheetOptions, Sheets
from converter.sheets.sheet import SLOT_MARK
from converter.sheets.words import LANGUAGE_KEY
from converter.systems import system_named
from converter.systems.base import RenderContext, escaped
from converter.systems.display import RenderContexts, display, heading_words, is_plain_text, link_words
from converter.write.addresses import Addresses, Where, document_of
from converter.write.assets import Assets
from converter.write.layout import Layout
from converter.write.omissions import Kind, Omission, omission
from converter.write.pieces import Slots

ADDED_CHARACTERS = 1_000_000
"""The most that the enrichers of one text may add to it."""

_NESTED_ENRICHERS = 3
_NAMELESS_ENRICHER = re.compile(r"(?<!\w)@\[([A-Za-z]+ [^\[\]<>]{1,100})\](?!\()")
_DOT_IN_A_WORD = re.compile(r"\.[A-Za-z]")
_FOOTNOTE = ' data-footnote="'
_MISSING = "<em>(Embedded text that is not in this package.)</em>"


class _PreparedLabels(Mapping[str, str]):
    """Labels are HTML like any stored text. Of thousands few are used, so each is prepared when it is asked for."""

    def __init__(self, labels: Mapping[str, str], prepare: Callable[[str], str]) -> None:
        self._labels, self._prepare = labels, prepare

    def __getitem__(self, key: str) -> str:
        return self._prepare(self._labels[key])

    def __contains__(self, key: object) -> bool:
        return key in self._labels

    def __iter__(self) -> Iterator[str]:
        return iter(self._labels)

    def __len__(self) -> int:
        return len(self._labels)


@dataclass
class _Job:
    """One text that is being enriched."""

    where: Where
    context: RenderContext
    slots: Slots | None
    """None where only words are wanted, so that an embed becomes its name."""
    added: int = 0


class Enrichment:
    """Enriches the texts and sheets of one site. Results are kept until `forget`, as embeds repeat them."""

    def __init__(self, index: Index, layout: Layout, assets: Assets, options: SheetOptions) -> None:
        self._index, self._layout, self._options = index, layout, options
        self._contexts = RenderContexts(index, self._options.language)
        self._sheets = Sheets(self._contexts, self._options)
        self._addresses = Addresses(index, layout, assets, self.omit)
        self.link, self.media = self._addresses.link, self._addresses.media
        self.omissions: dict[Omission, None] = {}
        self._texts: dict[Passage, tuple[str, Slots]] = {}
        self._sheet_of: dict[Document, Sheet] = {}
        self._enriched_sheets: dict[Document, tuple[str, Slots]] = {}

    def forget(self) -> None:
        """Forgets the results and omissions so far, so that those of the next page depend on no other page."""
        for kept in (self.omissions, self._texts, self._sheet_of, self._enriched_sheets):
            kept.clear()

    def omit(self, kind: Kind, where: Where, reason: str) -> None:
        self.omissions[omission(kind, where, reason)] = None

    def context(self, document: Document) -> RenderContext:
        context = self._contexts.of(document)
        context.link = self.link
        context.labels = _PreparedLabels(context.labels, partial(self._prepared_label, where=document))
        return context

    def properties(self, document: Document) -> list[Property]:
        """Gives a document's key mechanics as numbers, plain texts and lists of plain texts. None is private."""
        return [self._in_words(each, document) for each in self._sheet(document).properties()]

    def enrich(self, passage: Passage) -> tuple[str, Slots]:
        """Gives a stored text's HTML, with a slot for each embed."""
        if passage not in self._texts:
            slots = Slots()
            job = _Job(passage, self.context(passage.document), slots)
            html = self._anchored(passage.html.replace(SLOT_MARK, ""), job.context)
            html = system_named(passage.document.system).restyled(html)
            html = self._with_own_footnotes(html, passage.document)
            self._texts[passage] = self._finished(html, job), slots
        return self._texts[passage]

    def sheet(self, document: Document) -> tuple[str, Slots]:
        """Gives the HTML of a document's sheet, with slots for its stored texts, its parts and its embeds."""
        if document not in self._enriched_sheets:
            sheet = self._sheet(document)
            slots = Slots([*sheet.slots])
            job = _Job(document, self.context(document), slots)
            html = self._anchored(self._without_hidden_dcs(sheet.html, document), job.context)
            self._enriched_sheets[document] = self._finished(html, job), slots
        return self._enriched_sheets[document]

    def _with_own_footnotes(self, html: str, document: Document) -> str:
        """Sets the labels of a text's footnotes apart from those of the other documents that share its page."""
        page = self._layout.homes.get(document)
        has_siblings = document.parent and len(document.parent.children) > 1
        shares_its_page = page and page.document is not document and has_siblings
        return html.replace(_FOOTNOTE, f"{_FOOTNOTE}{escape(document.id)}-") if shares_its_page else html

    def _sheet(self, document: Document) -> Sheet:
        if document not in self._sheet_of:
            sheet = self._sheet_of[document] = self._sheets.of(document)
            if sheet.problem:
                self.omit("field", document, sheet.problem)
        return self._sheet_of[document]

    def _in_words(self, found: Property, document: Document) -> Property:
        def words(value: str) -> str:
            if "[" not in value:
                return value
            job = _Job(document, replace(self.context(document), link=lambda _, label: label), None)
            html = self._without_hidden_dcs(escaped(value), document)
            return unescape(without_tags(self._finished(html, job)))

        if isinstance(found.value, list):
            return found._replace(value=list(map(words, found.value)))
        return found._replace(value=words(found.value)) if isinstance(found.value, str) else found

    def _finished(self, html: str, job: _Job) -> str:
        if self._options.wordings.declared:
            html = apply_edits(html, self._options.wordings.edits(html))[0]
        html = self._addresses.readdressed(html, job.where)
        if "[" in html:
            html = self._enriched(html, job, _NESTED_ENRICHERS)
        if "@[" in html:
            html = _NAMELESS_ENRICHER.sub(r"\1", html)
        return _localized(html, job.context.labels, partial(self._enriched, job=job, depth=_NESTED_ENRICHERS))

    def _prepared_label(self, html: str, where: Document) -> str:
        """Makes a string of a language file ready to stand in a document's text."""
        return self._addresses.readdressed(self._without_hidden_dcs(html, where).replace(SLOT_MARK, ""), where)

    def _without_hidden_dcs(self, html: str, document: Document) -> str:
        """Removes for players what a document's system hides.

        Redaction cannot do this for a template, or for a language file in a package that has none of its documents.
        """
        if not self._options.for_players or "[" not in html:
            return html
        secrets = system_named(document.system).secrets(html)
        return apply_edits(html, [Edit(start, end, "") for start, end in secrets])[0]

    def _anchored(self, html: str, context: RenderContext) -> str:
        """Writes Foundry's anchor on each heading."""
        if "<h" not in html and "<H" not in html:
            return html
        edits = []
        for heading in headings(html, lambda enricher: heading_words(enricher, context)):
            after_name = heading.start + len("<h1")
            edits.append(Edit(after_name, after_name, f' data-foundry-anchor="{escape(heading.anchor)}"'))
        return apply_edits(html, edits)[0]

    def _enriched(self, html: str, job: _Job, depth: int) -> str:
        parts, cursor = [], 0
        for enricher in parse(html).enrichers:
            document = job.context.document
            own_words = self._options.answers.words.get((unescape(html[enricher.start : enricher.end]), document))
            if not own_words and is_plain_text(enricher, document.system):
                continue
            shown = self._shown(enricher, own_words, job)
            if depth and "[" in shown:
                shown = self._enriched(shown, job, depth - 1)
            # The tags that split a malformed enricher have partners outside it.
            tags = _tags_in(html[enricher.start : enricher.end]) if enricher.problem else ""
            parts += [html[cursor : enricher.start], shown, tags]
            cursor = enricher.end
        return "".join([*parts, html[cursor:]])

    def _shown(self, enricher: Enricher, own_words: str | None, job: _Job) -> str:
        """Gives the HTML of an enricher. `own_words` are what the running system shows for it."""
        if job.added > ADDED_CHARACTERS:
            self.omit("field", job.where, f"its enrichers add more than {ADDED_CHARACTERS} characters")
            return "…"
        link = link_of(enricher)
        shown = self._linked(link, enricher, job) if link else display(enricher, job.context)
        # The system's words are plain text, so ours stay where they have found a link.
        if own_words and "<a " not in shown:
            shown = escaped(own_words)
        job.added += len(shown) - (enricher.end - enricher.start)
        return shown

    def _linked(self, link: Link, enricher: Enricher, job: _Job) -> str:
        status, target, _ = self._index.resolve(link, document_of(job.where))
        target = target if status in ("found", "guessed") else None
        if status == "withheld":
            return "" if link.embed else escaped(link.label or "(hidden)")
        if link.embed:
            return self._embedded(link, enricher, target, job)
        if not target:
            self.omit("link", job.where, f"{link.target} is not in the input")
        return self.link(target, escaped(link_words(link, target)), link.anchor)

    def _embedded(self, link: Link, enricher: Enricher, target: Document | None, job: _Job) -> str:
        if job.slots is None:
            return escaped(link_words(link, target))
        if target and self._addresses.has_page(target):
            return job.slots.reserve(target, enricher)
        self.omit("embed", job.where, f"{link.target} is not in the input")
        return f"<em>{escaped(link_words(link, target))}</em>" if link.label or target else _MISSING


def _tags_in(html: str) -> str:
    return "".join(html[token.start : token.end] for token in scan(html) if token.kind in ("start", "end"))


def _localized(html: str, labels: Mapping[str, str], enrich: Callable[[str], str]) -> str:
    """Replaces the language keys in a text by their enriched strings. One that is set as code is meant as a key."""
    if not _DOT_IN_A_WORD.search(html) or not any(found[0] in labels for found in LANGUAGE_KEY.finditer(html)):
        return html
    edits, added, in_code = [], 0, False
    for token in scan(html):
        if token.name in ("code", "pre"):
            in_code = token.kind == "start"
        elif token.kind == "text" and not in_code:
            for key in LANGUAGE_KEY.finditer(html, token.start, token.end):
                if key[0] in labels and added <= ADDED_CHARACTERS:
                    edits.append(Edit(*key.span(), enrich(labels[key[0]])))
                    added += len(edits[-1].replacement)
    return apply_edits(html, edits)[0]
