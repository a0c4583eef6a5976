"""Whether two rules of one name define one value, or each class, spell or item has a value of that name."""

import re
from functools import lru_cache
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
        "hp level maximum minimum modifier number penalty price radius range result roll save size speed time total "
        "uses value weight"
    )
)
_COMMON_NAMES = frozenset(map(stems_of, ("hit points", "armor class")))
# Titles of chapters in which each entry has rules of its own, and of such entries as most games have.
_CATALOGUES = frozenset(
    stems_of(
        "ancestries ancestry archetypes backgrounds bestiary classes creatures edition equipment features feats "
        "items monsters optional powers races species spells subclasses talents variants vehicles weapons "
        "barbarian bard cleric druid dwarf elf fighter halfling human mage monk paladin ranger rogue warrior wizard"
    )
)
# Titles of chapters that hold for everyone.
_GENERAL = frozenset(
    stems_of(
        "appendix attributes basics chapter characters combat creation defenses derived glossary introduction "
        "movement overview play recap reference rules sheet statistics stats summary"
    )
)
_LABELS = frozenset(stems_of("calculation formula note reminder rule summary"))
_ONE_OF_A_KIND = re.compile(r"\b(?:an?|each|every|this) (?=(\w+)(?: (\w+))?)|\b(\w+)(?: levels?\b|['’]s\b)")

Setting = tuple[Document, tuple[str, ...]]
"""A document, and the titles in it that a rule stands under."""


def setting_of(stated: Stated, book: Rulebook) -> Setting:
    """A title that only names the value, or says "Formula", tells nothing apart and is left out."""
    sections, start = book.sections(stated.span.passage), stated.span.start
    titles = (stated.span.passage.label, *(heading.title for heading in sections.trail(start)), sections.run_in(start))
    return stated.document, tuple(title for title in titles if title and not _is_neutral(title, stated))


def is_common(name: str) -> bool:
    """`DC`, `fire damage` and `Hit Points` belong to whatever is being described."""
    stems = stems_of(name)
    return not _COMMON_NOUNS.isdisjoint((*stems[:1], *stems[-1:])) or not _COMMON_NAMES.isdisjoint(
        (stems[:2], stems[-2:])
    )


def is_an_entry(stated: Stated, book: Rulebook) -> bool:
    """Whether a rule belongs to one item, class or the like, and says nothing of other documents."""
    titles = _titles(stated, book)
    return bool(owner_of(stated.document)) or any(not _CATALOGUES.isdisjoint(stems_of(title)) for title in titles)


def kinship(first: Stated, second: Stated, book: Rulebook) -> Literal["same", "perhaps", "apart"]:
    """Whether two rules of one name, in different settings, are about one value."""
    ours, theirs = _titles(first, book), _titles(second, book)
    if is_an_entry(first, book) or is_an_entry(second, book):
        return "apart"
    subjects = [
        {stems for stems in map(stems_of, titles) if _GENERAL.isdisjoint(stems)}
        for titles in (ours - theirs, theirs - ours)
    ]
    pairs = zip(subjects, (first, second), strict=True)
    if any(titles & _kinds_in(stated.span.passage.html) for titles, stated in pairs):
        return "apart"
    shared = set(first.rule.variables) & set(second.rule.variables)
    if is_common(first.rule.name) and (any(subjects) or not shared):
        return "apart"
    if first.document.root is not second.document.root and first.document.pack.form == "loose":
        return "perhaps" if shared else "apart"
    if all(subjects):
        return "perhaps" if first.rule.variables else "apart"
    return "same"


def _titles(stated: Stated, book: Rulebook) -> set[str]:
    names = (document.name for document in stated.document.lineage() if not _is_neutral(document.name, stated))
    return {*names, *setting_of(stated, book)[1]}


def _is_neutral(title: str, stated: Stated) -> bool:
    bare = title.partition(" (")[0]
    names = (stated.rule.name, *stated.rule.aliases)
    return set(stems_of(bare)) <= _LABELS or any(
        are_alike(bare, name) and len(words_of(bare)) <= len(words_of(name)) for name in names
    )


@lru_cache(maxsize=16)
def _kinds_in(html: str) -> frozenset[tuple[str, ...]]:
    """What the text speaks of as a kind of thing: "a ranger", "this wand", "your ranger level"."""
    kinds = set()
    for first, second, owner in _ONE_OF_A_KIND.findall(html.lower()):
        kinds |= {stems_of(first or owner), stems_of(f"{first or owner} {second}")}
    return frozenset(kinds)
