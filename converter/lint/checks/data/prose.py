"""An item's description that is at odds with the item's own data."""

import re
from collections.abc import Iterator, Mapping

from converter.facts import Data
from converter.lint.check import Code, DocumentCheck, Files
from converter.lint.samples import an_item, module_of
from converter.model import DataField, Document, Fault
from converter.systems.data import conventions_of
from converter.systems.data.base import Save
from converter.systems.data.dice import DICE, Rolled, rolled_by


def _lamp_that_deals(formula: str) -> Files:
    return module_of(an_item("Lamp", {"description": "<p>It deals 2d6 fire damage.</p>", "damage": formula}))


CODES = (
    Code(
        "data-text",
        "note",
        "An item's description and its data disagree.",
        "The item rolls dice, or asks for a saving throw or a DC, that its description does not have, while the "
        "description has one that the data lacks. One of the two is usually left from the item that this was copied "
        "from. Only English text is compared. Saving throws are compared only where this tool knows the system's data.",
        bad=_lamp_that_deals("1d6"),
        good=_lamp_that_deals("2d6"),
    ),
)

# Each starts with plain letters, which makes the search many times quicker.
_DIE, _SAVE = re.compile(r"d[0-9]{1,3}\b"), re.compile(r"av(?<=[sS]av)(?:e|ing)\b")
_DAMAGE_AFTER = re.compile(r"[^.;\n]{0,40}?\b(?:damage|hit points)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.;]\s|\n")
_ADDITION = re.compile(
    r"\b(?:extra|additional|increases?|adds?|bonus|instead|per|condition|each of|for e(?:ach|very))\b"
)
# An enricher without dice of its own shows those of the data, so any other dice in the text are for something else.
_SHOWS_OWN_DAMAGE = re.compile(r"\[\[/(?:damage|heal\w*)\b[^\]0-9]*(?:activity=\w+[^\]0-9]*)?\]\]", re.IGNORECASE)
_DC = re.compile(r"\bDC\s*([0-9]{1,2})\b")


def _find(item: Document, data: Data) -> Iterator[Fault]:
    if item.kind != "Item" or not any(_DIE.search(each.html) or _SAVE.search(each.html) for each in item.passages):
        return
    text = "\n".join(passage.parsed.text for passage in item.passages if passage.role == "body")
    if _DIE.search(text):
        yield from _compare_dice(item, data, text)
    if "sav" in text.lower():
        conventions = conventions_of(item.system)
        saves = list(conventions.saves(data))
        yield from _compare_abilities(item, saves, text, conventions.save_names)
        yield from _compare_dcs(item, saves, text, conventions.save_names)


def _compare_dice(item: Document, data: Data, text: str) -> Iterator[Fault]:
    in_text = list(_damage_dice(text))
    if in_text and not _SHOWS_OWN_DAMAGE.search(text):
        yield from _compare_rolls(item, rolled_by(data), in_text, text)


def _compare_rolls(item: Document, rolls: list[Rolled], in_text: list[str], text: str) -> Iterator[Fault]:
    if not all(roll.dice for roll in rolls):
        return
    in_data = {dice for roll in rolls for dice in roll.dice}
    only_in_text = [dice for dice in in_text if dice not in in_data]
    mentioned = {found[0] for found in DICE.finditer(f"{item.name} {text}")}
    only_in_data = [roll for roll in rolls if mentioned.isdisjoint(roll.dice)]
    if only_in_text and only_in_data:
        roll = only_in_data[0]
        yield _fault(DataField(item, roll.pointer), only_in_text[0], " + ".join(roll.dice))


def _damage_dice(text: str) -> Iterator[str]:
    """Yields the dice that a text gives as damage or healing, but not those that are added or that come later."""
    for sentence in _SENTENCE_END.split(text):
        if _DIE.search(sentence) and not _ADDITION.search(sentence):
            yield from (found[0] for found in DICE.finditer(sentence) if _DAMAGE_AFTER.match(sentence, found.end()))


def _save_pattern(names: Mapping[str, str]) -> str:
    return rf"\b({'|'.join(names.values())})\s+sav(?:e|ing throw)\b"


def _compare_abilities(item: Document, saves: list[Save], text: str, names: Mapping[str, str]) -> Iterator[Fault]:
    if not saves:
        return
    in_data = {names.get(key, key) for save in saves for key in save.abilities}
    in_text = [name.title() for name in re.findall(_save_pattern(names), text, re.IGNORECASE)]
    if not in_text or in_data.intersection(in_text):
        return
    for save in saves:
        own = [names[key] for key in save.abilities if key in names]
        if own and not any(name in text for name in own):
            yield _fault(DataField(item, save.pointer), f"a {in_text[0]} saving throw", " or ".join(own))
            return


def _compare_dcs(item: Document, saves: list[Save], text: str, names: Mapping[str, str]) -> Iterator[Fault]:
    if not saves or any(save.dc is None for save in saves):
        return
    in_data = {save.dc for save in saves}
    of_saves = [int(found[1]) for found in re.finditer(rf"{_DC.pattern}\s+{_save_pattern(names)}", text)]
    only_in_text = [dc for dc in of_saves if dc not in in_data]
    in_text = set(map(int, _DC.findall(text)))
    only_in_data = [save for save in saves if save.dc not in in_text]
    if only_in_text and only_in_data:
        save = only_in_data[0]
        yield _fault(DataField(item, save.pointer), f"DC {only_in_text[0]}", f"DC {save.dc}")


def _fault(where: DataField, in_text: str, in_data: str) -> Fault:
    message = f'the description of "{where.document.name}" says {in_text}, but its data has {in_data}'
    return Fault("data-text", "note", message, where, "Correct whichever is wrong.")


CHECKS = (DocumentCheck(_find),)
