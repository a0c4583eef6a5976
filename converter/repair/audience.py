"""Takes what players may not see out of the model, so that no later stage can let it into any output."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product

from converter.foundry.mapping import SourceTexts
from converter.markup.secrets import secret_spans
from converter.model import Document, Fault, File, Package, Passage, Span
from converter.offsets import Edit, apply_edits
from converter.systems import system_named


def hide_from_players(packages: Sequence[Package]) -> int:
    """Gives the number of documents, fields and secrets removed."""
    removed = 0
    for package in packages:
        removed += _withhold(package, Document.is_hidden)
        in_use = _folders_in_use(package)
        _withhold(package, partial(_is_emptied, in_use))
        removed += sum(map(_redact, package.documents()))
    return removed


def _withhold(package: Package, is_withheld: Callable[[Document], bool]) -> int:
    before = len(package.withheld)

    def kept(documents: list[Document]) -> list[Document]:
        package.withheld += filter(is_withheld, documents)
        return [document for document in documents if not is_withheld(document)]

    for pack in package.packs:
        pack.documents = kept(pack.documents)
    for document in package.documents():
        document.children = kept(document.children)
    return len(package.withheld) - before


def _folders_in_use(package: Package) -> set[str | None]:
    parents = {each.id: each.folder for each in package.documents() if each.kind == "Folder"}
    in_use: set[str | None] = {None}
    for folder in (each.folder for each in package.documents() if each.kind != "Folder"):
        while folder and folder not in in_use:
            in_use.add(folder)
            folder = parents.get(folder)
    return in_use


def _is_emptied(in_use: set[str | None], document: Document) -> bool:
    """Foundry shows players no folder in which they can see nothing."""
    return document.kind == "Folder" and document.id not in in_use


def _redact(document: Document) -> int:
    sources = _source_texts(document)
    public = [passage for passage in document.passages if not _is_private(passage, sources)]
    removed, document.passages = len(document.passages) - len(public), public
    for passage, find in product(public, (secret_spans, system_named(document.system).secrets)):
        if secrets := [Edit(start, end, "") for start, end in find(passage.html)]:
            passage.html, offsets = apply_edits(passage.html, secrets)
            passage.origins, passage.redacted = (offsets, *passage.origins), True
            removed += len(secrets)
    return removed


def _source_texts(document: Document) -> SourceTexts | None:
    return SourceTexts(document.original) if document.original else None


def _is_private(passage: Passage, sources: SourceTexts | None) -> bool:
    """Where a translation lost the marks of a secret, nothing says which of its words were inside them."""
    source = sources.replaced_by(passage) if sources else None
    return passage.private or bool(source and _has_secret(source.raw) and not _has_secret(passage.html))


def _has_secret(html: str) -> bool:
    return any(not html.startswith("<!--", start) for start, _ in secret_spans(html))


def faults_for_players(faults: list[Fault]) -> list[Fault]:
    """Of faults found before secrets were removed, those that cannot give one away."""
    is_open = cache(_is_open)
    return [
        fault
        for fault in faults
        if isinstance(fault.where, File)
        or fault.code == "input-unreadable"
        or (isinstance(fault.where, Span) and is_open(fault.where.passage))
    ]


def _is_open(passage: Passage) -> bool:
    """Whether players may see all of it."""
    is_hidden = any(each.is_hidden() for each in passage.document.lineage()) or passage.document.kind == "Folder"
    is_withheld = is_hidden or _is_private(passage, _source_texts(passage.document))
    return not (is_withheld or any(secret_spans(passage.raw)) or any(secret_spans(passage.html)))
