"""What Crucible's templates read as `game`."""

import re
from html import unescape

from converter.model import dig
from converter.systems.base import Data, RenderContext, as_int, as_list
from converter.systems.crucible.creatures import Creature
from converter.systems.crucible.equipment import Equipment
from converter.systems.crucible.terms import ABILITIES, tag_name, term

_TIER = re.compile(r"\d{1,2}")
_INTERNAL_TAGS = ("strike", "hazard")


def computed(context: RenderContext) -> Data:
    document = context.document.untranslated
    data = context.data_of(document)
    if document.kind == "Action":
        action = document.fields()
        tags = [tag for tag in dict.fromkeys(as_list(action.get("tags"))) if tag not in _INTERNAL_TAGS]
        return {"tags": [unescape(tag_name(context, tag)) for tag in tags], "cost": _cost(action, context)}
    if document.kind == "Actor":
        return Creature(document, context).values() if document.subtype in ("hero", "adversary") else {}
    if document.subtype in ("talent", "spell"):
        costs = dict.fromkeys(_cost(action, context) for action in as_list(data.get("actions")))
        return {"requirements": _requirements(as_list(data.get("nodes"))), "cost": "; ".join(costs)}
    if document.subtype == "taxonomy":
        return _resistances(data.get("resistances") or {})
    item = Equipment(document, context)
    return {"price": item.price, "weapon": item.weapon, "armor": item.armor}


def _cost(action: Data, context: RenderContext) -> str:
    """Gives a cost such as `2 Action, 1 Focus`. With a weapon, Action is added to the weapon's own cost."""
    points, unit = as_int(dig(action, "cost.action")), term(context, "RESOURCES", "action")
    costs = [f"{points} {unit}"]
    if dig(action, "cost.weapon"):
        weapon = term(context, "TYPES.Item", "weapon")
        costs = [f"{weapon} {points:+} {unit}" if points else weapon]
    for resource in ("focus", "heroism", "health"):
        if amount := as_int(dig(action, f"cost.{resource}")):
            costs.append(f"{amount} {term(context, 'RESOURCES', resource)}")
    return unescape(", ".join(costs))


def _resistances(stored: Data) -> Data:
    steps = {kind: as_int(dig(each, "value")) for kind, each in stored.items()}
    return {
        "resistances": [f"{kind.title()} {step}" for kind, step in steps.items() if step > 0],
        "vulnerabilities": [f"{kind.title()} {-step}" for kind, step in steps.items() if step < 0],
        "immunities": [kind for kind, each in stored.items() if dig(each, "immune")],
    }


def _requirements(nodes: list[object]) -> dict[str, int]:
    """Gives the level and scores that a talent needs. A node's id, such as `toustr2`, has its abilities and tier."""
    needed: dict[str, int] = {}
    for node in map(str, nodes):
        abilities = [name for name in ABILITIES if name[:3] in node]
        if found := _TIER.search(node):
            tier = int(found[0])
            score = min(tier + 2 if tier < 3 else (tier + 7) // 2, 12)
            if len(abilities) > 1 and not node.startswith("sig"):
                score -= 1
            needed["level"] = tier if tier > 1 else 0
            needed |= dict.fromkeys(abilities, score)
    return {name: value for name, value in needed.items() if value}
