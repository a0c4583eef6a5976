"""What the names of files and folders in a project's checkout say about them."""

import posixpath
import re
from collections.abc import Iterator

PROJECT_FILE = "package.json"

_BUILD_FOLDERS = frozenset(("dist", "build"))
# A checkout often keeps its manifest one level down, with what is copied into a release.
_RELEASE_FOLDERS = _BUILD_FOLDERS | {"static", "public", "src", "assets"}
_SOURCE_FOLDERS = frozenset(("src", "source", "sources", "_source"))
_TEST_FOLDERS = frozenset(("test", "tests", "__tests__", "fixtures", "cypress", "e2e"))
_ABOUT_THE_PROJECT = re.compile(
    r"(?:readme|changelog|contributing|license|licence|code_of_conduct)(?:[._-][\w-]+)?\.(?:md|txt)"
    r"|(?:package(?:-lock)?|[jt]sconfig(?:\.[\w-]+)?|biome|deno|turbo|nx|lerna)\.json|pnpm-\w+\.yaml"
)


def _folders(path: str) -> list[str]:
    return path.split("/")[:-1]


def folders_above(path: str) -> Iterator[str]:
    """Yields the folders around a path, nearest first, down to the input itself, which is the empty string."""
    while path:
        path = posixpath.dirname(path)
        yield path


def is_built(path: str) -> bool:
    """Whether a path is among what a build writes, where a fix would be lost."""
    return not _BUILD_FOLDERS.isdisjoint(_folders(path))


def is_among_sources(path: str) -> bool:
    return not _SOURCE_FOLDERS.isdisjoint(_folders(path)) and not is_built(path)


def is_for_tests(path: str) -> bool:
    return not _TEST_FOLDERS.isdisjoint(_folders(path))


def is_about_the_project(name: str) -> bool:
    """Whether a file beside a package.json is for the project's developers or their tools."""
    return bool(_ABOUT_THE_PROJECT.fullmatch(name.lower()))


def package_folder(manifest_folder: str) -> str:
    """Gives the folder that a manifest speaks for: its own or, from one such as `src`, the folder above."""
    above, name = posixpath.split(manifest_folder)
    return above if name in _RELEASE_FOLDERS else manifest_folder
