"""Decides whether two rules of one name define one value, or each class, spell or item has a value of that name."""

import re
from typing import Literal

from converter.arithmetic.names import words_of
from converter.lint.book.rulebook import Rulebook, Stated
from converter.lint.book.terms import are_alike, stems_of
from converter.model import Document
from converter.rules.join import owner_of

# In any game, many things have one of these each.
_COMMON_NOUNS = frozenset(
    stems_of(
        "ac amount area attack bonus chance charges check cost damage dc dice difficulty distance duration healing "
        "hp level maximum minimum modifier number penalty points price radius range result roll save size speed time "
        "total uses value weight"
    )
)
# Titles of chapters in which each entry has rules of its own.
_CATALOGUES = frozenset(
    stems_of(
        "ancestries ancestry archetypes backgrounds bestiary classes creatures edition equipment features feats "
        "items monsters optional powers races species spells subclasses talents variants vehicles weapons"
    )
)
# Titles of chapters that hold for everyone.
_GENERAL = frozenset(
    stems_of(
        "appendix attributes basics chapter characters combat creation defenses derived glossary introduction "
        "movement overview play recap reference rules sheet statistics stats summary"
    )
)
_NEUTRAL_LABELS = frozenset(stems_of("calculation formula note reminder rule summary"))

Setting = tuple[Document, tuple[str, ...]]
"""A document, and the titles in it that a rule stands under."""


def setting_of(stated: Stated, book: Rulebook) -> Setting:
    """Returns the place of a rule. A title that only names the value, or says "Formula", is left out."""
    statement = book.statement(stated)
    titles = (stated.span.passage.label, *statement.headings, statement.label)
    return stated.document, tuple(title for title in titles if title and not _is_neutral(title, stated))


def is_common(name: str) -> bool:
    """Whether a name, like `DC` or `fire damage`, belongs to whatever is being described."""
    stems = stems_of(name)
    return not _COMMON_NOUNS.isdisjoint(stems[:1] + stems[-1:])


def is_an_entry(stated: Stated, book: Rulebook) -> bool:
    """Whether a rule belongs to one item, class or the like, and so says nothing of other documents."""
    if owner_of(stated.document):
        return True
    return any(not _CATALOGUES.isdisjoint(stems_of(title)) for title in _titles(stated, book))


def kinship(first: Stated, second: Stated, book: Rulebook) -> Literal["same", "perhaps", "apart"]:
    """Whether two rules of one name, in different settings, are about one value."""
    if is_an_entry(first, book) or is_an_entry(second, book):
        return "apart"
    first_topics, second_topics = _own_topics(first, second, book), _own_topics(second, first, book)
    if _names_a_kind(first_topics, first) or _names_a_kind(second_topics, second):
        return "apart"
    share_inputs = not set(first.rule.variables).isdisjoint(second.rule.variables)
    topics = bool(first_topics) + bool(second_topics)
    if is_common(first.rule.name) and (topics or not share_inputs):
        return "apart"
    are_loose_files = first.document.root is not second.document.root and first.document.pack.form == "loose"
    if are_loose_files or topics == 2:
        return "perhaps" if share_inputs else "apart"
    return "same"


def _own_topics(stated: Stated, other: Stated, book: Rulebook) -> list[str]:
    """Returns the titles over one rule and not over the other, without those of general chapters."""
    titles = _titles(stated, book) - _titles(other, book)
    return [title for title in titles if _GENERAL.isdisjoint(stems_of(title))]


def _names_a_kind(titles: list[str], stated: Stated) -> bool:
    """Whether the text speaks of a title as a kind of thing: "a ranger", "this wand", "your ranger level"."""
    for title in titles:
        stem = re.escape(" ".join(stems_of(title)))
        pattern = rf"\b(?:an?|each|every|this) {stem}\b|\b{stem}(?: levels?|['’]s)\b"
        if re.search(pattern, stated.span.passage.parsed.text, re.IGNORECASE):
            return True
    return False


def _titles(stated: Stated, book: Rulebook) -> set[str]:
    names = (document.name for document in stated.document.lineage() if not _is_neutral(document.name, stated))
    return {*names, *setting_of(stated, book)[1]}


def _is_neutral(title: str, stated: Stated) -> bool:
    bare = title.partition(" (")[0]
    if _NEUTRAL_LABELS.issuperset(stems_of(bare)):
        return True
    names = (stated.rule.name, *stated.rule.aliases)
    return any(are_alike(bare, name) and len(words_of(bare)) <= len(words_of(name)) for name in names)
