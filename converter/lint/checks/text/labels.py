"""Links whose label is the name of another document than their target."""

from converter.foundry.index import Index, squashed
from converter.foundry.links import Link
from converter.lint.checks.text.english import WORD
from converter.markup.scanner import without_tags
from converter.model import Document, Passage

_MOST_NAMESAKES = 100
_LONGEST_WRAPPER = 200


def expected_name(link: Link, passage: Passage, target: Document) -> str | None:
    """Gives the name that a link's target should have: its label, or the name of the document that it describes."""
    if not link.embed:
        return link.label
    document, html = passage.document, passage.html
    is_description = document.kind in ("Item", "Actor") and target.kind == "JournalEntryPage"
    if not is_description or len(html) - (link.end - link.start) > _LONGEST_WRAPPER:
        return None
    return None if without_tags(html[: link.start] + html[link.end :]).strip() else document.name


def named_neighbour(label: str, target: Document, index: Index) -> Document | None:
    """Gives the document beside the target that the label names, unless the label is a form of the target's name."""
    if label == target.name:
        return None
    namesakes = index.named(label)[:_MOST_NAMESAKES]
    neighbour = next((each for each in namesakes if _are_neighbours(each, target)), None)
    return None if not neighbour or _is_a_form_of(label, target.name) else neighbour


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
