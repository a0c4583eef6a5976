"""Finds and reads the manifests of modules, systems and worlds."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from converter.model import File, Package, dig
from converter.read.base import HtmlField
from converter.read.files import UnreadableError
from converter.read.listing import Tree
from converter.read.structured import read_data

Kind = Literal["module", "system", "world"]

_KINDS: dict[str, Kind] = {"system": "system", "module": "module", "world": "world"}
# A checkout may hold only what its build makes the manifest from: system.yml, system.pf2e.json, module-template.json.
_NAME = re.compile(r"(module|system|world)([._-][\w.-]+)?\.(json|ya?ml)")
_BUILD_FOLDERS = ("dist", "build")
_OBSERVER_LEVELS = ("OBSERVER", "OWNER")


@dataclass
class Manifest:
    path: str
    """Within the input."""
    file: File
    kind: Kind
    data: dict[str, Any]

    @property
    def id(self) -> str:
        return str(self.data.get("id") or self.data["name"])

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
    return manifests


def is_manifest(file: File) -> bool:
    name = posixpath.basename(file.name)
    try:
        return bool(_NAME.fullmatch(name) and _read_manifest(name, file))
    except UnreadableError:
        return False


def _rank(path: str) -> tuple[bool, int, bool, bool]:
    *folders, name = path.split("/")
    is_built = any(folder in _BUILD_FOLDERS for folder in folders)
    return is_built, len(folders), name.startswith("world"), not _has_plain_name(path)


def _has_plain_name(path: str) -> bool:
    return posixpath.basename(path).rpartition(".")[0] in _KINDS


def _read_manifest(path: str, file: File) -> Manifest | None:
    data = read_data(file)
    if not isinstance(data, dict) or not isinstance(data.get("id") or data.get("name"), str):
        return None
    is_document = any(key in data for key in ("_id", "_key", "pages", "content"))
    if is_document or not any(key in data for key in ("packs", "title", "version")):
        return None
    kind = next(kind for word, kind in _KINDS.items() if posixpath.basename(path).startswith(word))
    return Manifest(path, file, kind, data)


def objects(value: Any) -> list[dict[str, Any]]:
    """Gives the objects in a list of a manifest, and nothing if that is no list."""
    return [member for member in value if isinstance(member, dict)] if isinstance(value, list) else []


def _pack_folders(folders: Any, above: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for folder in objects(folders):
        path = (*above, str(folder.get("name", "")))
        if isinstance(packs := folder.get("packs"), list):
            yield from ((str(name), path) for name in packs)
        yield from _pack_folders(folder.get("folders"), path)


def denies_players(pack: dict[str, Any]) -> bool:
    """Tells whether a pack's entry in a manifest keeps players from reading it."""
    if isinstance(ownership := pack.get("ownership"), dict) and ownership:
        return ownership.get("PLAYER") not in _OBSERVER_LEVELS
    return bool(pack.get("private"))


def html_fields(package: Package) -> Iterator[HtmlField]:
    """Gives the fields that a package declares as HTML, in its manifest or, up to Foundry 11, in template.json."""
    for kind, types in _entries(package.manifest.get("documentTypes")):
        for _, declared in _entries(types):
            yield from (HtmlField(kind, path) for path in _texts(declared.get("htmlFields")))
    for kind, template in _entries(package.template):
        yield from (HtmlField(kind, path) for path in _texts(template.get("htmlFields")))


def _entries(value: Any) -> list[tuple[str, dict[str, Any]]]:
    return [(key, each) for key, each in value.items() if isinstance(each, dict)] if isinstance(value, dict) else []


def _texts(value: Any) -> list[str]:
    return [member for member in value if isinstance(member, str)] if isinstance(value, list) else []
