"""Ids that Foundry refuses, and database keys that its packer refuses or skips."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from converter.facts import Data, DocumentFact
from converter.foundry.classes import CHILDREN, EMBEDDED_CLASSES, PACK_CLASSES, PRIMARY
from converter.foundry.links import ID
from converter.lint.check import Code, Context, DocumentCheck, PackageCheck
from converter.lint.samples import an_item, module_of
from converter.model import DataField, Document, Fault, Fix, Pack, Pointer
from converter.offsets import Edit
from converter.profile.usage import sample_of

CODES = (
    Code(
        "data-id",
        "error",
        "An `_id` or `_key` that Foundry or its packer refuses or skips.",
        "An id is 16 letters and digits. Foundry's packer stores each document, embedded ones too, under its `_key`: "
        "it skips a file without one in silence, and a wrong one loses the document. A pack in which fewer than half "
        "of the files have a `_key` is taken to have its own tooling, and its keys are not checked.",
        bad=module_of(an_item("Lamp", _key="!items!wick000000000000")),
        good=module_of(an_item("Lamp", _key="!items!lamp000000000000")),
    ),
)

_COLLECTIONS = {kind: name for name, kind in PRIMARY.items()}
# A scene keeps these in its own data, and the packer stores each as a record.
_SCENE_COLLECTIONS = ("drawings", "tokens", "levels", "lights", "notes", "sounds", "templates", "tiles", "walls")
_FILES_SAMPLED = 200


def _check_id(document: Document, data: Data) -> Iterator[Fault]:
    identifier = data.get("_id")
    is_foundry_class = document.kind in PACK_CLASSES or document.kind in EMBEDDED_CLASSES
    if identifier and is_foundry_class and not (isinstance(identifier, str) and ID.fullmatch(identifier)):
        message = f'the id "{identifier}" is not 16 letters and digits, so Foundry refuses the document'
        advice = "Give it a valid id, and change its _key and the links to it to match."
        yield Fault("data-id", "error", message, DataField(document, ("_id",)), advice)


def _collections(document: Document) -> str | None:
    """Gives the first half of a document's key, such as `actors.items`, or None if it is no record of its own."""
    if not document.parent:
        return _COLLECTIONS.get(document.kind)
    if document.parent.kind == "Adventure":
        return None
    above = _collections(document.parent)
    names = [name for name, kind in CHILDREN.get(document.parent.kind, {}).items() if kind == document.kind]
    return f"{above}.{names[0]}" if above and names else None


def _keyed_collections(document: Document, data: Data) -> str | None:
    """Gives the first half of the key that Foundry's packer needs for a document, or None if it needs none."""
    # An embedded document in a file of its own is joined to its parent by its key, so that key fits.
    is_kept_apart = not document.pointer and "." in str(data.get("_key"))
    return None if is_kept_apart or document.file.syntax == "database" else _collections(document)


@DocumentFact
def _key_faults(document: Document, data: Data) -> tuple[Fault, ...]:
    """Gives the faults that a document's keys have, if its pack is built by Foundry's packer."""
    collections = _keyed_collections(document, data)
    if not collections:
        return ()
    ids = ".".join(member.id for member in reversed(list(document.lineage())))
    faults = list(_check_key(document, (), data, f"!{collections}!{ids}"))
    if document.kind == "Scene":
        for name, number, member in _scene_members(data):
            faults += _check_key(document, (name, number), member, f"!{collections}.{name}!{ids}.{member.get('_id')}")
    return tuple(faults)


def _scene_members(data: Data) -> Iterator[tuple[str, int, Data]]:
    for name in _SCENE_COLLECTIONS:
        if isinstance(members := data.get(name), list):
            yield from ((name, number, member) for number, member in enumerate(members) if isinstance(member, dict))


def _check_key(document: Document, pointer: Pointer, record: dict[str, Any], expected: str) -> Iterator[Fault]:
    key, is_embedded = record.get("_key"), bool(document.parent or pointer)
    if not record.get("_id"):
        where = DataField(document, (*pointer, "_key") if key else pointer)
        yield Fault("data-id", "error", "this record has no _id", where, "Give it an id of 16 letters and digits.")
    elif not key:
        effect = "the packer fails" if is_embedded else "the packer skips the file"
        where = DataField(document, (*pointer, "_id"))
        yield Fault("data-id", "error", f"this record has no _key, so {effect}", where, f"Add the _key {expected}")
    elif key != expected:
        # Which of a file's own id and key is the right one is a guess. An embedded record's place settles it.
        fix = Fix((Edit(0, len(key), expected),), safe=is_embedded) if isinstance(key, str) else None
        message = f"the _key {key} does not match the record's id and place, so Foundry will not find the record"
        yield Fault("data-id", "error", message, DataField(document, (*pointer, "_key")), f"Write {expected}", fix)


def _find_keys(context: Context) -> Iterator[Fault]:
    faults_of = dict(context.documents.having(_key_faults))
    uses_packer = cache(_uses_packer)
    for document, faults in faults_of.items():
        # A record whose own key is at fault has the same fault in all its children.
        is_inherited = document.parent and any(each in faults_of for each in document.parent.lineage())
        if not is_inherited and uses_packer(document.pack):
            yield from faults


def _uses_packer(pack: Pack) -> bool:
    sample = sample_of(pack.documents, _FILES_SAMPLED)
    return pack.form in ("compendium", "unlisted") and 2 * sum(map(_has_key, sample)) >= len(sample)


def _has_key(document: Document) -> bool:
    data = document.fields()
    return "_key" in data and bool(_keyed_collections(document, data))


CHECKS = (DocumentCheck(_check_id), PackageCheck(_find_keys, facts=(_key_faults,)))
