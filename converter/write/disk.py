"""Writes files whole or not at all, and keeps an output folder apart from the user's own files."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from converter.model import OUTPUT_RECORD, CompendiumError, File
from converter.read.files import UnreadableError, read_bytes
from converter.schemas import VERSION
from converter.workers import Workers

Content = str | File
"""A text, or a file to copy."""

# A root, a drive or a step upwards, as any system writes them.
_LEADS_OUTSIDE = re.compile(r"^(?:[/\\]|.:)|(?:^|[/\\])\.\.(?:$|[/\\])")


def write_atomically(path: Path, data: bytes, keep_mode: bool = False) -> None:
    draft = path.with_name(f".{os.getpid()}.compendium-tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
        if keep_mode:
            _copy_permissions(path, draft)
        draft.replace(path)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError):
            raise CompendiumError(f"cannot write {path}: {error.strerror or error}") from error
        raise


def _copy_permissions(original: Path, draft: Path) -> None:
    shutil.copymode(original, draft)
    if hasattr(os, "chown"):
        # A run as root, as in a container, would otherwise take the file from its owner.
        status = original.stat()
        with suppress(OSError):
            os.chown(draft, status.st_uid, status.st_gid)


def _digest(data: bytes) -> str:
    # Git changes line ends on Windows, and that is no edit.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:32]


def _has_digest(data: bytes | None, digest: str) -> bool:
    return data is not None and _digest(data) == digest


def _on_disk(root: Path, path: str) -> bytes | None:
    try:
        # For thousands of small files, a `Path` and a buffer for each would double the time.
        with open(f"{root}/{path}", "rb", buffering=0) as stream:  # noqa: PTH123
            return stream.readall()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CompendiumError(f"cannot read {root / path}: {error.strerror}") from error


def _bytes_of(content: Content) -> bytes:
    try:
        return content.encode(errors="replace") if isinstance(content, str) else read_bytes(content)
    except UnreadableError as error:
        raise CompendiumError(f"cannot copy {error.file and error.file.name}: {error}") from error


def _write(root: Path, file: tuple[str, Content]) -> None:
    path, content = file
    write_atomically(root / path, _bytes_of(content))


class OutputFolder:
    """A folder that `files` are to be written to. Raises at once if a file that no run wrote is in the way."""

    def __init__(self, root: Path, files: Mapping[str, Content]) -> None:
        self._root, self._files = root, files
        try:
            os.fsencode("".join(files))
        except UnicodeEncodeError as error:
            raise CompendiumError(f"file names are {error.encoding} in this locale; set PYTHONUTF8=1") from error
        self._earlier = self._recorded()
        self._folders = _folders_of(files)
        if root.exists():
            self._refuse_to_overwrite()

    def _refuse_to_overwrite(self) -> None:
        root, real_root = self._root, self._root.resolve()
        for folder in sorted(self._folders | _folders_of(self._earlier)):
            if not (root / folder).resolve().is_relative_to(real_root):
                raise CompendiumError(f"{root / folder} is a link that leads out of the output folder")
        in_the_way = [folder for folder in sorted(self._folders) if not (root / folder).is_dir()]
        by_lower_case = {path.casefold(): path for path in self._earlier}
        for path in (*in_the_way, *self._files):
            if path in self._earlier or not os.path.lexists(root / path):
                continue
            # Where case is ignored, a file of ours also answers to its name in another case.
            twin = by_lower_case.get(path.casefold())
            if not (twin and _is_same_file(root / twin, root / path)):
                raise CompendiumError(f"{root / path} was not written by compendium; move it, or write elsewhere")

    def write(self, workers: Workers, force: bool = False) -> list[str]:
        """Writes the files that changed, and removes those of the last run that are no longer wanted.

        Gives the paths of the files that the user has edited. These are left as they are, unless `force` is set.
        """
        guarded = {} if force else {path: digest for path, digest in self._earlier.items() if digest}
        stale = self._earlier.keys() - self._files.keys()
        edited = {path: guarded[path] for path in stale & guarded.keys() if self._is_edited(path, guarded[path])}
        self._prepare(stale - edited.keys())
        # Where case is ignored, a page whose name changed only in case is still the same file.
        by_lower_case = {path.casefold(): digest for path, digest in guarded.items()}
        digests, outdated = self._compare()
        for path in outdated:
            recorded = guarded.get(path) or by_lower_case.get(path.casefold())
            if recorded and self._is_edited(path, recorded):
                edited[path] = recorded
        self._write_all([path for path in outdated if path not in edited], workers)
        self._record(digests | edited)
        return sorted(edited)

    def _compare(self) -> tuple[dict[str, str], list[str]]:
        """Gives the digest of each new file, and the paths of those that are not on disk as they should be."""
        digests, outdated = {}, []
        for path, content in self._files.items():
            new, old = _bytes_of(content), _on_disk(self._root, path)
            digests[path] = _digest(new)
            if old != new and not _has_digest(old, digests[path]):
                outdated.append(path)
        return digests, outdated

    def _is_edited(self, path: str, recorded: str) -> bool:
        """Whether a file is there, and is not what the last run wrote."""
        on_disk = _on_disk(self._root, path)
        return on_disk is not None and _digest(on_disk) != recorded

    def _write_all(self, paths: list[str], workers: Workers) -> None:
        workers.each("Writing", partial(_write, self._root), [(path, self._files[path]) for path in paths])

    def _prepare(self, stale: set[str]) -> None:
        try:
            self._root.mkdir(parents=True, exist_ok=True)
            # New files are recorded first, so that after an interruption the next run still knows them as its own.
            if not self._files.keys() <= self._earlier.keys():
                self._record(dict.fromkeys(self._files) | self._earlier)
            self._remove(stale)
            for folder in sorted(self._folders):
                (self._root / folder).mkdir(exist_ok=True)
        except OSError as error:
            raise CompendiumError(f"cannot write to {error.filename}: {error.strerror}") from error

    def _recorded(self) -> dict[str, str | None]:
        """Reads what the last run wrote, with the digest of each file. A record of release 0.1 has no digests."""
        record = self._root / OUTPUT_RECORD
        try:
            data = json.loads(record.read_text("utf-8-sig")) if record.exists() else {"files": []}
            paths, digests = data["files"], dict(data.get("hashes", {}))
            if any(_LEADS_OUTSIDE.search(path) for path in paths):
                raise ValueError("it lists a file outside the folder")
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise CompendiumError(f"{record} is not a record of output: {error}") from error
        return {path: digests.get(path) for path in paths}

    def _record(self, digests: Mapping[str, str | None]) -> None:
        paths = sorted(digests)
        record = {"schema_version": VERSION, "files": paths, "hashes": {path: digests[path] for path in paths}}
        data = f"{json.dumps(record, indent=1)}\n".encode()
        if not _has_digest(_on_disk(self._root, OUTPUT_RECORD), _digest(data)):
            write_atomically(self._root / OUTPUT_RECORD, data)

    def _remove(self, stale: set[str]) -> None:
        for path in stale:
            (self._root / path).unlink(missing_ok=True)
        for folder in sorted(_folders_of(stale), reverse=True):
            with suppress(OSError):  # it holds other files
                (self._root / folder).rmdir()


def _is_same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _folders_of(paths: Iterable[str]) -> set[str]:
    """Gives every folder on the way to any of the paths."""
    parents = {path.rpartition("/")[0] for path in paths} - {""}
    return parents | _folders_of(parents) if parents else parents
