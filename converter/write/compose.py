"""Puts together what a page shows: a document's texts, and its parts as sections."""

from collections.abc import Iterator
from functools import partial
from html import escape

from converter.model import Document, Passage, dig
from converter.sheets import Placed
from converter.sheets.sheet import secret_html
from converter.sheets.subject import repeats_main_text
from converter.systems.base import escaped
from converter.systems.sheet_terms import sheet_terms_of
from converter.write.addresses import Where
from converter.write.embeds import Embedder, Extent
from converter.write.enrich import Enrichment
from converter.write.layout import Page, is_one_page, is_shown, pages_in_order, title_of
from converter.write.pieces import DEEPEST_HEADING, Embed, Piece, Slot, below, heading, opens_with_title
from converter.write.roll_tables import results_table

_HIDDEN = Piece('<section class="secret" data-title="Secret"><p>Hidden from players.</p></section>')


def compose(page: Page, enrichment: Enrichment) -> list[Piece]:
    """Gives all of a page but the list of its children."""
    document, composer = page.document, _Composer(enrichment)
    if not document:
        return [heading(page.title, 1)]
    if document.kind == "Text" and any(opens_with_title(passage.html) for passage in document.passages):
        return composer.content(document, 0)
    marked = [_HIDDEN] if document.parent and not document.is_hidden() and document.root.is_hidden() else []
    return [
        heading(page.title, 1, document),
        *marked,
        *composer.content(document, 1, "own" if page.children else "all"),
    ]


class _Composer:
    def __init__(self, enrichment: Enrichment) -> None:
        self._enrichment = enrichment
        self._embedder = Embedder(enrichment, self.content)

    def content(self, document: Document, level: int, extent: Extent = "all") -> list[Piece]:
        """Gives what stands under a document's heading, which is of that level."""
        with_parts = extent == "all"
        html, slots = self._enrichment.sheet(document)
        self._report_unshown(document, slots.contents)

        def expand(slot: Slot, level_above: int) -> list[Piece]:
            if isinstance(slot, Embed):
                return self._embedder.pieces(slot, document, level_above)
            wanted = [each for each in slot if with_parts or isinstance(each.what, Passage)]
            return list(self._placed(wanted, level, level_above))

        pieces = [_HIDDEN] if document.is_hidden() else []
        pieces.append(Piece(self._media(document), document))
        if extent == "texts":
            own_slots = [slot for slot in slots.contents if not isinstance(slot, Embed)]
            pieces += [piece for slot in own_slots for piece in expand(slot, level)]
        else:
            pieces += slots.filled(Piece(below(html, level), document), level, expand)
        if with_parts:
            pieces += self._contents(document, level)
        return [piece for piece in pieces if piece.html.strip()]

    def _report_unshown(self, document: Document, slots: list[Slot]) -> None:
        placed = {each.what for slot in slots if not isinstance(slot, Embed) for each in slot}
        for passage in document.passages:
            if passage.role != "name" and passage not in placed:
                self._enrichment.omit("field", passage, "it is not shown on the document's sheet")
        for part in document.children:
            if part not in placed and is_shown(part):
                self._enrichment.omit("document", part, "the template of the document that holds it does not show it")

    def _placed(self, contents: list[Placed], level: int, level_above: int) -> Iterator[Piece]:
        """Yields the texts or the parts of one slot of a sheet."""
        for what, label, nested in sorted(contents, key=_place_among_parts):
            own_level = level_above if nested else level
            if isinstance(what, Passage):
                yield from self._passage(what, label, own_level)
            elif _is_section(what):
                yield from self._section(what, own_level + 1)

    def _media(self, document: Document) -> str:
        if document.kind not in ("JournalEntryPage", "JournalEntry") or document.subtype == "text":
            return ""
        fields = document.fields()
        source = fields.get("img" if document.kind == "JournalEntry" else "src")
        if not isinstance(source, str) or not source:
            return ""
        address, name = escape(self._enrichment.media(source, document)), escape(title_of(document))
        caption = f"<p><em>{escaped(dig(fields, 'image.caption'))}</em></p>"
        if not address:
            return f"<p><em>Not included:</em> <code>{escaped(source)}</code></p>{caption}"
        if document.subtype in ("pdf", "video"):
            return f'<p><a href="{address}">{name}</a></p>'
        return f'<p><img src="{address}" alt="{name}"></p>{caption}'

    def _contents(self, document: Document, level: int) -> Iterator[Piece]:
        """Yields the results of a roll table, or the pages of a journal."""
        if document.kind == "RollTable":
            yield Piece(results_table(self._enrichment.context(document), self._in_cell))
        elif document.kind != "JournalEntry":
            return
        elif is_one_page(document):
            yield from self.content(pages_in_order(document)[0][1], level)
        else:
            for _, page in pages_in_order(document):
                indent = dig(page.fields(), "title.level")
                yield from self._section(page, level + (int(indent) if indent in range(1, DEEPEST_HEADING + 1) else 1))

    def _section(self, part: Document, level: int) -> list[Piece]:
        title = f"Effect: {title_of(part)}" if part.kind == "ActiveEffect" else title_of(part)
        return [heading(title, level, part), *self.content(part, level)]

    def _in_cell(self, result: Document) -> str:
        texts = [passage for passage in result.passages if passage.role == "body"]
        return "".join(piece.html for passage in texts for piece in self._passage(passage, None, DEEPEST_HEADING))

    def _passage(self, passage: Passage, label: str | None, level: int) -> Iterator[Piece]:
        html, slots = self._enrichment.enrich(passage)
        if label:
            level += 1
            yield heading(label, level)
        piece = Piece(below(secret_html(html) if passage.private else html, level), passage.document)
        yield from slots.filled(piece, level, partial(self._embedded, passage))

    def _embedded(self, where: Where, slot: Slot, level: int) -> list[Piece]:
        return self._embedder.pieces(slot, where, level) if isinstance(slot, Embed) else []


def _is_section(part: Document) -> bool:
    """Whether a part gets a heading on its parent's page. Results and journal pages have their own forms."""
    if not is_shown(part) or (part.parent and part.parent.kind in ("RollTable", "JournalEntry")):
        return False
    return part.kind != "ActiveEffect" or bool(part.children) or any(map(_adds_to_its_holder, part.passages))


def _adds_to_its_holder(passage: Passage) -> bool:
    """Whether the text of an effect is more than its name, or a copy of the text that stands above it."""
    effect = passage.document
    is_copy = effect.parent and repeats_main_text(passage, effect.parent)
    return not is_copy and passage.parsed.text.strip() != effect.name


def _place_among_parts(placed: Placed) -> tuple[bool, bool, float]:
    """Gives a sort key. Texts keep their order, a game may put some items after the others, and effects come last."""
    part = placed.what
    if isinstance(part, Passage):
        return False, False, 0
    follows_other_items = part.subtype in sheet_terms_of(part.system).last_items
    return part.kind == "ActiveEffect", follows_other_items, part.sort
