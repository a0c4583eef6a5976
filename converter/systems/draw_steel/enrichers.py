"""What each of Draw Steel's enrichers displays."""

import re

from converter.foundry.links import ID, Options, options_of
from converter.markup.enrichers import Enricher, spaced
from converter.systems.base import RenderContext, Renderer, escaped, joined, unless_labelled
from converter.systems.conventions import part_with_id, rule_named, split_formula, styled
from converter.systems.draw_steel.formulas import CHARACTERISTICS, formula_text, potency_text

_WORD = re.compile(r"[A-Za-z/|]{2,}")
_ENDS = {"turn": "(EoT)", "save": "(save ends)", "encounter": "(end of encounter)", "respite": "(until respite)"}
_RESOURCES = {
    **dict.fromkeys(("surge", "surges"), "surge"),
    **dict.fromkeys(("heroic", "hr"), "Heroic Resource"),
    **dict.fromkeys(("victory", "victories"), "Victory"),
    "epic": "Epic Resource",
    "renown": "Renown",
    "wealth": "Wealth",
}
_GAINS = ("gain", "epic", "heroic", "renown", "surge", "victory", "wealth")
_PLURALS = {"surge": "surges", "Victory": "Victories"}


def _amount_and_words(options: Options, context: RenderContext) -> tuple[str, list[str]]:
    """Splits a body such as `2*@M fire` into its formula, as text, and its other words."""
    formula, words = split_formula(options.words, options, _WORD)
    return formula_text(formula, context), words


def _damage(enricher: Enricher, context: RenderContext) -> str:
    parts = []
    for part in enricher.body.split("&"):
        amount, kinds = _amount_and_words(options_of(part), context)
        parts.append(joined(" ", amount, " or ".join(kind for kind in kinds if kind != "damage")))
    return escaped(" and ".join(parts))


def _healing(enricher: Enricher, context: RenderContext) -> str:
    amount, kinds = _amount_and_words(options_of(enricher.body), context)
    is_temporary = any(kind.startswith("temp") for kind in kinds)
    return escaped(f"{amount} temporary Stamina" if is_temporary else f"{amount} Stamina")


def _gain(enricher: Enricher, context: RenderContext) -> str:
    amount, kinds = _amount_and_words(options_of(enricher.body), context)
    kind = kinds[0] if kinds else enricher.name.removeprefix("/")
    name = _RESOURCES.get(kind.lower(), kind)
    return escaped(f"gain {amount} {name if amount == '1' else _PLURALS.get(name, name)}")


def _test(enricher: Enricher, _: RenderContext) -> str:
    words, pairs = options_of(enricher.body)
    names = [CHARACTERISTICS.get(word, word) for word in (*words, *pairs.get("characteristic", "").split("|")) if word]
    characteristics = [name.title() for name in names if name in CHARACTERISTICS.values()]
    others = [name for name in names if name not in CHARACTERISTICS.values()]
    return escaped(joined(" ", pairs.get("difficulty"), *others, " or ".join(characteristics), "test"))


def _potency(enricher: Enricher, context: RenderContext) -> str:
    words, pairs = options_of(enricher.body)
    characteristic, *strength = filter(None, (pairs.get("characteristic"), *words, pairs.get("strength")))
    return escaped(potency_text(characteristic, " ".join(strength), context))


def _lookup(enricher: Enricher, context: RenderContext) -> str:
    options = options_of(enricher.body)
    formula = options.pairs.get("formula") or next((word for word in options.words if "@" in word), "")
    value = context.actor.name if formula == "@name" and context.actor else formula_text(formula, context)
    is_known = value.lstrip("-").isdigit() or (formula == "@name" and context.actor)
    return escaped(styled(value if is_known else enricher.label or value, options))


def _apply(enricher: Enricher, context: RenderContext) -> str:
    """Names a condition, or an effect of the item, and when it ends."""
    words, pairs = options_of(enricher.body)
    end = _ENDS.get(pairs.get("end") or next((word for word in words if word in _ENDS), ""))
    given = pairs.get("status") or next((word for word in words if word not in _ENDS), "")
    if ID.search(given):
        return escaped(enricher.label or joined(" ", _effect_name(given, context), end))
    return context.link(rule_named(given, context), escaped(enricher.label or joined(" ", given, end)))


def _effect_name(reference: str, context: RenderContext) -> str:
    found = part_with_id(reference, context) or context.index.find(reference, context.document)
    return found.name if found else "its effect"


def _reference(enricher: Enricher, context: RenderContext) -> str:
    name = spaced(re.sub(r"\d+", r" \g<0> ", enricher.body)).lower()
    return context.link(rule_named(name, context), escaped(enricher.label or name))


ENRICHERS: dict[str, Renderer] = {
    "[[/apply": _apply,
    "[[/damage": unless_labelled(_damage),
    "[[/test": unless_labelled(_test),
    "[[lookup": _lookup,
    "[[potency": unless_labelled(_potency),
    "[[reference": _reference,
    **dict.fromkeys(("[[/heal", "[[/healing"), unless_labelled(_healing)),
    **dict.fromkeys((f"[[/{name}" for name in _GAINS), unless_labelled(_gain)),
}
