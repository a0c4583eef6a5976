"""Links whose label is the name of another document than their target."""

from converter.foundry.index import Index, squashed
from converter.foundry.links import Link
from converter.lint.checks.text.english import WORD
from converter.model import Document

_MOST_NAMESAKES = 100


def named_neighbour(link: Link, target: Document, index: Index) -> Document | None:
    """Gives the document beside the target that the label names, unless the label is a form of the target's name."""
    if not link.label or link.anchor or link.embed or link.label == target.name:
        return None
    namesakes = index.named(link.label)[:_MOST_NAMESAKES]
    neighbour = next((each for each in namesakes if _are_neighbours(each, target)), None)
    return None if not neighbour or _is_a_form_of(link.label, target.name) else neighbour


def share_a_word(label: str, name: str) -> bool:
    return not _words(label).isdisjoint(_words(name))


def _is_a_form_of(label: str, name: str) -> bool:
    """Whether one holds the other, as "Fine Clothes" and "Clothes, Fine" do."""
    has_all_letters = squashed(label) in squashed(name) or squashed(name) in squashed(label)
    return has_all_letters or _words(label) <= _words(name) or _words(name) <= _words(label)


def _words(name: str) -> set[str]:
    return {word.casefold().removesuffix("s") for word in WORD.findall(name)}


def _are_neighbours(one: Document, other: Document) -> bool:
    is_beside = one.pack is other.pack and one.parent is other.parent
    return is_beside and (one.kind, one.subtype) == (other.kind, other.subtype)
