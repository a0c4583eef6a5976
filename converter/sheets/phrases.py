"""Writes a group of stored values as one short phrase, such as `2d6 + 1 fire` or `30 ft, long 120`."""

from converter.sheets.selection import HEAD_KEYS, Node
from converter.systems.base import joined

_UNIT_KEYS = ("units", "unit", "denomination", "currency")
_COUNT_KEYS = ("number", "dice", "num", "count", "numDice")
_FACE_KEYS = ("denomination", "faces", "die")
_KIND_KEYS = ("type", "types", "damageType", "kind", "shape", "category", "subtype", "mode")
_NAME_KEYS = ("name", "label", "title", "uuid", "item", "custom", "special", "text", "details", "book")
_SIGNED_ENDINGS = ("mod", "bonus", "modifier")
WRAPPER_KEYS = ("system", "config", "configuration", "data", "parts", "pool", "options", "list", "entries", "items")
"""Keys that only hold other values, and add no meaning to them."""

_UNLABELLED = frozenset((*HEAD_KEYS, *_UNIT_KEYS, *_KIND_KEYS, *_NAME_KEYS, *WRAPPER_KEYS, ""))


def phrase(node: Node) -> str:
    """Give the node's value, without its own label."""
    if not node.children:
        return _scalar(node)
    if node.is_list:
        members = [text for text in (phrase(child) for child in node.children if child.telling) if text]
        return ("; " if any(", " in text for text in members) else ", ").join(dict.fromkeys(members))
    lead, used = _lead(node)
    rest = [_labelled(child) for child in node.children if child.telling and child.key not in used]
    return joined(", ", lead, *dict.fromkeys(text for text in rest if text.lower() != lead.lower()))


def is_flag(node: Node) -> bool:
    """Say whether a node only says that something is on, so that its label is all there is to show."""
    if node.children:
        return len(node.children) == 1 and node.children[0].key == "value" and node.children[0].raw is True
    return node.raw is True


def has_own_value(node: Node) -> bool:
    return bool(node.child(*HEAD_KEYS, "max") or _dice(node)[0])


def _scalar(node: Node) -> str:
    is_signed = node.key.lower().endswith(_SIGNED_ENDINGS) and node.text.isdigit()
    return f"+{node.text}" if is_signed else node.text


def _labelled(node: Node) -> str:
    if is_flag(node):
        return node.label
    text = phrase(node)
    if not text or node.key in _UNLABELLED:
        return text
    if node.key.isdigit():
        return f"{node.key}: {text}"
    return f"{node.label} ({text})" if ", " in text else f"{node.label} {text}"


def _lead(node: Node) -> tuple[str, set[str]]:
    """Give the object's own value with its unit and its kind, and the keys that went into it."""
    amount, used = _dice(node)
    if not amount:
        amount, used = _amount(node)
    if not amount:
        return "", used
    unit, kind = node.child(*(key for key in _UNIT_KEYS if key not in used)), node.child(*_KIND_KEYS)
    if not amount[-1].isdigit() or ", " in amount:
        return amount, used | {unit.key} if unit else used
    after = [each for each in (unit, kind) if each and (each.telling or each.text.lower() != "none")]
    return joined(" ", amount, *(_lower(phrase(each)) for each in after)), used | {each.key for each in after}


def _amount(node: Node) -> tuple[str, set[str]]:
    """Give the value of an object. That of a pool, such as hit points, is its maximum."""
    heads = [child for key in HEAD_KEYS if (child := node.child(key))]
    head = next((child for child in heads if child.telling), None)
    if not head:
        head = next((child for child in heads if child.text not in ("", "0")), None)
    amount = phrase(head) if head else ""
    used = {child.key for child in heads if child is head or child.text == amount}
    limit = node.child("max")
    if limit and limit.telling and not limit.children:
        return _pool(amount, limit.text, is_range=bool(node.child("min")) and not heads), used | {"max", "min"}
    return amount, used | {"min"} if head else used


def _pool(current: str, limit: str, is_range: bool) -> str:
    if is_range:
        return f"up to {limit}"
    return limit if current in ("", "0", limit) else f"{current} (max {limit})"


def _dice(node: Node) -> tuple[str, set[str]]:
    """Give dice that are stored as a count, a number of faces and a bonus."""
    die = node.child(*_FACE_KEYS)
    faces = die.text.lower().removeprefix("d") if die else ""
    if not die or not faces.isdigit() or faces == "0":
        return "", set()
    count, bonus = node.child(*_COUNT_KEYS), node.child("bonus", "modifier")
    dice = f"{count.text if count else ''}d{faces}"
    if bonus and bonus.text not in ("", "0"):
        dice = f"{dice} + {bonus.text.removeprefix('+')}".replace("+ -", "- ")
    return dice, {each.key for each in (die, count, bonus) if each and not each.children}


def _lower(words: str) -> str:
    return words.lower() if words[1:2].islower() and "@" not in words else words
