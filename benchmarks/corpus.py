"""A generated module with the proportions of a large game system: journals, items, and actors that copy items."""

import json
import random
from pathlib import Path
from typing import Any

import yaml

ITEMS, ACTORS, JOURNALS = 1_500, 400, 40
ITEMS_PER_ACTOR, PAGES_PER_JOURNAL = 8, 15

_PROSE = (
    "the tide turns and each sailor on deck must hold fast to a line or be swept toward the rail while lanterns swing "
    "above wet planks as a cold wind carries salt over your boat until the next bell"
)
_WORDS = _PROSE.split()


def _id(kind: str, number: int) -> str:
    return f"{kind}{number:0{16 - len(kind)}}"


class _Author:
    def __init__(self, items: int) -> None:
        self._random, self._items = random.Random(0), items

    def words(self, count: int) -> str:
        return " ".join(self._random.choices(_WORDS, k=count))

    def item_uuid(self) -> str:
        # One link in fifty is dead.
        return f"Compendium.bench.items.Item.{_id('item', self._random.randrange(self._items * 51 // 50))}"

    def paragraph(self) -> str:
        extras = [
            f"@UUID[{self.item_uuid()}]{{{self.words(2)}}}",
            f"[[/damage {self._random.randint(1, 9)}d6 cold average]]",
            f"[[/save dex {self._random.randint(8, 20)}]]",
            f"<em>{self.words(3)}</em>",
        ]
        rule = f" The DC equals {self._random.randint(8, 20)} plus your Wits." * (self._random.random() < 0.03)
        return f"<p><strong>{self.words(2)}. </strong>{self.words(30)} {self._random.choice(extras)}.{rule}</p>"

    def page(self) -> str:
        rows = "".join(f"<tr><td><p>{n}</p></td><td><p>{self.words(5)}</p></td></tr>" for n in range(6))
        members = "".join(f"<li><p>{self.words(8)}</p></li>" for _ in range(3))
        sections = "".join(f"<h2>{self.words(2)}</h2>{self.paragraph()}{self.paragraph()}" for _ in range(2))
        return f"{sections}<ul>{members}</ul><table><tbody>{rows}</tbody></table><p>@Embed[{self.item_uuid()}]</p>"

    def item(self, number: int) -> dict[str, Any]:
        # Most of a real item is numbers that nobody reads, and parsing them is most of the work.
        numbers = {f"group{group}": {f"field{n}": n for n in range(10)} for group in range(10)}
        system = {"description": {"value": self.paragraph() + self.paragraph()}, **numbers}
        return {"_id": _id("item", number), "name": self.words(2).title(), "type": "loot", "system": system}

    def actor(self, number: int, items: list[dict[str, Any]]) -> dict[str, Any]:
        carried = self._random.sample(items, ITEMS_PER_ACTOR)
        return {"_id": _id("actor", number), "name": self.words(2).title(), "type": "npc", "items": carried}

    def journal(self, number: int) -> dict[str, Any]:
        pages = [
            {"_id": _id("page", n), "name": self.words(3).title(), "text": {"content": self.page()}}
            for n in range(PAGES_PER_JOURNAL)
        ]
        return {"_id": _id("journal", number), "name": self.words(2).title(), "pages": pages}


def generate(folder: Path, scale: int) -> None:
    author = _Author(ITEMS * scale)
    items = [author.item(number) for number in range(ITEMS * scale)]
    packs = {
        ("items", "Item"): items,
        ("actors", "Actor"): [author.actor(number, items) for number in range(ACTORS * scale)],
        ("rules", "JournalEntry"): [author.journal(number) for number in range(JOURNALS * scale)],
    }
    for (name, _), documents in packs.items():
        (folder / "packs" / name).mkdir(parents=True)
        for document in documents:
            source = yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False)
            (folder / "packs" / name / f"{document['_id']}.yml").write_text(source, "utf-8")
    declared = [{"name": name, "type": kind, "system": "dnd5e"} for name, kind in packs]
    (folder / "module.json").write_text(json.dumps({"id": "bench", "packs": declared}), "utf-8")
