"""Builds the small packages that the checks' examples need."""

import json
from collections.abc import Sequence

from converter.facts import Data
from converter.lint.check import Files

LAMP = "Compendium.demo.gear.Item.lamp000000000000"


def an_item(name: str, system: Data | None = None, **fields: object) -> Data:
    """Gives an item whose id is made from its name."""
    return {"_id": name.lower().ljust(16, "0"), "name": name, **fields, "system": system or {}}


def module_of(*items: Data, actors: Sequence[Data] = (), tables: Sequence[Data] = (), system: str = "") -> Files:
    """Gives the files of a module that has a pack for each class of the documents."""
    packs = {("gear", "Item"): items, ("folk", "Actor"): actors, ("tables", "RollTable"): tables}
    of_system = {"system": system} if system else {}
    declared = [{"name": name, "type": kind, **of_system} for (name, kind), documents in packs.items() if documents]
    files = {"module.json": json.dumps({"id": "demo", "packs": declared})}
    for (name, _), documents in packs.items():
        files |= {f"packs/{name}/{document['name'].lower()}.json": json.dumps(document) for document in documents}
    return files


def module_with(html: str, system: str = "") -> Files:
    """Gives the files of a module whose one item, a lamp, has that description."""
    return module_of(an_item("Lamp", {"description": {"value": html}}), system=system)


def journal_with(*pages: tuple[str, str], **fields: object) -> str:
    """Gives an exported journal, from the id and the HTML of each page."""
    members = [{"_id": key.ljust(16, "0"), "name": key.title(), "text": {"content": html}} for key, html in pages]
    return json.dumps({"name": "Inn", **fields, "pages": members})
