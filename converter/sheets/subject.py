"""The document that a sheet is made for, with all that is known about it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from converter.model import Document, Passage
from converter.profile import FieldProfile, TypeProfile
from converter.sheets.sheet import secret_html
from converter.sheets.words import Language, identifier_words
from converter.systems.base import Data, RenderContext
from converter.systems.core import formula_words, is_private
from converter.systems.difficulties import marks_a_hidden_dc
from converter.systems.sheet_terms import SheetTerms

UUID = re.compile(r"Compendium\.[\w-]+\.[\w-]+\.[^\[\]{}<>\n]+|(?:[A-Z][A-Za-z]+\.[A-Za-z0-9]{16}\.?)+")

_SHORTEST_COPY = 40
_OPENING = 10
"""How many characters of a copy are first looked for in the HTML, which saves parsing most texts."""
_OWN_FUNCTION = re.compile(r"\b(?!(?:floor|ceil|round|min|max|abs)\()[A-Za-z]{2,}\(")
_REFERENCE = re.compile(r"(?<![\w.])@[A-Za-z][\w.]*+(?!\[)")

_has_private_name = lru_cache(maxsize=8192)(is_private)


@dataclass
class Subject:
    context: RenderContext
    profile: TypeProfile
    terms: SheetTerms
    tables: Mapping[str, Mapping[str, str]]
    """Its system's tables of labels, each in the system's own order."""
    language: Language
    values: Data
    """Its stored data, with the results that a running system has derived."""
    derived: Data
    """All its numbers, as a running system has prepared them."""
    for_players: bool = False
    shared: dict[bytes, Any] = field(default_factory=dict)
    """What the sheets of its type and language have worked out for each stored value."""

    @property
    def document(self) -> Document:
        return self.context.document

    @property
    def source(self) -> Document:
        """The document that has the data. For a translation, that is its original."""
        return self.document.untranslated

    @property
    def is_part(self) -> bool:
        """Whether it is shown on the page of an actor or an item that holds it."""
        return bool(self.document.parent and self.document.parent.kind in ("Actor", "Item", "Entry"))

    @property
    def data(self) -> Data:
        return self.context.data_of(self.document)

    @cached_property
    def texts(self) -> dict[str, Passage]:
        """The stored texts that a page shows, by their paths from `system`."""
        return {path_of(passage): passage for passage in self.document.passages if passage.role == "body"}

    @cached_property
    def text_paths(self) -> frozenset[str]:
        """The paths of all fields that were read as texts, and so are not values."""
        return frozenset(map(path_of, self.source.passages))

    @cached_property
    def hides_dcs(self) -> bool:
        """Whether one of its texts hides a DC. That DC may be in the data too."""
        return any(marks_a_hidden_dc(passage.html) for passage in self.source.passages)

    def is_private(self, key: str, profile: FieldProfile | None) -> bool:
        """Whether a field of its data is for the game master alone."""
        is_hidden_dc = key.lower() == "dc" and self.hides_dcs
        return bool(profile and profile.private) or _has_private_name(key) or is_hidden_dc

    def general_key(self, key: str) -> str:
        """Gives the key that most games have for a field of its game, such as `level` for `circle`."""
        return self.terms.general_keys.get(key, key)

    def secret(self, html: str) -> str:
        """Gives values that are for the game master as a secret block, or nothing if the page is for players."""
        return "" if self.for_players else secret_html(html)

    def texts_under(self, path: str) -> list[Passage]:
        return [passage for own, passage in self.texts.items() if own.startswith(f"{path}.")]

    def link(self, uuid: str) -> str:
        """Gives a link to a document as an enricher, or nothing if there is no name to show for it."""
        if self.context.index.find(uuid, self.document):
            return f"@UUID[{uuid}]"
        # Some systems write a name where the id belongs, and that name is worth showing.
        last = uuid.rpartition(".")[2]
        return f"@UUID[{uuid}]" if len(last) != 16 or " " in last else ""

    def words(self, value: str, profile: FieldProfile | None = None) -> str:
        """Gives a stored text as a player should see it: a choice by its label, a UUID as a link, and so on."""
        if profile and profile.choices.get(value, value) != value:
            return self.language.localize(profile.choices[value])
        if "." in value and UUID.fullmatch(value):
            return self.link(value)
        if "@" in value and "[" not in value and _REFERENCE.search(value):
            return self._formula(value)
        return self.language.translate(identifier_words(self.language.localize(value)))

    def _formula(self, formula: str) -> str:
        """Gives a formula in words. One that calls the system's own functions cannot be read at the table."""
        if _OWN_FUNCTION.search(formula):
            return self.language.translate("Varies")
        return formula_words(formula, self.context).replace("*", "×")


def from_system(path: str) -> str:
    """Gives a dotted path as it is today. Up to Foundry 9, `system` was called `data`."""
    return f"system.{path.removeprefix('data.')}" if path.startswith("data.") else path


def path_of(passage: Passage) -> str:
    return from_system(passage.field)


def repeats_main_text(passage: Passage, document: Document) -> bool:
    """Whether a text, such as the note on an effect, is a copy of sentences in a document's main text."""
    words = passage.parsed.text.strip()
    main = (each for each in document.passages if each.role == "body" and not each.label and not each.private)
    return len(words) >= _SHORTEST_COPY and any(
        words[:_OPENING] in each.html and words in each.parsed.text for each in main
    )
