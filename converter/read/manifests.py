"""Finds and reads the manifests of modules, systems and worlds."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from converter.foundry.document_types import document_types, names_in, objects_in
from converter.model import File, Package, dig
from converter.read.base import HtmlField
from converter.read.checkouts import PROJECT_FILE, folders_above, is_built, is_for_tests
from converter.read.files import UnreadableError
from converter.read.listing import Tree
from converter.read.structured import read_data

Kind = Literal["module", "system", "world"]

_KINDS: dict[str, Kind] = {"system": "system", "module": "module", "world": "world"}
# A checkout may hold only what its build makes the manifest from: system.yml, system.pf2e.json, module-template.json.
_NAME = re.compile(r"(?:[\w-]+\.)?(module|system|world|manifest)([._-][\w.-]+)?\.(json|ya?ml)(\.template|\.in)?")
_PLACEHOLDER = re.compile(r"[{<%$@#]")
_ONLY_IN_SYSTEMS = ("grid", "gridDistance", "initiative", "primaryTokenAttribute")
_OBSERVER_LEVELS = ("OBSERVER", "OWNER")


@dataclass
class Manifest:
    path: str
    """Within the input."""
    file: File
    kind: Kind
    data: dict[str, Any]
    id: str

    @property
    def needs_id(self) -> bool:
        """Whether it leaves its id for the build to fill in."""
        return not self.id or bool(_PLACEHOLDER.search(self.id))

    @property
    def is_for_tests(self) -> bool:
        return is_for_tests(self.folder)

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def packs(self) -> list[dict[str, Any]]:
        return [pack for pack in objects(self.data.get("packs")) if isinstance(pack.get("name"), str)]

    @property
    def system(self) -> str:
        """The id of the game system that the package is, or is for. Empty unless there is exactly one."""
        if self.kind == "system":
            return self.id
        related = objects(dig(self.data, "relationships.systems"))
        named = self.data.get("system") or self.data.get("systems") or [each.get("id") for each in related]
        only = named[0] if isinstance(named, list) and len(named) == 1 else named
        return only if isinstance(only, str) else ""

    def pack_folders(self) -> dict[str, tuple[str, ...]]:
        """Gives the folders that each pack stands in, by the pack's name."""
        return dict(_pack_folders(self.data.get("packFolders"), ()))


def find_manifests(tree: Tree) -> list[Manifest]:
    """Reads every manifest in an input, the likeliest first. One that cannot be read is added to its faults."""
    paths = [path for path in tree.files if _NAME.fullmatch(path.rpartition("/")[2])]
    manifests = []
    for path in sorted(paths, key=_rank):
        try:
            manifest = _read_manifest(path, tree.files[path])
        except UnreadableError as error:
            # Under any other name it may be something else, and is left to the readers of content.
            if _has_plain_name(path):
                tree.faults.append(error.fault(tree.files.pop(path)))
            continue
        if manifest:
            manifests.append(manifest)
    for manifest in manifests:
        if manifest.needs_id:
            manifest.id = _built_id(manifest, manifests) or _project_name(manifest, tree) or manifest.id
    return [manifest for manifest in manifests if manifest.id]


def _built_id(manifest: Manifest, manifests: list[Manifest]) -> str:
    """Takes the id from the manifest that a build has made from this one."""
    names = [pack["name"] for pack in manifest.packs]
    built = [each for each in manifests if is_built(each.path) and not each.needs_id]
    return next((each.id for each in built if [pack["name"] for pack in each.packs] == names), "")


def _project_name(manifest: Manifest, tree: Tree) -> str:
    """Gives the name in the nearest package.json, without its scope."""
    paths = [posixpath.join(folder, PROJECT_FILE) for folder in folders_above(manifest.path)]
    file = next((tree.files[path] for path in paths if path in tree.files), None)
    try:
        name = dig(read_data(file), "name") if file else None
    except UnreadableError as error:
        tree.faults.append(error.fault(file or manifest.file))
        return ""
    return name.rpartition("/")[2] if isinstance(name, str) else ""


def is_manifest(file: File) -> bool:
    name = posixpath.basename(file.name)
    try:
        return bool(_NAME.fullmatch(name) and _read_manifest(name, file))
    except UnreadableError:
        return False


def _rank(path: str) -> tuple[int, ...]:
    folder, name = posixpath.split(path)
    is_doubtful = is_for_tests(folder), is_built(path), not _kind_in_name(name)
    return *is_doubtful, path.count("/"), name.startswith("world"), not _has_plain_name(path)


def _has_plain_name(path: str) -> bool:
    return posixpath.basename(path).rpartition(".")[0] in _KINDS


def _read_manifest(path: str, file: File) -> Manifest | None:
    data = read_data(file)
    if not isinstance(data, dict) or any(key in data for key in ("_id", "_key", "pages", "content")):
        return None
    stated_id = data.get("id") or data.get("name")
    identifier = stated_id if isinstance(stated_id, str) else ""
    kind = _kind_in_name(posixpath.basename(path))
    # Other tools have a manifest.json too. Unless name and id leave no doubt, it must declare packs.
    is_plainly_one = kind and identifier and not data.keys().isdisjoint(("packs", "title", "version"))
    manifest = Manifest(path, file, kind or _likely_kind(path, data), data, identifier)
    return manifest if is_plainly_one or manifest.packs else None


def _kind_in_name(name: str) -> Kind | None:
    return next((kind for word, kind in _KINDS.items() if name.startswith(word)), None)


def _likely_kind(path: str, data: dict[str, Any]) -> Kind:
    if after_id := _kind_in_name(posixpath.basename(path).partition(".")[2]):
        return after_id
    return "module" if data.keys().isdisjoint(_ONLY_IN_SYSTEMS) else "system"


def objects(value: Any) -> list[dict[str, Any]]:
    """Gives the objects in a list, and nothing if that is no list."""
    return [member for member in value if isinstance(member, dict)] if isinstance(value, list) else []


def _pack_folders(folders: Any, above: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for folder in objects(folders):
        path = (*above, str(folder.get("name", "")))
        if isinstance(packs := folder.get("packs"), list):
            yield from ((str(name), path) for name in packs)
        yield from _pack_folders(folder.get("folders"), path)


def denies_players(pack: dict[str, Any]) -> bool:
    """Whether a pack's entry in a manifest keeps players from reading it."""
    if isinstance(ownership := pack.get("ownership"), dict) and ownership:
        return ownership.get("PLAYER") not in _OBSERVER_LEVELS
    return bool(pack.get("private"))


def html_fields(package: Package) -> Iterator[HtmlField]:
    """Gives the fields that a package declares as HTML, in its manifest or, up to Foundry 11, in template.json."""
    for declared in document_types(package):
        yield from (HtmlField(declared.kind, path) for path in declared.paths("htmlFields"))
    for kind, template in objects_in(package.template):
        yield from (HtmlField(kind, path) for path in names_in(template.get("htmlFields")))
