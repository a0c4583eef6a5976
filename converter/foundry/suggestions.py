"""What a broken link was probably meant to lead to."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from operator import attrgetter

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from converter.foundry.classes import EMBEDDED_CLASSES, PACK_CLASSES
from converter.foundry.index import Index, Target
from converter.foundry.links import Link
from converter.model import Document

NEAR, VERY_NEAR = 80, 90
"""How alike two words must be for `nearest`, out of 100."""

_LONG_WORD = 9
# Each broken link is compared with every candidate, so their number is bounded to keep the whole linear.
_MOST_CANDIDATES = 1_000


def nearest(word: str, choices: Collection[str], least: int = NEAR) -> str | None:
    """Gives the choice that is most like a word, if one is alike enough."""
    found = process.extractOne(word, list(choices), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=least)
    return found[0] if found else None


def one_slip_from(word: str, choices: Collection[str], most: int | None = None) -> str | None:
    """Gives the choice that differs in case or by one letter added, lost, changed or moved.

    A long word may have two such slips, unless `most` says otherwise.
    """
    most = most or (1 if len(word) < _LONG_WORD else 2)
    found = process.extractOne(word, list(choices), scorer=OSA.distance, processor=str.casefold, score_cutoff=most)
    return found[0] if found else None


def likely_target(link: Link, target: Target, origin: Document, index: Index) -> Document | None:
    """Finds what was meant: by the link's id, else its label, else a near miss of either in the place it names."""
    parts = link.target.split(".")
    kind = next((part for part in reversed(parts) if part in PACK_CLASSES | EMBEDDED_CLASSES), None)
    kind = kind if target.status != "malformed" or kind in parts[-2:] else None
    place = ".".join(parts[:3])
    for candidates in _candidates(link, target, index):
        fitting = [
            each
            for each in candidates[:_MOST_CANDIDATES]
            # An actor's copy of an item is not what a link to the item means.
            if kind in (None, each.kind) and (each.kind != "Item" or not each.parent or "Actor" in parts)
            if _can_be_linked(each, origin)
        ]
        if fitting:
            return max(fitting, key=lambda each: (fuzz.ratio(place, each.uuid[: len(place)]), each.root is origin.root))
    return None


def _candidates(link: Link, target: Target, index: Index) -> Iterator[list[Document]]:
    parts = link.target.split(".")
    yield index.having_id(parts[-1].strip()) if parts[-1] else []
    yield index.named(link.label or parts[-1])
    if target.document:
        neighbours = target.document.children
    else:
        packs = index.packs.get(".".join(parts[1:3]))
        neighbours = packs[-1].documents if packs else []
    if len(neighbours) > _MOST_CANDIDATES:
        return
    ids, names = tuple(map(attrgetter("id"), neighbours)), tuple(map(attrgetter("name"), neighbours))
    for word, choices in ((parts[-1], ids), (link.label, names), (parts[-1], names)):
        near = word and _very_near(word, choices)
        yield [each for each, own in zip(neighbours, choices, strict=True) if own == near][-1:] if near else []


@lru_cache(maxsize=256)  # copies of an item repeat its broken links
def _very_near(word: str, choices: tuple[str, ...]) -> str | None:
    return nearest(word, choices, VERY_NEAR)


def _can_be_linked(document: Document, origin: Document) -> bool:
    if document.root.kind == "Adventure" and document.parent:
        return False
    return document.pack.form == "compendium" or (document.pack.form != "translation" and document.pack is origin.pack)
