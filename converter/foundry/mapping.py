"""Which text of a document each field of its Babele translation replaces."""

from functools import cached_property
from typing import Any

from converter.model import Document, Passage, dig

# Babele's own names for fields, where they are not simply the telling part of the path.
_DEFAULTS = {
    ("Actor", "description"): ("biography", "biography.public"),
    ("Actor", "biography"): ("biography.public",),
    ("Item", "description"): ("description.public",),
    ("JournalEntry", "description"): ("content",),
    ("JournalEntryPage", "caption"): ("image.caption",),
    ("JournalEntryPage", "text"): ("text.content", "text.markdown"),
    ("TableResult", "description"): ("text",),
    ("TableResult", "text"): ("description",),
}
_SCAFFOLDING = frozenset(("system", "data", "details", "value"))


class SourceTexts:
    """The texts of one document, which is either in a pack or an entry of a Babele export."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._by_path = {_gist(passage.field): passage for passage in reversed(document.passages)}
        self._by_path |= {passage.field: passage for passage in document.passages}

    def replaced_by(self, translated: Passage) -> Passage | None:
        """A string that is no passage in a pack, such as a name, is made into one."""
        document, field = self._document, translated.field
        is_export = document.pack.form == "translation"
        mapped = () if is_export else _mapped(translated, document.kind)
        for path in mapped or (field, *_DEFAULTS.get((document.kind, field), ())):
            if found := self._by_path.get(path) or self._by_path.get(_gist(path)):
                return found
        if field == "name":
            text = document.name
        elif is_export:
            text = ""
        else:
            paths = (*mapped, field, f"system.{field}", f"system.details.{field}")
            text = next(filter(None, (_string_at(self._data, path) for path in paths)), "")
        return Passage(document, field, text, text, document.file, role="unshown") if text.strip() else None

    @cached_property
    def _data(self) -> dict[str, Any]:
        fields = self._document.fields()
        return fields | {"caption": _string_at(fields, "image.caption")}


def _mapped(translated: Passage, kind: str) -> tuple[str, ...]:
    """A file's own mapping is for its outermost entries; that of the project is by class."""
    document = translated.document
    head, dot, rest = translated.field.partition(".")
    mapping = document.pack.mapping
    own = mapping.get(head) if not document.parent else None
    path = own or mapping.get(f"{kind}:{head}")
    if not path:
        return ()
    # A converter may do anything with its path, so the field's own name is still worth a try.
    return (f"{path}{dot}{rest}", f"{path}.public", translated.field)


def _gist(path: str) -> str:
    return ".".join(step for step in path.split(".") if step not in _SCAFFOLDING)


def _string_at(data: Any, path: str) -> str:
    value = dig(data, path)
    return value if isinstance(value, str) else ""
