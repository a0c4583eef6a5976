"""Decides which files of an input are read, and into which package and pack each goes."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from converter.foundry.classes import PRIMARY, PRIVATE_COLLECTIONS
from converter.model import Fault, File, Pack, Package
from converter.read.babele import MAPPING_FILES
from converter.read.base import Job
from converter.read.checkouts import PROJECT_FILE, folders_above, is_about_the_project, package_folder
from converter.read.containers import ENDINGS
from converter.read.discovery import (
    SOURCE_ENDINGS,
    SOURCE_FOLDERS,
    Declared,
    Folders,
    Found,
    PackFinder,
    Rivals,
    holds,
    is_among_packs,
    plain_name,
)
from converter.read.files import UnreadableError, skipped
from converter.read.leveldb import MARKER
from converter.read.listing import Tree
from converter.read.manifests import Manifest, denies_players, find_manifests, objects
from converter.read.sources import flattened
from converter.read.structured import read_data

_WORLD_LABELS = {"journal": "Journal", "tables": "Roll Tables"}
# Some builds make documents from these, each in its own way.
_OTHER_SOURCE_ENDINGS = (".md", ".html", ".toml", ".json5", ".jsonc", ".csv")
_OFFICE_ENDINGS = (".pdf", ".docx", ".doc", ".odt", ".rtf", ".epub")


@dataclass
class Plan:
    """A package, and the containers that will fill it. A job with no pack gets one by what it turns out to hold."""

    package: Package
    tree: Tree
    root: str = ""
    jobs: list[tuple[Job, Pack | None]] = field(default_factory=list)


def plan_input(tree: Tree, loose: Package, pack_places: Mapping[str, str]) -> list[Plan]:
    """Makes a plan for each package in an input, and a last one that adds all other files to `loose`."""
    manifests = [] if tree.single else find_manifests(tree)
    folders = Folders(tree)
    placed = _places_within(tree, pack_places)
    plans: list[Plan] = []
    for manifest in manifests:
        if not any(_covers(plan, manifest) for plan in plans):
            plans.append(_PackagePlanner(tree, folders, manifest, manifests, placed).plan)
    for name in sorted(placed.keys() - {pack.name for plan in plans for pack in plan.package.packs}):
        reason = f"[packs] in compendium.toml places the pack {name} here, but no manifest declares it"
        tree.faults.append(skipped(File(tree.prefix + placed[name]), reason))
    return [*plans, _plan_loose(tree, folders, plans, loose)]


def _places_within(tree: Tree, places: Mapping[str, str]) -> dict[str, str]:
    """Gives those of the user's places for packs that are in this input, as paths within it."""
    within = {}
    for name, place in places.items():
        path = Path(place).resolve()
        if tree.location and tree.location in path.parents:
            within[name] = path.relative_to(tree.location).as_posix()
    return within


def _covers(plan: Plan, manifest: Manifest) -> bool:
    """Whether a manifest is a copy of the plan's own, a part of its tests, or a file in one of its packs."""
    if holds(plan.root, manifest.path) and (plan.package.id == manifest.id or manifest.is_for_tests):
        return True
    return any(job.file.name == manifest.file.name for job, pack in plan.jobs if pack)


class _PackagePlanner:
    """Plans the package of one manifest. What is missing or unreadable is added to the faults of the input."""

    def __init__(
        self, tree: Tree, folders: Folders, manifest: Manifest, manifests: list[Manifest], placed: dict[str, str]
    ) -> None:
        self._tree, self._folders, self._manifest, self._placed = tree, folders, manifest, placed
        self._rival_manifests = _rival_manifests(manifest, manifests)
        self._rivals = _as_rivals(manifest, self._rival_manifests)
        # A world may carry a module's manifest too, to be released as either.
        twins = [each for each in manifests if (each.id, each.folder) == (manifest.id, manifest.folder)]
        self._world = next((each for each in twins if each.kind == "world"), None)
        self._system = next((each.system for each in twins if each.system), "")
        self._declared = _packs_by_name([manifest, self._world or manifest])
        self._package = Package(manifest.id, str(manifest.data.get("title") or manifest.id), manifest.kind)
        self._root, self._found = self._root_and_packs()
        self.plan = Plan(self._package, tree, self._root)
        self._describe_package()
        self._add_packs()
        self._add_world()
        self._add_unlisted_sources()
        self._add_translations()
        self._note_undeclared_packs()

    def _root_and_packs(self) -> tuple[str, dict[str, Found]]:
        """Finds the packs. If there are none near the manifest, the whole input is searched."""
        root = self._checkout_root()
        found = self._find_packs(root)
        if found or not root:
            return root, found
        elsewhere = self._find_packs("")
        if self._rivals.ids:
            return root, {name: each for name, each in elsewhere.items() if self._manifest.id in each.path.split("/")}
        return "" if elsewhere else root, elsewhere

    def _checkout_root(self) -> str:
        """Finds the folder that holds the whole package: the manifest's own, or that of the project around it."""
        home = self._manifest.folder
        for folder in folders_above(self._manifest.path):
            is_project = posixpath.join(folder, PROJECT_FILE) in self._tree.files
            is_shared = any(holds(folder, rival.path) for rival in self._rival_manifests)
            if is_project and (folder == home or not is_shared):
                return folder
        return package_folder(home)

    def _bases(self, root: str) -> list[str]:
        """Gives the folders that a path in the manifest may start from, nearest first."""
        return [folder for folder in folders_above(self._manifest.path) if holds(root, f"{folder}/")]

    def _paths_for(self, relative: object, root: str) -> list[str]:
        """Gives the places that a path in the manifest may mean. One outside the input matches no file."""
        path = str(relative).replace("\\", "/").strip("/")
        # Old manifests may give the address on Foundry's server.
        spellings = dict.fromkeys((path.removeprefix(f"{self._manifest.kind}s/{self._manifest.id}/"), path))
        return [posixpath.normpath(posixpath.join(base, each)) for each in spellings for base in self._bases(root)]

    def _as_declared(self, pack: dict[str, Any], root: str) -> Declared:
        path = str(pack.get("path") or f"packs/{pack['name']}").removesuffix(".db")
        kind = str(pack.get("type") or pack.get("entity") or "")
        return Declared(pack["name"], str(pack.get("label") or pack["name"]), kind, self._paths_for(path, root))

    def _find_packs(self, root: str) -> dict[str, Found]:
        finder = PackFinder(self._folders, root, self._manifest.folder, self._manifest.id, self._rivals)
        placed = {name: path for name, path in self._placed.items() if name in self._declared}
        return finder.find([self._as_declared(pack, root) for pack in self._declared.values()], placed)

    def _describe_package(self) -> None:
        package, bases = self._package, self._bases(self._root)
        package.manifest, package.manifest_file = self._manifest.data, self._manifest.file
        files = [self._tree.files[path] for path in self._folders.below[self._root]]
        package.files = {file.name: file for file in files}
        copied = [posixpath.join(self._root, name) for name in ("static", "public")]
        roots = [*bases[:-1], *(folder for folder in copied if folder in self._folders.below), self._root]
        package.roots = tuple(self._tree.prefix + posixpath.join(root, "") for root in dict.fromkeys(roots))
        if package.kind == "system":
            template = self._read(self._built_from("template.json"))
            package.template = template if isinstance(template, dict) else {}
        for language in objects(self._manifest.data.get("languages")):
            code, file = str(language.get("lang")), self._built_from(str(language.get("path")))
            if file and (labels := self._read(file)) is not None:
                package.languages.setdefault(code, {}).update(flattened(labels))
                package.language_files.append((code, file))

    def _built_from(self, relative: str) -> File | None:
        """Finds a JSON file of the package, or the YAML that a build makes it from."""
        stems = [path.removesuffix(".json") for path in self._paths_for(relative, self._root)]
        return self._folders.file_at([stem + ending for ending in (*SOURCE_ENDINGS, "") for stem in stems])

    def _read(self, file: File | None) -> Any:
        try:
            return read_data(file) if file else None
        except UnreadableError as error:
            self._tree.faults.append(error.fault(file or self._manifest.file))
            return None

    def _add_packs(self) -> None:
        pack_folders = self._manifest.pack_folders()
        for name, entry in self._declared.items():
            declared = self._as_declared(entry, self._root)
            pack = Pack(name, declared.label, self._package, "compendium", pack_folders.get(name, ()))
            pack.kind, pack.private = declared.kind, denies_players(entry)
            self._package.packs.append(pack)
            jobs = self._found[name].jobs if name in self._found else []
            pack.incomplete = not jobs
            pack.missing = not jobs and not self._is_excluded(declared)
            if pack.missing:
                self._tree.faults.append(self._not_found(declared))
            elif jobs:
                self._note_other_sources(self._found[name].path)
            system = entry["system"] if entry.get("system") and isinstance(entry["system"], str) else self._system
            self.plan.jobs += [(Job(job.file, pack.kind, system, job.companions), pack) for job in jobs]

    def _is_excluded(self, pack: Declared) -> bool:
        """Whether a pack that was not found is one that the user left out."""
        if pack.name in self._placed:
            return self._tree.is_excluded(self._placed[pack.name])
        return any(plain_name(step) in pack.names for path in self._tree.excluded for step in path.split("/"))

    def _note_other_sources(self, folder: str) -> None:
        for path in self._folders.below.get(folder, ()):
            if path.endswith(_OTHER_SOURCE_ENDINGS) and not is_about_the_project(posixpath.basename(path)):
                reason = "the sources of a pack are read only as JSON or YAML"
                self._tree.faults.append(skipped(self._tree.files[path], reason))

    def _not_found(self, pack: Declared) -> Fault:
        name = pack.name
        if name in self._placed:
            cause = f"[packs] in compendium.toml places the pack {name} here, but there is no pack or source file"
            return UnreadableError(cause).fault(File(self._tree.prefix + self._placed[name]))
        for folder in pack.paths:
            if any(path.endswith(".ldb") for path in self._folders.below.get(folder, ())):
                cause = f"the database has no file {MARKER}; check that .gitignore does not leave it out"
                return UnreadableError(cause).fault(File(self._tree.prefix + folder))
        fault = skipped(self._manifest.file, f"the pack {name} is declared, but was not found")
        return replace(fault, suggestion="If its sources are here, give their place under [packs] in compendium.toml.")

    def _add_world(self) -> None:
        if not self._world:
            return
        for collection, kind in PRIMARY.items():
            if jobs := self._folders.containers(posixpath.join(self._world.folder, "data", collection)):
                pack = Pack(collection, _WORLD_LABELS.get(collection, collection.title()), self._package, "world")
                pack.kind = kind
                self._package.packs.append(pack)
                self.plan.jobs += [(Job(job.file, kind, self._system, job.companions), pack) for job in jobs]

    def _add_unlisted_sources(self) -> None:
        """Adds the sources of a package whose manifest declares no packs, because its build adds them."""
        if self._declared or self._world:
            return
        for path in self._folders.below[self._root]:
            *folders, name = path.removeprefix(self._root).split("/")
            is_source = name.lower().endswith(SOURCE_ENDINGS) and not _is_babele_name(name)
            is_in_packs = any(plain_name(folder) in SOURCE_FOLDERS for folder in folders)
            if is_source and is_in_packs and not self._rivals.own(path):
                self.plan.jobs.append((Job(self._tree.files[path], system=self._system), None))

    def _add_translations(self) -> None:
        """Adds the files that may be Babele's. Reading shows which of them are."""
        taken = {job.file.name for job, _ in self.plan.jobs}
        for path, file in self._package.files.items():
            name = path.rpartition("/")[2]
            if (_is_babele_name(name) or name in MAPPING_FILES) and path not in taken:
                self.plan.jobs.append((Job(file, system=self._system, only_translations=True), None))

    def _note_undeclared_packs(self) -> None:
        """Notes each folder of sources that stands beside the packs, but is none of them."""
        found = [each.path for each in self._found.values()]
        parents = {posixpath.dirname(path) for path in found if is_among_packs(path)}
        names = {name for pack in self._declared.values() for name in self._as_declared(pack, self._root).names}
        for folder in list(self._folders.below):
            if self._rivals.ids or posixpath.dirname(folder) not in parents or plain_name(folder) in names:
                continue
            if self._folders.sources(folder) and not any(holds(folder, f"{path}/") for path in found):
                self._tree.faults.append(skipped(File(self._tree.prefix + folder), "no declared pack has this folder"))


def _rival_manifests(own: Manifest, manifests: list[Manifest]) -> list[Manifest]:
    """Gives the other packages that may own a part of the input. One with no packs, or made for tests, yields."""
    others = [each for each in manifests if each.id != own.id and (own.is_for_tests or not each.is_for_tests)]
    return [each for each in others if each.packs or not own.packs]


def _as_rivals(own: Manifest, others: list[Manifest]) -> Rivals:
    folders = [package_folder(each.folder) for each in others]
    return Rivals({each.id for each in others}, [folder for folder in folders if not holds(folder, own.path)])


def _packs_by_name(manifests: list[Manifest]) -> dict[str, dict[str, Any]]:
    packs: dict[str, dict[str, Any]] = {}
    for manifest in manifests:
        for pack in manifest.packs:
            packs.setdefault(pack["name"], pack)
    return packs


def _plan_loose(tree: Tree, folders: Folders, packages: list[Plan], loose: Package) -> Plan:
    plan = Plan(loose, tree)
    claimed = {path for each in packages for path in folders.below[each.root]}
    if not tree.single:
        loose.roots += (tree.prefix,)
    for path, file in tree.files.items():
        if path not in claimed:
            loose.files[file.name] = file
            if job := _loose_job(tree, folders, path):
                plan.jobs.append((job, None))
    plan.jobs += [(Job(file, only_translations=True), None) for file in _mappings_nearby(plan)]
    return plan


def _is_babele_name(name: str) -> bool:
    """Whether a file is named `<package>.<pack>.json`."""
    return name.lower().endswith(".json") and name.count(".") > 1


def _mappings_nearby(plan: Plan) -> Iterator[File]:
    """Finds the mappings that Babele would apply to loose translations, but that are just outside the input."""
    tree = plan.tree
    at_top = [job.file for job, _ in plan.jobs if "/" not in job.file.name.removeprefix(tree.prefix)]
    paths = [file.path for file in at_top if file.path and not file.member and _is_babele_name(file.path.name)]
    if not paths:
        return
    for relative in (*MAPPING_FILES, *(f"../{name}" for name in MAPPING_FILES)):
        if relative not in tree.files and (paths[0].parent / relative).is_file():
            yield File(tree.prefix + relative, str(paths[0].parent / relative))


def _loose_job(tree: Tree, folders: Folders, path: str) -> Job | None:
    file, name = tree.files[path], posixpath.basename(path)
    if name == MARKER or name.endswith(".db"):
        return _loose_database(tree, folders, path)
    if tree.single:
        return Job(file)
    if is_about_the_project(name) and posixpath.join(posixpath.dirname(path), PROJECT_FILE) in tree.files:
        if not name.endswith(SOURCE_ENDINGS):
            tree.faults.append(skipped(file, f"beside a {PROJECT_FILE}, it is read only when you name it itself"))
        return None
    if name.lower().endswith(ENDINGS):
        return Job(file)
    if name.lower().endswith(".zip"):
        tree.faults.append(skipped(file, "an archive is read only when you name it itself"))
    elif name.lower().endswith(_OFFICE_ENDINGS):
        reason = f"the text of a .{name.rpartition('.')[2]} file cannot be read; save it as HTML or Markdown"
        tree.faults.append(skipped(file, reason))
    return None


def _loose_database(tree: Tree, folders: Folders, path: str) -> Job | None:
    file, (folder, name) = tree.files[path], posixpath.split(path)
    database = folder if name == MARKER else path.removesuffix(".db")
    if posixpath.basename((tree.prefix + database).rstrip("/")) in PRIVATE_COLLECTIONS:
        tree.faults.append(skipped(file, "users, settings and chat are never read"))
        return None
    job = folders.database(database)
    # Windows keeps its thumbnails in a .db. A NeDB file beside a LevelDB is the older of the two.
    return job if job and job.file == file and name.lower() != "thumbs.db" else None
