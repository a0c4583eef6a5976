"""Measures how the documents of a type use each field, on a sample of bounded size."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from converter.model import Document, Package
from converter.profile.keys import general_key, looks_like_id
from converter.profile.model import ANY_KEY, FieldProfile, Kind, TypeProfile, Usage, Value

COMMON_VALUES = 60
"""The most values that a `Usage` lists."""

_KINDS: dict[type, Kind] = {dict: "object", list: "list", bool: "boolean", int: "number", float: "number", str: "text"}
_TEXT_KINDS: dict[Kind, re.Pattern[str]] = {
    "html": re.compile(r"\s*<[a-z][^>]*>"),
    "uuid": re.compile(r"(?:Compendium\.\S+|[A-Z][A-Za-z]+)\.[A-Za-z0-9]{16}$"),
    "file": re.compile(r"[^<>\n]+/[^<>\n/]+\.(?:a?png|avif|gif|jpe?g|svg|webp|webm|mp[34]|ogg|wav|pdf)$"),
}
_OPTION = re.compile(r"[A-Za-z][\w -]{0,29}")
_EMPTY: tuple[Value, ...] = (None, "", ())


def kind_of(value: object) -> Kind:
    """Gives the kind of field that would hold a value, going by its JSON type alone."""
    return _KINDS.get(type(value), "any")


def is_option(value: object) -> bool:
    """Whether a value could be the key of a table, as `veryRare` could."""
    return isinstance(value, str) and bool(_OPTION.fullmatch(value))


def documents_by_type(packages: Iterable[Package]) -> dict[tuple[str, str, str], list[Document]]:
    """Groups the documents by system, class and type."""
    groups: dict[tuple[str, str, str], list[Document]] = {}
    for package in packages:
        for document in package.documents():
            if document.packed:
                groups.setdefault((document.system, document.kind, document.subtype), []).append(document)
    return groups


def sample_of(documents: Sequence[Document], size: int) -> list[Document]:
    """Picks at most `size` documents, evenly spread. Embedded ones are often copies, so they only fill up."""
    sample = _spread([document for document in documents if not document.parent], size)
    return sample + _spread([document for document in documents if document.parent], size - len(sample))


def _spread(documents: list[Document], count: int) -> list[Document]:
    if len(documents) <= count:
        return documents
    return [documents[number * len(documents) // count] for number in range(count)]


def measure_usage(known: TypeProfile, documents: Sequence[Document]) -> None:
    """Adds to a type the fields that these documents have under `system`, each with its usage and its kind."""
    _measure(known.declare("system"), [document.fields().get("system") for document in documents], len(documents))


def _measure(field: FieldProfile, values: list[Any], chances: int) -> None:
    """Records the values that one field has in the sample, and then those of each field inside it."""
    objects = [value for value in values if isinstance(value, dict)]
    lists = [value for value in values if isinstance(value, list)]
    counts = Counter(_countable(values))
    empty = sum(counts[value] for value in _EMPTY) + objects.count({})
    # An edit of one text or number should not change the profile. A rare option is kept, as it needs a label.
    common = tuple(
        (value, count) for value, count in counts.most_common(COMMON_VALUES) if count > 1 or is_option(value)
    )
    field.usage = Usage(chances, len(values) - empty, common)
    if field.kind == "any":
        field.kind = _usual_kind(values)
    for key, inner in _inner_values(field, objects, lists).items():
        inner_chances = len(inner) if key == ANY_KEY else len(objects)
        _measure(_child(field, key), inner, inner_chances)


def _countable(values: list[Any]) -> list[Value]:
    """Gives the plain values, and the lists of plain values as tuples."""
    countable: list[Value] = []
    for value in values:
        if isinstance(value, list):
            if not any(isinstance(member, dict | list) for member in value):
                countable.append(tuple(value))
        elif not isinstance(value, dict):
            countable.append(value)
    return countable


def _inner_values(field: FieldProfile, objects: list[dict[str, Any]], lists: list[list[Any]]) -> dict[str, list[Any]]:
    inner: dict[str, list[Any]] = defaultdict(list)
    has_free_keys = ANY_KEY in field.fields
    for members in objects:
        for key, value in members.items():
            is_free = has_free_keys and key not in field.fields
            inner[ANY_KEY if is_free else general_key(str(key), value)].append(value)
    for items in lists:
        if items:
            inner[ANY_KEY] += items
    return inner


def _child(field: FieldProfile, key: str) -> FieldProfile:
    """Gives the field under exactly this key, which a variant may have. It is added if it is new."""
    for shape in (field, *field.variants.values()):
        if key in shape.fields:
            return shape.fields[key]
    return field.fields.setdefault(key, FieldProfile())


def _usual_kind(values: list[Any]) -> Kind:
    """Gives the kind of most of the values. Null and the empty text count only if there is nothing else."""
    filled = [value for value in values if value is not None and value != ""] or values
    kinds = Counter(map(kind_of, filled))
    usual: Kind = kinds.most_common(1)[0][0] if kinds else "any"
    if usual != "text":
        return usual
    text_kinds: Counter[Kind] = Counter(_text_kind(value) for value in filled[:20] if isinstance(value, str))
    return text_kinds.most_common(1)[0][0] if text_kinds else "text"


def _text_kind(text: str) -> Kind:
    if looks_like_id(text):
        return "id"
    for kind, pattern in _TEXT_KINDS.items():
        if pattern.match(text):
            return kind
    return "text"
