"""Lists and reads the files of one input, never leaving it."""

import json
import os
import sys
import zipfile
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from converter import limits
from converter.model import OUTPUT_RECORD, Fault, File

STDIN = "-"


class UnreadableError(Exception):
    """One file cannot be read. The message gives the cause."""

    def __init__(self, cause: str, position: tuple[int, int] | None = None, file: File | None = None) -> None:
        super().__init__(cause)
        self.position, self.file = position, file

    def fault(self, file: File) -> Fault:
        return Fault("input-unreadable", "error", str(self), self.file or file, position=self.position)


class Tree(NamedTuple):
    """One input, whatever its kind, as files by their paths within it."""

    prefix: str
    """What `File.name` has before each path."""
    files: dict[str, File]
    faults: list[Fault]
    single: bool = False
    """The user named this very file, so it is read whatever it is called."""


def skipped(file: File, reason: str) -> Fault:
    return Fault("input-skipped", "note", f"skipped: {reason}", file)


def list_input(given: str) -> Tree:
    if given == STDIN:
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        return Tree("", {"stdin": File("stdin", data=data)}, [], single=True)
    path, name = Path(given), given.replace(os.sep, "/")
    try:
        if path.is_dir():
            prefix = "" if name.rstrip("/") == "." else f"{name.rstrip('/')}/"
            tree = Tree(prefix, {}, [])
            tree.files.update(_walk(path, "", tree, path.resolve()))
            return _without_own_output(tree)
        if not path.is_file():
            # A pipe can be read only once.
            with path.open("rb") as stream:
                return Tree("", {path.name: File(name, data=stream.read(limits.FILE_BYTES + 1))}, [], single=True)
        if path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
            return _without_own_output(_list_archive(path, f"{name}/"))
        return Tree(name.removesuffix(path.name), {path.name: File(name, path)}, [], single=True)
    except (OSError, zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        return Tree("", {}, [UnreadableError(_cause(error)).fault(File(name))])
    except UnreadableError as error:
        return Tree("", {}, [error.fault(File(name))])


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("node_modules", "__MACOSX")


def _walk(folder: Path, relative: str, tree: Tree, root: Path) -> Iterator[tuple[str, File]]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        tree.faults.append(UnreadableError(_cause(error)).fault(File(tree.prefix + relative)))
        return
    if relative and any(entry.name == OUTPUT_RECORD for entry in entries):
        return
    for entry in entries:
        if _is_hidden(entry.name) and entry.name != OUTPUT_RECORD:
            continue
        file = File(tree.prefix + relative + entry.name, folder / entry.name)
        if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root):
            tree.faults.append(skipped(file, "a link that leads out of the input"))
        elif entry.is_dir(follow_symlinks=False):
            yield from _walk(folder / entry.name, f"{relative}{entry.name}/", tree, root)
        elif entry.is_file():
            yield relative + entry.name, file


def _list_archive(path: Path, prefix: str) -> Tree:
    _archive.cache_clear()
    members = [member for member in _archive(path, os.getpid()).infolist() if not member.is_dir()]
    if (size := sum(member.file_size for member in members)) > limits.UNPACKED_BYTES:
        raise UnreadableError(f"it unpacks to {size >> 20} MiB; the limit is {limits.UNPACKED_BYTES >> 20} MiB")
    tree = Tree(prefix, {}, [])
    named = [(PurePosixPath(member.filename.replace("\\", "/")).parts, member.filename) for member in members]
    for parts, member in sorted(named):
        file = File(prefix + "/".join(parts), path, member)
        if ".." in parts or "/" in parts:
            tree.faults.append(skipped(file, "its name leads out of the archive"))
        elif not any(_is_hidden(part) and part != OUTPUT_RECORD for part in parts):
            tree.files["/".join(parts)] = file
    return tree


def _without_own_output(tree: Tree) -> Tree:
    """Where output was written among the input, the record of that run tells the two apart."""
    for name in [name for name in tree.files if name.endswith(OUTPUT_RECORD)]:
        record = tree.files.pop(name)
        try:
            for written in json.loads(read_text(record))["files"]:
                tree.files.pop(name.removesuffix(OUTPUT_RECORD) + written, None)
        except (UnreadableError, ValueError, KeyError, TypeError) as error:
            tree.faults.append(UnreadableError(f"not a record of output: {error}").fault(record))
    return tree


@lru_cache(maxsize=4)
def _archive(path: Path, _process: int) -> zipfile.ZipFile:
    """Kept for each process apart, since a forked one would share the position in the file."""
    return zipfile.ZipFile(path)


def read_bytes(file: File) -> bytes:
    data = file.data or b""
    try:
        if file.path:
            with _archive(file.path, os.getpid()).open(file.member) if file.member else file.path.open("rb") as stream:
                too_large = not file.member and os.fstat(stream.fileno()).st_size > limits.FILE_BYTES
                data = stream.read(limits.FILE_BYTES + 1 if file.member or too_large else -1)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise UnreadableError(_cause(error), file=file) from error
    if len(data) > limits.FILE_BYTES:
        raise UnreadableError(f"it is larger than the limit of {limits.FILE_BYTES >> 20} MiB", file=file)
    return data


def read_text(file: File) -> str:
    """With its line ends as they are, so that offsets hold for the file as saved."""
    try:
        return read_bytes(file).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        position = before.count(b"\n") + 1, len(before.rpartition(b"\n")[2].decode()) + 1
        cause = f"it is not UTF-8 (byte 0x{error.object[error.start]:02x}); save it as UTF-8"
        raise UnreadableError(cause, position, file) from error


def _cause(error: Exception) -> str:
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error)
