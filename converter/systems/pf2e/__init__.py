"""Pathfinder Second Edition, and Starfinder Second Edition, which is built from the same code."""

from dataclasses import replace

from converter.markup.enrichers import spaced
from converter.systems.base import Field, System
from converter.systems.difficulties import dcs_not_marked_public
from converter.systems.pf2e.enrichers import ENRICHERS, glyphs_as_words, unknown_arguments

PF2E = System(
    id="pf2e",
    fields={
        "Item": (Field("system.description.value"), Field("system.description.gm", private=True)),
        "Actor": (
            Field("system.details.blurb"),
            Field("system.details.publicNotes"),
            Field("system.details.description"),
            Field("system.attributes.stealth.details", "Stealth"),
            *(Field(f"system.details.{name}", name.title()) for name in ("disable", "routine", "reset")),
            *(
                Field(f"system.details.biography.{name}", spaced(name).capitalize())
                for name in ("appearance", "backstory", "campaignNotes")
            ),
            Field("system.details.privateNotes", private=True),
        ),
    },
    enrichers=ENRICHERS,
    arguments=unknown_arguments,
    links_by_name=True,
    secrets=dcs_not_marked_public,
    restyled=glyphs_as_words,
    sheets="pf2e/sheets",
)
SF2E = replace(PF2E, id="sf2e")
