"""What an enricher displays, links aside."""

import re
from collections.abc import Mapping, Sequence

from converter.foundry.index import Index
from converter.foundry.links import Link, link_of
from converter.markup.enrichers import Enricher, find_enrichers, readable, spaced
from converter.model import Document, Pack, Package
from converter.systems import system_named
from converter.systems.base import ODD_DATA, Setting, text
from converter.systems.core import CORE

_FORMULA = re.compile(
    r"(?=.*[\d@])(?:[\d\s+*/%().,<>=!{}-]|@[\w.-]+|\[[^\[\]]*\]|[a-z]{1,8}(?![a-z ]))++(?:#.*)?", re.I
)


def is_plain_text(enricher: Enricher, system: str) -> bool:
    """Double brackets with no command are a roll only around a formula. Anything else stays as it was typed."""
    if enricher.sigil != "[[" or enricher.name.startswith("/") or enricher.body.startswith("@"):
        return False
    return not system_named(system).renderer(enricher) if enricher.name else not _FORMULA.fullmatch(enricher.body)


def is_registered(enricher: Enricher, system: str) -> bool:
    return bool(link_of(enricher) or system_named(system).renderer(enricher) or CORE.renderer(enricher))


def display(enricher: Enricher, setting: Setting) -> str:
    """HTML, which may hold further enrichers. One that is not known is reduced to its label or its words."""
    render = system_named(setting.document.system).renderer(enricher) or CORE.renderer(enricher)
    try:
        shown = render(enricher, setting) if render else ""
    except ODD_DATA:
        shown = ""
    return shown or text(readable(enricher) or spaced(enricher.name.removeprefix("/")).capitalize())


def link_words(link: Link, target: Document | None) -> str:
    """Its label, or its target's name, or the best that its UUID offers."""
    if link.label or (target and target.name):
        return link.label or (target.name if target else "")
    *_, kind, last = ["", *link.target.split(".")]
    if re.fullmatch(r"[A-Za-z0-9]{16}", last):
        # An id made by hand is a name padded with zeros.
        return spaced(last.rstrip("0")) if re.fullmatch(r"[A-Za-z]{3,}0{2,}", last) else "Unknown"
    return last or kind or "Unknown"


def heading_words(enricher: Enricher, setting: Setting) -> str:
    """As `display`, for the anchor of a heading, where a link counts as its words."""
    if link := link_of(enricher):
        target = setting.index.resolve(link, setting.document)
        return text(link_words(link, target.document if target.status in ("found", "guessed") else None))
    shown = display(enricher, setting)
    return "" if any(find_enrichers(shown)) else shown


class Settings:
    """Makes the setting of any document, with the labels of its language."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._labels: dict[Pack, Mapping[str, str]] = {}
        self._by_language: dict[str, dict[str, str]] = {}

    def of(self, document: Document) -> Setting:
        if document.pack not in self._labels:
            language = _language_of(document, self._index.packages)
            if language not in self._by_language:
                # The input comes first among the packages, and its labels win.
                self._by_language[language] = {
                    key: label
                    for code in ("en", language)
                    for package in reversed(self._index.packages)
                    for key, label in package.languages.get(code, {}).items()
                }
            self._labels[document.pack] = self._by_language[language]
        return Setting(document, self._index, self._labels[document.pack])


def _language_of(document: Document, packages: Sequence[Package]) -> str:
    own = document.pack.package.languages
    if document.pack.form != "translation":
        return next(iter(own)) if len(own) == 1 else "en"
    codes = {code.lower(): code for package in packages for code in package.languages}
    named = [codes[part] for part in document.file.name.lower().split("/") if part in codes]
    foreign = [code for code in own if code != "en"]
    return named[-1] if named else foreign[0] if len(foreign) == 1 else "en"
