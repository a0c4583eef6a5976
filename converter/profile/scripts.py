"""Finds a system's tables of labels in the text of its scripts, without running them.

Most systems have objects such as `sizes = {sm: "GAME.SizeSmall"}` or `sizes = {sm: {label: "GAME.SizeSmall"}}`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from converter.model import File, Package

MOST_SCRIPTS = 200
"""The most scripts of one system that are searched."""

_SCRIPT_ENDINGS = (".js", ".mjs", ".ts")
_SETTINGS_PATH = re.compile(r"(?:^|/)(?:config|const)[^/]*(?:/|$)", re.IGNORECASE)
_TOKEN = re.compile(
    r"""
    //[^\n]* | /\*(?s:.*?)(?:\*/|\Z)
    | (?<![\w$-]) ["']? (?P<key>[\w$-]+) ["']? \s*[:=]\s* (?:[\w.]+\(\s*)?
      (?: (?P<opens>\{) | ["'] (?P<string>[^"'\n]*) ["'] )
    | "[^"\n]*" | '[^'\n]*'
    | (?P<brace>[{}])
    """,
    re.VERBOSE,
)
_LABEL_KEYS = ("label", "name", "title")


@dataclass
class _Object:
    """An object in a script, with those of its entries that have a label."""

    name: str
    labels: dict[str, str] = field(default_factory=dict)


def settings_scripts(package: Package) -> list[File]:
    """Gives the scripts that may hold tables: those named like configuration, and those that the manifest loads."""
    declared = package.manifest.get("esmodules")
    entries = declared if isinstance(declared, list) else []
    root = min(package.roots, key=len, default="")
    scripts = []
    for name, file in package.files.items():
        path = name.removeprefix(root)
        if path.endswith(_SCRIPT_ENDINGS) and (path in entries or _SETTINGS_PATH.search(path)):
            scripts.append(file)
    return scripts[:MOST_SCRIPTS]


def tables_in(script: str, strings: dict[str, str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Yields the name and the labels of each object in which at least two keys lead to a string of the language."""
    enclosing = [_Object("")]
    for token in _TOKEN.finditer(script):
        if token["opens"] or token["brace"] == "{":
            enclosing.append(_Object(token["key"] or ""))
        elif token["string"] in strings:
            enclosing[-1].labels[token["key"]] = strings[token["string"]]
        elif token["brace"] and len(enclosing) > 1:
            closed = enclosing.pop()
            own_label = next((closed.labels[key] for key in _LABEL_KEYS if key in closed.labels), None)
            if own_label:
                enclosing[-1].labels[closed.name] = own_label
            elif len(closed.labels) > 1:
                yield closed.name, closed.labels
