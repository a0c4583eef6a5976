"""Modules, systems and worlds: what a manifest declares, and where each of its packs really is."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from converter.foundry.classes import PRIMARY
from converter.model import File, Pack, Package
from converter.read.babele import MAPPINGS
from converter.read.base import Job
from converter.read.files import Tree, UnreadableError, read_bytes, read_text, skipped
from converter.read.leveldb import MARKER
from converter.read.sources import flattened
from converter.read.structured import parse_json
from converter.systems.base import dig

MANIFESTS: dict[str, Literal["module", "system", "world"]] = {
    "module.json": "module",
    "system.json": "system",
    "world.json": "world",
}
SOURCE_ENDINGS = (".json", ".yml", ".yaml")

# A checkout often keeps its manifest one level down, with what is copied into a release.
_RELEASE_FOLDERS = ("static", "public", "src", "assets", "dist", "build")
_OBSERVER_LEVELS = ("OBSERVER", "OWNER")
_WORLD_LABELS = {"journal": "Journal", "tables": "Roll Tables"}


@dataclass
class Plan:
    """A package, and the containers that will fill it. A job with no pack gets one by what it turns out to hold."""

    package: Package
    root: str
    jobs: list[tuple[Job, Pack | None]] = field(default_factory=list)


class Folders:
    """The folders of an input, each with the files at any depth below it."""

    def __init__(self, tree: Tree) -> None:
        self.files = tree.files
        self.below: dict[str, list[str]] = defaultdict(list)
        for path in tree.files:
            folder = path
            while folder:
                folder = folder.rpartition("/")[0]
                self.below[folder].append(path)

    def sources(self, folder: str) -> list[File]:
        return [self.files[path] for path in self.below.get(folder, ()) if path.lower().endswith(SOURCE_ENDINGS)]

    def database(self, folder: str) -> Job | None:
        """The LevelDB in that folder, or the NeDB file that it replaced."""
        if marker := self.files.get(posixpath.join(folder, MARKER)):
            return Job(marker, companions=tuple(self.files[path] for path in self.below[folder]))
        return Job(self.files[f"{folder}.db"]) if f"{folder}.db" in self.files else None


def plan_packages(tree: Tree, folders: Folders) -> list[Plan]:
    """A plan for each manifest in the tree. Those that cannot be read are added to its faults."""
    plans: list[Plan] = []
    paths = [path for path in tree.files if posixpath.basename(path) in MANIFESTS]
    for path in sorted(paths, key=lambda path: (path.count("/"), "dist/" in path or "build/" in path)):
        if any(job.file == tree.files[path] for plan in plans for job, pack in plan.jobs if pack):
            continue
        try:
            manifest = parse_json(read_text(tree.files[path]))
        except UnreadableError as error:
            tree.faults.append(error.fault(tree.files.pop(path)))
            continue
        if _is_manifest(manifest):
            plan = _Planner(tree, folders, path, manifest, alone=len(paths) == 1)
            if not any(other.package.id == plan.package.id and _holds(other.root, path) for other in plans):
                plans.append(plan.finished())
    return plans


def _is_manifest(data: Any) -> bool:
    return (
        isinstance(data, dict)
        and isinstance(data.get("id") or data.get("name"), str)
        and any(key in data for key in ("packs", "title", "version"))
        and "_id" not in data
    )


def _holds(folder: str, path: str) -> bool:
    return not folder or path.startswith(f"{folder}/")


def _objects(value: Any) -> list[dict[str, Any]]:
    return [member for member in value if isinstance(member, dict)] if isinstance(value, list) else []


class _Planner:
    def __init__(self, tree: Tree, folders: Folders, path: str, manifest: dict[str, Any], alone: bool) -> None:
        self.tree, self.folders, self.manifest, self.file = tree, folders, manifest, tree.files[path]
        self.home, name = posixpath.split(path)
        identifier = manifest.get("id") or manifest["name"]
        self.package = Package(identifier, str(manifest.get("title") or identifier), MANIFESTS[name])
        self.declared = [pack for pack in _objects(manifest.get("packs")) if isinstance(pack.get("name"), str)]
        self.root = self.home
        if posixpath.basename(self.home) in _RELEASE_FOLDERS:
            self.root = posixpath.dirname(self.home)
        elif alone and self.home and not self._source_folders(self.home) and self._source_folders(""):
            self.root = ""
        self.plan = Plan(self.package, self.root)

    def finished(self) -> Plan:
        files = [self.tree.files[path] for path in self.folders.below[self.root] if path in self.tree.files]
        self.package.files = {file.name: file for file in files}
        self.package.roots = tuple(self.tree.prefix + posixpath.join(root, "") for root in (self.home, self.root))
        self._add_packs()
        if self.package.kind == "world":
            self._add_world()
        self._add_languages()
        taken = {job.file for job, _ in self.plan.jobs}
        self.plan.jobs += [
            (Job(file, system=self._system(), only_translations=True), None)
            for file in files
            if file.name.lower().endswith(".json")
            and (posixpath.basename(file.name).count(".") > 1 or posixpath.basename(file.name) == MAPPINGS)
            and file not in taken
        ]
        return self.plan

    def _system(self, declared: dict[str, Any] | None = None) -> str:
        systems = _objects(dig(self.manifest, "relationships.systems"))
        own = self.package.id if self.package.kind == "system" else self.manifest.get("system")
        found = (declared or {}).get("system") or own or (systems[0].get("id") if len(systems) == 1 else "")
        return found if isinstance(found, str) else ""

    def _inside(self, relative: object) -> list[str]:
        """Where a path from the manifest may be. One that leads out of the input is simply not among its files."""
        path = str(relative).replace("\\", "/").lstrip("/")
        return [posixpath.normpath(posixpath.join(base, path)) for base in (self.home, self.root)]

    def _add_packs(self) -> None:
        shelves = dict(_shelves(self.manifest.get("packFolders"), ()))
        sources = self._source_folders(self.root)
        for declared in self.declared:
            name, kind = declared["name"], declared.get("type") or declared.get("entity")
            pack = Pack(name, str(declared.get("label") or name), self.package, "compendium", shelves.get(name, ()))
            pack.private = _denies_players(declared)
            self.package.packs.append(pack)
            if name in sources:
                jobs = [Job(file) for file in self.folders.sources(sources[name])]
            else:
                paths = self._inside(str(declared.get("path") or f"packs/{name}").rstrip("/").removesuffix(".db"))
                paths += [folder for folder in self.folders.below if self._is_named(folder, name)]
                jobs = list(filter(None, map(self.folders.database, paths)))[:1]
            if not jobs:
                pack.incomplete = True
                self.tree.faults.append(skipped(self.file, f"the pack {name} is declared, but was not found"))
            known = {"kind": kind if isinstance(kind, str) else None, "system": self._system(declared)}
            self.plan.jobs += [(job._replace(**known), pack) for job in jobs]  # type: ignore[arg-type]

    def _is_named(self, folder: str, name: str) -> bool:
        return _holds(self.root, folder) and posixpath.basename(folder).removesuffix(".db") == name

    def _source_folders(self, root: str) -> dict[str, str]:
        """The folder of documents that bears each pack's name. Sources win over a build, as they can be fixed."""
        names = {pack["name"]: pack["name"] for pack in self.declared}
        names = {posixpath.basename(str(p.get("path"))).removesuffix(".db"): p["name"] for p in self.declared} | names
        declared_paths = {path for pack in self.declared for path in self._inside(pack.get("path"))}
        found: dict[str, str] = {}
        for folder in sorted(
            self.folders.below,
            key=lambda each: (each not in declared_paths, "pack" not in each and "source" not in each, each.count("/")),
        ):
            name = names.get(posixpath.basename(folder).removesuffix(".db"))
            inside_another = any(_holds(other, folder) for other in found.values())
            if (
                name
                and name not in found
                and _holds(root, folder)
                and not inside_another
                and self._has_documents(folder)
            ):
                found[name] = folder
        return found

    def _has_documents(self, folder: str) -> bool:
        """Judged by a look at a few files, since code and translations use the same folder names."""
        # The folder `packs/` is not the pack called "packs", nor a package's own folder the pack of its name.
        if _holds(folder, f"{self.home}/"):
            return False
        for file in self.folders.sources(folder)[:5]:
            try:
                data = read_bytes(file)
            except UnreadableError:
                return True
            if b"_id" in data or (b"name" in data and b'"entries"' not in data):
                return True
        return False

    def _add_world(self) -> None:
        for collection, kind in PRIMARY.items():
            if job := self.folders.database(posixpath.join(self.home, "data", collection)):
                pack = Pack(collection, _WORLD_LABELS.get(collection, collection.title()), self.package, "world")
                self.package.packs.append(pack)
                self.plan.jobs.append((job._replace(kind=kind, system=self._system()), pack))

    def _add_languages(self) -> None:
        for language in _objects(self.manifest.get("languages")):
            for file in list(filter(None, map(self.tree.files.get, self._inside(language.get("path")))))[:1]:
                try:
                    labels = flattened(parse_json(read_text(file)))
                    self.package.languages.setdefault(str(language.get("lang")), {}).update(labels)
                except UnreadableError as error:
                    self.tree.faults.append(error.fault(file))


def _shelves(folders: Any, above: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for folder in _objects(folders):
        shelf = (*above, str(folder.get("name", "")))
        packs = folder.get("packs")
        yield from ((str(name), shelf) for name in (packs if isinstance(packs, list) else ()))
        yield from _shelves(folder.get("folders"), shelf)


def _denies_players(declared: dict[str, Any]) -> bool:
    if isinstance(ownership := declared.get("ownership"), dict) and ownership:
        return ownership.get("PLAYER") not in _OBSERVER_LEVELS
    return bool(declared.get("private"))
