"""UUIDs and ids in a document's data that name nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from converter.facts import Data
from converter.foundry.classes import PACK_CLASSES
from converter.foundry.index import Index, Target
from converter.foundry.links import Link
from converter.foundry.suggestions import likely_target
from converter.lint.check import Code, Context, PackageCheck
from converter.lint.checks.data.mentions import Found, Mention, all_mentions, mentions_in
from converter.lint.checks.data.names import check_language_keys, check_pack_names
from converter.lint.samples import an_item, module_of
from converter.model import Document, Fault, Severity
from converter.read.structured import value_at

_OIL = an_item("Oil")

CODES = (
    Code(
        "data-link",
        "error",
        "A UUID or id in a field that names nothing.",
        "The grant, table result, token, map note or macro then does nothing. A field that says where a document came "
        "from, such as `compendiumSource` or an effect's `origin`, is no link. A system's own field of bare ids is "
        "checked if nine in ten of its values name something. A pack that is declared and linked to, but not found, "
        "is reported once. A key of the package's own language file that the file lacks is reported too.",
        bad=module_of(_OIL, an_item("Lamp", {"fuel": "Compendium.demo.gear.Item.wax0000000000000"})),
        good=module_of(_OIL, an_item("Lamp", {"fuel": "Compendium.demo.gear.Item.oil0000000000000"})),
    ),
)

# The class that each of Foundry's own fields of ids names.
_SCENE_IDS = {
    "tokens.*.actorId": "Actor",
    "notes.*.entryId": "JournalEntry",
    "notes.*.pageId": "JournalEntryPage",
    "journal": "JournalEntry",
    "journalEntryPage": "JournalEntryPage",
    "playlist": "Playlist",
    "playlistSound": "PlaylistSound",
}
# The fields of a table result before version 13: the id, and the pack or class that it is in.
_RESULT_IDS = {"documentId": "documentCollection", "resultId": "collection"}
_TEXT_RESULT = ("text", "0", "")
_LEAST_IDS = 10
_LEAST_SHARE_FOUND = 0.9

_FieldsOf = Callable[[Document], Data]


def _find(context: Context) -> Iterator[Fault]:
    uuids, ids, own_ids, packs, language_keys = all_mentions(context, "uuid", "id", "own id", "pack", "language key")
    # One document can have thousands of dead links, and its data is unpacked once for all of them.
    fields_of = cache(Document.fields)
    yield from _check_uuids(uuids, context.index, fields_of)
    for document, mention in ids:
        if document.kind == "TableResult" and mention.field in _RESULT_IDS:
            yield from _check_result(document, mention, context.index, fields_of)
        elif document.kind == "Scene" and mention.field in _SCENE_IDS:
            yield from _check_scene_id(document, mention, context.index, fields_of)
    yield from _check_system_ids([each for each in ids if each[1].pointer[0] == "system"], own_ids, context)
    yield from _check_missing_packs(uuids, context)
    yield from check_pack_names(packs, context.index)
    yield from check_language_keys(language_keys, context)


def _check_uuids(uuids: list[Found], index: Index, fields_of: _FieldsOf) -> Iterator[Fault]:
    sound = set()
    for document, mention in uuids:
        # What a pack's UUID names does not depend on where it stands, and most are used many times.
        key = mention.text, document.system if mention.text.startswith("Compendium.") else document
        if key not in sound:
            faults = list(_check_uuid(mention.text, document, mention, index, fields_of))
            if not faults:
                sound.add(key)
            yield from faults


def _check_uuid(uuid: str, document: Document, mention: Mention, index: Index, fields_of: _FieldsOf) -> Iterator[Fault]:
    link = Link(0, 0, uuid)
    target = index.resolve_untranslated(link, document)
    if target.status not in ("dead", "malformed", "world") or index.is_withheld(link):
        return
    severity, message = _describe(target, uuid, document)
    advice, fix = "Name a document that exists, or remove the entry.", None
    labelled = link._replace(label=_label_beside(document, mention, fields_of))
    if likely := likely_target(labelled, target, document, index):
        advice = f'Did you mean "{likely.name}", {likely.uuid}?'
        fix = mention.replaced_by(likely.uuid) if mention.text == uuid else None
    yield Fault("data-link", severity, message, mention.place_in(document), advice, fix)


def _describe(target: Target, uuid: str, document: Document) -> tuple[Severity, str]:
    if target.status == "world":
        # An actor remembers much from the world in which it was played, and little of that matters.
        was_played = any(member.kind in ("Actor", "Scene") for member in document.lineage())
        return "note" if was_played else "warning", f"{uuid} is a document in a world, which others will not have"
    if target.status == "malformed":
        return "error", f"not a UUID: {target.detail}"
    return "error", f"the UUID names nothing: {target.detail}"


def _label_beside(document: Document, mention: Mention, fields_of: _FieldsOf) -> str | None:
    """Gives the name that stands beside a UUID, as it does in a table result."""
    holder = value_at(fields_of(document), mention.pointer[:-1])
    is_entry = isinstance(holder, dict) and (len(mention.pointer) > 2 or document.kind == "TableResult")
    label = (holder.get("name") or holder.get("text")) if is_entry else None
    return label if isinstance(label, str) else None


def _check_result(result: Document, mention: Mention, index: Index, fields_of: _FieldsOf) -> Iterator[Fault]:
    collection = result.fields().get(_RESULT_IDS[mention.field])
    if isinstance(collection, str) and collection and result.subtype not in _TEXT_RESULT:
        prefix = "" if collection in PACK_CLASSES else "Compendium."
        yield from _check_uuid(f"{prefix}{collection}.{mention.text}", result, mention, index, fields_of)


def _check_scene_id(scene: Document, mention: Mention, index: Index, fields_of: _FieldsOf) -> Iterator[Fault]:
    """Checks a token's actor, a note's page and the like."""
    kind = _SCENE_IDS[mention.field]
    named = [document for document in index.having_id(mention.text) if document.kind == kind]
    is_at_hand = any(document.root is scene.root or document.pack.form == "world" for document in named)
    if is_at_hand or index.is_withheld(Link(0, 0, mention.text)):
        return
    place = "adventure" if scene.root.kind == "Adventure" else scene.pack.form
    label = _label_beside(scene, mention, fields_of)
    subject = f'the {kind} {mention.text} of "{label}"' if label else f"the {kind} {mention.text}"
    where = mention.place_in(scene)
    if place in ("adventure", "world"):
        # An adventure may count on documents that are imported from another pack.
        severity: Severity = "note" if named else "warning"
        yield Fault("data-link", severity, f"{subject} is not in the {place}", where, f"Add it to the {place}.")
    elif place == "compendium" and not named:
        advice = "Ship the scene in an Adventure, with all that it needs."
        yield Fault("data-link", "note", f"{subject} is in no pack that was supplied", where, advice)


def _check_system_ids(ids: list[Found], own_ids: list[Found], context: Context) -> Iterator[Fault]:
    """Checks the fields of bare ids that nearly always name a part of their own document, or a document in a pack."""
    parts = Counter((document.kind, mention.field) for document, mention in own_ids)
    others: Counter[tuple[str, str]] = Counter()
    lost = defaultdict(list)
    for document, mention in ids:
        key, named = (document.kind, mention.field), context.index.having_id(mention.text)
        if any(other.root is document.root for other in named):
            parts[key] += 1
        elif any(map(_stands_alone, named)) or context.index.is_withheld(Link(0, 0, mention.text)):
            others[key] += 1
        else:
            lost[key].append((document, mention))
    for key, dead in lost.items():
        found = parts[key] + others[key]
        if found >= max(_LEAST_IDS, _LEAST_SHARE_FOUND * (found + len(dead))):
            # The id of a deleted part is often left behind, and systems pass over it.
            severity: Severity = "warning" if others[key] > parts[key] else "note"
            yield from (_lost_id(document, mention, severity) for document, mention in dead)


def _stands_alone(document: Document) -> bool:
    return not document.parent or document.parent.kind == "Adventure"


def _lost_id(document: Document, mention: Mention, severity: Severity) -> Fault:
    message = f"{mention.field} has the id {mention.text}, which names nothing"
    advice = "Choose what it should name again, or remove the entry."
    return Fault("data-link", severity, message, mention.place_in(document), advice)


def _check_missing_packs(uuids: list[Found], context: Context) -> Iterator[Fault]:
    """Reports once each pack that fields name, and that is declared but not found."""
    missing = [pack for package in context.packages for pack in package.packs if pack.missing]
    for pack in missing:
        name = f"{pack.package.id}.{pack.name}"
        if uses := [use for use in uuids if use[1].text.startswith(f"Compendium.{name}.")]:
            document, mention = uses[0]
            message = f"{len(uses)} field(s) lead into {name}, which the manifest declares but which was not found"
            advice = "Add the pack, or say where its sources are under [packs] in compendium.toml."
            yield Fault("data-link", "warning", message, mention.place_in(document), advice)


CHECKS = (PackageCheck(_find, facts=(mentions_in,)),)
