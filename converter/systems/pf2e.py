"""Pathfinder Second Edition."""

import re

from converter.foundry.links import options_of
from converter.markup.enrichers import Enricher, shown_formula, spaced
from converter.systems.base import Field, Setting, System, dig, text
from converter.systems.core import DATA_PATH, path_words

_WRAPPED = re.compile(r"\(([^()]*)\)(?=\[)")
_FLAVOUR = re.compile(r"\[([^\[\]]*)\]")


def _parameters(body: str, first: str) -> dict[str, str]:
    """`reflex|dc:18|basic`. The first parameter may leave out its key, and a bare flag is true."""
    found = {}
    for number, parameter in enumerate(body.split("|")):
        key, colon, value = parameter.strip().partition(":")
        found.update({key: value} if colon else {key: "true"} if number else {first: key})
    return found


def _title(slug: str) -> str:
    return text(spaced(slug).title())


def _check(enricher: Enricher, _: Setting) -> str:
    parameters = _parameters(enricher.body, "type")
    dc, kind = parameters.get("dc", ""), parameters.get("type", "")
    words = [
        f"DC {dc}" if dc.isdigit() else "",
        "Basic" if parameters.get("basic", "false") != "false" and not enricher.label else "",
        text(enricher.label) or ("Flat Check" if kind == "flat" else " or ".join(map(_title, kind.split(",")))),
    ]
    return " ".join(filter(None, words))


def _damage(enricher: Enricher, setting: Setting) -> str:
    def value(path: re.Match[str]) -> str:
        level = setting.item if path[1] in ("item.level", "item.rank") else None
        return str((level and dig(level.fields(), "system.level.value")) or path_words(path[1]))

    formula = DATA_PATH.sub(value, _WRAPPED.sub(r"\1", enricher.body.partition("|")[0]))
    formula = _FLAVOUR.sub(lambda types: f"[{types[1].replace(',', ' ')}]", formula)
    return text(enricher.label or re.sub(r",(?![^()]{0,200}\))\s*", " + ", shown_formula(formula)))


def _template(enricher: Enricher, _: Setting) -> str:
    parameters = _parameters(enricher.body, "type")
    distance = f"{text(parameters['distance'])}-foot " if "distance" in parameters else ""
    return text(enricher.label) or distance + _title(parameters.get("type", ""))


def _localize(enricher: Enricher, setting: Setting) -> str:
    return setting.labels.get(enricher.body) or _title(enricher.body.rpartition(".")[2])


def _act(enricher: Enricher, _: Setting) -> str:
    words, pairs = options_of(enricher.body)
    details = [f"DC {pairs['dc']}" if pairs.get("dc", "").isdigit() else "", _title(pairs.get("statistic", ""))]
    name = text(enricher.label) or _title(words[0] if words else "")
    return f"{name} ({' '.join(filter(None, details))})" if any(details) else name


PF2E = System(
    id="pf2e",
    fields={
        "Item": (Field("system.description.value"), Field("system.description.gm", private=True)),
        "Actor": (
            Field("system.details.publicNotes"),
            Field("system.details.description"),
            *(Field(f"system.details.{name}", name.title()) for name in ("disable", "routine", "reset")),
            *(
                Field(f"system.details.biography.{name}", spaced(name).capitalize())
                for name in ("appearance", "backstory", "campaignNotes")
            ),
            Field("system.details.privateNotes", private=True),
        ),
    },
    enrichers={"@Check": _check, "@Damage": _damage, "@Localize": _localize, "@Template": _template, "[[/act": _act},
    links_by_name=True,
)
