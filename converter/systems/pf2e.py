"""Pathfinder Second Edition."""

import math
import re
from dataclasses import replace
from fractions import Fraction

from converter.foundry.links import options_of
from converter.markup.enrichers import Enricher, shown_formula, spaced
from converter.model import dig
from converter.systems.base import Field, Setting, System, text
from converter.systems.core import DATA_PATH, path_words
from converter.systems.difficulties import dcs_not_marked_public

_WRAPPED = re.compile(r"\(([^()]*)\)(?=\[)")
_FLAVOUR = re.compile(r"\[([^\[\]]*)\]")
_CHOSEN_TYPE = re.compile(r"@[\w.-]+")
_SIMPLE_SUM = re.compile(r"(floor|ceil|(?<!\w))\((\d{1,4})(?: ?([-+*/]) ?([1-9]\d{0,3}))?\)")
_GLYPH = re.compile(r"""<span class=["'](?:action-glyph|pf2-icon)["']>\s*(\w)\s*</span>""")
_ACTIONS = {"1A": "1 action", "2D": "2 actions", "3T": "3 actions", "4F": "free action", "5R": "reaction"}
_GLYPH_WORDS = {glyph: words for glyphs, words in _ACTIONS.items() for glyph in glyphs}


def _parameters(body: str, first: str) -> dict[str, str]:
    """`reflex|dc:18|basic`. The first parameter may leave out its key, and a bare flag is true."""
    found = {}
    for number, parameter in enumerate(body.split("|")):
        key, colon, value = parameter.strip().partition(":")
        found.update({key: value} if colon else {key: "true"} if number else {first: key})
    return found


def _title(slug: str) -> str:
    return text(spaced(slug).title())


def _check(enricher: Enricher, setting: Setting) -> str:
    parameters = _parameters(enricher.body, "type")
    dc, kind = _resolved(parameters.get("dc", ""), setting), parameters.get("type", "")
    words = [
        f"DC {dc}" if dc.isdigit() else "",
        "Basic" if parameters.get("basic", "false") != "false" and not enricher.label else "",
        text(enricher.label) or ("Flat Check" if kind == "flat" else " or ".join(map(_title, kind.split(",")))),
    ]
    return " ".join(filter(None, words))


def _resolved(formula: str, setting: Setting) -> str:
    """With the levels of its item and actor, and what those make plain numbers worked out."""

    def value(path: re.Match[str]) -> str:
        owner = {"item.level": setting.item, "item.rank": setting.item, "actor.level": setting.actor}.get(path[1])
        data = owner.fields().get("system") if owner else None
        level = dig(data, "level.value") or dig(data, "details.level.value")
        return str(level or path_words(path[1]).removeprefix("actor "))

    formula = DATA_PATH.sub(value, formula.replace("resolve(", "("))
    while (simpler := _SIMPLE_SUM.sub(_worked_out, formula)) != formula:
        formula = simpler
    return formula


def _worked_out(found: re.Match[str]) -> str:
    rounding, sign, left, right = found[1], found[3] or "*", Fraction(found[2]), int(found[4] or 1)
    value = {"+": left + right, "-": left - right, "*": left * right, "/": left / right}[sign]
    if value != int(value) and not rounding:
        return found[0]
    return str(math.ceil(value) if rounding == "ceil" else math.floor(value))


def _damage(enricher: Enricher, setting: Setting) -> str:
    formula = re.sub("[{}]", "", enricher.body.partition("|")[0])
    # A type that is read from the character is not known here.
    formula = _FLAVOUR.sub(lambda types: f"[{_CHOSEN_TYPE.sub('', types[1]).replace(',', ' ')}]", formula)
    formula = _WRAPPED.sub(r"\1", _resolved(formula, setting))
    return text(enricher.label or re.sub(r",(?![^()]{0,200}\))\s*", " + ", shown_formula(formula)))


def _template(enricher: Enricher, setting: Setting) -> str:
    parameters = _parameters(enricher.body, "type")
    distance = f"{text(_resolved(parameters['distance'], setting))}-foot " if "distance" in parameters else ""
    return text(enricher.label) or distance + _title(parameters.get("type", ""))


def _localize(enricher: Enricher, setting: Setting) -> str:
    return setting.labels.get(enricher.body) or _title(enricher.body.rpartition(".")[2])


def _act(enricher: Enricher, _: Setting) -> str:
    words, pairs = options_of(enricher.body)
    details = [f"DC {pairs['dc']}" if pairs.get("dc", "").isdigit() else "", _title(pairs.get("statistic", ""))]
    name = text(enricher.label) or _title(words[0] if words else "")
    return f"{name} ({' '.join(filter(None, details))})" if any(details) else name


def _glyphs_as_words(html: str) -> str:
    return _GLYPH.sub(lambda glyph: f"({_GLYPH_WORDS.get(glyph[1].upper(), glyph[1])})", html)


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
    enrichers={"@Check": _check, "@Damage": _damage, "@Localize": _localize, "@Template": _template, "[[/act": _act},
    links_by_name=True,
    secrets=dcs_not_marked_public,
    restyled=_glyphs_as_words,
)
SF2E = replace(PF2E, id="sf2e")
