"""Finds the packs that a manifest declares. In a checkout they are seldom where it says."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from converter.model import File
from converter.read.base import Job
from converter.read.checkouts import is_among_sources, is_built, is_for_tests
from converter.read.containers import read_container
from converter.read.leveldb import MARKER
from converter.read.listing import Tree

SOURCE_ENDINGS = (".json", ".yml", ".yaml", ".jsonl")
SOURCE_FOLDERS = ("packs", "source", "packssource", "packssrc")
"""The plain names of the folders in which projects keep the sources of all their packs."""

_FILES_SAMPLED = 5
_ENDING = re.compile(r"\.(?:db|jsonl?|ya?ml)$")
_PUNCTUATION = re.compile(r"[\W_]+")


class Declared(NamedTuple):
    """A pack as its manifest describes it."""

    name: str
    label: str
    kind: str
    paths: list[str]
    """Where its path may lead, without any `.db`."""

    @property
    def names(self) -> list[str]:
        """What its folder or file is likely to be called."""
        return [plain_name(self.name), plain_name(self.paths[0])]

    def other_names(self, package_id: str) -> list[str]:
        """Gives less likely names: its label, and its name without the package's id or marked as a source."""
        names = [*self.names, *(name.removeprefix(plain_name(package_id)) for name in self.names)]
        marked = [name + ending for name in names for ending in ("", "src", "source", "sources")]
        return [*marked, plain_name(self.label.replace("/", " "))]


def plain_name(path: str) -> str:
    """Gives the last step of a path without its ending, case and punctuation."""
    return _PUNCTUATION.sub("", _ENDING.sub("", path.rpartition("/")[2].lower()))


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

    def sources(self, folder: str) -> list[Job]:
        paths = self.below.get(folder, ())
        return [Job(self.files[path]) for path in paths if path.lower().endswith(SOURCE_ENDINGS)]

    def database(self, folder: str) -> Job | None:
        """Finds the LevelDB in that folder, or the NeDB file that it replaced."""
        for name in (folder, f"{folder}.db"):
            if marker := self.files.get(posixpath.join(name, MARKER)):
                own = [path for path in self.below[name] if posixpath.dirname(path) == name]
                return Job(marker, companions=tuple(self.files[path] for path in own))
        return Job(self.files[f"{folder}.db"]) if f"{folder}.db" in self.files else None

    def containers(self, path: str) -> list[Job]:
        """Finds whatever a path holds: one file, a folder of sources or a database."""
        if path in self.files:
            return [Job(self.files[path])]
        database = self.database(path)
        return self.sources(path) or ([database] if database else [])

    @cached_property
    def folders_by_name(self) -> dict[str, list[str]]:
        return _by_name(self.below)

    @cached_property
    def files_by_name(self) -> dict[str, list[str]]:
        return _by_name([path for path in self.files if path.endswith((".db", *SOURCE_ENDINGS))])

    def file_at(self, paths: Collection[str]) -> File | None:
        """Gives the first of those files that exists."""
        return next((self.files[path] for path in paths if path in self.files), None)


def _by_name(paths: Collection[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in paths:
        found[plain_name(path)].append(path)
    return found


class Found(NamedTuple):
    path: str
    jobs: list[Job]


class Rivals(NamedTuple):
    """The other packages of an input, which may own a part of it."""

    ids: set[str]
    folders: list[str]
    """Those that are theirs alone."""

    def own(self, path: str) -> bool:
        return any(holds(folder, path) for folder in self.folders)


class PackFinder:
    """Looks for the packs of one package, under the root of its checkout."""

    def __init__(self, folders: Folders, root: str, manifest_folder: str, own_id: str, rivals: Rivals) -> None:
        self._folders, self._root, self._manifest_folder = folders, root, manifest_folder
        self._own_id, self._rivals = own_id, rivals
        self._found: dict[str, Found] = {}

    def find(self, packs: list[Declared], placed: dict[str, str]) -> dict[str, Found]:
        """Finds each pack that it can. The user's word comes first; then sources, since they can be fixed."""
        self._found = {name: Found(path, self._folders.containers(path)) for name, path in placed.items()}
        self._take_declared_folders(packs)
        self._guess_folders({pack.name: pack.names for pack in packs}, packs)
        for pack in packs:
            if pack.name not in self._found:
                self._take(pack, *next(self._single_containers(pack), Found("", [])))
        self._guess_folders({pack.name: pack.other_names(self._own_id) for pack in packs}, packs)
        if len(packs) == 1:
            self._guess_folders({packs[0].name: SOURCE_FOLDERS}, packs)
        return self._found

    def _take_declared_folders(self, packs: list[Declared]) -> None:
        taken = {job.file.name for found in self._found.values() for job in found.jobs}
        # The deepest first, since one pack's folder may be inside another's.
        for pack in sorted(packs, key=lambda pack: -pack.paths[0].count("/")):
            for folder in (each for path in pack.paths for each in (path, f"{path}.db")):
                # A build's copy of the sources is taken later, by its name, if there is no other.
                is_candidate = not is_built(folder) and not holds(folder, f"{self._manifest_folder}/")
                if is_candidate and pack.name not in self._found:
                    jobs = [job for job in self._folders.sources(folder) if job.file.name not in taken]
                    taken.update(job.file.name for job in jobs)
                    self._take(pack, folder, jobs)

    def _take(self, pack: Declared, path: str, jobs: list[Job]) -> None:
        if jobs:
            self._found[pack.name] = Found(path, jobs)

    def _is_free(self, path: str) -> bool:
        # The folder of the manifest itself often has the name of its only pack.
        if holds(path, f"{self._manifest_folder}/"):
            return False
        return not any(holds(other.path, f"{path}/") or holds(path, other.path) for other in self._found.values())

    def _guess_folders(self, names: Mapping[str, Sequence[str]], packs: list[Declared]) -> None:
        """Takes for each pack that is still missing a folder of documents that has one of its `names`."""
        guesses = [
            (rank, folder.count("/"), folder, pack)
            for pack in packs
            for rank, folder in enumerate(self._named(pack, names[pack.name], self._folders.folders_by_name))
        ]
        # The shallowest first, so that a folder inside one pack is not taken for another.
        for *_, folder, pack in sorted(guesses, key=lambda guess: guess[:2]):
            if pack.name not in self._found and self._is_free(folder):
                jobs = self._folders.sources(folder)
                self._take(pack, folder, jobs if _has_documents(jobs, pack, folder) else [])

    def _single_containers(self, pack: Declared) -> Iterator[Found]:
        """Gives the databases and single files that may be the pack. A file among the sources comes first."""
        files = list(filter(self._is_free, self._named(pack, pack.names, self._folders.files_by_name)))
        folders = filter(self._is_free, self._named(pack, pack.names, self._folders.folders_by_name))
        elsewhere = [path.removesuffix(".db") for path in (*folders, *files) if is_among_packs(path)]
        yield from self._source_files(pack, [path for path in files if is_among_sources(path) and is_among_packs(path)])
        for path in (*pack.paths, *elsewhere):
            if database := self._folders.database(path):
                yield Found(path, [database])
        yield from self._source_files(pack, files)

    def _source_files(self, pack: Declared, paths: list[str]) -> Iterator[Found]:
        for path in paths:
            jobs = [Job(self._folders.files[path])]
            if _has_documents(jobs, pack, path):
                yield Found(path, jobs)

    def _named(self, pack: Declared, names: Sequence[str], by_name: dict[str, list[str]]) -> list[str]:
        """Gives the paths that bear one of the names, the likeliest for the pack first."""
        declared_steps = pack.paths[0].split("/")[::-1]

        def rank(path: str) -> tuple[bool, bool, bool, int, int]:
            steps = _ENDING.sub("", path).split("/")
            shared_end = len(posixpath.commonprefix([steps[::-1], declared_steps]))
            return is_built(path), not is_among_packs(path), self._own_id not in steps, -shared_end, len(steps)

        paths = [path for name in dict.fromkeys(names) if name for path in by_name.get(name, ())]
        own = [path for path in paths if holds(self._root, path) and not self._is_of_another(path)]
        return sorted(own, key=rank)

    def _is_of_another(self, path: str) -> bool:
        """Whether a path belongs to another package, or to the tests of this one."""
        relative = path.removeprefix(self._root)
        steps = posixpath.dirname(relative).split("/")
        # One checkout can build several packages, each from a folder that is named after it.
        is_named_for_rival = self._own_id not in steps and not self._rivals.ids.isdisjoint(steps)
        return is_named_for_rival or self._rivals.own(path) or is_for_tests(relative)


def is_among_packs(path: str) -> bool:
    above = posixpath.dirname(path).lower()
    return any(word in above for word in ("pack", "source", "compendi"))


def _has_documents(jobs: list[Job], pack: Declared, path: str) -> bool:
    """Reads a few of the files to see, since code and translations go by the same names as packs."""
    # A broken file among packs, or with a pack's very name, must be reported and not passed over.
    is_likely = is_among_packs(path) or path.endswith(SOURCE_ENDINGS)
    for job in jobs[:_FILES_SAMPLED]:
        result = read_container(job._replace(kind=pack.kind) if is_among_packs(path) else job)
        is_broken = any(fault.severity == "error" for fault in result.faults)
        if (is_broken and is_likely) or (result.documents and not result.translation):
            return True
    return False
