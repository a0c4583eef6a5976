"""Crucible."""

from converter.systems.base import Callout, Field, System
from converter.systems.crucible.enrichers import ENRICHERS, unknown_arguments
from converter.systems.crucible.numbers import computed

_DESCRIPTION = (
    Field("system.description"),
    Field("system.description.public"),
    Field("system.description.private", private=True),
)

CRUCIBLE = System(
    id="crucible",
    fields={
        "Item": (*_DESCRIPTION, Field("system.description.value"), Field("system.description.secret", private=True)),
        "Actor": (
            Field("system.details.biography.public"),
            Field("system.details.biography.appearance", "Appearance"),
            Field("system.details.biography.private", private=True),
            *(
                Field(f"system.details.{detail}.description", detail.title())
                for detail in ("ancestry", "background", "archetype", "taxonomy")
            ),
        ),
        "Action": (Field("description"), Field("condition", "Condition")),
        "RegionBehavior": _DESCRIPTION,
    },
    parts={"system.actions": "Action"},
    enrichers=ENRICHERS,
    arguments=unknown_arguments,
    unlabelled=frozenset(("@Action", "@Condition", "@Spell", "[[/knowledge", "[[/language", "[[/skillCheck")),
    callouts={
        "gameplay": Callout("note", "Gameplay"),
        "foundryvtt": Callout("tip", "In Foundry VTT"),
        "construction": Callout("warning", "Under construction"),
    },
    sheets="crucible/sheets",
    computed=computed,
    embeds_cards=True,
)
