"""Values that a running system's schema does not allow."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from converter.facts import Data
from converter.foundry.suggestions import nearest
from converter.lint.check import Code, Context, Files, PackageCheck, documents_with_data
from converter.lint.checks.data.mentions import field_of
from converter.lint.checks.data.vocabulary import is_slip
from converter.lint.samples import an_item, module_of
from converter.model import DataField, Document, Fault, Fix, Pointer
from converter.offsets import Edit
from converter.profile import FieldProfile
from converter.sandbox import Complaint, Loaded

_CODE = """
class Lamp extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    return { hours: new foundry.data.fields.NumberField() };
  }
}
Hooks.once("init", () => CONFIG.Item.dataModels.lamp = Lamp);
"""


def _lamp_that_burns(hours: object) -> Files:
    files = dict(module_of(an_item("Lamp", {"hours": hours}, type="lamp")))
    manifest = json.loads(files.pop("module.json")) | {
        "esmodules": ["demo.mjs"],
        "documentTypes": {"Item": {"lamp": {}}},
    }
    return files | {"system.json": json.dumps(manifest), "demo.mjs": _CODE}


CODES = (
    Code(
        "data-value",
        "warning",
        "A value that the system's schema does not allow.",
        "Needs `--run-system`. The system's own migrations run first. Foundry then refuses the document, or puts "
        "another value in its place without a word. Two near misses are reported too: a key that Foundry drops, and "
        "a value that is not in the system's table which has nearly all the other values of its field.",
        bad=_lamp_that_burns("all night"),
        good=_lamp_that_burns(8),
        arguments=(".", "--run-system"),
    ),
)

_LONGEST_QUOTE = 60
_MOST_CHOICES_SHOWN = 12
_OPTION = re.compile(r"[A-Za-z][A-Za-z-]{2,30}")
_LEAST_OPTIONS = 3
_LEAST_SHARE_IN_TABLE = 0.9


class _Option(NamedTuple):
    """The place of a single word in a document's migrated data."""

    document: Document
    pointer: Pointer


Options = dict[tuple[str, str, str], dict[str, list[_Option]]]
"""By document class, type and field: the places of each value."""


def _find(context: Context) -> Iterator[Fault]:
    if not context.system:
        return
    wanted = dict.fromkeys(documents_with_data(context.packages))
    options: Options = defaultdict(lambda: defaultdict(list))
    for document, loaded in context.system.load(wanted):
        known = context.profiles.type_of(document)
        if isinstance(loaded, Loaded) and document in wanted and known.exact:
            yield from (_refused(document, complaint) for complaint in loaded.complaints)
            yield from _dropped_keys(known.root, document.fields(), loaded.data, DataField(document, ()))
            for pointer, text in _single_words(loaded.data.get("system"), ("system",)):
                options[document.kind, document.subtype, field_of(pointer)][text].append(_Option(document, pointer))
    tables = context.profiles.declare(context.system.id).tables
    for values in options.values():
        yield from _near_table(values, tables)


def _place(document: Document, pointer: Pointer) -> tuple[DataField, Any]:
    """Gives as much of the way to a migrated value as the file has, and what the file has there."""
    value: Any = document.fields()
    for length, key in enumerate(pointer):
        try:
            value = value[key]
        except (LookupError, TypeError):
            return DataField(document, pointer[:length]), None
    return DataField(document, pointer), value


def _replacing(saved: object, wrong: object, right: str | None) -> Fix | None:
    if right and isinstance(saved, str) and saved == wrong:
        return Fix((Edit(0, len(saved), right),), safe=False)
    return None


def _refused(document: Document, complaint: Complaint) -> Fault:
    where, saved = _place(document, complaint.pointer)
    quoted = json.dumps(complaint.value, ensure_ascii=False)[:_LONGEST_QUOTE]
    message = f"{field_of(complaint.pointer)} is {quoted}, but {complaint.message}"
    meant = nearest(str(complaint.value), complaint.choices)
    advice = "Give it a value that the system allows."
    if meant:
        advice = f'Did you mean "{meant}"?'
    elif 0 < len(complaint.choices) <= _MOST_CHOICES_SHOWN:
        advice = f"Choose one of: {', '.join(complaint.choices)}."
    return Fault("data-value", "warning", message, where, advice, _replacing(saved, complaint.value, meant))


def _dropped_keys(field: FieldProfile, saved: object, loaded: object, where: DataField) -> Iterator[Fault]:
    """Yields a fault for each key that is gone after loading, and is one slip from a key that the file lacks."""
    if not isinstance(saved, dict) or not isinstance(loaded, dict):
        return
    for key, value in saved.items():
        inner, place = field.child(key), DataField(where.document, (*where.pointer, key))
        if inner and key in loaded:
            yield from _dropped_keys(inner, value, loaded[key], place)
        elif value and key not in loaded and (meant := _meant_key(key, field, saved, loaded)):
            message = f"the schema has no {field_of(place.pointer)}, so Foundry drops it"
            yield Fault("data-value", "warning", message, place, f"Did you mean {meant}?")


def _meant_key(key: str, field: FieldProfile, saved: Data, loaded: Data) -> str | None:
    for other, inner in field.fields.items():
        # A migration that renames a key carries its value over, perhaps into a list.
        is_migrated = loaded.get(other) in (saved[key], [saved[key]])
        if other not in saved and not inner.derived and is_slip(str(key), other) and not is_migrated:
            return other
    return None


def _single_words(value: object, pointer: Pointer) -> Iterator[tuple[Pointer, str]]:
    if isinstance(value, str):
        if _OPTION.fullmatch(value):
            yield pointer, value
    elif isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            if member:
                yield from _single_words(member, (*pointer, key))


def _near_table(values: dict[str, list[_Option]], tables: dict[str, dict[str, str]]) -> Iterator[Fault]:
    """Yields a fault for each value of a field that is one slip from the table which has nearly all its others."""
    table = max(tables.values(), key=lambda table: len(table.keys() & values.keys()), default={})
    inside = [len(places) for value, places in values.items() if value in table]
    if len(inside) < _LEAST_OPTIONS or sum(inside) < _LEAST_SHARE_IN_TABLE * sum(map(len, values.values())):
        return
    for value in sorted(values.keys() - table.keys()):
        meant = next((key for key in table if is_slip(value, key)), None)
        # The field may be free text, in which a capital letter is no fault.
        if meant and meant.lower() != value.lower():
            for document, pointer in values[value]:
                where, saved = _place(document, pointer)
                message = f'{field_of(pointer)} is "{value}", which the system does not list'
                advice, fix = f'Did you mean "{meant}"?', _replacing(saved, value, meant)
                yield Fault("data-value", "warning", message, where, advice, fix)


CHECKS = (PackageCheck(_find),)
