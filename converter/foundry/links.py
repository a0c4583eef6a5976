"""The links in a text, in all the forms that Foundry has had, before anything is known of their targets."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from converter.markup.enrichers import Enricher
from converter.markup.parsed import parse
from converter.markup.scanner import without_tags

ID = re.compile(r"[A-Za-z0-9]{16}")
"""What Foundry accepts as the id of a document."""

LEGACY_CLASSES = ("Actor", "Cards", "Item", "JournalEntry", "Macro", "PlaylistSound", "RollTable", "Scene")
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
    """Gives the link that an enricher is, if it is one."""
    if enricher.sigil != "@":
        return None
    is_embed = enricher.name.lower() == "embed"
    is_legacy = enricher.name == "Compendium" or enricher.name in LEGACY_CLASSES
    if is_embed:
        address = _embedded_address(enricher.body)
    elif enricher.name == "UUID" or (enricher.name == "PlaylistSound" and "." in enricher.body):
        address, is_legacy = enricher.body, False
    elif is_legacy:
        address = f"{enricher.name}.{enricher.body}"
    else:
        return None
    target, _, anchor = address.partition("#")
    return Link(enricher.start, enricher.end, target, anchor, enricher.label, is_legacy, is_embed)


@lru_cache(maxsize=4096)
def _embedded_address(body: str) -> str:
    words, pairs = options_of(body)
    dotted = [word for word in words if "." in word]
    return pairs.get("uuid") or next(iter(dotted or words), "")


def pasted_links(html: str) -> Iterator[Link]:
    """Yields links in their rendered form, which is stored when someone pastes from a sheet. Each spans its tag."""
    if "data-" not in html:
        return
    parsed = parse(html)
    for element in (each for each in parsed.elements if each.name == "a"):
        attributes = {name: unescape(value) for name, value in element.tag.attributes.items()}
        if target := _pasted_target(attributes):
            label = unescape(without_tags(parsed.content_of(element))).strip()
            yield Link(element.tag.start, element.tag.end, target, attributes.get("data-hash", ""), label or None)


def _pasted_target(attributes: dict[str, str]) -> str | None:
    """Gives the UUID of a pasted link. An old paste has only its parts."""
    uuid, identifier, pack = map(attributes.get, ("data-uuid", "data-id", "data-pack"))
    if uuid or not identifier:
        return uuid
    if pack:
        return f"Compendium.{pack}.{identifier}"
    kind = attributes.get("data-type") or attributes.get("data-entity")
    return kind and f"{kind}.{identifier}"


def links_in(html: str) -> list[Link]:
    """Gives every well-formed link and embed."""
    typed = (link_of(enricher) for enricher in parse(html).enrichers if not enricher.problem)
    return [*filter(None, typed), *pasted_links(html)]
