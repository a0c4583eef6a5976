"""Modules, systems and worlds: what a manifest declares."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from converter.foundry.classes import PRIMARY
from converter.model import Pack, Package, dig
from converter.read.babele import MAPPINGS
from converter.read.base import Job
from converter.read.discovery import Declared, Folders, find_packs, holds
from converter.read.files import Tree, UnreadableError, read_text, skipped
from converter.read.sources import flattened
from converter.read.structured import parse_json

MANIFESTS: dict[str, Literal["module", "system", "world"]] = {
    "module.json": "module",
    "system.json": "system",
    "world.json": "world",
}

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
            if not any(other.package.id == plan.package.id and holds(other.root, path) for other in plans):
                plans.append(plan.finished())
    return plans


def _is_manifest(data: Any) -> bool:
    return (
        isinstance(data, dict)
        and isinstance(data.get("id") or data.get("name"), str)
        and any(key in data for key in ("packs", "title", "version"))
        and "_id" not in data
    )


def _objects(value: Any) -> list[dict[str, Any]]:
    return [member for member in value if isinstance(member, dict)] if isinstance(value, list) else []


class _Planner:
    def __init__(self, tree: Tree, folders: Folders, path: str, manifest: dict[str, Any], alone: bool) -> None:
        self.tree, self.folders, self.manifest, self.file = tree, folders, manifest, tree.files[path]
        self.home, name = posixpath.split(path)
        identifier = manifest.get("id") or manifest["name"]
        self.package = Package(identifier, str(manifest.get("title") or identifier), MANIFESTS[name])
        self.package.manifest, self.package.manifest_file = manifest, self.file
        self.declared = [pack for pack in _objects(manifest.get("packs")) if isinstance(pack.get("name"), str)]
        self.root = posixpath.dirname(self.home) if posixpath.basename(self.home) in _RELEASE_FOLDERS else self.home
        self.found = self._found(self.root)
        if alone and self.root and not self.found and (elsewhere := self._found("")):
            self.root, self.found = "", elsewhere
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

    def _inside(self, relative: object, root: str) -> list[str]:
        """Where a path from the manifest may be. One that leads out of the input is simply not among its files."""
        path = str(relative).replace("\\", "/").strip("/")
        return [posixpath.normpath(posixpath.join(base, path)) for base in (self.home, root)]

    def _found(self, root: str) -> dict[str, list[Job]]:
        paths = {pack["name"]: str(pack.get("path") or f"packs/{pack['name']}") for pack in self.declared}
        packs = [Declared(name, self._inside(path.removesuffix(".db"), root)) for name, path in paths.items()]
        return find_packs(self.folders, packs, root, self.home)

    def _add_packs(self) -> None:
        shelves = dict(_shelves(self.manifest.get("packFolders"), ()))
        for declared in self.declared:
            name, kind = declared["name"], str(declared.get("type") or declared.get("entity") or "")
            pack = Pack(name, str(declared.get("label") or name), self.package, "compendium", shelves.get(name, ()))
            pack.private, pack.incomplete = _denies_players(declared), name not in self.found
            self.package.packs.append(pack)
            if pack.incomplete:
                self.tree.faults.append(skipped(self.file, f"the pack {name} is declared, but was not found"))
            system = self._system(declared)
            self.plan.jobs += [(job._replace(kind=kind, system=system), pack) for job in self.found.pop(name, ())]

    def _add_world(self) -> None:
        for collection, kind in PRIMARY.items():
            if job := self.folders.database(posixpath.join(self.home, "data", collection)):
                pack = Pack(collection, _WORLD_LABELS.get(collection, collection.title()), self.package, "world")
                self.package.packs.append(pack)
                self.plan.jobs.append((job._replace(kind=kind, system=self._system()), pack))

    def _add_languages(self) -> None:
        for language in _objects(self.manifest.get("languages")):
            for file in list(filter(None, map(self.tree.files.get, self._inside(language.get("path"), self.root))))[:1]:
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
