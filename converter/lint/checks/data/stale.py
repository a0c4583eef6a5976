"""An actor's copy of an item that has fallen behind the item in the pack."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from converter.facts import Data, DocumentFact
from converter.lint.check import Code, Context, Files, PackageCheck
from converter.lint.samples import an_item, module_of
from converter.model import DataField, Document, Fault, Pack, Passage, Span, dig
from converter.systems.data.dice import Rolled, rolled_by

_SOURCE = an_item("Flare", {"damage": "3d6"}, type="spell")


def _keeper_whose_flare_deals(formula: str) -> Files:
    stats = {"compendiumSource": f"Compendium.demo.gear.Item.{_SOURCE['_id']}"}
    keeper = an_item("Keeper", type="npc", items=[an_item("Flare", {"damage": formula}, type="spell", _stats=stats)])
    return module_of(_SOURCE, actors=[keeper])


CODES = (
    Code(
        "data-stale",
        "note",
        "An actor's copy of an item has other dice or other words than its source.",
        "A correction to an item in a pack does not reach the actors that already have it. A copy is compared with its "
        "`compendiumSource` if both have one name, and only for the types of item that the package seldom adapts, "
        "such as spells.",
        bad=_keeper_whose_flare_deals("2d6"),
        good=_keeper_whose_flare_deals("3d6"),
    ),
)

_FEW_SOURCES = 2
_MOST_CHANGED_SHARE = 0.1
_MOST_WORDS_COMPARED = 1_000
_MOST_WORDS_QUOTED = 8


@DocumentFact
def _source_of(document: Document, data: Data) -> str | tuple[()]:
    """Gives the UUID of the item in a pack that an actor's item is a copy of."""
    if document.kind != "Item":
        return ()
    source = dig(data, "_stats.compendiumSource") or dig(data, "flags.core.sourceId")
    return source if isinstance(source, str) and source.startswith("Compendium.") else ()


@DocumentFact
def _rolls_of(document: Document, data: Data) -> tuple[Rolled, ...]:
    """Gives those rolls of an item that have dice."""
    return tuple(roll for roll in rolled_by(data) if roll.dice) if document.kind == "Item" else ()


def _copies(context: Context) -> Iterator[tuple[Document, Document]]:
    """Yields each item of an actor with its source, if that is at hand and has the same name and type."""
    by_uuid = defaultdict(list)
    for item, uuid in context.documents.having(_source_of):
        if uuid and item.parent and item.parent.kind == "Actor":
            by_uuid[uuid].append(item)
    for uuid, copies in by_uuid.items():
        source = context.index.find(uuid, copies[0])
        if source and not source.parent:
            yield from ((copy, source) for copy in copies if (copy.name, copy.subtype) == (source.name, source.subtype))


def _find(context: Context) -> Iterator[Fault]:
    types: dict[tuple[Pack, str], dict[Document, list[Document]]] = defaultdict(lambda: defaultdict(list))
    for copy, source in _copies(context):
        types[source.pack, source.subtype][source].append(copy)
    for copies_of in types.values():
        changed = {source: found for source, copies in copies_of.items() if (found := _changed(copies, source))}
        if len(changed) <= max(_FEW_SOURCES, _MOST_CHANGED_SHARE * len(copies_of)):
            for source, copies in changed.items():
                # Copies that differ from each other as well were each made to fit their actor.
                if len(set(map(_content, copies))) == 1:
                    yield from filter(None, (_compare(copy, source) for copy in copies))


def _content(item: Document) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Gives what is compared of an item: its dice and its texts."""
    return _dice(item), tuple(passage.html for passage in item.passages if passage.role == "body")


def _changed(copies: list[Document], source: Document) -> list[Document]:
    original = _content(source)
    return [copy for copy in copies if _content(copy) != original]


def _dice(item: Document) -> tuple[str, ...]:
    return tuple(sorted({dice for roll in _rolls_of(item) for dice in roll.dice}))


def _compare(copy: Document, source: Document) -> Fault | None:
    own, theirs = _dice(copy), _dice(source)
    if own and theirs and own != theirs:
        rolls = _rolls_of(copy)
        roll = next((roll for roll in rolls if not set(roll.dice) <= set(theirs)), rolls[0])
        message = f'this copy of "{copy.name}" rolls {", ".join(own)}, but its source rolls {", ".join(theirs)}'
        return Fault("data-stale", "note", message, DataField(copy, roll.pointer), _advice(source))
    originals = {passage.field: passage for passage in source.passages}
    for passage in copy.passages:
        if passage.field in originals and (fault := _compare_words(passage, originals[passage.field])):
            return fault
    return None


def _compare_words(own: Passage, theirs: Passage) -> Fault | None:
    old, new = (passage.parsed.text.split()[:_MOST_WORDS_COMPARED] for passage in (own, theirs))
    if old == new:
        return None
    changes = (change for change in SequenceMatcher(None, old, new).get_opcodes() if change[0] != "equal")
    _, old_start, old_end, new_start, new_end = next(changes)
    quotes = _quote(old, old_start, old_end), _quote(new, new_start, new_end)
    message = f'this copy of "{own.document.name}" says "{quotes[0]}", where its source says "{quotes[1]}"'
    return Fault("data-stale", "note", message, Span(own), _advice(theirs.document))


def _quote(words: list[str], start: int, end: int) -> str:
    """Gives the start of some words, with one word on each side of them."""
    return " ".join(words[max(start - 1, 0) : end + 1][:_MOST_WORDS_QUOTED])


def _advice(source: Document) -> str:
    return f"Replace the copy with {source.uuid}, unless the difference is meant."


CHECKS = (PackageCheck(_find, facts=(_source_of, _rolls_of)),)
