"""Draw Steel's formulas and potencies, as its books print them."""

from converter.arithmetic.rolls import fill_references
from converter.model import dig
from converter.systems.base import RenderContext, as_int, as_list, joined
from converter.systems.core import path_words, worked_out

CHARACTERISTICS = {"M": "might", "A": "agility", "R": "reason", "I": "intuition", "P": "presence"}

_POTENCIES = {"weak": -2, "average": -1, "strong": 0}
"""What each potency adds to a creature's highest characteristic."""


def formula_text(formula: object, context: RenderContext) -> str:
    """Gives a formula with a monster's own numbers, or else with letters for the characteristics: `3 + M`."""
    scores = _scores(context)
    rolled = as_list(dig(context.data_of(context.item), "power.roll.characteristics"))

    def value(path: str) -> object:
        group, _, strength = path.partition(".")
        if path == "chr":
            *others, last = [str(name)[:1].upper() for name in rolled] or ["characteristic"]
            letters = joined(" or ", ", ".join(others), last)
            return max((scores[name] for name in rolled if name in scores), default=letters)
        if group == "potency" and strength in _POTENCIES:
            return max(scores.values()) + _POTENCIES[strength] if scores else strength.upper()
        if path in CHARACTERISTICS:
            return scores.get(CHARACTERISTICS[path], path)
        return path_words(path.removeprefix("hero.").removeprefix("recoveries.")).lower()

    return worked_out(fill_references(str(formula), value))


def potency_text(characteristic: str, strength: str, context: RenderContext) -> str:
    """Gives a potency such as `M < 2` or `A < STRONG`."""
    formula = f"@potency.{strength.lower()}" if strength.lower() in _POTENCIES else strength
    return f"{characteristic[:1].upper()} < {formula_text(formula, context)}"


def _scores(context: RenderContext) -> dict[str, int]:
    """Gives the characteristics of a monster. A hero's stored ones are not final, as its items add to them."""
    if not context.actor or context.actor.subtype == "hero":
        return {}
    stored = context.data_of(context.actor).get("characteristics") or {}
    return {name: as_int(dig(score, "value")) for name, score in stored.items()}
