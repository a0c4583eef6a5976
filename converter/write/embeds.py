"""Puts embedded documents in their places, within the limits."""

import re
from collections.abc import Callable, Iterator

from converter import limits
from converter.foundry.links import options_of
from converter.markup.tags import BLOCKS, TAG, VOID
from converter.model import Document, Passage
from converter.systems.base import text
from converter.write.enrich import Enrichment
from converter.write.layout import title_of
from converter.write.pieces import SLOT_MARK, Embed, Piece, Slots, level_after

_SLOT = re.compile(
    rf"<p(?:\s[^<>]*)?>\s*{SLOT_MARK}(?P<alone>\d+){SLOT_MARK}\s*</p>|{SLOT_MARK}(?P<amid>\d+){SLOT_MARK}"
)
_ANCHOR = re.compile(r' data-foundry-anchor="[^"]*"')
_ONE_PARAGRAPH = re.compile(r"<p\b[^<>]*>((?:[^<]++|<(?!/?p\b))*+)</p>")
_CONTAINERS = BLOCKS - VOID - {"p"}


class Embedder:
    """For one page. `content` gives what stands under a document's heading, from that heading's level."""

    def __init__(self, enrichment: Enrichment, content: Callable[[Document, int], list[Piece]]) -> None:
        self._enrichment, self._content = enrichment, content
        self._around: list[Document] = []
        self._count = self._characters = 0

    def filled(self, html: str, slots: Slots, passage: Passage, level: int) -> Iterator[Piece]:
        """An embed that is a block of its own stays a piece of its own. One inside a list or a cell is spliced in."""
        pending: list[str] = []
        containers: list[str] = []
        cursor = 0
        for slot in _SLOT.finditer(html):
            before, cursor = html[cursor : slot.start()], slot.end()
            level = level_after(before, level)
            _track(before, containers)
            pending.append(before)
            pieces = self._embedded(slots[int(slot["alone"] or slot["amid"])], passage, level)
            if slot["alone"] and not containers:
                yield from (Piece("".join(pending), passage.document), *pieces)
                pending = []
            else:
                spliced = _ANCHOR.sub("", "".join(piece.html for piece in pieces))
                sentence = _ONE_PARAGRAPH.fullmatch(spliced) if slot["amid"] else None
                pending.append(sentence[1] if sentence else f"<div>{spliced}</div>")
        yield Piece("".join([*pending, html[cursor:]]), passage.document)

    def _embedded(self, embed: Embed, passage: Passage, level: int) -> list[Piece]:
        target, enricher = embed
        name = self._enrichment.link(target, text(enricher.label or title_of(target)))
        if refusal := self._refusal(target, passage.document):
            self._enrichment.omit("embed", passage, f"{target.uuid} became a link: {refusal}")
            return [Piece(f"<p>{name}</p>")]
        self._count += 1
        self._characters += sum(len(each.html) for member in target.walk() for each in member.passages)
        self._around.append(passage.document)
        pieces = [Piece(piece.html) for piece in self._content(target, level)]
        self._around.pop()
        options = options_of(enricher.body)
        is_captioned = not options.flag("inline") and (options.flag("caption", True) or options.flag("cite", True))
        return [*pieces, Piece(f"<p><em>— {name}</em></p>")] if is_captioned else pieces

    def _refusal(self, target: Document, holder: Document) -> str | None:
        if any(target in document.lineage() for document in (*self._around, holder)):
            return "it would contain itself"
        if len(self._around) >= limits.EMBED_DEPTH:
            return f"embeds nest more than {limits.EMBED_DEPTH} deep"
        if self._count >= limits.EMBEDS_PER_PAGE:
            return f"the page has more than {limits.EMBEDS_PER_PAGE} embeds"
        if self._characters > limits.EMBEDDED_CHARACTERS:
            return f"the page embeds more than {limits.EMBEDDED_CHARACTERS} characters"
        return None


def _track(html: str, containers: list[str]) -> None:
    """Keeps the list of the blocks that are open."""
    for tag in TAG.finditer(html):
        name = tag["name"].lower()
        if name in _CONTAINERS and not tag["slash"]:
            containers.append(name)
        elif name in containers:
            while containers.pop() != name:
                pass
