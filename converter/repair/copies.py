"""Merges copies of one passage. Different documents with equal text are both kept."""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from converter.markup.parsed import parse
from converter.model import Document, Fault, Pack, Package, Passage, Span

_QUOTED_WORDS = 12
_QUOTED_STRETCHES = 3
# Matching is quadratic at worst, so a longer difference is quoted whole and not taken apart.
_MOST_WORDS_MATCHED = 2_000


def merge_copies(packages: Sequence[Package]) -> list[Fault]:
    faults: list[Fault] = []
    firsts: dict[Hashable, Document] = {}
    for pack in (pack for package in packages for pack in package.packs):
        documents, pack.documents = pack.documents, []
        for document in documents:
            first = firsts.setdefault(_identity(document, pack), document)
            if first is document:
                pack.documents.append(document)
            else:
                faults += _shared_id(first, document, pack)
                _absorb(first, document, faults)
    for package in packages:
        for document in package.documents():
            if len(document.passages) > 1:
                document.passages = list(_one_of_each(document.passages, faults))
    return faults


def _identity(document: Document, pack: Pack) -> Hashable:
    if pack.form == "translation":
        return pack, document.id or document
    if pack.form != "loose":
        # In one pack, two files with one id are an error of their own unless they are plainly one document.
        return document.uuid, document.name, pack.form == "compendium" or pack, document.id or document
    # An export may have lost its own id, but its pages keep theirs.
    pages = [child.id for child in document.children if child.id]
    return document.kind, document.id or ((document.name, min(pages)) if pages else document)


def _shared_id(first: Document, copy: Document, pack: Pack) -> Iterator[Fault]:
    """Reports one id in two source files of a pack, at which the packer stops even if they are equal."""
    are_sources = {first.file.syntax, copy.file.syntax} <= {"json", "yaml"} and first.file != copy.file
    if are_sources and first.pack is pack and pack.form == "compendium":
        message = f'"{copy.name}" is also in {first.file.name}, with the same id'
        yield Fault("duplicate-id", "error", message, copy, "Delete one of the two files.", text=copy.id)


def _absorb(kept: Document, copy: Document, faults: list[Fault]) -> None:
    """Takes in another revision: the newer of each text, and whatever only one of them has."""
    _absorb_passages(kept, copy, faults)
    children = {(child.kind, child.id): child for child in kept.children if child.id}
    for child in copy.children:
        if twin := children.get((child.kind, child.id)):
            twin.modified, child.modified = twin.modified or kept.modified, child.modified or copy.modified
            _absorb(twin, child, faults)
        else:
            kept.adopt(child)
            for member in child.walk():
                member.pack = kept.pack
    if copy.modified > kept.modified:
        kept.name, kept.sort, kept.modified = copy.name, copy.sort, copy.modified
        kept.ownership, kept.packed = copy.ownership, copy.packed


def _absorb_passages(kept: Document, copy: Document, faults: list[Fault]) -> None:
    fields = {passage.field: number for number, passage in enumerate(kept.passages)}
    for passage in copy.passages:
        passage.document = kept
        if passage.field not in fields or passage.flattened:
            kept.passages.append(passage)
            continue
        rival = kept.passages[fields[passage.field]]
        winner, loser = (passage, rival) if copy.modified > kept.modified else (rival, passage)
        kept.passages[fields[passage.field]] = winner
        faults.append(_merged(winner, loser, "newer" if copy.modified != kept.modified else "first"))


def _one_of_each(passages: list[Passage], faults: list[Fault]) -> Iterator[Passage]:
    firsts: dict[str, Passage] = {}
    for passage in passages:
        first = firsts.setdefault(passage.field, passage)
        if first is passage:
            yield passage
        else:
            faults.append(_merged(first, passage, "first"))


def _merged(winner: Passage, loser: Passage, reason: str) -> Fault:
    span = Span(loser, in_raw=True)
    if winner.raw == loser.raw:
        return Fault("duplicate-copy", "note", "an equal copy of this text was merged into it", span)
    lost = _only_in(loser.html, winner.html)
    if loser.flattened:
        extra = f"the diff also had {lost}" if lost else "they differ only in their tags"
        return Fault(
            "duplicate-copy", "note", f"this is a diff, and the clean copy of the text is used instead; {extra}", span
        )
    message = f"two revisions of this text differ; the {reason} one, in {winner.file.name}, is used"
    advice = "Delete the revision that you do not want."
    return Fault("duplicate-conflict", "warning", f"{message}; this one has {lost}" if lost else message, span, advice)


def _only_in(html: str, other: str) -> str:
    """Quotes the first runs of words that `html` has and `other` lacks."""
    words, others = (parse(text).text.split() for text in (html, other))
    same = next((n for n, pair in enumerate(zip(words, others, strict=False)) if pair[0] != pair[1]), len(others))
    words, others = words[same:], others[same : same + _MOST_WORDS_MATCHED]
    changes = SequenceMatcher(None, others, words[:_MOST_WORDS_MATCHED]).get_opcodes()
    stretches = [words[start:end] for change, _, _, start, end in changes if change in ("insert", "replace")]
    quoted = ", ".join(map(_quoted, stretches[:_QUOTED_STRETCHES]))
    more = len(stretches) - _QUOTED_STRETCHES
    return f"{quoted} and {more} more" if more > 0 else quoted


def _quoted(words: list[str]) -> str:
    ellipsis = "…" if len(words) > _QUOTED_WORDS else ""
    return f'"{" ".join(words[:_QUOTED_WORDS])}{ellipsis}"'
