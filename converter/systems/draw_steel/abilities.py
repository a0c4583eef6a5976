"""What Draw Steel's templates read as `game`: the power roll of an ability, with the text of each tier."""

from converter.model import Document, dig
from converter.systems.base import Data, RenderContext, as_int, as_list, joined
from converter.systems.core import changes_of, path_words
from converter.systems.draw_steel.formulas import formula_text, potency_text

_DEFAULT_POTENCIES = ("weak", "average", "strong")
_CHANGES = {
    "system.movement.value": "+{} speed",
    "system.stamina.max": "+{} Stamina",
    "damage.bonuses.value": "+{} damage on strikes",
    "distance": "+{} distance",
    "power.roll.edges": "{} edge on strikes",
}
_RESOURCES = {"surge": "surge(s)", "heroic": "Heroic Resource", "epic": "Epic Resource"}


def computed(context: RenderContext) -> Data:
    document = context.document.untranslated
    if document.kind == "Actor":
        return {"captain": _with_captain(document)}
    if document.subtype != "ability":
        return {}
    data = context.data_of(document)
    is_test = bool(dig(data, "power.roll.reactive"))
    effects = sorted(as_list(dig(data, "power.effects")), key=lambda effect: as_int(dig(effect, "sort")))
    texts = [_tier_texts(effect, is_test, context) for effect in effects]
    sizes = (dig(data, f"distance.{key}") or 1 for key in ("primary", "secondary", "tertiary"))
    return {
        "roll": formula_text(dig(data, "power.roll.formula") or "@chr", context),
        "tiers": [joined("; ", *tier) for tier in zip(*texts, strict=True)],
        "distance": [formula_text(size, context) for size in sizes],
    }


def _with_captain(monster: Document) -> str:
    """Gives what a minion gains with a captain, from the changes of the effect that has this name."""
    effects = [each for each in monster.children if each.kind == "ActiveEffect" and each.name == "With Captain"]
    changes = [change for effect in effects for change in changes_of(effect)]
    values = {str(dig(change, "key")).lower(): dig(change, "value") or 1 for change in changes}
    return ", ".join(_CHANGES.get(key, "{} {}").format(value, path_words(key)) for key, value in values.items())


def _tier_texts(effect: Data, is_test: bool, context: RenderContext) -> list[str]:
    """Gives the three tiers of one effect. What a tier leaves blank, it takes from an earlier one."""
    kind = effect.get("type")
    tiers = [dig(effect, f"{kind}.tier{number}") or {} for number in (1, 2, 3)]
    texts, characteristic, display = [], "none", ""
    for number, tier in enumerate(tiers):
        characteristic = dig(tier, "potency.characteristic") or characteristic
        potency = _potency(characteristic, dig(tier, "potency.value") or _DEFAULT_POTENCIES[number], context)
        inherited = display if kind in ("applied", "forced") and not is_test else ""
        display = tier.get("display", _default_display(kind)) or inherited
        if kind == "damage":
            texts.append(_damage(tier, "" if is_test else tiers[0].get("value") or "2 + @chr", potency, context))
        else:
            texts.append(_filled(display, tier, potency, context) or _resource(kind, tier, number))
    return texts


def _potency(characteristic: str, strength: object, context: RenderContext) -> str:
    return "" if characteristic == "none" else potency_text(characteristic, str(strength), context)


def _default_display(kind: object) -> str:
    return "{{forced}}" if kind == "forced" else ""


def _damage(tier: Data, default: str, potency: str, context: RenderContext) -> str:
    amount = formula_text(tier.get("value") or default, context)
    if amount in ("", "0"):
        return ""
    ignored = " and ".join(as_list(tier.get("ignoredImmunities")))
    kinds = " or ".join(as_list(tier.get("types")))
    return joined(" ", potency, amount, kinds, "damage", ignored and f"(ignores {ignored} immunity)")


def _filled(display: str, tier: Data, potency: str, context: RenderContext) -> str:
    if "{{forced}}" in display:
        vertical = "vertical" if "vertical" in as_list(tier.get("properties")) else ""
        movements = " or ".join(as_list(tier.get("movement", "push")))
        distance = formula_text(tier.get("distance", 1), context)
        display = display.replace("{{forced}}", joined(" ", vertical, movements, distance))
    display = display.replace("{{potency}}", potency).replace("{{Potency}}", potency).strip()
    return display.replace("@chr", formula_text("@chr", context)) if "@chr" in display else display


def _resource(kind: object, tier: Data, number: int) -> str:
    amount = tier.get("amount", number + 1)
    if kind != "resource" or not amount:
        return ""
    return f"each target gains {amount} {_RESOURCES.get(tier.get('type', 'surge'), tier.get('type'))}"
