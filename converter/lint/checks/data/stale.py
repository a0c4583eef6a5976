"""An actor's copy of an item that has fallen behind the item in the pack."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from converter.facts import Data, DocumentFact
from converter.lint.check import Code, Context, Files, PackageCheck
from converter.lint.checks.data.dice import Rolled, rolled_by
from converter.lint.checks.data.mentions import documents_with_data
from converter.lint.checks.data.samples import an_item, module_of
from converter.model import DataField, Document, Fault, dig

_SOURCE = an_item("Flare", {"damage": "3d6"}, type="spell")


def _keeper_whose_flare_deals(formula: str) -> Files:
    stats = {"compendiumSource": f"Compendium.demo.gear.Item.{_SOURCE['_id']}"}
    keeper = an_item("Keeper", type="npc", items=[an_item("Flare", {"damage": formula}, type="spell", _stats=stats)])
    return module_of(_SOURCE, actors=[keeper])


CODES = (
    Code(
        "data-stale",
        "note",
        "An actor's copy of an item rolls other dice than its source.",
        "A correction to an item in a pack does not reach the actors that already have it. A copy is compared with its "
        "`compendiumSource` if both have one name, and only for the types of item that the package seldom adapts, "
        "such as spells.",
        bad=_keeper_whose_flare_deals("2d6"),
        good=_keeper_whose_flare_deals("3d6"),
    ),
)

_FEW_COPIES = 5
_MOST_ADAPTED_SHARE = 0.15


class _Summary(NamedTuple):
    source: str
    """The UUID of the item that this is a copy of."""
    rolls: tuple[Rolled, ...]

    @property
    def dice(self) -> list[str]:
        return sorted({dice for roll in self.rolls for dice in roll.dice})


@DocumentFact
def _summary(document: Document, data: Data) -> _Summary | None:
    """Return an item's source and dice, if it has any dice."""
    rolls = tuple(roll for roll in rolled_by(data) if roll.dice) if document.kind == "Item" else ()
    source = dig(data, "_stats.compendiumSource") or dig(data, "flags.core.sourceId")
    return _Summary(source if isinstance(source, str) else "", rolls) if rolls else None


class _Copy(NamedTuple):
    document: Document
    summary: _Summary
    source: Document
    source_dice: list[str]


def _copies(context: Context) -> Iterator[_Copy]:
    for document in documents_with_data(context.packages):
        if not document.parent or document.parent.kind != "Actor":
            continue
        summary = _summary(document)
        if not summary or not (source := context.index.find(summary.source, document)):
            continue
        is_same_item = (source.name, source.subtype) == (document.name, document.subtype)
        if is_same_item and (original := _summary(source)):
            yield _Copy(document, summary, source, original.dice)


def _find(context: Context) -> Iterator[Fault]:
    groups = defaultdict(list)
    for copy in _copies(context):
        groups[copy.source.pack, copy.source.subtype].append(copy)
    for copies in groups.values():
        different = [copy for copy in copies if copy.summary.dice != copy.source_dice]
        if len(copies) <= _FEW_COPIES or len(different) <= _MOST_ADAPTED_SHARE * len(copies):
            yield from map(_fault, different)


def _fault(copy: _Copy) -> Fault:
    own, theirs = ", ".join(copy.summary.dice), ", ".join(copy.source_dice)
    message = f'this copy of "{copy.document.name}" rolls {own}, but its source rolls {theirs}'
    rolls = [roll for roll in copy.summary.rolls if not set(roll.dice) <= set(copy.source_dice)] or copy.summary.rolls
    advice = f"Replace the copy with {copy.source.uuid}, unless the difference is meant."
    return Fault("data-stale", "note", message, DataField(copy.document, rolls[0].pointer), advice)


CHECKS = (PackageCheck(_find, facts=(_summary,)),)
