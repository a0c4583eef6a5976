"""The dnd5e system."""

from converter.systems.base import Callout, Field, System
from converter.systems.dnd5e.enrichers import ENRICHERS, unknown_arguments
from converter.systems.dnd5e.values import computed

# Without these books, the system opens the free rules in their place.
_BOOKS = {
    "dnd-players-handbook": ("actors", "classes", "content", "equipment", "feats", "origins", "spells", "tables"),
    "dnd-dungeon-masters-guide": ("actors", "content", "equipment", "tables"),
    "dnd-monster-manual": ("actors", "content", "tables"),
}
_REDIRECTS = {f"{book}.{pack}": f"dnd5e.{pack}24" for book, packs in _BOOKS.items() for pack in packs}
_REDIRECTS["dnd-monster-manual.features"] = "dnd5e.monsterfeatures24"

DND5E = System(
    id="dnd5e",
    fields={
        "Item": (
            Field("system.description.value"),
            Field("system.unidentified.description", "Unidentified"),
            Field("system.description.chat", role="unshown"),
            Field("system.advancement.*.hint", role="unshown"),
            Field("system.activities.*.description.chatFlavor", role="unshown"),
        ),
        "Actor": (
            Field("system.description.summary"),
            Field("system.description.full"),
            Field("system.details.biography.value"),
            Field("system.details.biography.public", "Public biography"),
            Field("system.bastion.description", "Bastion"),
        ),
        "JournalEntryPage": (
            Field("system.description.value"),
            Field("system.description.additionalHitPoints", "Hit Points"),
            Field("system.description.additionalTraits", "Traits"),
            Field("system.description.additionalEquipment", "Equipment"),
            Field("system.description.subclass", "Subclasses"),
            Field("system.tooltip", role="unshown"),
        ),
    },
    enrichers=ENRICHERS,
    arguments=unknown_arguments,
    derived_enrichers=frozenset(("[[lookup", "[[/attack", "[[/check", "[[/damage", "[[/heal", "[[/healing", "[[/save")),
    ignores_case=True,
    redirects=_REDIRECTS,
    callouts={
        "advice": Callout("tip", "Advice"),
        "notable": Callout("note", ""),
        "narrative": Callout("note", "Read aloud"),
        "quest": Callout("important", "Quest"),
    },
    sheets="dnd5e/sheets",
    computed=computed,
)
