"""The dnd5e system."""

from converter.systems.base import Callout, Field, System
from converter.systems.dnd5e.enrichers import ENRICHERS
from converter.systems.dnd5e.sheets import generated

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
    ignores_case=True,
    callouts={
        "advice": Callout("tip", "Advice"),
        "notable": Callout("note", ""),
        "narrative": Callout("note", "Read aloud"),
        "quest": Callout("important", "Quest"),
    },
    generated=generated,
)
