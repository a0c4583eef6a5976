"""Puts together what a page shows: a document's texts, its parts as sections, and whatever it embeds."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from converter import limits
from converter.foundry.links import options_of
from converter.markup.enrichers import Enricher
from converter.markup.tags import BLOCKS, TAG, VOID
from converter.model import Document, Passage
from converter.systems import system_named
from converter.systems.base import ODD_DATA, dig, text
from converter.write.enrich import Enrichment
from converter.write.layout import Page, is_shown, pages_in_order, title_of

_HEADING_TAG = re.compile(r"<(/?)h([1-6])\b", re.IGNORECASE)
_ANCHOR = re.compile(r' data-foundry-anchor="[^"]*"')
_SLOT = re.compile(r"<p(?:\s[^<>]*)?>\s*\0(\d+)\0\s*</p>|\0(\d+)\0")
_HIDDEN = '<section class="secret" data-title="{}">{}</section>'


class Piece(NamedTuple):
    """HTML that converts on its own. Pages share many pieces, and each is converted once."""

    html: str
    owner: Document | None = None
    """The document whose anchors its headings are; None for an embedded copy."""


class Composer:
    def __init__(self, enrichment: Enrichment) -> None:
        self._enrichment = enrichment
        self._embedding: list[Document] = []
        self._depth = self._embeds = self._embedded_characters = 0

    def page(self, page: Page) -> list[Piece]:
        """All but the list of its children."""
        document = page.document
        self._embeds = self._embedded_characters = 0
        if not document:
            return [heading(page.title, 1)]
        if document.kind == "Text" and _opens_with_title(document):
            return self._content(document, 0, with_parts=False)
        return [heading(page.title, 1, document), *self._content(document, 1, with_parts=not page.children)]

    def _content(self, document: Document, level: int, with_parts: bool = True) -> list[Piece]:
        """What stands under its heading, which is of that level."""
        self._embedding.append(document)
        before, after = self._generated(document, level)
        pieces = []
        if any(each.is_hidden() for each in document.lineage()) and document.parent not in self._embedding:
            pieces.append(Piece(_HIDDEN.format("Secret", "<p>Hidden from players.</p>")))
        pieces += [Piece(before, document), Piece(self._media(document), document)]
        for passage in document.passages:
            pieces += self._passage(passage, level)
        pieces.append(Piece(after, document))
        if with_parts:
            pieces += self._parts(document, level)
        self._embedding.pop()
        return [piece for piece in pieces if piece.html]

    def _generated(self, document: Document, level: int) -> Iterator[str]:
        generate = system_named(document.system).generated
        setting = self._enrichment.setting(document)
        try:
            found = generate(setting) if generate else ("", "")
        except ODD_DATA:
            self._enrichment.omit("field", document, "its data has a shape that its system does not write")
            found = ("", "")
        return (html and _below(self._enrichment.anchored(html, setting), level) for html in found)

    def _media(self, document: Document) -> str:
        if document.kind not in ("JournalEntryPage", "JournalEntry"):
            return ""
        fields = document.fields()
        source = fields.get("img") if document.kind == "JournalEntry" else fields.get("src")
        if not isinstance(source, str) or not source or document.subtype == "text":
            return ""
        address, name = escape(self._enrichment.media(source, document)), escape(title_of(document))
        caption = f"<p><em>{text(dig(fields, 'image.caption'))}</em></p>"
        if not address:
            return f"<p><em>Not included:</em> <code>{text(source)}</code></p>{caption}"
        if document.subtype in ("pdf", "video"):
            return f'<p><a href="{address}">{name}</a></p>'
        return f'<p><img src="{address}" alt="{name}"></p>{caption}'

    def _parts(self, document: Document, level: int) -> Iterator[Piece]:
        if document.kind == "RollTable":
            yield Piece(self._results(document))
            return
        if document.kind == "JournalEntry":
            parts = [page for _, page in pages_in_order(document)]
        else:
            parts = sorted(filter(is_shown, document.children), key=_place_among_parts)
        for part in parts:
            if document.kind == "JournalEntry" and [title_of(document)] == [title_of(part)] * len(parts):
                yield from self._content(part, level)
                continue
            indent = dig(part.fields(), "title.level") if part.kind == "JournalEntryPage" else 1
            depth = min(level + (indent if indent in range(1, 7) else 1), 6)
            yield heading(f"Effect: {title_of(part)}" if part.kind == "ActiveEffect" else title_of(part), depth, part)
            yield from self._content(part, depth)

    def _results(self, table: Document) -> str:
        rows = []
        for result in table.children:
            fields = result.fields()
            bounds = fields.get("range")
            roll = "–".join(dict.fromkeys(map(str, bounds))) if isinstance(bounds, list) else result.id
            target = self._enrichment.setting(result).index.find(_result_uuid(fields), result)
            pieces = [piece for passage in result.passages for piece in self._passage(passage, 6)]
            description = "".join(piece.html for piece in pieces)
            # Before version 13, a result that points at a document has that document's name as its text.
            if target and not result.name and "<" not in description:
                name, description = description or text(target.name), ""
            else:
                name = text(result.name or (target and target.name) or "")
            lead = self._enrichment.link(target, f"<strong>{name}</strong>" if description else name)
            rows.append(
                (
                    bounds[0] if bounds and isinstance(bounds, list) and isinstance(bounds[0], int) else 0,
                    f"<tr><td>{text(roll)}</td><td><p>{lead}</p>{description}</td></tr>",
                )
            )
        header = f"<tr><th>{text(table.fields().get('formula') or 'Roll')}</th><th>Result</th></tr>"
        return (
            f"<table>{header}{''.join(row for _, row in sorted(rows, key=lambda row: row[0]))}</table>" if rows else ""
        )

    def _passage(self, passage: Passage, level: int) -> list[Piece]:
        if passage.role == "unshown":
            self._enrichment.omit("field", passage, "it is not shown on the document's sheet")
        if passage.role != "body":
            return []
        embeds: list[tuple[Document, Enricher]] = []

        def slot(target: Document, enricher: Enricher) -> str:
            embeds.append((target, enricher))
            return f"\0{len(embeds) - 1}\0"

        pieces = [heading(passage.label, min(level := level + 1, 6))] if passage.label else []
        html = _below(self._enrichment.enrich(passage, slot), level)
        if passage.private:
            html = _HIDDEN.format("Game master only", html)
        return pieces + (
            list(self._filled(html, embeds, passage, level)) if embeds else [Piece(html, passage.document)]
        )

    def _filled(
        self, html: str, embeds: list[tuple[Document, Enricher]], passage: Passage, level: int
    ) -> Iterator[Piece]:
        """An embed that is a block of its own stays a piece of its own. One inside a list or a cell is spliced in."""
        pending, cursor, open_blocks = [], 0, list[str]()
        for found in _SLOT.finditer(html):
            before, cursor = html[cursor : found.start()], found.end()
            level = int([("", level), *_HEADING_TAG.findall(before)][-1][1])
            _track(before, open_blocks)
            pending.append(before)
            if (number := int(found[1] or found[2])) >= len(embeds):
                continue
            pieces = self._embedded(*embeds[number], passage, level)
            if found[1] and not open_blocks:
                yield from (Piece("".join(pending), passage.document), *pieces)
                pending = []
            else:
                spliced = _ANCHOR.sub("", "".join(piece.html for piece in pieces))
                in_sentence = not found[1] and re.fullmatch(r"<p\b[^<>]*>((?:(?!</?p\b).)*)</p>", spliced, re.DOTALL)
                pending.append(in_sentence[1] if in_sentence else f"<div>{spliced}</div>")
        yield Piece("".join([*pending, html[cursor:]]), passage.document)

    def _embedded(self, target: Document, enricher: Enricher, passage: Passage, level: int) -> list[Piece]:
        name = self._enrichment.link(target, text(enricher.label or title_of(target)))
        if refusal := self._refusal(target):
            self._enrichment.omit("embed", passage, f"{target.uuid} became a link: {refusal}")
            return [Piece(f"<p>{name}</p>")]
        self._embeds += 1
        options = options_of(enricher.body)
        # An item is embedded as its description, without its effects.
        self._depth += 1
        content = self._content(target, level, with_parts=target.kind not in ("Item", "Adventure"))
        self._depth -= 1
        self._embedded_characters += sum(len(piece.html) for piece in content if piece.owner)
        pieces = [Piece(piece.html) for piece in content]
        if options.flag("inline") or not (options.flag("caption", True) or options.flag("cite", True)):
            return pieces
        return [*pieces, Piece(f"<p><em>— {name}</em></p>")]

    def _refusal(self, target: Document) -> str | None:
        if target in self._embedding:
            return "it would contain itself"
        if self._depth >= limits.EMBED_DEPTH:
            return f"embeds nest more than {limits.EMBED_DEPTH} deep"
        if self._embeds >= limits.EMBEDS_PER_PAGE or self._embedded_characters > limits.EMBEDDED_CHARACTERS:
            return (
                f"the page passes {limits.EMBEDS_PER_PAGE} embeds or {limits.EMBEDDED_CHARACTERS} embedded characters"
            )
        return None


def heading(title: str, level: int, owner: Document | None = None) -> Piece:
    return Piece(f'<h{level} data-foundry-anchor="">{text(title)}</h{level}>', owner)


def _opens_with_title(document: Document) -> bool:
    first = document.passages and _HEADING_TAG.search(document.passages[0].html)
    if not first or first[2] != "1":
        return False
    lead = re.sub(r"(?is)<(head|title|style)\b.*</\1>|<[^<>]*>", "", first.string[: min(first.start(), 5_000)])
    return not lead.strip()


def _below(html: str, level: int) -> str:
    """With its headings moved down, if need be, to stand under one of that level."""
    shift = level + 1 - min((int(found[1]) for found in _HEADING_TAG.findall(html)), default=level + 1)
    return _HEADING_TAG.sub(lambda tag: f"<{tag[1]}h{min(int(tag[2]) + shift, 6)}", html) if shift > 0 else html


def _track(html: str, open_blocks: list[str]) -> None:
    for tag in TAG.finditer(html):
        name = tag["name"].lower()
        if name in BLOCKS and name not in VOID and name != "p":
            if not tag["slash"]:
                open_blocks.append(name)
            elif name in open_blocks:
                del open_blocks[len(open_blocks) - 1 - open_blocks[::-1].index(name) :]


def _place_among_parts(part: Document) -> tuple[bool, bool, float]:
    """Spells are long and many, so they follow the other items, and effects come last."""
    return part.kind == "ActiveEffect", part.subtype == "spell", part.sort


def _result_uuid(fields: dict[str, object]) -> str:
    collection = str(fields.get("documentCollection") or fields.get("collection") or "")
    identifier = fields.get("documentId") or fields.get("resultId")
    return str(fields.get("documentUuid") or f"{'Compendium.' if '.' in collection else ''}{collection}.{identifier}")
