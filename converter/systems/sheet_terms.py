"""The keys that one game or one family of games uses, and what each means to the general sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SheetTerms:
    labels: Mapping[str, str] = field(default_factory=dict)
    """The English label of each key that is a short form, for when the language files give none."""
    general_keys: Mapping[str, str] = field(default_factory=dict)
    """The general key that each of its own is treated as: a `circle` is ordered and shown as a `level` is."""
    scores: tuple[str, ...] = ()
    """The keys of a creature's scores, in the order of its stat blocks."""
    bookkeeping: tuple[str, ...] = ()
    """Keys that are left out wherever they stand."""
    state: tuple[str, ...] = ()
    """Keys right under `system` that say how a character is using an item. They are left out."""
    automation: tuple[str, ...] = ()
    """Keys of the lists that do what an item's text says."""
    last_items: tuple[str, ...] = ()
    """The types of item that follow all others on their owner's page."""


_SIX_SCORES = ("str", "dex", "con", "int", "wis", "cha")
_SIX_SCORES_IN_FULL = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_IMMUNITIES = {"ci": "Condition immunities", "di": "Damage immunities", "dv": "Damage vulnerabilities"}
_THREE_SAVES = dict.fromkeys(("fort", "reflex", "will"), "saves")

_PF2E = SheetTerms(
    general_keys={**_THREE_SAVES, "bulk": "weight"},
    scores=_SIX_SCORES,
    automation=("rules",),
    last_items=("spell",),
)
_TERMS = {
    "black-flag": SheetTerms(
        general_keys={"cr": "level", "circle": "level"},
        scores=_SIX_SCORES_IN_FULL,
        state=("levels",),
        last_items=("spell",),
    ),
    "crucible": SheetTerms(last_items=("spell",)),
    "dnd5e": SheetTerms(
        labels=_IMMUNITIES,
        general_keys={"cr": "level"},
        scores=_SIX_SCORES,
        bookkeeping=("tempmax",),
        state=("levels",),
        last_items=("spell",),
    ),
    "draw-steel": SheetTerms(general_keys={"stamina": "health"}, bookkeeping=("dsid",)),
    "dungeonworld": SheetTerms(scores=_SIX_SCORES, last_items=("spell",)),
    "pf2e": _PF2E,
    "sf2e": _PF2E,
    "sfrpg": SheetTerms(
        labels={**_IMMUNITIES, "fort": "Fortitude"},
        general_keys={**_THREE_SAVES, "cr": "level", "eac": "armor", "kac": "armor", "bulk": "weight"},
        scores=_SIX_SCORES,
        bookkeeping=("tempmax", "isEquipment", "affectsEncumbrance"),
        state=("levels",),
        last_items=("spell",),
    ),
    "shadowdark": SheetTerms(scores=_SIX_SCORES, bookkeeping=("stashed",), state=("lost",)),
}
# Many systems descend from the d20 games. These terms mostly set an order, so they do little harm in any other.
_UNLISTED = SheetTerms(
    general_keys={**_THREE_SAVES, "cr": "level", "bulk": "weight"},
    scores=(*_SIX_SCORES, *_SIX_SCORES_IN_FULL),
    bookkeeping=("tempmax",),
    last_items=("spell",),
)


def sheet_terms_of(system: str) -> SheetTerms:
    """Gives the terms of a system or, for one that is not listed, those that the d20 games share."""
    return _TERMS.get(system, _UNLISTED)
