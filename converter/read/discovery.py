"""Finds the packs that a manifest declares. In a checkout they are seldom where it says."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from converter.model import File
from converter.read.base import Job
from converter.read.containers import read_container
from converter.read.files import Tree
from converter.read.leveldb import MARKER

_SOURCE_ENDINGS = (".json", ".yml", ".yaml")
_FILES_SAMPLED = 5


class Declared(NamedTuple):
    name: str
    paths: list[str]
    """Where its path may lead, without any `.db`."""


def holds(folder: str, path: str) -> bool:
    return not folder or path.startswith(f"{folder}/")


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
        paths = (path for path in self.below.get(folder, ()) if path.lower().endswith(_SOURCE_ENDINGS))
        return [self.files[path] for path in paths if path in self.files]

    def database(self, folder: str) -> Job | None:
        """The LevelDB in that folder, or the NeDB file that it replaced."""
        if marker := self.files.get(posixpath.join(folder, MARKER)):
            return Job(marker, companions=tuple(self.files[path] for path in self.below[folder] if path in self.files))
        return Job(self.files[f"{folder}.db"]) if f"{folder}.db" in self.files else None

    def named(self, pack: Declared, root: str) -> list[str]:
        """Those that bear the pack's name or its path's, the likeliest first."""
        names = (pack.name, posixpath.basename(pack.paths[0]))
        found = (each for each in self.below if posixpath.basename(each).removesuffix(".db") in names)

        def rank(folder: str) -> tuple[bool, int, int]:
            steps = folder.removesuffix(".db").split("/")
            shared_end = len(posixpath.commonprefix([steps[::-1], pack.paths[0].split("/")[::-1]]))
            return not _is_among_packs(folder), -shared_end, len(steps)

        return sorted((folder for folder in found if holds(root, folder)), key=rank)


def find_packs(folders: Folders, packs: list[Declared], root: str, home: str) -> dict[str, list[Job]]:
    """The containers of each pack that is found. Sources win over a build, since they can be fixed."""
    sources: dict[str, str] = {}

    def is_free(folder: str) -> bool:
        # The folder of the manifest itself often has the name of its only pack.
        return not holds(folder, f"{home}/") and not any(holds(other, f"{folder}/") for other in sources.values())

    for pack in packs:
        paths = (folder for path in pack.paths for folder in (path, f"{path}.db"))
        if folder := next((each for each in paths if folders.sources(each) and is_free(each)), None):
            sources[pack.name] = folder
    # The shallowest first, so that a folder inside one pack is not taken for another.
    guesses = [(rank, folder, pack) for pack in packs for rank, folder in enumerate(folders.named(pack, root))]
    for _, folder, pack in sorted(guesses, key=lambda guess: (guess[0], guess[1].count("/"))):
        if pack.name not in sources and is_free(folder) and _has_documents(folders, folder):
            sources[pack.name] = folder
    return {name: jobs for name, jobs in _containers(folders, packs, sources, root) if jobs}


def _containers(
    folders: Folders, packs: list[Declared], sources: dict[str, str], root: str
) -> Iterator[tuple[str, list[Job]]]:
    for pack in packs:
        if pack.name in sources:
            yield pack.name, list(map(Job, folders.sources(sources[pack.name])))
        else:
            elsewhere = filter(_is_among_packs, folders.named(pack, root))
            yield pack.name, list(filter(None, map(folders.database, (*pack.paths, *elsewhere))))[:1]


def _is_among_packs(folder: str) -> bool:
    above = posixpath.dirname(folder).lower()
    return any(word in above for word in ("pack", "source", "compendi"))


def _has_documents(folders: Folders, folder: str) -> bool:
    """Code and translations use the same folder names, so a few files are read to see."""
    for haul in (read_container(Job(file)) for file in folders.sources(folder)[:_FILES_SAMPLED]):
        # A broken file among packs must be reported, not passed over.
        is_broken = _is_among_packs(folder) and any(fault.severity == "error" for fault in haul.faults)
        if is_broken or (haul.documents and not haul.translation):
            return True
    return False
