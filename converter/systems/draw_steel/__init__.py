"""Draw Steel."""

from converter.systems.base import Field, System
from converter.systems.draw_steel.abilities import computed
from converter.systems.draw_steel.enrichers import ENRICHERS

DRAW_STEEL = System(
    id="draw-steel",
    fields={
        "Item": (
            Field("system.description.value"),
            Field("system.effect.before"),
            Field("system.effect.after"),
            Field("system.advancements.*.description"),
            Field("system.description.director", private=True),
        ),
        "Actor": (Field("system.biography.value"), Field("system.biography.director", private=True)),
        "JournalEntryPage": (
            *(Field(f"system.tier{tier}") for tier in (1, 2, 3)),
            Field("system.tooltip", role="unshown"),
        ),
    },
    enrichers=ENRICHERS,
    derived_enrichers=frozenset(("[[lookup",)),
    ignores_case=True,
    sheets="draw_steel/sheets",
    computed=computed,
    embeds_cards=True,
)
