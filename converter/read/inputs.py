"""From the paths that the user gave to packages full of documents."""

import posixpath
from collections.abc import Iterator, Sequence
from pathlib import Path

from converter.foundry.classes import PRIMARY, PRIVATE_COLLECTIONS
from converter.model import Document, Fault, File, Pack, Package
from converter.read.base import Haul, Job
from converter.read.containers import ENDINGS, read_container
from converter.read.discovery import Folders
from converter.read.files import STDIN, Tree, UnreadableError, list_input, skipped
from converter.read.leveldb import MARKER
from converter.read.manifests import MANIFESTS, Plan, plan_packages
from converter.workers import Workers

# A directory with one of these files is a folder within a pack, and not a pack of its own.
_FOLDER_FILES = ("_folder", "_container", "_adventure")


def read_packages(
    paths: Sequence[str], workers: Workers, wholes: Sequence[str] = ()
) -> tuple[list[Package], list[Fault]]:
    """A path inside one of `wholes` is read as the part of that package which it is."""
    loose = Package("", "", "loose")
    plans: list[tuple[Plan, Tree]] = []
    faults: list[Fault] = []
    for given, only in _grouped(paths, wholes).items():
        tree = list_input(given)
        folders = Folders(tree)
        found = [] if tree.single else plan_packages(tree, folders)
        found.append(_plan_loose(tree, folders, found, loose))
        if only is not None:
            tree.faults.clear()
            for plan in found:
                plan.jobs = [(job, pack) for job, pack in plan.jobs if _is_among(job.file, only)]
        plans += [(plan, tree) for plan in found]
        faults += tree.faults
    if len(paths) > 1:
        _drop_repeats([plan for plan, _ in plans])
    # Large files keep together in folders. Mixed by name, they do not all fall to one worker.
    jobs = sorted((job for plan, _ in plans for job, _ in plan.jobs), key=lambda job: posixpath.basename(job.file.name))
    hauls = workers.each("Reading", read_container, jobs)
    with_loose = {tree.prefix for plan, tree in plans if plan.package is loose and plan.jobs and not tree.single}
    undeclared: dict[tuple[str, ...], Pack] = {}
    for plan, tree in plans:
        faults += _Filler(plan, tree, hauls, undeclared, name_the_input=len(with_loose) > 1).fill()
    packages = [package for package in dict.fromkeys(plan.package for plan, _ in plans) if package is not loose]
    return [*packages, *([loose] if loose.packs or loose.languages else [])], faults


def _grouped(paths: Sequence[str], wholes: Sequence[str]) -> dict[str, set[Path] | None]:
    """The inputs to list, each with the parts of it that were asked for, or None for all of it."""
    groups: dict[str, set[Path] | None] = {}
    for given in paths:
        path = Path(given).absolute()
        whole = next((each for each in wholes if Path(each).resolve() in path.resolve().parents), None)
        if whole and given != STDIN and path.exists():
            if (parts := groups.setdefault(whole, set())) is not None:
                parts.add(path.resolve())
        else:
            # A manifest stands for its package, and any file of a LevelDB for the database.
            stands_for_folder = path.is_file() and (path.name in MANIFESTS or (path.parent / MARKER).is_file())
            groups[str(Path(given).parent) if stands_for_folder else given] = None
    return groups


def _is_among(file: File, parts: set[Path]) -> bool:
    path = file.path.resolve() if file.path else Path()
    return path in parts or not parts.isdisjoint(path.parents)


def _drop_repeats(plans: list[Plan]) -> None:
    """A file that two paths lead to is read once, as part of its package if it has one."""
    seen = set()
    for plan in sorted(plans, key=lambda plan: plan.package.kind == "loose"):
        places = [(job.file.path.resolve(), job.file.member) if job.file.path else job for job, _ in plan.jobs]
        plan.jobs = [job for job, place in zip(plan.jobs, places, strict=True) if place not in seen]
        seen.update(places)


def _plan_loose(tree: Tree, folders: Folders, packages: list[Plan], loose: Package) -> Plan:
    plan = Plan(loose, "")
    claimed = {path for each in packages for path in folders.below[each.root]}
    unclaimed = {path: file for path, file in tree.files.items() if path not in claimed}
    loose.files.update((file.name, file) for file in unclaimed.values())
    loose.roots += () if tree.single else (tree.prefix,)
    for path, file in unclaimed.items():
        folder, name = posixpath.split(path)
        database = folder if name == MARKER else path.removesuffix(".db") if path.endswith(".db") else None
        if database is not None and posixpath.basename(tree.prefix + database) in PRIVATE_COLLECTIONS:
            tree.faults.append(skipped(file, "users, settings and chat are never read"))
        elif database is not None and (job := folders.database(database)):
            plan.jobs += [(job, None)] if job.file == file else []
        elif name.lower() != "thumbs.db" and (tree.single or name.lower().endswith(ENDINGS)):
            plan.jobs.append((Job(file), None))
        elif name.lower().endswith(".zip"):
            tree.faults.append(skipped(file, "an archive is read only when it is named itself"))
    return plan


class _Filler:
    """Puts what was read into the packs of one plan."""

    def __init__(
        self,
        plan: Plan,
        tree: Tree,
        hauls: dict[Job, Haul],
        undeclared: dict[tuple[str, ...], Pack],
        name_the_input: bool,
    ) -> None:
        self._plan, self._tree, self._hauls, self._undeclared = plan, tree, hauls, undeclared
        self._top = (Path(tree.prefix).resolve().name,) if name_the_input and not tree.single else ()
        self._subfolders = {
            posixpath.dirname(path)
            for path in tree.files
            if posixpath.basename(path).lower().rpartition(".")[0] in _FOLDER_FILES
        }

    def fill(self) -> list[Fault]:
        faults: list[Fault] = []
        included = {name for job, _ in self._plan.jobs for name in self._include(job, faults)}
        for job, declared in self._plan.jobs:
            haul = self._hauls[job]
            if job.file.name in included:
                continue
            faults += haul.faults
            if haul.labels is not None and not declared:
                language = posixpath.basename(job.file.name).removesuffix(".json")
                self._plan.package.languages.setdefault(language, {}).update(haul.labels)
            if declared and not haul.documents and any(fault.severity == "error" for fault in haul.faults):
                declared.incomplete = True
            if haul.documents:
                pack = declared if declared and not haul.translation else self._pack_for(job, haul)
                for document in haul.documents:
                    pack.add(document)
                    _name(document, _prefix(pack))
        self._share_settings()
        return faults

    def _share_settings(self) -> None:
        for job, _ in self._plan.jobs:
            shared, folder = self._hauls[job].for_its_folder, posixpath.dirname(job.file.name)
            for key, pack in self._undeclared.items() if shared else ():
                if shared and pack.form == "translation" and f"{key[0]}/".startswith(posixpath.join(folder, "")):
                    pack.mapping = shared.mapping | pack.mapping
                    pack.folder_names = shared.folder_names | pack.folder_names

    def _include(self, job: Job, faults: list[Fault]) -> Iterator[str]:
        """Reads the files of an expanded Adventure into it, now that their classes are known."""
        for adventure, kind, relative in self._hauls[job].includes:
            folder = posixpath.dirname(job.file.name.removeprefix(self._tree.prefix))
            if file := self._tree.files.get(posixpath.normpath(posixpath.join(folder, relative))):
                haul = read_container(Job(file, kind, adventure.system))
                faults += haul.faults
                for document in haul.documents:
                    adventure.adopt(document)
                yield from [file.name] if file.name != job.file.name else []
            else:
                faults.append(UnreadableError(f"it lists {relative}, which is not in the input").fault(job.file))

    def _pack_for(self, job: Job, haul: Haul) -> Pack:
        package = self._plan.package
        folder, name = posixpath.split(job.file.name.removeprefix(self._tree.prefix))
        shelf = (*self._top, *filter(None, folder.split("/"))) if package.kind == "loose" else ()
        key: tuple[str, ...]
        if translation := haul.translation:
            identifier = name.rpartition(".")[0] if haul.documents[0].file.syntax != "text" else ""
            label = translation.label or identifier.rpartition(".")[2]
            pack = Pack(identifier, label, package, "translation", shelf or (posixpath.basename(folder),))
            pack.mapping, pack.folder_names = translation.mapping, translation.folder_names
            # One pack in one folder is one translation, even if it was pasted in pieces.
            key = (posixpath.dirname(job.file.name), identifier, pack.form)
        elif haul.from_pack:
            while folder in self._subfolders and folder:
                folder, shelf = posixpath.dirname(folder), shelf[:-1]
            if name.lower().endswith(".db"):
                folder, shelf = posixpath.join(folder, name[:-3]), (*shelf, name[:-3])
            key = (self._tree.prefix + folder, "unlisted")
            place = Path(key[0]).resolve()
            # A world's collections are known by where they are, and its ownership counts even without its manifest.
            in_world = (
                place.parent.name == "data" and place.name in PRIMARY and haul.documents[0].file.syntax == "database"
            )
            pack = Pack(place.name, "", package, "world" if in_world else "unlisted", shelf)
        else:
            key = (self._tree.prefix + folder, "loose")
            pack = Pack("", "", package, "loose", shelf)
        if key not in self._undeclared:
            self._undeclared[key] = pack
            package.packs.append(pack)
        return self._undeclared[key]


def _prefix(pack: Pack) -> str:
    package = "world" if pack.package.kind == "world" else pack.package.id
    return f"Compendium.{package}.{pack.name}." if pack.form == "compendium" else ""


def _name(document: Document, prefix: str) -> None:
    """Gives it and all inside it their UUIDs. Where there is no id, the name stands in."""
    own = f"{document.kind}.{document.id or document.name}"
    document.uuid = posixpath.basename(document.file.name) if document.kind == "Text" else prefix + own
    for child in document.children:
        _name(child, f"{document.uuid}.")
