"""The documents and ids that a system's own enrichers name, as `[[/item .ID]]` and `[[/damage activity=ID]]` do."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from converter.facts import Data, DocumentFact, Text, TextFact
from converter.foundry.classes import EMBEDDED_CLASSES
from converter.foundry.links import Link, link_of
from converter.lint.check import Context, PackageCheck
from converter.markup.enrichers import Enricher
from converter.model import Document, Fault, Passage, Span

_UUID = re.compile(
    r"(?<![\w.@])(?:Compendium\.[\w-]+\.[\w-]+(?:\.[A-Z][A-Za-z]+)?|Actor|Item|JournalEntry|Macro|RollTable|Scene)"
    r"\.[A-Za-z0-9]{12,20}(?:\.[A-Za-z]+\.[A-Za-z0-9]{12,20})*(?![\w.-])"
)
_BARE_ID = re.compile(r"(?:^|(?<=[\s=]))(\.?)([A-Za-z0-9]{16})(?![^\s.])")
# A link such as `.Activity.ID` leads to a part that is no document, so the index does not know it.
_OWN_PART = re.compile(r"\.(?P<kind>[A-Za-z]+)\.(?P<id>[A-Za-z0-9]{16})")
# A word such as `difficultTerrain` has sixteen letters too.
_NOT_A_WORD = re.compile(r"\d|[A-Z].*[A-Z].*[A-Z]")


class InnerId(NamedTuple):
    """An id that should belong to a part of the actor or item whose text it is in."""

    start: int
    end: int
    """Of its enricher."""
    id: str
    is_relative: bool
    """It has a dot before it, and names a sibling."""


def inner_links(enricher: Enricher) -> list[Link]:
    """Gives the UUIDs inside an enricher that is not a link itself."""
    if "." not in enricher.body or enricher.problem or link_of(enricher):
        return []
    return [Link(enricher.start, enricher.end, uuid, label=enricher.label) for uuid in _UUID.findall(enricher.body)]


def _inner_ids(enricher: Enricher) -> list[InnerId]:
    """Gives the ids in an enricher, but not those beside a UUID, which name parts of that other document."""
    if enricher.problem or not enricher.name:
        return []
    if link := link_of(enricher):
        part = _OWN_PART.fullmatch(link.target)
        is_data = part and part["kind"] not in EMBEDDED_CLASSES
        return [InnerId(link.start, link.end, part["id"], is_relative=False)] if part and is_data else []
    if "." in enricher.body and _UUID.search(enricher.body):
        return []
    found = _BARE_ID.findall(enricher.body.partition("#")[0])
    return [InnerId(enricher.start, enricher.end, each, bool(dot)) for dot, each in found if _NOT_A_WORD.search(each)]


@TextFact
def mentioned_ids(text: Text) -> tuple[InnerId, ...]:
    return tuple(found for enricher in text.parsed.enrichers for found in _inner_ids(enricher))


@DocumentFact
def found_in_own_data(document: Document, data: Data) -> tuple[str, ...]:
    """Gives those ids that a document's texts mention and its own data has. That is where nearly all of them are."""
    wanted = {each.id for passage in document.passages for each in mentioned_ids(passage) if not each.is_relative}
    return tuple(sorted(_found_in(data.get("system"), wanted)))


def _find(context: Context) -> Iterator[Fault]:
    for passage, mentioned in context.texts.having(mentioned_ids):
        yield from _missing_parts(mentioned, passage)


def _missing_parts(mentioned: Iterable[InnerId], passage: Passage) -> Iterator[Fault]:
    """Reports the ids in enrichers that name no part of the same item, or of the actor that has the item."""
    document = passage.document.untranslated
    owners = [each for each in document.lineage() if each.kind in ("Item", "Actor")]
    if not owners or document.pack.form == "translation":
        return
    for start, end, identifier, _ in _absent_ids(mentioned, document, owners[-1]):
        message = f'"{owners[-1].name}" has no part with the id {identifier}'
        advice = "Use the id of one of its own items, effects or activities."
        yield Fault("enricher-argument", "warning", message, Span(passage, start, end), advice)


def _absent_ids(mentioned: Iterable[InnerId], document: Document, owner: Document) -> list[InnerId]:
    """Gives the ids that name no part of the `owner`, which is the outermost item or actor around `document`."""
    # An item on its own may be meant for an actor that has the other item.
    checked = [each for each in mentioned if owner.kind == "Actor" or not each.is_relative]
    absent = {each.id for each in checked}.difference(found_in_own_data(document))
    if absent:
        absent.difference_update(member.id for member in owner.walk())
    if absent:
        absent -= _found_in([member.fields().get("system") for member in owner.walk()], absent)
    return [each for each in checked if each.id in absent]


def _found_in(data: Any, wanted: set[str]) -> set[str]:
    """Gives those of the `wanted` ids that are a key or an `_id` in the data. It looks at the upper levels first."""
    found: set[str] = set()
    pending = deque([data])
    while pending and found != wanted:
        value = pending.popleft()
        if isinstance(value, dict):
            found |= wanted.intersection((*value, str(value.get("_id") or value.get("id"))))
            pending.extend(value.values())
        elif isinstance(value, list):
            pending.extend(value)
    return found


CHECK = PackageCheck(_find, facts=(mentioned_ids, found_in_own_data))
