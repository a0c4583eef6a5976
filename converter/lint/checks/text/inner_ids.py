"""The documents and ids that a system's own enrichers name, as `[[/item .ID]]` and `[[/damage activity=ID]]` do."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from converter.foundry.classes import EMBEDDED_CLASSES
from converter.foundry.links import ID, Link, link_of
from converter.markup.enrichers import Enricher
from converter.model import Document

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
    if enricher.problem or link_of(enricher):
        return []
    return [Link(enricher.start, enricher.end, uuid, label=enricher.label) for uuid in _UUID.findall(enricher.body)]


def inner_ids(enricher: Enricher) -> list[InnerId]:
    """Beside a UUID, an id names a part of that other document, and is not given."""
    if enricher.problem or not enricher.name or _UUID.search(enricher.body):
        return []
    if link := link_of(enricher):
        part = _OWN_PART.fullmatch(link.target)
        is_data = part and part["kind"] not in EMBEDDED_CLASSES
        return [InnerId(link.start, link.end, part["id"], is_relative=False)] if part and is_data else []
    found = _BARE_ID.findall(enricher.body.partition("#")[0])
    return [InnerId(enricher.start, enricher.end, each, bool(dot)) for dot, each in found if _NOT_A_WORD.search(each)]


def absent_from(owners: list[Document], mentioned: Iterable[InnerId]) -> list[InnerId]:
    """Gives the ids that name no part of an item or actor. The `owners` of the text come innermost first."""
    # An item on its own may be meant for an actor that has the other item.
    absent = [each for each in mentioned if owners[-1].kind == "Actor" or not each.is_relative]
    for owner in owners:
        if absent:
            present = _ids_within(owner)
            absent = [each for each in absent if each.id not in present]
    return absent


def _ids_within(document: Document) -> set[str]:
    """Gives the ids of a document, of the documents inside it, and of the parts in their data."""
    return {each for member in document.walk() for each in (member.id, *_ids_in(member.fields().get("system")))}


def _ids_in(data: Any) -> Iterator[str]:
    if isinstance(data, dict):
        yield from (key for key in map(str, data) if ID.fullmatch(key))
        yield from (str(data[key]) for key in ("_id", "id") if key in data)
    if isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            if value and isinstance(value, dict | list):
                yield from _ids_in(value)
