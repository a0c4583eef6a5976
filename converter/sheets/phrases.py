"""Writes a group of stored values as one short phrase, such as `2d6 + 1 fire` or `30 ft, long 120`."""

import re

from converter.sheets.selection import HEAD_KEYS, UNIT_KEYS, Node
from converter.sheets.words import DICE, key_words, mid_sentence
from converter.systems.base import capitalized, joined

WRAPPER_KEYS = ("system", "config", "configuration", "data", "parts", "pool", "options", "list", "entries", "items")
"""Keys that only hold other values, and add no meaning to them."""
SOURCE_KEYS = ("source", "publication", "book", "page")

_COUNT_KEYS = ("number", "dice", "num", "count", "numDice")
_MEASURE_KEYS = ("size", "distance", "cost", "count")
"""Keys whose value reads as an amount of the object's own kind: `15 ft cone`, `2 creature`."""
_FACE_KEYS = ("denomination", "faces", "die")
_KIND_KEYS = ("type", "types", "damageType", "kind", "shape", "category", "subtype", "mode")
_NAME_KEYS = ("name", "label", "title", "uuid", "item", "custom", "special", "text", "details", "book", "hint")
_MONEY_KEYS = ("cost", "price", "coins", "currency", "value")
_LONGEST_COIN = 2
"""Inside a price, a key of so few letters names a coin."""
_SIGNED_ENDINGS = ("mod", "bonus", "modifier")
_UNLABELLED = frozenset((*HEAD_KEYS, *UNIT_KEYS, *_KIND_KEYS, *_NAME_KEYS, *WRAPPER_KEYS, ""))
_NO_AMOUNT = ("", "0")
_UNLIMITED = "-1"
_COUNTED = re.compile("second|round|turn|minute|hour|day|week|month|year|foot|mile|pound", re.IGNORECASE)


def phrase(node: Node) -> str:
    """Gives a node's value, without its own label."""
    if node.phrase is None:
        node.phrase = _phrase(node)
    return node.phrase


def is_flag(node: Node) -> bool:
    """Whether a node only says that something is on, so that its label is all there is to show."""
    if node.children:
        return len(node.children) == 1 and node.children[0].key == "value" and node.children[0].raw is True
    return node.raw is True


def flag_words(node: Node) -> str:
    return capitalized(node.label.removeprefix("Is "))


def has_own_value(node: Node) -> bool:
    return bool(node.child(*HEAD_KEYS, "max") or _dice(node)[0])


def _phrase(node: Node) -> str:
    if not node.children:
        is_signed = node.key.lower().endswith(_SIGNED_ENDINGS) and node.text.isdigit()
        return f"+{node.text}" if is_signed else node.text
    return _list_phrase(node) if node.is_list else _object_phrase(node)


def _list_phrase(node: Node) -> str:
    members = [phrase(child) for child in node.children if child.is_distinctive]
    return joined("; " if any(", " in words for words in members) else ", ", *members)


def _object_phrase(node: Node) -> str:
    count, pool = node.child("count"), node.child("pool")
    if count and pool:
        return f"choose {count.text}: {phrase(pool)}"
    lead, used = _lead(node)
    rest = [_labelled(child, node) for child in node.children if child.key not in used and _is_shown(child, node)]
    return joined(", ", lead, *dict.fromkeys(words for words in rest if words.lower() != lead.lower()))


def _is_shown(child: Node, holder: Node) -> bool:
    """Whether a child is part of the phrase. A page number needs its book, even if all come from that book."""
    return child.is_distinctive or (holder.key in SOURCE_KEYS and child.key in _NAME_KEYS)


def _labelled(node: Node, holder: Node) -> str:
    if is_flag(node):
        return flag_words(node)
    words = phrase(node)
    if not words or node.key in _UNLABELLED:
        return words
    if node.key.isdigit():
        return f"{node.key}: {words}"
    is_coin = holder.key in _MONEY_KEYS and len(node.key) <= _LONGEST_COIN and words[0].isdigit()
    if is_coin:
        return f"{words} {node.key}"
    if node.key in _COUNT_KEYS:
        return f"×{words}"
    label = _short_label(node, holder)
    if label.lower() in words.lower().split():
        return words
    return f"{label} ({words})" if ", " in words else joined(" ", label, words)


def _short_label(node: Node, holder: Node) -> str:
    """Gives a label without what it repeats from around it: `ability` for `Spellcasting Ability` in `Spellcasting`."""
    own = key_words(node.key)
    label = own if own.lower() in node.label.lower().split(" ") else node.label
    for repeated in (holder.label, key_words(holder.key).removesuffix("s")):
        if label.lower().startswith(f"{repeated.lower()} "):
            return mid_sentence(label[len(repeated) + 1 :])
    return mid_sentence(label) if label == own else label


def _lead(node: Node) -> tuple[str, set[str]]:
    """Gives an object's own value with its unit and its kind, and the keys that went into it."""
    amount, used = _dice(node)
    if not amount:
        amount, used = _amount(node)
    if not amount:
        return "", used
    after = _unit_and_kind(node, used)
    used |= {each.key for each in after}
    if node.key == "duration" and _is_a_kind_of_time(amount, after):
        return joined(" ", *(phrase(each) for each in after if not _COUNTED.match(phrase(each)))), used
    if DICE.search(amount):
        used |= set(_COUNT_KEYS)
    elif _is_written_out(node, amount):
        return amount, used.difference(_KIND_KEYS)
    words = [_counted(mid_sentence(phrase(each)), amount) for each in after]
    period = node.child("per")
    return joined(" ", amount, *words, period and f"per {mid_sentence(phrase(period))}"), used | {"per"}


def _is_a_kind_of_time(amount: str, after: list[Node]) -> bool:
    """Whether a duration's number means nothing, as in `1 instant` or `-1 rounds`."""
    has_no_unit = bool(after) and not any(_COUNTED.match(phrase(each)) for each in after)
    return amount == _UNLIMITED or (amount == "1" and has_no_unit)


def _counted(unit: str, amount: str) -> str:
    """Gives an English unit in the singular or the plural, as its amount needs."""
    singular = "foot" if unit == "feet" else unit.removesuffix("s")
    if not _COUNTED.fullmatch(singular):
        return unit
    if amount == "1":
        return singular
    return "feet" if singular == "foot" else f"{singular}s"


def _unit_and_kind(node: Node, used: set[str]) -> list[Node]:
    """Gives the children that read well right after an amount. One with a number of its own does not."""
    found = filter(None, (node.child(*(key for key in UNIT_KEYS if key not in used)), node.child(*_KIND_KEYS)))
    return [each for each in found if not _is_nothing(each) and not any(map(str.isdigit, phrase(each)))]


def _is_written_out(node: Node, amount: str) -> bool:
    """Whether an object's value is in words, such as `one creature`, and so takes no unit."""
    is_formula = any("@" in child.raw for child in node.children if isinstance(child.raw, str))
    return ", " in amount or not (amount[-1].isdigit() or is_formula)


def _is_nothing(node: Node) -> bool:
    return node.text.lower() in ("none", "text", "custom")


def _amount(node: Node) -> tuple[str, set[str]]:
    """Gives the value of an object. That of a pool, such as hit points, is its maximum."""
    heads = _heads(node)
    head = _best(heads)
    amount = phrase(head) if head else ""
    used = {child.key for child in heads if child is head or child.text == amount}
    limit = node.child("max")
    if limit and limit.is_distinctive and not limit.children:
        return _pool(amount, limit.text, node.child("min")), used | {"max", "min"}
    return amount, (used | {"min"} if head else used)


def _best(heads: list[Node]) -> Node | None:
    distinctive = [child for child in heads if child.is_distinctive]
    return next(iter(distinctive or [child for child in heads if child.text not in _NO_AMOUNT]), None)


def _heads(node: Node) -> list[Node]:
    """Gives the children that could be the object's own value, the most likely first."""
    kind = node.child(*_KIND_KEYS)
    keys = HEAD_KEYS + _MEASURE_KEYS if kind and not _is_nothing(kind) else HEAD_KEYS
    return [child for child in map(node.child, keys) if child]


def _pool(current: str, limit: str, least: Node | None) -> str:
    if least and least.text not in _NO_AMOUNT and not current:
        return joined("–", *dict.fromkeys((least.text, limit)))
    return limit if current in (*_NO_AMOUNT, limit) else f"{current} (max {limit})"


def _dice(node: Node) -> tuple[str, set[str]]:
    """Gives dice that are stored as a count, a number of faces and a bonus."""
    die = node.child(*_FACE_KEYS)
    faces = die.text.lower().removeprefix("d") if die else ""
    if not faces.isdigit() or faces == "0":
        return "", set()
    count, bonus = node.child(*_COUNT_KEYS), node.child("bonus", "modifier")
    dice = f"{count.text if count else ''}d{faces}"
    if bonus and bonus.text not in _NO_AMOUNT:
        dice = f"{dice} + {bonus.text.removeprefix('+')}".replace("+ -", "- ")
    return dice, {each.key for each in (die, count, bonus) if each and not each.children}
