"""Chooses the values of a document that are worth showing, when nothing is known of its game.

A value is worth showing if it is set, is not bookkeeping, and tells the document apart from others of its type.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from converter.markup.enrichers import spaced
from converter.profile import FieldProfile
from converter.profile.keys import looks_like_id
from converter.sheets.sheet import as_text
from converter.sheets.subject import Subject
from converter.sheets.words import DICE, key_words
from converter.systems.core import is_private

HEAD_KEYS = ("value", "formula", "total", "base", "mod", "amount")
"""The keys under which an object keeps its own value, most likely first."""

COMMON_SHARE = 0.9
"""A value that this share of a type's documents has does not tell them apart."""
SMALLEST_SAMPLE = 6
_COMMON_ZERO_SHARE = 0.25

_BOOKKEEPING = re.compile(
    r"""^_ | \b(?:ids?|uid|dsid|slug|identifier|flags?|img|image|icon|token|colou?r|tint|css|ui|sheet|tab|subtab
    |version|schema|migration|revision|license|sort|sorting|script|macro|tooltip|override|prompt|visible|visibility
    |enabled|disabled|editable|locked|collapsed|expanded|equipped|equippable|identified|unidentified|identification
    |attuned|stashed|spent|current|temp|tempmax|origin|fallback|display)\b
    | ^(?:show|hide|auto|is\ active|is\ open|is\ primary|is\ equipment|include|affects\ encumbrance)\b""",
    re.VERBOSE,
)
_NOT_FOR_READERS = re.compile(
    r"""\#[0-9a-f]{3,8} | [0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}       # a colour or an id
    | \S+/[^/]+\.(?:a?png|avif|gif|jpe?g|svg|web[pm]|mp[34]|ogg|wav|hbs)    # a file
    | undefined | null | nan | false | \[object\ \w+\] | .*</?[a-z][^<>]*>.*""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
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
    telling: bool = True
    """Whether it, or something inside it, tells the document apart."""
    is_list: bool = False

    def child(self, *keys: str) -> "Node | None":
        """Give the child under the first of these keys that has one."""
        for key in keys:
            for child in self.children:
                if child.key == key:
                    return child
        return None


@lru_cache(maxsize=8192)
def _is_bookkeeping(key: str) -> bool:
    return key.startswith("_") or (key != "uuid" and bool(_BOOKKEEPING.search(spaced(key).lower())))


_is_private = lru_cache(maxsize=8192)(is_private)


class Selection:
    """Makes the nodes of one document. With `everything`, no value is too common or too dull to show."""

    def __init__(self, subject: Subject, everything: bool = False) -> None:
        self._subject, self._everything = subject, everything
        self.private: list[Node] = []
        """The values that only the game master may see. They are in no other node."""

    def node(self, key: str, value: Any, profile: FieldProfile, path: str) -> Node | None:
        node = Node(key, "", path, raw=value)
        if isinstance(value, dict):
            self._add_object(node, value, profile)
        elif isinstance(value, list):
            self._add_list(node, value, profile)
        elif path not in self._subject.text_paths:
            self._add_scalar(node, value, profile)
        if not (node.text or node.children or self._holds_texts(node)):
            return None
        language = self._subject.language
        node.label = language.localize(profile.label) or language.translate(key_words(key))
        return node

    def _holds_texts(self, node: Node) -> bool:
        is_entry = isinstance(node.raw, dict) and "_id" in node.raw
        return is_entry and bool(self._subject.texts_under(node.path))

    def _add_object(self, node: Node, value: dict[str, Any], profile: FieldProfile) -> None:
        if value.get("enabled") is False and not self._everything:
            return
        shape = profile.variants.get(str(value.get("type")), profile)
        for key, inner in value.items():
            is_empty = inner is None or inner is False or inner == ""
            if is_empty or (_is_bookkeeping(key) and not looks_like_id(key)):
                continue
            inner_profile = shape.fields.get(key) or profile.child(key) or _UNKNOWN
            if child := self.node(key, inner, inner_profile, f"{node.path}.{key}"):
                self._adopt(node, child, inner_profile, profile)
        node.is_list = bool(node.children) and all(map(_is_keyed_by_id, node.children))
        node.telling = any(child.telling for child in node.children)

    def _adopt(self, node: Node, child: Node, profile: FieldProfile, holder: FieldProfile) -> None:
        is_hidden_dc = child.key.lower() == "dc" and self._subject.hides_dcs
        if profile.private or is_hidden_dc or (_is_private(child.key) and not _is_keyed_by_id(child)):
            if child.telling and child.raw is not True:
                self.private.append(child)
            return
        # `{value: true}` may be all that an object ever holds. It tells much if few documents have that object.
        if child.key in HEAD_KEYS and not child.children and _is_optional(holder):
            child.telling = child.text.lower() not in _NOTHING or child.telling
        child.telling |= _is_keyed_by_id(child)
        node.children.append(child)

    def _add_list(self, node: Node, members: list[Any], profile: FieldProfile) -> None:
        inner = profile.child("*") or _UNKNOWN
        found = (self.node("", member, inner, f"{node.path}.{number}") for number, member in enumerate(members))
        node.children = [child for child in found if child]
        node.is_list = True
        plain = all(not child.children for child in node.children)
        if plain and node.children:
            node.telling = self._everything or not _is_common(tuple(members), profile)
            for child in node.children:
                child.telling = True
        else:
            node.telling = any(child.telling for child in node.children)

    def _add_scalar(self, node: Node, value: Any, profile: FieldProfile) -> None:
        if isinstance(value, str):
            node.text = self._words(value.strip(), profile)
        elif value is not None and (value is not False or self._everything):
            node.text = profile.choices.get(str(value)) or as_text(value)
        node.telling = self._everything or _is_telling(node, profile)

    def _words(self, value: str, profile: FieldProfile) -> str:
        if value.startswith(("[{", '["', '{"', "[]", "{}")):
            return ", ".join(self._subject.words(tag) for tag in _tags_in_json(value))
        is_id = looks_like_id(value) and value not in profile.choices
        if is_id or _NOT_FOR_READERS.fullmatch(value):
            return ""
        return self._subject.words(value, profile)


def _is_keyed_by_id(node: Node) -> bool:
    return looks_like_id(node.key) or (isinstance(node.raw, dict) and node.raw.get("_id") == node.key)


def _is_optional(profile: FieldProfile) -> bool:
    return bool(profile.usage and profile.usage.filled < COMMON_SHARE * profile.usage.chances)


def _is_telling(node: Node, profile: FieldProfile) -> bool:
    value, usage = node.raw, profile.usage
    if node.text.lower() in _NOTHING:
        # A zero is usually a value that nobody has set. Where zeros are rare, it is a real one.
        is_measured = usage and usage.filled >= max(SMALLEST_SAMPLE, COMMON_SHARE * usage.chances)
        return bool(value == 0 and usage and is_measured and usage.share(0) < _COMMON_ZERO_SHARE)
    if node.key == "quantity":
        return node.text != "1"
    is_a_roll = isinstance(value, str) and value != profile.default and DICE.search(value)
    return bool(is_a_roll) or not _is_common(value, profile)


def _is_common(value: object, profile: FieldProfile) -> bool:
    usage = profile.usage
    if not usage or not usage.values or usage.chances < SMALLEST_SAMPLE:
        return False
    commonest, count = usage.values[0]
    return commonest == value and count >= COMMON_SHARE * usage.chances


def _tags_in_json(value: str) -> Iterable[str]:
    """Read a list of tags that is stored as JSON in a text, as a popular tag editor does."""
    try:
        members = json.loads(value)
    except (ValueError, RecursionError):
        return ()
    tags = (member.get("value") if isinstance(member, dict) else member for member in members)
    return [tag for tag in tags if isinstance(tag, str)] if isinstance(members, list) else ()
