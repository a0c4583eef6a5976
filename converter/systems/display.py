"""What an enricher displays, links aside."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from converter.arithmetic.rolls import FormulaError, parse_roll
from converter.foundry.index import Index
from converter.foundry.links import ID, Link, link_of
from converter.markup.enrichers import Enricher, find_enrichers, spaced
from converter.model import Document, Pack, Package
from converter.systems import SYSTEMS, system_named
from converter.systems.base import ODD_DATA, Data, RenderContext, escaped, system_data
from converter.systems.conventions import has_usual_name, usual_words
from converter.systems.core import CORE

_DOCUMENTS_KEPT = 64
_PADDED_NAME = re.compile(r"[A-Za-z]{3,}0{2,}")
_DIE_OR_PATH = re.compile(r"(?<![A-Za-z])\d*d\d|@[A-Za-z]", re.IGNORECASE)


def is_plain_text(enricher: Enricher, system: str) -> bool:
    """Whether double brackets hold neither a command nor a formula, so that they stay as they were typed."""
    if enricher.sigil != "[[" or enricher.name.startswith("/") or enricher.body.startswith("@"):
        return False
    if not enricher.name:
        return not _is_formula(enricher.body)
    if system in SYSTEMS:
        return not SYSTEMS[system].renderer(enricher)
    # Without a system, a text may well come from a wiki, where these brackets are links.
    return not (has_usual_name(enricher) or (system and enricher.name[0].islower()))


def _is_formula(body: str) -> bool:
    """Whether the body of a bare roll is a formula, or is clearly meant as one."""
    if _DIE_OR_PATH.search(body):
        return True
    try:
        parse_roll(body.partition("#")[0])
    except FormulaError:
        return False
    return True


def is_registered(enricher: Enricher, system: str) -> bool:
    return bool(link_of(enricher) or system_named(system).renderer(enricher) or CORE.renderer(enricher))


def display(enricher: Enricher, context: RenderContext) -> str:
    """Gives the HTML that an enricher shows, which may hold further enrichers."""
    render = system_named(context.document.system).renderer(enricher) or CORE.renderer(enricher)
    try:
        shown = render(enricher, context) if render else ""
    except ODD_DATA:
        shown = ""
    return shown or usual_words(enricher, context)


def link_words(link: Link, target: Document | None) -> str:
    """Gives a link's label, or its target's name, or the best that its UUID offers."""
    if link.label:
        return link.label
    if target and target.name:
        return target.name
    *_, kind, last = ["", *link.target.split(".")]
    if not ID.fullmatch(last):
        return last or kind or "Unknown"
    # An id made by hand is a name padded with zeros.
    return spaced(last.rstrip("0")) if _PADDED_NAME.fullmatch(last) else "Unknown"


def heading_words(enricher: Enricher, context: RenderContext) -> str:
    """Gives what an enricher adds to the anchor of a heading. A link counts as its words."""
    if link := link_of(enricher):
        target = context.index.resolve(link, context.document)
        return escaped(link_words(link, target.document if target.status in ("found", "guessed") else None))
    shown = display(enricher, context)
    return "" if any(find_enrichers(shown)) else shown


class RenderContexts:
    """Makes the context of any document, with the labels of its language or of the `language` that was chosen."""

    def __init__(
        self, index: Index, language: str | None = None, data_of: Callable[[Document | None], Data] = system_data
    ) -> None:
        self._index, self._language = index, language
        self._data_of = lru_cache(_DOCUMENTS_KEPT)(data_of)
        self._languages: dict[Pack, str] = {}
        self._labels: dict[str, dict[str, str]] = {}

    def of(self, document: Document) -> RenderContext:
        return RenderContext(document, self._index, self.labels(self.label_language(document)), data_of=self._data_of)

    def label_language(self, document: Document) -> str:
        """Gives the code of the language whose labels its page shows."""
        if document.pack not in self._languages:
            self._languages[document.pack] = self._language or _guess_label_language(document, self._index.packages)
        return self._languages[document.pack]

    def labels(self, language: str) -> Mapping[str, str]:
        """Gives the strings of all language files, with English where the language has none."""
        if language not in self._labels:
            labels = self._labels[language] = {}
            for code in ("en", language):
                # The input comes first among the packages, and its labels win.
                for package in reversed(self._index.packages):
                    labels.update(package.languages.get(code, {}))
        return self._labels[language]


def _guess_label_language(document: Document, packages: Sequence[Package]) -> str:
    own = document.pack.package.languages
    if document.pack.form != "translation":
        return next(iter(own)) if len(own) == 1 else "en"
    codes = {code.lower(): code for package in packages for code in package.languages}
    if named := [codes[part] for part in document.file.name.lower().split("/") if part in codes]:
        return named[-1]
    foreign = [code for code in own if code != "en"]
    return foreign[0] if len(foreign) == 1 else "en"
