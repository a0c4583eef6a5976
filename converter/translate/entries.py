"""Updates the entries of one Babele file from a pack, and keeps every translated string."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from converter.foundry.classes import CHILDREN
from converter.foundry.mapping import SourceTexts, field_steps, is_id
from converter.foundry.overlay import Match, Sources, keys_of, source_id
from converter.lint.translated.renames import key_for, successors
from converter.model import Document, Passage, Pointer
from converter.read.babele import strings_in
from converter.read.structured import value_at
from converter.translate.fields import Fields, collection_of
from converter.translate.files import Data
from converter.translate.record import Copied


@dataclass(frozen=True)
class Options:
    by_id: bool = True
    """How a new file is keyed. An existing one keeps its own way."""
    fill: bool = True
    """Whether a string that has no translation is added in the source's words."""
    force: bool = False
    """Whether to treat every string as a copy of the source."""


@dataclass
class Changes:
    """What a run did, in strings."""

    added: int = 0
    refreshed: int = 0
    kept: int = 0
    """Strings that differ from the source, and so are translations."""
    replaced: int = 0
    """Translations that `force` has replaced or removed."""
    without_key: int = 0
    """Documents that were left out, since no key reaches them."""
    renamed: list[tuple[str, str]] = field(default_factory=list)
    orphans: list[str] = field(default_factory=list)
    """The keys of translated entries that the source no longer has."""


@dataclass
class Merger:
    """Updates entries from the documents of `sources`, and counts the `changes`."""

    sources: Sources
    fields: Fields
    options: Options
    earlier_entries: Mapping[Document, Document]
    earlier_strings: Mapping[Passage, Passage]
    """Both give what an entry or string stood for in an older source."""
    changes: Changes = field(default_factory=Changes)

    def __post_init__(self) -> None:
        items = (each for pack in self.sources.packs for each in pack.documents if each.kind == "Item")
        self._items = {item.id: item for item in items}

    def merged(self, members: Any, entries: Sequence[Document], originals: Sequence[Document], by_id: bool) -> Any:
        """Gives the new value of `entries`, or of a collection inside an entry. It is a list if `members` is one."""
        originals = [each for each in originals if each.kind != "Folder"]
        matches = list(self.sources.matches(entries, originals))
        with_entry = {each for match in matches for each in (match.original, *match.namesakes)}
        renamed = self._renamed(matches, [each for each in originals if each not in with_entry])
        with_entry.update(renamed.values())

        collection = _Collection(members, originals)
        for entry, original, _ in matches:
            self._update(collection, entry, original or renamed.get(entry), entry in renamed)
        for original in originals:
            if self.options.fill and original not in with_entry:
                self._add(collection, original, is_id(entries[0].id) if entries else by_id)
        return collection.value()

    def _renamed(self, matches: list[Match], free: list[Document]) -> dict[Document, Document]:
        orphans = [match.entry for match in matches if not match.original]
        guesses = successors(orphans, free, self.earlier_entries)
        return {entry: guess.document for entry, guess in guesses.items() if guess.is_sure}

    def _update(self, collection: "_Collection", entry: Document, original: Document | None, is_renamed: bool) -> None:
        place = entry.pointer[-1]
        value = collection.members[place]
        if original:
            collection.members[place] = self._entry(value, entry, original, is_id(entry.id))
        elif self.options.force or not _count_translated(value):
            self.changes.replaced += _count_translated(value)
            del collection.members[place]
        else:
            self.changes.orphans.append(entry.id)
        if original and is_renamed:
            self._move(collection, entry, original)

    def _move(self, collection: "_Collection", entry: Document, original: Document) -> None:
        if key := collection.free_key(original, is_id(entry.id)):
            collection.rename(entry.pointer[-1], key)
            self.changes.renamed.append((entry.id, key))
        else:
            self.changes.orphans.append(entry.id)

    def _add(self, collection: "_Collection", original: Document, by_id: bool) -> None:
        is_category = original.kind == "JournalEntryCategory"
        key = collection.free_key(original, by_id and not is_category)
        if not key:
            self.changes.without_key += 1
        elif is_category:
            collection.add(key, Copied(original.name))
        elif not self._is_plain_copy(original) and (value := self._entry({}, None, original, by_id)):
            self.fields.add_collection(original)
            collection.add(key, value)

    def _is_plain_copy(self, item: Document) -> bool:
        """Whether it is an actor's unchanged copy of an item, which Babele translates by that item's entry."""
        original = self._items.get(source_id(item)) if item.kind == "Item" and item.parent else None
        return original is not None and _all_strings(original) == _all_strings(item)

    def _entry(self, value: Data | str, entry: Document | None, original: Document, by_id: bool) -> Data | str:
        only_field = "description" if original.kind == "TableResult" else "name"
        data = {only_field: value} if isinstance(value, str) else value
        texts = SourceTexts(original)
        passages, children = (entry.passages, entry.children) if entry else ([], [])
        present = {self._refresh(data, passage, texts) for passage in passages}
        for source in texts.strings():
            is_wanted = self.options.fill and source not in present
            if is_wanted and _put(data, self.fields.field_for(source), _copy_of(source)):
                self.changes.added += 1
        self._merge_children(data, children, original, by_id)
        return data[only_field] if isinstance(value, str) and list(data) == [only_field] else data

    def _refresh(self, data: Data, passage: Passage, texts: SourceTexts) -> Passage | None:
        """Replaces a copy of the source by the source's present words. Gives the string that it stands for."""
        source, steps = texts.replaced_by(passage), field_steps(passage)
        holder, key = value_at(data, steps[:-1]), steps[-1]
        text = holder[key]
        if not source:
            # An export may have a field that only a converter can place, and that the pack still has.
            if isinstance(text, Copied) and isinstance(holder, dict):
                del holder[key]
            return None
        present = _copy_of(source)
        earlier = self.earlier_strings.get(passage)
        if text == present:
            holder[key] = present
        elif isinstance(text, Copied) or (earlier and text == _copy_of(earlier)):
            holder[key] = present
            self.changes.refreshed += 1
        elif self.options.force:
            holder[key] = present
            self.changes.replaced += 1
        else:
            self.changes.kept += 1
        return source

    def _merge_children(self, data: Data, entries: list[Document], original: Document, by_id: bool) -> None:
        for name in _collections(entries, original):
            own = [entry for entry in entries if entry.pointer[-2] == name]
            originals = [child for child in original.children if collection_of(child) == name]
            members = data.get(name) or {}
            merged = self.merged(members, own, originals, by_id) if isinstance(members, dict | list) else None
            if merged or own:
                data[name] = merged
        if self.options.fill:
            add_names(data, "folders", [child.name for child in original.children if child.kind == "Folder"])


def add_names(data: Data, key: str, names: Sequence[str]) -> None:
    """Adds names to the object under `key`, which has a translation for each name, as `folders` does."""
    for name in names:
        if name:
            _put(data, (key, name), Copied(name))


class _Collection:
    """The entries of one object or list, in their order, with whatever else stands among them."""

    def __init__(self, members: Data | list[Any], originals: Sequence[Document]) -> None:
        self._is_list = isinstance(members, list)
        self.members: dict[Any, Any] = dict(enumerate(members) if isinstance(members, list) else members)
        self._new_keys: dict[Any, str] = {}
        self._uses = Counter(key for original in originals for key in keys_of(original))

    def add(self, key: str, value: Data | str) -> None:
        self.members[key] = {"id": key, **value} if self._is_list and isinstance(value, dict) else value

    def rename(self, place: Any, key: str) -> None:
        self._new_keys[place] = key
        if self._is_list:
            self.members[place]["id"] = key

    def value(self) -> Any:
        if self._is_list:
            return list(self.members.values())
        # A new key may stand in the file already with no value, which must not replace the entry that moves there.
        taken = set(self._new_keys.values())
        return {self._new_keys.get(key, key): value for key, value in self.members.items() if key not in taken}

    def free_key(self, original: Document, by_id: bool) -> str:
        """Gives a document's usual key or, if that fits a sibling too, its id. Gives nothing if the key is taken."""
        key = key_for(original, by_id)
        if original.id and self._uses[key] > 1:
            key = original.id
        return "" if self.members.get(key) or key in self._new_keys.values() else key


def _collections(entries: list[Document], original: Document) -> list[str]:
    """Lists the fields of an entry that hold further entries, but not those that only a project's converter knows."""
    # The original may have lost its last page or item.
    embedded = [entry for entry in entries if entry.kind in CHILDREN.get(original.kind, {}).values()]
    return [name for name in dict.fromkeys(map(collection_of, (*original.children, *embedded))) if name]


def _copy_of(source: Passage) -> Copied:
    return Copied(source.html if source.markup == "markdown" else source.raw)


def _all_strings(document: Document) -> list[str]:
    return [passage.raw for member in document.walk() for passage in SourceTexts(member).strings()]


def _count_translated(entry: Any) -> int:
    return sum(not isinstance(text, Copied) for pointer, text in strings_in(entry) if pointer[-1:] != ("id",))


def _put(data: Any, steps: Pointer, text: str) -> bool:
    """Stores a string where there is none or an empty one. Gives False if something else is in the way."""
    step, *rest = steps
    if isinstance(data, list) and isinstance(step, int):
        data += [{} for _ in range(step + 1 - len(data))]
    elif isinstance(data, dict) and isinstance(step, str):
        data.setdefault(step, None)
    else:
        return False
    if not rest:
        is_free = not data[step]
        data[step] = data[step] or text
        return is_free
    if not data[step]:
        data[step] = [] if isinstance(rest[0], int) else {}
    return _put(data[step], tuple(rest), text)
