"""Images and other media that are inside the input, and where their copies go."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from converter.model import Document, File, Package
from converter.write import names
from converter.write.layout import ASSETS

_PICTURES = (".apng", ".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".tiff", ".webp")
_MEDIA = (
    *_PICTURES,
    *(".flac", ".m4a", ".m4v", ".mp3", ".mp4", ".oga", ".ogg", ".ogv", ".opus", ".pdf", ".wav", ".webm"),
)
_DEEPEST = 8


class Assets:
    """Numbers the media files of the input, so that a page can name one before its copy has a place."""

    def __init__(self, packages: Sequence[Package]) -> None:
        self._packages = packages
        self.files = [
            (file, _within(package, name))
            for package in packages
            for name, file in package.files.items()
            if name.lower().endswith(_MEDIA)
        ]
        """Each with its path inside its package."""
        self._numbers = {file.name: number for number, (file, _) in enumerate(self.files)}

    def is_picture(self, number: int) -> bool:
        file, _ = self.files[number]
        return file.name.lower().endswith(_PICTURES)

    def number_of(self, source: str, origin: Document) -> int | None:
        """Finds the file at an address. Only a file that is part of an input is found, so none can lead elsewhere."""
        path = unquote(source.partition("?")[0].partition("#")[0]).replace("\\", "/").lstrip("/")
        kind, identifier, inside = [*path.split("/", 2), "", ""][:3]
        candidates = [
            (package, root + inside)
            for package in self._packages
            if kind in ("modules", "systems", "worlds") and package.id in (identifier, "")
            for root in package.roots
        ]
        own_package = origin.pack.package
        beside = posixpath.join(posixpath.dirname(origin.file.name), "")
        candidates += [(own_package, root + path) for root in (beside, *own_package.roots)]
        for package, name in candidates:
            for spelling in (name, posixpath.normpath(name), f"./{posixpath.normpath(name)}"):
                if spelling in package.files:
                    return self._numbers.get(spelling)
        return None


class Copies:
    """The files that the pages use, each with its place under docs/."""

    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._namers: dict[str, names.Namer] = defaultdict(names.Namer)
        self._paths: dict[int, str] = {}

    def path_of(self, number: int) -> str:
        """Gives the place of an asset, which is copied from then on."""
        if number not in self._paths:
            self._paths[number] = self.reserve(self._assets.files[number][1])
        return self._paths[number]

    def reserve(self, relative: str) -> str:
        """Gives a free place that is as near as is safe to that path inside a package."""
        *folders, name = [part for part in relative.split("/") if part.strip(".")][-_DEEPEST:]
        if folders[:1] == [ASSETS]:
            del folders[0]
        folder = "/".join((ASSETS, *map(names.slug, folders)))
        stem, ending = posixpath.splitext(name)
        return f"{folder}/{self._namers[folder].unique(names.slug(stem))}{ending.lower()}"

    def files(self) -> dict[str, File]:
        return {path: self._assets.files[number][0] for number, path in self._paths.items()}


def _within(package: Package, name: str) -> str:
    roots = [root for root in package.roots if name.startswith(root)]
    return name.removeprefix(max(roots, key=len)) if roots else posixpath.basename(name)
