"""Foundry's document classes, and which of them nest in which."""

PRIMARY = {
    "actors": "Actor",
    "adventures": "Adventure",
    "cards": "Cards",
    "effects": "ActiveEffect",
    "folders": "Folder",
    "items": "Item",
    "journal": "JournalEntry",
    "macros": "Macro",
    "playlists": "Playlist",
    "scenes": "Scene",
    "tables": "RollTable",
}
"""The classes that hold content, by collection. Users, settings and chat are absent, so they are never read."""

PRIVATE_COLLECTIONS = frozenset(("users", "settings", "messages", "chat", "combats", "combat", "fog"))

CHILDREN = {
    "Actor": {"items": "Item", "effects": "ActiveEffect"},
    "Adventure": {name: kind for name, kind in PRIMARY.items() if kind not in ("Adventure", "ActiveEffect")},
    "Cards": {"cards": "Card"},
    "Item": {"effects": "ActiveEffect"},
    "JournalEntry": {"pages": "JournalEntryPage", "categories": "JournalEntryCategory"},
    "Playlist": {"sounds": "PlaylistSound"},
    "RollTable": {"results": "TableResult"},
    "Scene": {"regions": "Region"},
    "Region": {"behaviors": "RegionBehavior"},
}
"""The embedded classes that can hold text or be linked to by name, by parent class and field."""

PACK_CLASSES = frozenset(PRIMARY.values())
WORLD_CLASSES = PACK_CLASSES | {"ChatMessage", "Combat", "User"}
EMBEDDED_CLASSES = frozenset(kind for children in CHILDREN.values() for kind in children.values())


def class_in_collection(path: str) -> str | None:
    """Gives the class of the documents in a database collection, such as `actors` or `actors.items.effects`."""
    first, *fields = path.split(".")
    kind = PRIMARY.get(first)
    for field in fields:
        kind = CHILDREN.get(kind or "", {}).get(field)
    return kind
