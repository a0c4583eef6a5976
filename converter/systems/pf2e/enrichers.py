"""What each of the system's enrichers displays."""

import re
from collections.abc import Iterator

from converter.arithmetic.rolls import fill_references
from converter.foundry.links import options_of
from converter.foundry.suggestions import nearest
from converter.markup.enrichers import Enricher, shown_formula, spaced
from converter.model import dig
from converter.systems.base import Argument, RenderContext, Renderer, as_int, escaped, joined
from converter.systems.core import path_words, worked_out

_WRAPPED = re.compile(r"\(([^()]*)\)(?=\[)")
_FLAVOUR = re.compile(r"\[([^\[\]]*)\]")
_CHOSEN_TYPE = re.compile(r"@[\w.-]+")
_INNERMOST_BRACKETS = re.compile(r"[a-z]*\([^()]*\)")
_GLYPH = re.compile(r"""<span class=["'](?:action-glyph|pf2-icon)["']>\s*(\w)\s*</span>""")
_ACTIONS = {"1A": "1 action", "2D": "2 actions", "3T": "3 actions", "4F": "free action", "5R": "reaction"}
_GLYPH_WORDS = {glyph: words for glyphs, words in _ACTIONS.items() for glyph in glyphs}
_DEFENCES = ("ac", "fortitude", "reflex", "will", "perception")
_STATISTICS = (
    *("flat", "fortitude", "reflex", "will", "perception", "acrobatics", "arcana", "athletics", "computers"),
    *("crafting", "deception", "diplomacy", "intimidation", "medicine", "nature", "occultism", "performance"),
    *("piloting", "religion", "society", "stealth", "survival", "thievery"),
)
_SHAPES = ("burst", "cone", "cube", "cylinder", "emanation", "line", "square")
_DAMAGE_WORDS = (
    *("acid", "bleed", "bludgeoning", "cold", "electricity", "fire", "force", "mental", "piercing", "poison"),
    *("slashing", "sonic", "spirit", "untyped", "vitality", "void", "persistent", "precision", "splash", "healing"),
    *("chaotic", "evil", "good", "lawful", "negative", "positive"),
)


def _parameters(body: str, first: str) -> dict[str, str]:
    """Reads `reflex|dc:18|basic`. The first parameter may leave out its key, and a bare flag is true."""
    found = {}
    for number, parameter in enumerate(body.split("|")):
        key, colon, value = parameter.strip().partition(":")
        if colon:
            found[key] = value
        elif number:
            found[key] = "true"
        else:
            found[first] = key
    return found


def _title(slug: str) -> str:
    return escaped(spaced(slug).title())


def _check(enricher: Enricher, context: RenderContext) -> str:
    parameters = _parameters(enricher.body, "type")
    dc = _resolved(parameters.get("dc", ""), context)
    kinds, adjustments = parameters.get("type", "").split(","), parameters.get("adjustment", "").split(",")
    if enricher.label:
        return joined(" ", _dc(dc, adjustments[0]), escaped(enricher.label))
    basic = "Basic" if parameters.get("basic", "false") != "false" else ""
    if len(adjustments) == len(kinds) > 1:
        pairs = zip(kinds, adjustments, strict=True)
        return " or ".join(joined(" ", _dc(dc, adjustment), basic, _check_name(kind)) for kind, adjustment in pairs)
    return joined(" ", _dc(dc, adjustments[0]), basic, " or ".join(map(_check_name, kinds)))


def _check_name(kind: str) -> str:
    return "Flat Check" if kind == "flat" else _title(kind)


def _dc(stated: str, adjustment: str = "") -> str:
    return f"DC {int(stated) + as_int(adjustment)}" if stated.isdigit() else ""


def _resolved(formula: str, context: RenderContext) -> str:
    """Fills in the levels of the item and the actor, and works out the brackets that then hold only numbers."""

    def value(path: str) -> object:
        owner = {"item.level": context.item, "item.rank": context.item, "actor.level": context.actor}.get(path)
        data = context.data_of(owner)
        level = as_int(dig(data, "level.value") or dig(data, "details.level.value"))
        return level or path_words(path).removeprefix("actor ")

    formula = fill_references(formula.replace("resolve(", "("), value)
    while (simpler := _INNERMOST_BRACKETS.sub(lambda found: worked_out(found[0]), formula)) != formula:
        formula = simpler
    return formula


def _damage(enricher: Enricher, context: RenderContext) -> str:
    formula = re.sub("[{}]", "", enricher.body.partition("|")[0])
    # A type that is read from the character is not known here.
    formula = _FLAVOUR.sub(lambda types: f"[{_CHOSEN_TYPE.sub('', types[1]).replace(',', ' ')}]", formula)
    formula = _WRAPPED.sub(r"\1", _resolved(formula, context))
    return escaped(enricher.label or re.sub(r",(?![^()]{0,200}\))\s*", " + ", shown_formula(formula)))


def _template(enricher: Enricher, context: RenderContext) -> str:
    parameters = _parameters(enricher.body, "type")
    distance = f"{escaped(_resolved(parameters['distance'], context))}-foot " if "distance" in parameters else ""
    return escaped(enricher.label) or distance + _title(parameters.get("type", ""))


def _localize(enricher: Enricher, context: RenderContext) -> str:
    return context.labels.get(enricher.body) or _title(enricher.body.rpartition(".")[2])


def _act(enricher: Enricher, _: RenderContext) -> str:
    words, pairs = options_of(enricher.body)
    dc = pairs.get("difficulty-class") or pairs.get("dc", "")
    statistic = next((pairs[key] for key in ("statistic", "stat", "skill") if key in pairs), "")
    details = joined(" ", _dc(dc), _title(statistic), f"vs. {_title(dc)} DC" if dc in _DEFENCES else "")
    if enricher.label:
        return joined(" ", escaped(enricher.label), _dc(dc) and f"({_dc(dc)})")
    name = joined(" - ", _title(words[0] if words else ""), _title(pairs.get("variant", "")))
    return f"{name} ({details})" if details else name


def glyphs_as_words(html: str) -> str:
    return _GLYPH.sub(lambda glyph: f"({_GLYPH_WORDS.get(glyph[1].upper(), glyph[1])})", html)


def unknown_arguments(enricher: Enricher) -> Iterator[Argument]:
    kind = _parameters(enricher.body, "type").get("type", "")
    if enricher.name == "Check":
        yield from _near_misses(kind, "save or skill", _STATISTICS)
    elif enricher.name == "Template" and kind not in _SHAPES:
        yield Argument(kind, "shape", _SHAPES)
    elif enricher.name == "Damage":
        flavours = ",".join(_FLAVOUR.findall(enricher.body.partition("|")[0]))
        yield from _near_misses(flavours, "damage type", _DAMAGE_WORDS)


def _near_misses(words: str, kind: str, known: tuple[str, ...]) -> Iterator[Argument]:
    """Yields the words that are nearly known ones. Others may be right: any Lore is a skill, for one."""
    for word in words.split(","):
        if word not in known and nearest(word, known):
            yield Argument(word, kind, known)


ENRICHERS: dict[str, Renderer] = {
    "@Check": _check,
    "@Damage": _damage,
    "@Localize": _localize,
    "@Template": _template,
    "[[/act": _act,
}
