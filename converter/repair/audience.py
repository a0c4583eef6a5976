"""Takes what players may not see out of the model, so that no later stage can let it into any output."""

from collections.abc import Sequence

from converter.markup.secrets import secret_spans
from converter.model import Document, Fault, File, Package, Span
from converter.offsets import Edit, apply_edits


def hide_from_players(packages: Sequence[Package]) -> int:
    """Gives the number of documents, fields and secrets removed."""
    removed = 0
    for pack in (pack for package in packages for pack in package.packs):
        hidden = (member for document in pack.documents for member in document.walk() if member.is_hidden())
        pack.package.withheld.update(key for document in hidden for key in (document.id, document.name) if key)
        shown = [document for document in pack.documents if not document.is_hidden()]
        removed += len(pack.documents) - len(shown)
        pack.documents = shown
        removed += sum(_redact(member) for document in shown for member in document.walk())
    return removed


def _redact(document: Document) -> int:
    before = len(document.children) + len(document.passages)
    document.children = [child for child in document.children if not child.is_hidden()]
    document.passages = [passage for passage in document.passages if not passage.private]
    removed = before - len(document.children) - len(document.passages)
    for passage in document.passages:
        if secrets := [Edit(start, end, "") for start, end in secret_spans(passage.html)]:
            passage.html, offsets = apply_edits(passage.html, secrets)
            passage.origins = (offsets, *passage.origins)
            removed += len(secrets)
    return removed


def faults_for_players(faults: list[Fault]) -> list[Fault]:
    """Of faults found before secrets were removed, those that cannot give one away."""
    return list(filter(_is_harmless, faults))


def _is_harmless(fault: Fault) -> bool:
    if isinstance(fault.where, File) or fault.code == "input-unreadable":
        return True
    if not isinstance(fault.where, Span):
        return False
    passage = fault.where.passage
    secret = (
        passage.private
        or any(secret_spans(passage.raw))
        or any(each.is_hidden() for each in passage.document.lineage())
    )
    return not secret
