"""Copies the code that a system imports into a folder of its own, which is all that the sandbox may read.

A folder, a zip and a checkout thus run alike, and no link can lead out. Every line stays where it was.
What a bundler would do is done by an import map.
"""

import json
import posixpath
import re
from collections import defaultdict
from itertools import count
from pathlib import Path
from urllib.parse import quote, urljoin

from converter.read.files import read_text
from converter.sandbox.imports import SCRIPT_SUFFIXES, Import, existing, expand_alias, imports_in, is_relative
from converter.sandbox.layout import Layout

_PLACEHOLDER_MODULE = (Path(__file__).parent / "js" / "placeholder.js").as_uri()
_BASE_CLASS = re.compile(r"\bextends\s+([A-Z]\w*)")
_MADE = ".made"
"""The folder of the modules that are written here. No file of an input has a name that starts with a dot."""


class Stage:
    """The folder of a system's code, and the import map that goes with it."""

    def __init__(self, layout: Layout, aliases: dict[str, str], folder: Path) -> None:
        self._layout, self.folder = layout, folder
        self._aliases = aliases
        self.base_classes: set[str] = set()
        """The names that the copied code extends."""
        self._copied: set[str] = set()
        self._made_numbers = count()
        self._redirects: dict[str, str] = {}
        self._absent: dict[str, set[str]] = defaultdict(set)
        """The names taken from each module that is not the system's code, such as a library or a style sheet."""
        (folder / _MADE).mkdir(parents=True)

    def url_of(self, path: str) -> str:
        return (self.folder / path).as_uri()

    def add(self, entry: str) -> None:
        """Copies a module and all that it imports."""
        waiting = [entry]
        while waiting:
            path = waiting.pop()
            if path not in self._copied:
                text = self._copy(path)
                waiting += filter(None, (self._follow(each, path) for each in imports_in(text)))

    def write_import_map(self) -> Path:
        for key, names in self._absent.items():
            self._redirects[key] = self._make(_placeholders(key.removeprefix(self.url_of("") + "/"), names))
        target = self.folder / _MADE / "imports.json"
        target.write_text(json.dumps({"imports": self._redirects}), "utf-8")
        return target

    def _copy(self, path: str) -> str:
        self._copied.add(path)
        text = read_text(self._layout.files[path])
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(text.replace("import.meta.env", "import_meta_env").encode())
        self.base_classes.update(_BASE_CLASS.findall(text))
        return text

    def _follow(self, found: Import, importer: str) -> str | None:
        """Says in the import map where an import leads. Gives the path of the file if it has to be copied."""
        specifier = found.specifier
        if specifier.startswith("node:"):
            return None
        is_path = is_relative(specifier) or specifier.startswith("/")
        key = urljoin(self.url_of(importer), quote(specifier, safe="/?=&%@+,$")) if is_path else specifier
        path = self._resolve(specifier, importer)
        is_code = path and path.endswith(SCRIPT_SUFFIXES) and "?" not in specifier
        if path and (is_code or found.has_attributes):
            # An import map takes a key that ends with a slash for a whole folder.
            if not key.endswith("/"):
                self._redirects[key] = self.url_of(path)
            return path
        if path and path.endswith(".json"):
            self._redirects[key] = self._make(_json_module(read_text(self._layout.files[path])))
        elif not self._is_lost_code(specifier, importer):
            self._absent[key].update(found.names)
        return None

    def _resolve(self, specifier: str, importer: str) -> str | None:
        if is_relative(specifier):
            beside = posixpath.join(posixpath.dirname(importer), specifier)
            return existing(beside, self._layout.files) or self._layout.served(specifier)
        if specifier.startswith("/"):
            return self._layout.served(specifier)
        aliased = expand_alias(specifier, self._aliases)
        return existing(aliased, self._layout.files) if aliased else None

    def _is_lost_code(self, specifier: str, importer: str) -> bool:
        """Whether an import names a script of the system's own that is missing. Deno then reports it."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))
        is_own = is_relative(specifier) and not path.startswith("../") and "node_modules/" not in path
        return is_own and posixpath.splitext(path)[1] in ("", *SCRIPT_SUFFIXES)

    def _make(self, text: str) -> str:
        path = f"{_MADE}/{next(self._made_numbers)}.js"
        (self.folder / path).write_bytes(text.encode())
        return self.url_of(path)


def _placeholders(name: str, members: set[str]) -> str:
    """Writes a module whose every export is a placeholder."""
    lines = [
        f"import {{ placeholder }} from {json.dumps(_PLACEHOLDER_MODULE)};",
        f"const library = placeholder({json.dumps(f'import {name}')});",
        "export default library;",
    ]
    for number, member in enumerate(sorted(members - {"default"})):
        lines.append(f"const member{number} = library.{member}; export {{ member{number} as {member} }};")
    return "\n".join(lines)


def _json_module(text: str) -> str:
    return f"export default JSON.parse({json.dumps(text)});"
