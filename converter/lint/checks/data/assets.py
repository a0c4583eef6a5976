"""Images, sounds and other files of a package's own that are not where a document says."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from html import unescape
from typing import NamedTuple
from urllib.parse import quote, unquote

from converter.facts import Text, TextFact
from converter.foundry.suggestions import VERY_NEAR, nearest
from converter.lint.check import Code, Context, PackageCheck
from converter.lint.checks.data.mentions import all_mentions, mentions_in
from converter.lint.samples import an_item, module_of
from converter.model import DataField, Fault, Fix, Package, Span
from converter.offsets import Edit

_ART = {"art/Lamp.svg": "<svg/>"}

CODES = (
    Code(
        "data-asset",
        "warning",
        "A file of the package's own that is missing, or differs in case.",
        "Players see a broken image. A path in the wrong case works on Windows and macOS, and fails on a Linux server. "
        "A `.webp` or `.avif` is not missing if its `.png` or `.jpg` is there, since a build may make it. Where a "
        "whole folder is absent, one note stands for all its files. A pack's path into a world or to `localhost` is "
        "reported too. Foundry's own `icons/` are not checked.",
        bad={**module_of(an_item("Lamp", img="modules/demo/art/lamp.svg")), **_ART},
        good={**module_of(an_item("Lamp", img="modules/demo/art/Lamp.svg")), **_ART},
    ),
)

_PACKAGE_PATH = re.compile(
    r"(?P<host>https?://localhost[:0-9]*)?/?(?P<home>(?:modules|systems|worlds)/[^/]+/)(?P<path>.+)"
)
_MADE_BY_BUILDS = (".webp", ".avif")
_BUILT_FROM = (".png", ".jpg", ".jpeg", ".gif")


class _Use(NamedTuple):
    """A path as it is written, and its place."""

    path: str
    where: Span | DataField

    @property
    def is_in_pack(self) -> bool:
        document = self.where.passage.document if isinstance(self.where, Span) else self.where.document
        return document.pack.form == "compendium" and document.pack.package.kind != "world"


class _Problem(NamedTuple):
    words: str
    correct: str | None = None
    """The path that was probably meant, from the package's root."""
    is_sure: bool = False


class _Files:
    """The files of one package, by their paths from its root."""

    def __init__(self, package: Package) -> None:
        self.paths = {
            name.removeprefix(root) for root in package.roots for name in package.files if name.startswith(root)
        }
        self._by_lower_case = {path.lower(): path for path in sorted(self.paths)}
        self._by_folder: dict[str, list[str]] = defaultdict(list)
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self.paths):
            folder, name = posixpath.split(path)
            self._by_folder[folder].append(name)
            self._by_stem[posixpath.splitext(name)[0].lower()].append(path)

    def problem(self, path: str) -> _Problem | None:
        """Gives what is wrong with a path, if anything."""
        if path in self.paths or self._is_built(path):
            return None
        folder, name = posixpath.split(path)
        if "*" in name or "{" in name:
            # A token may pick its image at random from those that match.
            return None if self._has_match(folder, name) else _Problem("matches no file")
        if other_case := self._by_lower_case.get(path.lower()):
            return _Problem("differs from the file's name in upper and lower case", other_case, True)
        return _Problem("is not in the package", self._likely(folder, name))

    def has_folder(self, folder: str) -> bool:
        return folder in self._by_folder

    def _namesakes(self, name: str) -> list[str]:
        return self._by_stem.get(posixpath.splitext(name)[0].lower(), [])

    def _is_built(self, path: str) -> bool:
        """Whether a build could make the file, by converting an image or by copying a folder of sources."""
        stem, ending = posixpath.splitext(path)
        endings = (ending, *_BUILT_FROM) if ending in _MADE_BY_BUILDS else (ending,)
        sources = tuple(f"/{stem}{each}" for each in endings)
        return any(f"/{other}".endswith(sources) for other in self._namesakes(posixpath.basename(path)))

    def _has_match(self, folder: str, pattern: str) -> bool:
        if folder not in self._by_folder:
            return True
        stem = re.sub(r"\{[^{}]*\}", "*", posixpath.splitext(pattern)[0])
        return any(fnmatchcase(name, f"{stem}.*") for name in self._by_folder[folder])

    def _likely(self, folder: str, name: str) -> str | None:
        """Gives the file with another ending, or the only one in another folder, or one of nearly that name."""
        namesakes = [path for path in self._namesakes(name) if not path.endswith((".json", ".yml", ".yaml"))]
        beside = [path for path in namesakes if posixpath.dirname(path) == folder]
        moved = [path for path in namesakes if posixpath.basename(path) == name]
        if beside or len(moved) == 1:
            return (beside or moved)[0]
        near = nearest(name, self._by_folder.get(folder, []), VERY_NEAR)
        return posixpath.join(folder, near) if near else None


@TextFact
def _sources_in(text: Text) -> tuple[tuple[int, int], ...]:
    """Gives where the path of each image, sound and video stands in a text."""
    spans = []
    if "src" in text.html:
        for tag in text.parsed.start_tags("img", "video", "audio", "source"):
            if source := tag.attributes.get("src"):
                start = text.html.find(source, tag.start, tag.end)
                spans.append((start, start + len(source)))
    return tuple(spans)


def _uses(context: Context) -> Iterator[_Use]:
    [files] = all_mentions(context, "file")
    for document, mention in files:
        if mention.pointer[0] != "flags":
            yield _Use(mention.text, mention.place_in(document))
    for passage, sources in context.texts.having(_sources_in):
        for start, end in sources:
            yield _Use(passage.html[start:end], Span(passage, start, end))


def _find(context: Context) -> Iterator[Fault]:
    packages = {f"{package.kind}s/{package.id}/": package for package in reversed(context.index.packages)}
    uses: dict[str, dict[str, list[_Use]]] = defaultdict(lambda: defaultdict(list))
    for use in _uses(context):
        found = _PACKAGE_PATH.fullmatch(unquote(unescape(use.path).partition("?")[0]).replace("\\", "/"))
        if not found:
            continue
        if use.is_in_pack and (found["host"] or found["home"].startswith("worlds/")):
            message = f"{found[0]} is a file of the author's own Foundry, which others will not have"
            yield Fault("data-asset", "warning", message, use.where, "Put the file in the package, and use that path.")
        elif found["home"] in packages:
            uses[found["home"]][posixpath.normpath(found["path"])].append(use)
    for prefix, own in uses.items():
        yield from _check_files(_Files(packages[prefix]), prefix, own)


def _check_files(files: _Files, prefix: str, uses: dict[str, list[_Use]]) -> Iterator[Fault]:
    folders: dict[str, dict[str, _Problem]] = defaultdict(dict)
    for path in uses:
        if problem := files.problem(path):
            folders[posixpath.dirname(path)][path] = problem
    for folder, problems in folders.items():
        has_moved = all(problem.correct for problem in problems.values())
        if has_moved or files.has_folder(folder):
            for path, problem in problems.items():
                yield from (_fault(use, prefix, path, problem) for use in uses[path])
        else:
            places = [use.where for path in problems for use in uses[path]]
            message = f"{len(places)} path(s) lead into {prefix}{folder}, a folder that is not in the package"
            yield Fault("data-asset", "note", message, places[0], "Add the folder, unless a build makes it.")


def _fault(use: _Use, prefix: str, path: str, problem: _Problem) -> Fault:
    advice, fix = "Add the file, or choose another.", None
    if problem.correct:
        correct = prefix + problem.correct
        advice = f"Did you mean {correct}?"
        is_in_text = isinstance(use.where, Span)
        written = quote(correct) if is_in_text or "%" in use.path else correct
        before_query = use.path.partition("?")[0]
        edit = Edit(use.where.start, use.where.start + len(before_query), written)
        # A safe fix never changes what a text shows.
        fix = Fix((edit,), safe=problem.is_sure and not is_in_text)
    return Fault("data-asset", "warning", f"{prefix}{path} {problem.words}", use.where, advice, fix)


CHECKS = (PackageCheck(_find, facts=(mentions_in, _sources_in)),)
