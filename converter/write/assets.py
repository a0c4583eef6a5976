"""Images and other media that are inside the input, and where their copies go."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from converter.model import Document, File, Package
from converter.write import names
from converter.write.layout import ASSETS

_MEDIA = (
    *(".apng", ".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".tiff", ".webp"),
    *(".flac", ".m4a", ".m4v", ".mp3", ".mp4", ".oga", ".ogg", ".ogv", ".opus", ".pdf", ".wav", ".webm"),
)
_DEEPEST = 8


class Assets:
    def __init__(self, packages: Sequence[Package]) -> None:
        self._packages = packages
        self._numbers: dict[File, int] = {}
        self._namers: dict[str, names.Namer] = defaultdict(names.Namer)
        self.copies: list[tuple[File, str]] = []
        """Each with its path under docs/."""

    def number_of(self, source: str, origin: Document) -> int | None:
        """Only a file that was listed as part of an input is found, so no path can lead elsewhere."""
        path = unquote(source.partition("?")[0].partition("#")[0]).replace("\\", "/").lstrip("/")
        if not path.lower().endswith(_MEDIA):
            return None
        kind, identifier, inside = [*path.split("/", 2), "", ""][:3]
        candidates = [
            (package, root, inside)
            for package in self._packages
            if kind in ("modules", "systems", "worlds") and package.id in (identifier, "")
            for root in package.roots
        ]
        package = origin.pack.package
        beside = posixpath.join(posixpath.dirname(origin.file.name), "")
        candidates += [(package, root, path) for root in (beside, *package.roots)]
        for package, root, relative in candidates:
            name = posixpath.normpath(root + relative)
            if file := package.files.get(root + relative) or package.files.get(name) or package.files.get(f"./{name}"):
                return self._numbered(file, relative)
        return None

    def _numbered(self, file: File, relative: str) -> int:
        if file not in self._numbers:
            *folders, name = [part for part in relative.split("/") if part.strip(".")][-_DEEPEST:]
            stem, ending = posixpath.splitext(name)
            folder = "/".join((ASSETS, *map(names.slug, folders[folders[:1] == [ASSETS] :])))
            self._numbers[file] = len(self.copies)
            self.copies.append((file, f"{folder}/{self._namers[folder].unique(names.slug(stem))}{ending.lower()}"))
        return self._numbers[file]
