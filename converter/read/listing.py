"""Lists the files of one input, never leaving it."""

import fnmatch
import glob
import json
import os
import posixpath
import re
import sys
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from converter import limits
from converter.model import OUTPUT_RECORD, Fault, File
from converter.read.files import UnreadableError, cause_of, office_document, open_archive, read_text, skipped

STDIN = "-"

# Office documents are zips too. Each kind has a member that gives it away.
_OFFICE_MEMBERS = {
    "word/document.xml": "a Word document",
    "xl/workbook.xml": "an Excel workbook",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "META-INF/manifest.xml": "an OpenDocument file",
    "META-INF/container.xml": "an EPUB book",
}


@dataclass
class Tree:
    """One input, whatever its kind, as files by their paths within it."""

    prefix: str = ""
    """What `File.name` has before each path."""
    files: dict[str, File] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    single: bool = False
    """The user named this very file, so it is read whatever it is called."""
    location: Path | None = None
    """The folder or zip, with any links followed."""
    excluded: list[str] = field(default_factory=list)
    """The files and folders that the project's settings leave out."""

    def is_excluded(self, path: str) -> bool:
        return any(f"{path}/".startswith(f"{excluded}/") for excluded in self.excluded)


class _Exclusions:
    """Paths and globs, from the working folder, that are not to be read."""

    def __init__(self, patterns: Sequence[str], root: Path) -> None:
        """Ignores a pattern that matches `root` itself, since the user asked for that folder by name."""
        self._root = root.as_posix().rstrip("/")
        kept = [each for each in _expressions(patterns) if not re.match(each, self._root)]
        self._pattern = re.compile("|".join(kept)) if kept else None

    def match(self, relative: str) -> bool:
        return bool(self._pattern and self._pattern.match(f"{self._root}/{relative}"))


def _expressions(patterns: Sequence[str]) -> list[str]:
    """Gives regular expressions for the absolute paths that some patterns exclude."""
    return [fnmatch.translate(each) for pattern in patterns for each in _spellings(pattern)]


def _spellings(pattern: str) -> set[str]:
    """Makes a pattern absolute, and lets it match what is inside a folder, and `**` match no folder at all."""
    absolute = Path(os.path.normpath(Path(glob.escape(str(Path.cwd())), pattern))).as_posix()
    return {each + ending for each in (absolute, absolute.replace("/**/", "/")) for ending in ("", "/*")}


def list_input(given: str, exclude: Sequence[str] = ()) -> Tree:
    """Lists a folder, a zip, a single file or standard input. What cannot be listed becomes a fault."""
    if given == STDIN:
        return Tree(files={"stdin": File("stdin", data=sys.stdin.buffer.read(limits.FILE_BYTES + 1))}, single=True)
    name = given.replace(os.sep, "/")
    try:
        return _list_path(Path(given).absolute(), name, exclude)
    except (OSError, zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        return Tree(faults=[UnreadableError(cause_of(error)).fault(File(name))])
    except UnreadableError as error:
        return Tree(faults=[error.fault(File(name))])


def _list_path(path: Path, name: str, exclude: Sequence[str]) -> Tree:
    location = path.resolve()
    if path.is_dir():
        tree = Tree("" if name.rstrip("/") == "." else f"{name.rstrip('/')}/", location=location)
        _add_folder(tree, path, "", location, _Exclusions(exclude, location))
    elif not path.is_file():
        # A pipe can be read only once.
        with path.open("rb") as stream:
            return Tree(files={path.name: File(name, data=stream.read(limits.FILE_BYTES + 1))}, single=True)
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        tree = Tree(f"{name}/", location=location)
        _add_archive(tree, path, _Exclusions(exclude, location))
    elif any(re.match(each, location.as_posix()) for each in _expressions(exclude)):
        return Tree(faults=[skipped(File(name, str(path)), "`exclude` in compendium.toml leaves it out")])
    else:
        return Tree(name.removesuffix(path.name), {path.name: File(name, str(path))}, single=True)
    _drop_own_output(tree)
    return tree


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != OUTPUT_RECORD) or name in ("node_modules", "__MACOSX")


def _add_folder(tree: Tree, folder: Path, relative: str, root: Path, exclusions: _Exclusions) -> None:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        tree.faults.append(UnreadableError(cause_of(error)).fault(File(tree.prefix + relative)))
        return
    for entry in entries:
        if _is_hidden(entry.name):
            continue
        path = relative + entry.name
        file = File(tree.prefix + path, entry.path)
        if exclusions.match(path):
            tree.excluded.append(path)
        elif entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root):
            tree.faults.append(skipped(file, "it is a link that leads out of the input"))
        elif entry.is_dir(follow_symlinks=False):
            _add_folder(tree, folder / entry.name, f"{path}/", root, exclusions)
        elif entry.is_file():
            tree.files[path] = file


def _add_archive(tree: Tree, path: Path, exclusions: _Exclusions) -> None:
    members = _checked_members(open_archive(path))
    hidden: list[str] = []
    for parts, member in sorted((PurePosixPath(member.replace("\\", "/")).parts, member) for member in members):
        relative = "/".join(parts)
        file = File(tree.prefix + relative, str(path), member)
        if ".." in parts or "/" in parts:
            tree.faults.append(skipped(file, "its name leads out of the archive"))
        elif exclusions.match(relative):
            tree.excluded.append(relative)
        elif any(map(_is_hidden, parts)):
            hidden.append(relative)
        else:
            tree.files[relative] = file
    if hidden and not tree.files:
        reason = f"it has only hidden files, such as {hidden[0]}; unpack it, and give that folder or file"
        tree.faults.append(skipped(File(tree.prefix.removesuffix("/")), reason))


def _checked_members(archive: zipfile.ZipFile) -> list[str]:
    """Gives the names of the files in a zip, unless it is too large or is an office document."""
    members = [member for member in archive.infolist() if not member.is_dir()]
    size = sum(member.file_size for member in members)
    if size > limits.UNPACKED_BYTES:
        raise UnreadableError(f"it unpacks to {size >> 20} MiB; the limit is {limits.UNPACKED_BYTES >> 20} MiB")
    names = [member.filename for member in members]
    for name, kind in _OFFICE_MEMBERS.items():
        if name in names:
            raise office_document(kind)
    return names


def _drop_own_output(tree: Tree) -> None:
    """Takes out the files that `convert` wrote among the input. The user's own files beside them stay."""
    for path in [path for path in tree.files if posixpath.basename(path) == OUTPUT_RECORD]:
        record, folder = tree.files.pop(path, None), path.removesuffix(OUTPUT_RECORD)
        try:
            written = [folder + name for name in json.loads(read_text(record))["files"]] if record else []
        except (UnreadableError, ValueError, KeyError, TypeError) as error:
            cause = f"it is not a record of output: {error}"
            tree.faults.append(UnreadableError(cause).fault(File(tree.prefix + path)))
            continue
        for name in [*written, *_built_site(tree, folder)]:
            tree.files.pop(name, None)


def _built_site(tree: Tree, folder: str) -> list[str]:
    """Gives the files that `mkdocs build` made from the output in that folder."""
    site = f"{folder}site/"
    return [path for path in tree.files if path.startswith(site)] if f"{site}sitemap.xml" in tree.files else []
