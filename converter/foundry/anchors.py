"""Heading anchors by Foundry's rule, which keeps most punctuation where GitHub's drops it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from html import unescape
from typing import NamedTuple

from converter.markup.enrichers import Enricher, find_enrichers
from converter.markup.tags import TAG, attributes_of
from converter.offsets import Edit, apply_edits

MAX_LENGTH = 64

_SPELLED = (
    "&:and %:percent $:dollar <:less >:greater |:or €:euro £:pound ¥:yen ¢:cent …:... ©:(c) ®:(r) ™:tm ∞:infinity "
    "‘:' ’:' “:\" ”:\" ß:ss æ:ae œ:oe ø:o ð:d đ:d þ:th ł:l ı:i "
    "α:a β:b γ:g δ:d ε:e ζ:z η:h θ:8 ι:i κ:k λ:l μ:m ν:n ξ:3 ο:o π:p ρ:r σ:s ς:s τ:t υ:y φ:f χ:x ψ:ps ω:w "
    "а:a б:b в:v г:g д:d е:e ё:yo ж:zh з:z и:i й:j к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:h ц:c ч:ch ш:sh "
    "щ:sh ъ:u ы:y ь: э:e ю:yu я:ya є:ye і:i ї:yi ґ:g"
)
_TRANSLITERATION = {pair[0]: pair[2:] for pair in _SPELLED.split()}
_NOT_PLAIN = re.compile("[^a-z0-9 ]")
_HEADING = re.compile(r"<h[1-6]\b", re.IGNORECASE)
_HEADING_TEXT = re.compile(r"(?:[^<]++|<(?!/?h[1-6]\b))*+", re.IGNORECASE)


class Heading(NamedTuple):
    start: int
    end: int
    """Of its opening tag."""
    text: str
    anchor: str
    own_id: bool


def slug(text: str) -> str:
    latin = _NOT_PLAIN.sub(_transliterated, text.lower())
    return re.sub(r"['\"]", "", re.sub(r"[\s-]+", "-", latin.strip()))[:MAX_LENGTH]


def _transliterated(found: re.Match[str]) -> str:
    character = found[0]
    if character not in _TRANSLITERATION and "\u00c0" <= character < "\u0400":
        character = unicodedata.normalize("NFD", character)[0]
    return _TRANSLITERATION.get(character, character)


def headings(html: str, words_of: Callable[[Enricher], str], title: str | None = None) -> Iterator[Heading]:
    """The headings that have an anchor. Foundry slugs enriched text, and counts a shown `title` as the first."""
    seen = Counter([slug(title)] if title else [])
    for found in _HEADING.finditer(html):
        tag = TAG.match(html, found.start())
        inner = tag and _HEADING_TEXT.match(html, tag.end())
        if not tag or not inner or "data-no-toc" in tag["attributes"]:
            continue
        edits = [Edit(each.start, each.end, words_of(each)) for each in find_enrichers(inner[0])]
        text = unescape(TAG.sub("", apply_edits(inner[0], edits)[0])).strip()
        own_id = unescape(attributes_of(tag).get("id", ""))
        base = own_id or slug(text)
        yield Heading(*tag.span(), text, f"{base}${seen[base]}" if seen[base] else base, bool(own_id))
        seen[base] += 1
