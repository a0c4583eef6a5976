"""An actor's copy of an item that has fallen behind the item in the pack."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from converter.facts import Data, DocumentFact
from converter.lint.check import Code, Context, Files, PackageCheck
from converter.lint.checks.data.dice import Rolled, rolled_by
from converter.lint.checks.data.mentions import documents_with_data
from converter.lint.checks.data.samples import an_item, module_of
from converter.model import DataField, Document, Fault, Passage, Span, dig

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

_FEW_COPIES = 5
_MOST_ADAPTED_SHARE = 0.15
_MOST_WORDS_COMPARED = 1_000
_MOST_WORDS_QUOTED = 8


class _Summary(NamedTuple):
    source: str
    """The UUID of the item that this is a copy of."""
    rolls: tuple[Rolled, ...]

    @property
    def dice(self) -> list[str]:
        return sorted({dice for roll in self.rolls for dice in roll.dice})


@DocumentFact
def _summary(document: Document, data: Data) -> _Summary | None:
    """Return an item's source and dice."""
    if document.kind != "Item":
        return None
    source = dig(data, "_stats.compendiumSource") or dig(data, "flags.core.sourceId")
    return _Summary(source if isinstance(source, str) else "", tuple(roll for roll in rolled_by(data) if roll.dice))


def _copies(context: Context) -> Iterator[tuple[Document, Document]]:
    """Yield each item of an actor with its source, if that is at hand and has the same name and type."""
    for copy in documents_with_data(context.packages):
        if not copy.parent or copy.parent.kind != "Actor":
            continue
        summary = _summary(copy)
        source = context.index.find(summary.source, copy) if summary and summary.source else None
        if source and not source.parent and (source.name, source.subtype) == (copy.name, copy.subtype):
            yield copy, source


def _find(context: Context) -> Iterator[Fault]:
    groups = defaultdict(list)
    for copy, source in _copies(context):
        groups[source.pack, source.subtype].append((copy, source))
    for pairs in groups.values():
        most_adapted = len(pairs) if len(pairs) <= _FEW_COPIES else _MOST_ADAPTED_SHARE * len(pairs)
        other_dice = dict(filter(None, (_compare_dice(*pair) for pair in pairs)))
        if len(other_dice) <= most_adapted:
            yield from other_dice.values()
        other_texts = [texts for pair in pairs if pair[0] not in other_dice and (texts := _different_texts(*pair))]
        if len(other_texts) <= most_adapted:
            for own, theirs in other_texts:
                yield from _compare_words(own, theirs)


def _compare_dice(copy: Document, source: Document) -> tuple[Document, Fault] | None:
    own, theirs = _summary(copy), _summary(source)
    if not own or not theirs or not own.rolls or not theirs.rolls or own.dice == theirs.dice:
        return None
    message = f'this copy of "{copy.name}" rolls {", ".join(own.dice)}, but its source rolls {", ".join(theirs.dice)}'
    roll = next((roll for roll in own.rolls if not set(roll.dice) <= set(theirs.dice)), own.rolls[0])
    return copy, Fault("data-stale", "note", message, DataField(copy, roll.pointer), _advice(source))


def _different_texts(copy: Document, source: Document) -> tuple[Passage, Passage] | None:
    """Return the first text of a copy that is not that of its source, and the source's."""
    theirs = {passage.field: passage for passage in source.passages}
    for own in copy.passages:
        if own.role == "body" and own.field in theirs and own.html != theirs[own.field].html:
            return own, theirs[own.field]
    return None


def _compare_words(own: Passage, theirs: Passage) -> Iterator[Fault]:
    old, new = (passage.parsed.text.split()[:_MOST_WORDS_COMPARED] for passage in (own, theirs))
    changes = [change for change in SequenceMatcher(None, old, new).get_opcodes() if change[0] != "equal"]
    if changes:
        _, old_start, old_end, new_start, new_end = changes[0]
        quotes = _quote(old, old_start, old_end), _quote(new, new_start, new_end)
        message = f'this copy of "{own.document.name}" says "{quotes[0]}", where its source says "{quotes[1]}"'
        yield Fault("data-stale", "note", message, Span(own), _advice(theirs.document))


def _quote(words: list[str], start: int, end: int) -> str:
    """Return the start of some words, with one word on each side of them."""
    return " ".join(words[max(start - 1, 0) : end + 1][:_MOST_WORDS_QUOTED])


def _advice(source: Document) -> str:
    return f"Replace the copy with {source.uuid}, unless the difference is meant."


CHECKS = (PackageCheck(_find, facts=(_summary,)),)
