"""Puts the documents that were read into their parents and their packs, and gives them their UUIDs."""

import posixpath
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from converter.foundry.classes import PRIMARY
from converter.model import DataField, Document, Fault, File, Pack
from converter.read.base import Job, ListedChild, ReadResult, Translation
from converter.read.files import UnreadableError, skipped
from converter.read.listing import Tree
from converter.read.planning import Plan

ReadJobs = Callable[[list[Job]], dict[Job, ReadResult]]
"""Gives `read_container` of each job, in whatever way is quickest."""

# A directory with one of these files is a folder within a pack, and not a pack of its own.
_FOLDER_FILES = ("_folder.", "_container.", "_adventure.")


class ReadFile(NamedTuple):
    """A file or database that has been read."""

    job: Job
    pack: Pack | None
    """The declared pack that it belongs to."""
    result: ReadResult


def join_adventures(files: list[ReadFile], tree: Tree, read: ReadJobs) -> tuple[list[ReadFile], list[Fault]]:
    """Moves the files of each expanded Adventure into it, and gives the files that are left.

    Those files are read again, now that their classes are known.
    """
    faults, wanted = [], []
    for (job, _, _), listed in _listed_children(files, in_adventures=True):
        path = path_of_part(job.file.name.removeprefix(tree.prefix), listed)
        file = tree.files.get(path)
        if file and file.name != job.file.name:
            wanted.append((listed.parent, Job(file, listed.kind, listed.parent.system, html_fields=job.html_fields)))
        elif not tree.is_excluded(path):
            faults.append(UnreadableError(f"it lists {listed.address}, which is not in the input").fault(job.file))
    included = read([job for _, job in wanted])
    for adventure, job in wanted:
        faults += included[job].faults
        for document in included[job].documents:
            adventure.adopt(document)
    names = {job.file.name for job in included}
    kept, left_over = _without_left_overs([each for each in files if each.job.file.name not in names])
    return kept, faults + left_over


def _without_left_overs(files: list[ReadFile]) -> tuple[list[ReadFile], list[Fault]]:
    kept, faults = [], []
    for each in files:
        if _is_left_over(each):
            faults.append(skipped(each.job.file, "no Adventure lists this file, so it is not in the pack"))
        else:
            kept.append(each)
    return kept, faults


def _is_left_over(read_file: ReadFile) -> bool:
    """Whether a file in a pack of Adventures holds a part of one. Alone it would lose its ownership."""
    if not read_file.pack or read_file.pack.kind != "Adventure" or read_file.result.from_pack:
        return False
    kinds = {document.kind for document in read_file.result.documents} - {"Folder"}
    return bool(kinds) and "Adventure" not in kinds


def path_of_part(adventure_path: str, listed: ListedChild) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(adventure_path), listed.address))


def join_children(files: list[ReadFile]) -> list[Fault]:
    """Moves each child record that has a file of its own into the parent that lists its id."""

    def scope(read_file: ReadFile) -> Pack | str:
        return read_file.pack or posixpath.dirname(read_file.job.file.name)

    children = [(scope(each), key, child) for each in files for child, key in each.result.child_keys.items()]
    unclaimed = {(where, key): child for where, key, child in children}
    faults = []
    for read_file, listed in _listed_children(files, in_adventures=False):
        if child := unclaimed.pop((scope(read_file), listed.address), None):
            listed.parent.adopt(child)
        else:
            identifier = listed.address.rpartition(".")[2]
            message = f"skipped: no file holds the {listed.kind} {identifier} that is listed here"
            faults.append(Fault("input-skipped", "note", message, DataField(listed.parent, listed.pointer)))
    for _, _, child in children:
        if not child.parent:
            faults.append(skipped(child.file, f"no document lists this {child.kind}, so Foundry does not load it"))
    return faults


def _listed_children(files: list[ReadFile], in_adventures: bool) -> Iterator[tuple[ReadFile, ListedChild]]:
    for read_file in files:
        for listed in read_file.result.listed_children:
            if (listed.parent.kind == "Adventure") == in_adventures:
                yield read_file, listed


class PackFiller:
    """Puts what was read for one plan into packs. Documents that no manifest declares get a pack by their folder."""

    def __init__(self, plan: Plan, undeclared: dict[tuple[str, ...], Pack], name_the_input: bool) -> None:
        """`undeclared` is shared by all plans, since two inputs can add to one pack."""
        self._plan, self._tree, self._undeclared = plan, plan.tree, undeclared
        self._top = (Path(plan.tree.prefix).resolve().name,) if name_the_input and not plan.tree.single else ()
        self._subfolders = {
            posixpath.dirname(job.file.name.removeprefix(plan.tree.prefix))
            for job, pack in plan.jobs
            if not pack and posixpath.basename(job.file.name).lower().startswith(_FOLDER_FILES)
        }

    def fill(self, files: list[ReadFile]) -> list[Fault]:
        faults: list[Fault] = []
        for job, declared, result in files:
            self._add(job, result, declared)
            faults += result.faults
        for job, _, result in files:
            if shared := result.for_its_folder:
                folder = posixpath.dirname(job.file.name.removeprefix(self._tree.prefix))
                # Mappings from the folder above the input hold for all of it.
                self._share(shared, self._tree.prefix + ("" if folder == ".." else folder))
        return faults

    def _add(self, job: Job, result: ReadResult, declared: Pack | None) -> None:
        if declared and not result.documents and any(fault.severity == "error" for fault in result.faults):
            declared.incomplete = True
        if result.labels is not None and not declared:
            language = posixpath.basename(job.file.name).rpartition(".")[0]
            self._plan.package.language_files.append((language, job.file))
            self._plan.package.languages.setdefault(language, {}).update(result.labels)
        documents = [document for document in result.documents if document not in result.child_keys]
        if result.translation:
            self._add_documents(self._pack_for(job, result), documents)
        elif documents:
            self._add_documents(declared or self._pack_for(job, result), documents)

    @staticmethod
    def _add_documents(pack: Pack, documents: list[Document]) -> None:
        for document in documents:
            pack.add(document)
            _set_uuids(document, _uuid_prefix(pack))

    def _share(self, shared: Translation, folder: str) -> None:
        """Adds a Babele project's mappings or folder names to each translation at or below their folder."""
        for key, pack in self._undeclared.items():
            if pack.form == "translation" and f"{key[0]}/".startswith(posixpath.join(folder, "")):
                pack.mapping = shared.mapping | pack.mapping
                pack.folder_names = shared.folder_names | pack.folder_names

    def _pack_for(self, job: Job, result: ReadResult) -> Pack:
        folder, name = posixpath.split(job.file.name.removeprefix(self._tree.prefix))
        key: tuple[str, ...]
        if result.translation:
            pack = self._translation_pack(result.translation, job.file, result.documents)
            # One pack in one folder is one translation, even if it was pasted in pieces.
            key = (posixpath.dirname(job.file.name), pack.name, pack.form)
        elif result.from_pack:
            while folder in self._subfolders and folder:
                folder = posixpath.dirname(folder)
            if name.lower().endswith((".db", ".jsonl")):
                folder = posixpath.join(folder, name.rpartition(".")[0])
            key = (self._tree.prefix + folder, "unlisted")
            pack = self._undeclared.get(key) or self._unlisted_pack(folder, result.documents[0])
        else:
            key = (self._tree.prefix + folder, "loose")
            pack = Pack("", "", self._plan.package, "loose", self._folder_path(folder))
        if key not in self._undeclared:
            self._undeclared[key] = pack
            self._plan.package.packs.append(pack)
        return self._undeclared[key]

    def _folder_path(self, folder: str) -> tuple[str, ...]:
        return (*self._top, *filter(None, folder.split("/"))) if self._plan.package.kind == "loose" else ()

    def _translation_pack(self, translation: Translation, file: File, entries: list[Document]) -> Pack:
        folder, name = posixpath.split(file.name.removeprefix(self._tree.prefix))
        is_paste = any(entry.file.syntax == "text" for entry in entries[:1])
        identifier = "" if is_paste else name.rpartition(".")[0]
        label = translation.label or identifier.rpartition(".")[2]
        folder_path = self._folder_path(folder) or (posixpath.basename(folder),)
        pack = Pack(identifier, label, self._plan.package, "translation", folder_path)
        pack.mapping, pack.folder_names = translation.mapping, translation.folder_names
        pack.file, pack.extends = file, translation.extends
        return pack

    def _unlisted_pack(self, folder: str, first: Document) -> Pack:
        place = Path(self._tree.prefix + folder).resolve()
        # A world's collections are known by where they are, and its ownership counts even without its manifest.
        in_world = place.parent.name == "data" and place.name in PRIMARY and first.file.syntax == "database"
        folder_path = self._folder_path(folder) if self._plan.package.kind == "loose" else (place.name,)
        return Pack(place.name, "", self._plan.package, "world" if in_world else "unlisted", folder_path)


def _uuid_prefix(pack: Pack) -> str:
    package = "world" if pack.package.kind == "world" else pack.package.id
    return f"Compendium.{package}.{pack.name}." if pack.form == "compendium" else ""


def _set_uuids(document: Document, prefix: str) -> None:
    """Gives a document and all inside it their UUIDs. Where there is no id, the name stands in."""
    own = f"{document.kind}.{document.id or document.name}"
    document.uuid = posixpath.basename(document.file.name) if document.kind == "Text" else prefix + own
    for child in document.children:
        _set_uuids(child, f"{document.uuid}.")
