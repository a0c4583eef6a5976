"""The links in a text, in all the forms that Foundry has had, before anything is known of their targets."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from converter.markup.enrichers import Enricher, find_enrichers
from converter.markup.tags import TAG, attributes_of

ID = re.compile(r"[A-Za-z0-9]{16}")
LEGACY_CLASSES = ("Actor", "Cards", "Item", "JournalEntry", "Macro", "PlaylistSound", "RollTable", "Scene")
_PASTED = re.compile(r"<a\s[^<>]*+>", re.IGNORECASE)
_PASTED_LABEL = re.compile(r"(?:[^<]++|<(?!/?a\b))*+", re.IGNORECASE)
_OPTION = re.compile(r'(?:([^\s="]+)=)?(?:"([^"]*)"?|(\S*))')


class Link(NamedTuple):
    start: int
    end: int
    target: str
    """A UUID, or one whose last part is a name."""
    anchor: str = ""
    label: str | None = None
    by_name: bool = False
    """Legacy links may give a name where an id belongs."""
    embed: bool = False


class Options(NamedTuple):
    """The body of an embed or a system's enricher: bare words, and `key=value` pairs."""

    words: list[str]
    pairs: dict[str, str]

    def flag(self, name: str, default: bool = False) -> bool:
        return self.pairs[name] != "false" if name in self.pairs else default or name in self.words


def options_of(body: str) -> Options:
    found = [(key, quoted or bare) for key, quoted, bare in _OPTION.findall(body) if key or quoted or bare]
    return Options([value for key, value in found if not key], {key: value for key, value in found if key})


def link_of(enricher: Enricher) -> Link | None:
    """The link that an enricher is, if it is one."""
    if enricher.sigil != "@":
        return None
    target, embed = enricher.body, enricher.name.lower() == "embed"
    if embed:
        words, pairs = options_of(target)
        target = pairs.get("uuid") or next((word for word in words if "." in word), words[0] if words else "")
    elif enricher.name == "Compendium" or enricher.name in LEGACY_CLASSES:
        target = f"{enricher.name}.{target}"
    elif enricher.name != "UUID":
        return None
    target, _, anchor = target.partition("#")
    by_name = not embed and enricher.name != "UUID"
    return Link(enricher.start, enricher.end, target, anchor, enricher.label, by_name, embed)


def pasted_links(html: str) -> Iterator[Link]:
    """Links in their rendered form, which is stored when someone pastes from a sheet. Each spans its opening tag."""
    for found in _PASTED.finditer(html) if "data-" in html else ():
        tag = TAG.fullmatch(found[0])
        attributes = {name: unescape(value) for name, value in attributes_of(tag).items()} if tag else {}
        target = attributes.get("data-uuid", "")
        if not target and (identifier := attributes.get("data-id")):
            pack, kind = attributes.get("data-pack"), attributes.get("data-type") or attributes.get("data-entity")
            target = f"Compendium.{pack}.{identifier}" if pack else f"{kind}.{identifier}" if kind else ""
        if target and (words := _PASTED_LABEL.match(html, found.end())):
            label = unescape(TAG.sub("", words[0])).strip()
            yield Link(*found.span(), target, attributes.get("data-hash", ""), label or None)


def links_in(html: str) -> list[Link]:
    """Every well-formed link and embed."""
    typed = (link_of(enricher) for enricher in find_enrichers(html) if not enricher.problem)
    return [*filter(None, typed), *pasted_links(html)]
