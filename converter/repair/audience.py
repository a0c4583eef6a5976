"""Takes what players may not see out of the model, so that no later stage can let it into any output."""

import marshal
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from converter.foundry.mapping import SourceTexts
from converter.markup.secrets import comment_spans, may_hold_secret, secret_spans
from converter.model import Document, Fault, Package, Passage, Span
from converter.offsets import Edit, OffsetMap, apply_edits
from converter.repair.passages import try_repair
from converter.repair.private_fields import GmOnlyFields, Path, path_of, paths_to, public_data
from converter.systems import system_named
from converter.systems.difficulties import marks_a_hidden_dc

# A token's own copy of its actor's data.
_TOKEN_ACTOR = [("tokens", "*", "delta"), ("tokens", "*", "actorData")]


def hide_from_players(packages: Sequence[Package], others: Sequence[Package] = ()) -> int:
    """Redacts the input and the packages that it looks things up in. Gives how much was removed from the input."""
    everything = [*packages, *others]
    declared = GmOnlyFields(everything)
    # A translation is judged by its source, so all is decided before anything is removed.
    documents = [document for package in everything for document in package.documents()]
    private = {passage for document in documents for passage in _private_passages(document)}
    for document in documents:
        _redact_data(document, declared)
    # A page may show a string of any package, so each is redacted for every system.
    systems = {*(package.id for package in everything), *(document.system for document in documents)}
    for package in everything:
        _redact_own_texts(package, systems)
    removed = [_redact_package(package, private) for package in everything]
    return sum(removed[: len(packages)])


def faults_for_players(faults: list[Fault]) -> list[Fault]:
    """Keeps those faults that cannot give a secret away. Call it before `hide_from_players`."""
    private_in = cache(_private_passages)

    @cache
    def is_public(passage: Passage) -> bool:
        document = passage.document
        if passage not in document.passages:
            return False  # a copy that was merged away, so nothing has marked it as private
        is_withheld = document.kind == "Folder" or any(map(_is_hidden, document.lineage()))
        has_secret = may_hold_secret(passage.raw) or any(system_named(document.system).secrets(passage.html))
        return not (is_withheld or has_secret or passage.private or passage in private_in(document))

    def is_harmless(fault: Fault) -> bool:
        if fault.code == "input-unreadable":
            return True
        return isinstance(fault.where, Span) and is_public(fault.where.passage)

    return list(filter(is_harmless, faults))


def _is_hidden(document: Document) -> bool:
    """Whether a document, or the one that it translates, is hidden from players."""
    # Players may see the shape of a scene's region, but never its name or its behaviours.
    if document.kind == "Region" or document.is_hidden():
        return True
    return bool(document.original and _is_hidden(document.original))


def _private_passages(document: Document) -> list[Passage]:
    sources = SourceTexts(document.original) if document.original else None
    return [passage for passage in document.passages if passage.private or _lost_a_secret(passage, sources)]


def _lost_a_secret(translated: Passage, sources: SourceTexts | None) -> bool:
    """Whether a translation hides less than its source. Then nothing says which of its words are secret."""
    source = sources.replaced_by(translated) if sources else None
    if not source:
        return False
    system = translated.document.system
    return source.private or _count_secrets(translated.html, system) < _count_secrets(source.html, system)


def _count_secrets(html: str, system: str) -> int:
    """Counts the secrets of a text, but not its comments, as a translator need not keep those."""
    secrets = set(secret_spans(html)).difference(comment_spans(html))
    return len(secrets) + len(list(system_named(system).secrets(html)))


def _redact_package(package: Package, private: set[Passage]) -> int:
    removed = _withhold(package, _is_hidden)
    _withhold(package, partial(_is_empty_folder, _folders_in_use(package)))
    for document in package.documents():
        public = [passage for passage in document.passages if passage not in private]
        removed += len(document.passages) - len(public) + sum(map(_redact_passage, public))
        document.passages = public
    return removed


def _redact_own_texts(package: Package, systems: set[str]) -> None:
    """Removes from a package's description and language files what any of those game systems hides."""
    for system in sorted(systems):
        if isinstance(description := package.manifest.get("description"), str):
            package.manifest = package.manifest | {"description": _public_text(system, description)}
        for labels in package.languages.values():
            labels.update({key: _public_text(system, label) for key, label in labels.items()})


def _withhold(package: Package, is_withheld: Callable[[Document], bool]) -> int:
    """Moves documents out of a package's packs and into its `withheld`, and gives their number."""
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


def _is_empty_folder(in_use: set[str | None], document: Document) -> bool:
    """Whether it is a folder with nothing left in it, which Foundry does not show to players."""
    return document.kind == "Folder" and document.id not in in_use


def _redact_passage(passage: Passage) -> int:
    passage.html, changes, count = _without_secrets(passage.html, passage.document.system)
    passage.origins = (*changes, *passage.origins)
    passage.redacted = count > 0
    return count


def _without_secrets(html: str, system: str) -> tuple[str, tuple[OffsetMap, ...], int]:
    """Gives what is left of a repaired text, the way back to it, and the number of secrets removed."""
    changes: tuple[OffsetMap, ...] = ()
    count = 0
    for find in (secret_spans, system_named(system).secrets):
        if secrets := [Edit(start, end, "") for start, end in find(html)]:
            html, offsets = apply_edits(html, secrets)
            changes, count = (offsets, *changes), count + len(secrets)
    return html, changes, count


def _redact_data(document: Document, declared: GmOnlyFields) -> None:
    if not document.packed:
        return
    # A translated entry has the data of its source.
    owner = document.untranslated
    private: list[Path] = [*declared.paths_in(owner), *(path_of(each) for each in owner.passages if each.private)]
    fields = document.fields()
    if document.kind == "Scene":
        fields = _public_scene(document, fields)
        private += _TOKEN_ACTOR
    if any(marks_a_hidden_dc(passage.html) for passage in (*owner.passages, *document.passages)):
        private += paths_to("dc", fields)
    document.packed = marshal.dumps(public_data(fields, private, partial(_public_text, document.system)))


def _public_scene(scene: Document, fields: dict[str, Any]) -> dict[str, Any]:
    """Gives a scene's data without what is hidden on it, and renames it if it has another name for players."""
    fields = {name: _without_hidden(value) for name, value in fields.items()}
    if (name := fields.get("navName")) and isinstance(name, str):
        scene.name = fields["name"] = name
        scene.passages = [passage for passage in scene.passages if passage.role != "name"]
    return fields


def _without_hidden(placed: Any) -> Any:
    """Drops the tokens, tiles and drawings that the game master has hidden on a scene."""
    if not isinstance(placed, list):
        return placed
    return [each for each in placed if not (isinstance(each, dict) and each.get("hidden"))]


def _public_text(system: str, text: str) -> str:
    """Removes the secrets from a string that may or may not be HTML."""
    if "<" not in text and "[" not in text:
        return text
    repaired = try_repair(text) if may_hold_secret(text) else None
    if isinstance(repaired, str):
        return ""
    return _without_secrets(repaired.html if repaired else text, system)[0]
