"""Where a system's code is among its files: the entry points, and the paths that its code and its manifest use."""

import posixpath
import re
from urllib.parse import unquote

from converter.model import File, Package, dig
from converter.read.files import UnreadableError, read_text
from converter.read.structured import parse_json
from converter.sandbox.imports import existing

_SOURCE_FOLDERS = ("src", "source", "module")
_STRING_OR_EXTRA = re.compile(r'("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/|,(?=\s*[}\]])', re.DOTALL)


class MissingEntryError(Exception):
    """The file that starts the system is not there. The message says what to do."""


class Layout:
    """A system's files, by their paths from the root of its repository or release."""

    def __init__(self, package: Package) -> None:
        self._package = package
        root = min(package.roots, key=len)
        paths = {name.removeprefix(root): file for name, file in package.files.items() if name.startswith(root)}
        # These paths are written to again, and on Windows one with a colon would name a drive.
        self.files: dict[str, File] = {path: file for path, file in paths.items() if ":" not in path}
        self._homes = [*(prefix.removeprefix(root) for prefix in package.roots), *_SOURCE_FOLDERS]

    def released(self, path: str) -> str | None:
        """Finds a file by its path in a release. A checkout may keep it in another folder."""
        path = path.replace("\\", "/").lstrip("/")
        return next(filter(None, (existing(posixpath.join(home, path), self.files) for home in self._homes)), None)

    def served(self, address: str) -> str | None:
        """Finds a file by its address on Foundry's server, such as `/systems/<id>/data.json`."""
        _, prefix, path = unquote(address).partition(f"systems/{self._package.id}/")
        return self.released(path) if prefix else None

    def scripts(self) -> list[str]:
        """Lists the manifest's classic scripts. A library that only the build copies in is left out."""
        return list(filter(None, map(self.released, self._listed("scripts"))))

    def modules(self, entry: str | None) -> list[str]:
        """Lists the modules that start the system: `entry`, or else those of the manifest."""
        if entry:
            if found := existing(entry.replace("\\", "/"), self.files):
                return [found]
            raise MissingEntryError(f"the entry {entry} in compendium.toml is not a file of the system")
        named = self._listed("esmodules")
        modules = list(filter(None, map(self.released, named)))
        if named and not modules:
            raise MissingEntryError(
                f"the manifest names {named[0]}, which is not there. If a build makes that file, "
                'name its source in compendium.toml: entry = "PATH"'
            )
        return modules

    def aliases(self) -> dict[str, str]:
        """Gives the path of each import pattern that tsconfig.json or jsconfig.json defines."""
        aliases = {}
        for name in ("jsconfig.json", "tsconfig.json"):
            settings = self._settings(name)
            base, paths = dig(settings, "compilerOptions.baseUrl"), dig(settings, "compilerOptions.paths")
            if isinstance(base, str):
                aliases["*"] = posixpath.join(base, "*")
            for pattern, targets in paths.items() if isinstance(paths, dict) else ():
                if isinstance(targets, list) and targets:
                    aliases[pattern] = posixpath.join(str(base or ""), str(targets[0]))
        return aliases

    def _settings(self, name: str) -> object:
        """Reads JSON that may have comments, and commas at the ends of lists."""
        if name not in self.files:
            return None
        text = read_text(self.files[name])
        # A comma shows itself to be the last only when the comments after it are gone.
        for _ in range(2):
            text = _STRING_OR_EXTRA.sub(lambda found: found[1] or "", text)
        try:
            return parse_json(text)
        except UnreadableError as error:
            raise UnreadableError(str(error), file=self.files[name]) from error

    def _listed(self, key: str) -> list[str]:
        paths = self._package.manifest.get(key)
        return [path for path in paths if isinstance(path, str)] if isinstance(paths, list) else []
