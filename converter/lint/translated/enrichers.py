"""Reads what the links and enrichers of a text do, so that two spellings of one compare as equal."""

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from converter.foundry.index import Index
from converter.foundry.links import ID, Link, link_of, options_of, pasted_links
from converter.lint.translated.pairs import Pair
from converter.lint.translated.texts import Text
from converter.markup.enrichers import Enricher
from converter.model import Document
from converter.systems import SYSTEMS, system_named
from converter.systems.core import CORE
from converter.systems.display import is_registered

# What stands inside the brackets and is nevertheless for people to read.
_PROSE_OPTION = re.compile(
    r"""\b(?:alt|caption|flavor|label|name|rangeLabel|resultLabel|title)(?:=(?!true|false)(?:"[^"]*"|\S+)|:[^|]*)"""
)
# What changes only how an enricher is shown.
_STYLE_OPTION = re.compile(
    r"\b(?:apply|average|capitalize|extended|format|long|lowercase|short|style|uppercase)\b(?:=\S+)?(?![.\w])"
)
_OPTION_KEY = re.compile(r"\b[A-Za-z]+=(?=[^\s=])")
_ARGUMENT = re.compile(r"""[^\s|+"]+""")
_ROLL_FLAVOUR = re.compile(r"\[[^\[\]]*\]|#.*|\s+")
_ONE_DIE = re.compile(r"(?<![\w.)])d(?=\d)", re.IGNORECASE)


class Use(NamedTuple):
    enricher: Enricher
    meaning: Hashable
    """Equal for two that do the same in the game."""
    region: int
    """The number of the first block of the source that stands in its region."""
    works: bool | None
    """None where that cannot be known, as for a link into a package that was not supplied."""
    target: Document | None = None


def uses_in(text: Text, pair: Pair, index: Index) -> Iterator[Use]:
    # Both sides are read from the translation's place, so that one link cannot come to two ends.
    origin = pair.translation.passage.document
    pasted = [Enricher(link.start, link.end, "@", "UUID", link.target) for link in pasted_links(text.html)]
    for enricher in (*text.enrichers, *pasted):
        region = pair.region_at(text, enricher.start).source.start
        if link := link_of(enricher):
            target, works = _resolved(link, origin, index)
            meaning = (link.embed, _place(link, target), _embed_options(link, enricher))
            yield Use(enricher, meaning, region, not enricher.problem and works, target)
        else:
            yield Use(enricher, _meaning(enricher, origin), region, _works(enricher, origin.system))


def written(enricher: Enricher) -> str:
    """Gives an enricher without its label."""
    if enricher.sigil == "[[":
        return f"[[{' '.join(filter(None, (enricher.name, enricher.body)))}]]"
    return f"{enricher.sigil}{enricher.name}[{enricher.body}]"


def code_of(enricher: Enricher) -> str:
    """Gives the part of its body that is neither for readers nor a matter of style."""
    body = enricher.body.partition("#")[0] if enricher.sigil == "[[" or link_of(enricher) else enricher.body
    return _STYLE_OPTION.sub("", _PROSE_OPTION.sub("", body))


def _works(enricher: Enricher, system: str) -> bool | None:
    if enricher.problem:
        return False
    if is_registered(enricher, system):
        return True
    return False if system in SYSTEMS else None


def _resolved(link: Link, origin: Document, index: Index) -> tuple[Document | None, bool | None]:
    """Gives the untranslated document that a link leads to, and whether it works."""
    status, document, _ = index.resolve_untranslated(link, origin)
    found = document if status == "found" else index.translated_target(link)
    if found:
        return found.untranslated, True
    return None, False if status in ("dead", "malformed") else None


def _place(link: Link, target: Document | None) -> Hashable:
    """Gives where a link leads. Its anchor may follow a translated heading, and has a check of its own."""
    steps = link.target.split(".")
    if not target:
        # The class after a pack's name is optional.
        return tuple(steps[:3] + steps[4:] if steps[0] == "Compendium" and len(steps) % 2 else steps)
    # A token or an activity resolves to what holds it.
    is_inside = ID.fullmatch(steps[-1]) and steps[-1] != target.id
    return target, steps[-1] if is_inside else ""


def _embed_options(link: Link, enricher: Enricher) -> frozenset[str]:
    if not link.embed:
        return frozenset()
    words, pairs = options_of(_PROSE_OPTION.sub("", enricher.body))
    options = [*words, *(key if value == "true" else f"{key}={value}" for key, value in pairs.items())]
    return frozenset(option for option in options if link.target not in option)


def _meaning(enricher: Enricher, origin: Document) -> Hashable:
    name = enricher.sigil + enricher.name
    if CORE.renderer(enricher):
        formula = _ROLL_FLAVOUR.sub("", enricher.body).lower()
        return name.lower().replace("/roll", "/r"), _ONE_DIE.sub("1d", formula)
    body = _original_name(code_of(enricher), origin.root) if enricher.sigil == "[[" else code_of(enricher)
    body = _ONE_DIE.sub("1d", _OPTION_KEY.sub("", body))
    if origin.system in SYSTEMS and system_named(origin.system).ignores_case:
        name, body = name.lower(), body.lower()
    return name, tuple(sorted(_ARGUMENT.findall(body)))


def _original_name(name: str, root: Document) -> str:
    """Undoes the translation of an item's name. An enricher that finds an item by name needs the translated one."""
    for entry in root.children:
        if entry.original and entry.name == name.strip():
            return entry.original.name
    return name
