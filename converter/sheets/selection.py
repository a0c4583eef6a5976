"""Chooses the values of a document that are worth showing, when nothing is known of its game.

A value is worth showing if it is set, is not bookkeeping, and tells the document apart from others of its type.
"""

import json
import marshal
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from converter.markup.enrichers import spaced
from converter.profile import FieldProfile
from converter.profile.keys import looks_like_id
from converter.sheets.sheet import value_words
from converter.sheets.subject import Subject
from converter.sheets.words import DICE, field_words

HEAD_KEYS = ("value", "formula", "total", "base", "mod", "amount", "flat")
"""The keys under which an object keeps its own value, most likely first."""
UNIT_KEYS = ("units", "unit", "denomination", "currency")
NAME_KEYS = ("name", "title", "label")

COMMON_SHARE = 0.9
"""A value that this share of a type's documents has does not tell them apart."""
SMALLEST_SAMPLE = 6
_COMMON_ZERO_SHARE = 0.25
_USUAL_SHARE = 0.6
_KEYS_WHERE_ZERO_COUNTS = re.compile(r"\w*level|tier|rank", re.IGNORECASE)
# These say nothing without a number. One or two letters are short for a measure or a coin.
_MEASURES = re.compile(r"[a-z]{1,2}|foot|feet|meters?|metres?|miles?|lbs|pounds?|text", re.IGNORECASE)
_STATE_KEYS = ("proficient", "prepared", "preparation", "start")
"""What an item has while a character owns it. `start` is when an effect began."""

_BOOKKEEPING = re.compile(
    r"""\b(?:ids?|uid|slug|identifier|flags?|img|image|icon|token|colou?r|tint|css|ui|sheet|tab|subtab
    |version|schema|migration|revision|license|sort|sorting|script|macro|tooltip|override|prompt|visible|visibility
    |enabled|disabled|editable|locked|collapsed|expanded|equipped|equippable|identified|unidentified|identification
    |attuned|spent|current|temp|origin|fallback|display)\b
    | ^(?:show|hide|auto|is\ active|is\ open|is\ primary|include)\b""",
    re.VERBOSE,
)
_NOT_FOR_READERS = re.compile(
    r"""\#[0-9a-f]{3,8} | [0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}       # a colour or an id
    | \S+/[^/]+\.(?:a?png|avif|gif|jpe?g|svg|web[pm]|mp[34]|ogg|wav|hbs)    # a file
    | __\w+__ | undefined | null | nan | false | \[object\ \w+\] | .*</?[a-z][^<>]*>.*""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_JSON = re.compile(r'\[\s*[{"\]]|\{\s*["}]')
_DEPENDS_ON_DOCUMENT = re.compile(rb"@|Compendium\.|\.[A-Za-z0-9]{16}")
"""A formula or a UUID."""
_NO_CHOICE = ("other", "uncategorized", "default")
_NOTHING = ("0", "+0", "none", "-", "—", "n/a")
_UNKNOWN = FieldProfile()


@dataclass(slots=True)
class Node:
    """A stored value with its label: a number or a text, a flag that is on, or a group of other nodes."""

    key: str
    label: str
    path: str
    text: str = ""
    raw: Any = None
    children: list["Node"] = field(default_factory=list)
    is_distinctive: bool = True
    """Whether it, or something inside it, tells the document apart."""
    is_list: bool = False
    has_texts: bool = False
    """It is a member of a list, and stored texts are inside it."""
    phrase: str | None = None
    """Its value in words, once that has been worked out."""

    def child(self, *keys: str) -> "Node | None":
        """Gives the child under the first of these keys that has one."""
        for key in keys:
            for child in self.children:
                if child.key == key:
                    return child
        return None


@lru_cache(maxsize=8192)
def _is_bookkeeping(key: str) -> bool:
    return key.startswith("_") or (not looks_like_id(key) and bool(_BOOKKEEPING.search(spaced(key).lower())))


class Selection:
    """Makes the nodes of one document. With `everything`, no value is too common or too dull to show."""

    def __init__(self, subject: Subject, everything: bool = False) -> None:
        self._subject, self._everything = subject, everything
        self.private: list[Node] = []
        """The values that only the game master may see. They are in no other node."""

    def top_nodes(self) -> Iterator[Node]:
        """Yields a node for each field of the document's data that has a value."""
        subject = self._subject
        profile = subject.profile.field_at("system") or _UNKNOWN
        holding_texts = {path.split(".")[1] for path in subject.text_paths if path.startswith("system.")}
        for key, value in subject.values.items():
            is_state = key in _STATE_KEYS or key in subject.terms.state
            if is_state or not self._may_show(key, value):
                continue
            # Most fields have one of a few values, so their nodes are shared, unless they depend on the document.
            packed = marshal.dumps((key, value), 2)
            if key in holding_texts or _DEPENDS_ON_DOCUMENT.search(packed) or subject.hides_dcs:
                node = self._field(key, value, profile, "system")
            else:
                node = self._shared_field(packed, key, value, profile)
            if node:
                yield node

    def _may_show(self, key: str, value: object) -> bool:
        return not (_is_empty(value) or _is_bookkeeping(key) or key in self._subject.terms.bookkeeping)

    def _shared_field(self, packed: bytes, key: str, value: Any, holder: FieldProfile) -> Node | None:
        shared: dict[bytes, tuple[Node | None, list[Node]]] = self._subject.shared
        if packed not in shared:
            selection = Selection(self._subject)
            shared[packed] = selection._field(key, value, holder, "system"), selection.private
        node, private = shared[packed]
        self.private += private
        return node

    def node(self, key: str, value: Any, profile: FieldProfile, path: str) -> Node | None:
        node = Node(key, "", path, raw=value)
        if isinstance(value, dict):
            self._add_object(node, value, profile)
            node.has_texts = _is_member(node) and bool(self._subject.texts_under(path))
        elif isinstance(value, list):
            self._add_list(node, value, profile)
        elif path not in self._subject.text_paths:
            self._add_scalar(node, value, profile)
        if not (node.text or node.children or node.has_texts):
            return None
        node.label = self._label(key, profile)
        return node

    def _label(self, key: str, profile: FieldProfile) -> str:
        subject = self._subject
        if profile.label and not key.isdigit():
            return subject.language.localize(profile.label)
        return subject.language.translate(subject.terms.labels.get(key) or field_words(key))

    def _add_object(self, node: Node, value: dict[str, Any], profile: FieldProfile) -> None:
        if value.get("enabled") is False and not self._everything:
            return
        shape = profile.variants.get(str(value.get("type")), profile)
        keys = sorted(value, key=lambda key: (len(key), key)) if all(map(str.isdigit, value)) else value
        for key in keys:
            if self._may_show(key, value[key]):
                holder = shape if key in shape.fields else profile
                node.children += filter(None, [self._field(key, value[key], holder, node.path)])
        node.is_list = bool(node.children) and (all(map(_is_keyed_by_id, node.children)) or _is_numbered(value))
        node.is_distinctive = any(child.is_distinctive for child in node.children) and not _is_unused(node, profile)

    def _field(self, key: str, value: Any, holder: FieldProfile, above: str) -> Node | None:
        """Gives the node of one field of an object. A private one is set aside."""
        profile = holder.child(key) or _UNKNOWN
        node = self.node(key, value, profile, f"{above}.{key}")
        if not node:
            return None
        if self._subject.is_private(key, profile):
            if node.is_distinctive and value is not True:
                self.private.append(node)
            return None
        # `{value: true}` may be all that an object ever holds. It tells much if few documents have that object.
        is_rare = key in HEAD_KEYS and node.text.lower() not in ("", *_NOTHING) and _is_optional(holder)
        node.is_distinctive = node.is_distinctive or is_rare or _is_keyed_by_id(node)
        return node

    def _add_list(self, node: Node, members: list[Any], profile: FieldProfile) -> None:
        inner = profile.child("*") or _UNKNOWN
        found = (self.node("", member, inner, f"{node.path}.{number}") for number, member in enumerate(members))
        node.children = [child for child in found if child]
        node.is_list = True
        plain = all(not child.children for child in node.children)
        if plain and node.children:
            node.is_distinctive = self._everything or not _is_common(tuple(members), profile)
            for child in node.children:
                child.is_distinctive = True
        else:
            node.is_distinctive = any(child.is_distinctive for child in node.children)

    def _add_scalar(self, node: Node, value: Any, profile: FieldProfile) -> None:
        if isinstance(value, str):
            node.text = self._words(value.strip(), profile)
        elif value is not None and (value is not False or self._everything):
            node.text = profile.choices.get(str(value)) or value_words(value)
        node.is_distinctive = self._everything or _is_distinctive(node, profile, self._subject)

    def _words(self, value: str, profile: FieldProfile) -> str:
        if _JSON.match(value):
            return ", ".join(self._subject.words(tag) for tag in _tags_in_json(value))
        is_id = looks_like_id(value) and value not in profile.choices
        if is_id or _NOT_FOR_READERS.fullmatch(value):
            return ""
        return self._subject.words(value, profile)


def _is_empty(value: object) -> bool:
    return value is None or value is False or value == ""


def _is_numbered(value: dict[str, Any]) -> bool:
    """Whether an object is a list that a form has saved with the keys 0, 1, 2 and so on."""
    return all(isinstance(value.get(str(number)), dict) for number in range(len(value)))


def _is_unused(group: Node, profile: FieldProfile) -> bool:
    """Whether a group is switched off by a blank `type`, and has only one choice left over from its form."""
    if "type" not in profile.fields or group.raw.get("type"):
        return False
    distinctive = [child for child in group.children if child.is_distinctive]
    if len(distinctive) != 1 or distinctive[0].key in HEAD_KEYS + UNIT_KEYS:
        return False
    [only] = distinctive
    return isinstance(only.raw, str) and only.raw in (profile.child(only.key) or _UNKNOWN).choices


def _is_member(node: Node) -> bool:
    return not node.key or node.key.isdigit() or _is_keyed_by_id(node)


def _is_keyed_by_id(node: Node) -> bool:
    return looks_like_id(node.key) or (isinstance(node.raw, dict) and node.raw.get("_id") == node.key)


def _is_optional(profile: FieldProfile) -> bool:
    return bool(profile.usage and profile.usage.filled < COMMON_SHARE * profile.usage.chances)


def _is_distinctive(node: Node, profile: FieldProfile, subject: Subject) -> bool:
    value = node.raw
    if value in _NO_CHOICE:
        return False
    if node.text.lower() in _NOTHING:
        return _is_a_real_zero(node, profile, subject)
    if node.key in ("quantity", "count", "number"):
        return node.text != "1"
    if node.key in UNIT_KEYS and isinstance(value, str):
        return not _MEASURES.fullmatch(value) and not _is_common(value, profile, _USUAL_SHARE)
    is_a_roll = isinstance(value, str) and value != profile.default and DICE.search(value)
    return bool(is_a_roll) or not _is_common(value, profile)


def _is_a_real_zero(node: Node, profile: FieldProfile, subject: Subject) -> bool:
    """Whether a zero is meant. Most were never set, but a level of zero is real where it is rare."""
    key = node.path.removesuffix(".value").removesuffix(".base").rpartition(".")[2]
    if node.raw != 0 or not _KEYS_WHERE_ZERO_COUNTS.fullmatch(subject.general_key(key)):
        return False
    usage = profile.usage
    return not usage or usage.chances < SMALLEST_SAMPLE or usage.share(0) <= _COMMON_ZERO_SHARE


def _is_common(value: object, profile: FieldProfile, share: float = COMMON_SHARE) -> bool:
    usage = profile.usage
    if not usage or not usage.values or usage.chances < SMALLEST_SAMPLE:
        return False
    commonest, count = usage.values[0]
    return commonest == value and count >= share * usage.chances


def _tags_in_json(value: str) -> Iterable[str]:
    """Reads a list of tags that is stored as JSON in a text, as a popular tag editor does."""
    try:
        members = json.loads(value)
    except (ValueError, RecursionError):
        return ()
    tags = (member.get("value") if isinstance(member, dict) else member for member in members)
    return [tag for tag in tags if isinstance(tag, str)] if isinstance(members, list) else ()
