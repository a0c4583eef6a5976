"""Builds the small packages that the examples of the data checks need."""

import json
from collections.abc import Sequence

from converter.facts import Data
from converter.lint.check import Files


def an_item(name: str, system: Data | None = None, **fields: object) -> Data:
    """Return an item whose id is made from its name."""
    return {"_id": name.lower().ljust(16, "0"), "name": name, **fields, "system": system or {}}


def module_of(*items: Data, actors: Sequence[Data] = (), tables: Sequence[Data] = ()) -> Files:
    """Return the files of a module that has a pack for each class of the documents."""
    packs = {("gear", "Item"): items, ("folk", "Actor"): actors, ("tables", "RollTable"): tables}
    declared = [{"name": name, "type": kind} for (name, kind), documents in packs.items() if documents]
    files = {"module.json": json.dumps({"id": "demo", "packs": declared})}
    for (name, _), documents in packs.items():
        files |= {f"packs/{name}/{document['name'].lower()}.json": json.dumps(document) for document in documents}
    return files
