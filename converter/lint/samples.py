"""Builds the small packages that the checks' examples need."""

import json

from converter.lint.check import Files

LAMP = "Compendium.demo.gear.Item.lamp000000000000"


def module_with(html: str, system: str | None = None) -> Files:
    """A module whose one item, a lamp, has that description."""
    pack = {"name": "gear", "type": "Item"} | ({"system": system} if system else {})
    item = {"_id": LAMP[-16:], "name": "Lamp", "system": {"description": {"value": html}}}
    return {"module.json": json.dumps({"id": "demo", "packs": [pack]}), "packs/gear/lamp.json": json.dumps(item)}


def journal_with(*pages: tuple[str, str], **fields: object) -> str:
    """An exported journal, from the id and the HTML of each page."""
    members = [{"_id": key.ljust(16, "0"), "name": key.title(), "text": {"content": html}} for key, html in pages]
    return json.dumps({"name": "Inn", **fields, "pages": members})
