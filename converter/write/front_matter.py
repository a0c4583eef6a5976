"""The YAML at the top of a page: its title, and typed values for Obsidian's Bases and Dataview to query."""

import json
import re
from collections.abc import Sequence

from converter.markup.enrichers import spaced
from converter.model import Document
from converter.sheets import Property
from converter.write import names
from converter.write.flavors import Flavor
from converter.write.layout import Page

# Our own keys, and those that mean something to MkDocs, Obsidian or Jekyll. A game's value gets another.
_RESERVED_KEYS = frozenset(
    (
        *("title", "uuid", "type", "tags", "tag", "aliases", "alias", "cssclass", "cssclasses", "publish", "published"),
        *("permalink", "layout", "date", "template", "hide", "icon", "status", "subtitle", "description", "author"),
        *("search", "social", "comments"),
    )
)
_PLAIN_KEY = re.compile(r"(?!(?:y|n|yes|no|on|off|true|false|null)$)[^\W\d]\w*")
_NOT_PRINTABLE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_KINDS = {"JournalEntry": "journal", "JournalEntryPage": "page", "RollTable": "table", "ActiveEffect": "effect"}

_as_json = json.JSONEncoder(ensure_ascii=False).encode


def as_yaml(value: object) -> str:
    """Writes a value on one line. JSON is YAML, once a few more characters are escaped."""
    return _NOT_PRINTABLE_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", _as_json(value))


def front_matter(page: Page, properties: Sequence[Property], flavor: Flavor) -> str:
    fields = flavor.front_matter(page.title)
    if page.document and page.document.kind != "Text":
        fields |= _about(page.document)
    for key, _, value in properties:
        fields[f"game_{key}" if key in _RESERVED_KEYS else key] = value
    lines = [
        f"{key if _PLAIN_KEY.fullmatch(key) else as_yaml(key)}: {as_yaml(value)}\n" for key, value in fields.items()
    ]
    return f"---\n{''.join(lines)}---\n"


def _about(document: Document) -> dict[str, object]:
    original = document.untranslated
    fields: dict[str, object] = {}
    if original.id and original.pack.form != "translation":
        fields["uuid"] = original.uuid
    if document.kind in ("Folder", "Entry"):
        return fields
    kind = _KINDS.get(document.kind, document.kind.lower())
    has_own_type = document.subtype not in ("", "text", "base")
    fields["type"] = document.subtype if has_own_type else kind
    fields["tags"] = [f"{kind}/{names.slug(spaced(document.subtype))}" if has_own_type else kind]
    if original.pack.package.title:
        fields["source"] = original.pack.package.title
    return fields
