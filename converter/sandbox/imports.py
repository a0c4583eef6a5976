"""Finds what a script imports, and resolves it as a bundler would."""

import posixpath
import re
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

SCRIPT_SUFFIXES = (".mjs", ".js", ".ts", ".mts")

_STATIC = r"\b(?:import|export)\b(?P<clause>[\w\s$*,]{0,200}(?:\{[^{}]*\}\s*)?)\bfrom\s*"
_BARE_OR_DYNAMIC = r"\bimport\s*(?:\(\s*)?"
_IMPORT = re.compile(
    rf"(?:{_STATIC}|{_BARE_OR_DYNAMIC})[\"'](?P<specifier>[^\"'\n]+)[\"'](?P<attributes>\s*(?:with|,)\s*\{{)?"
)
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_NAMESPACE = re.compile(r"\*\s*as\s+([\w$]+)")
_NAMED = re.compile(r"[{,]\s*(?:type\s+(?!as\b))?([\w$]+)")


class Import(NamedTuple):
    specifier: str
    names: tuple[str, ...]
    """The names in its braces or, for `* as library`, those that the script writes after `library.`."""
    has_attributes: bool
    """It states the type of the file, as in `with {type: "json"}`."""


def imports_in(script: str) -> Iterator[Import]:
    """Yields the imports of a script. It also yields those in comments, which do no harm."""
    for found in _IMPORT.finditer(script):
        before, brace, named = _COMMENT.sub("", found["clause"] or "").partition("{")
        names = _NAMED.findall(brace + named)
        namespace = _NAMESPACE.search(before)
        if namespace and not is_relative(found["specifier"]):
            names += re.findall(rf"(?<![\w$]){re.escape(namespace[1])}\.([\w$]+)", script)
        yield Import(found["specifier"], tuple(names), bool(found["attributes"]))


def is_relative(specifier: str) -> bool:
    return specifier in (".", "..") or specifier.startswith(("./", "../"))


def existing(path: str, files: Container[str]) -> str | None:
    """Finds the file that a path means. It may lack its suffix, name a folder, or say `.js` for TypeScript."""
    path = posixpath.normpath(path.partition("?")[0])
    stem, suffix = posixpath.splitext(path)
    candidates = [path, *(path + each for each in (*SCRIPT_SUFFIXES, ".json"))]
    candidates += [posixpath.normpath(f"{path}/index{each}") for each in SCRIPT_SUFFIXES]
    candidates.append(stem + suffix.replace("js", "ts"))
    return next((candidate for candidate in candidates if candidate in files), None)


def expand_alias(specifier: str, aliases: Mapping[str, str]) -> str | None:
    """Gives the path that a specifier stands for, by the most exact of some patterns such as `@util/*`."""
    if specifier in aliases:
        return aliases[specifier]
    prefixes = [pattern[:-1] for pattern in aliases if pattern.endswith("*") and specifier.startswith(pattern[:-1])]
    if not prefixes:
        return None
    prefix = max(prefixes, key=len)
    return aliases[prefix + "*"].replace("*", specifier.removeprefix(prefix))
