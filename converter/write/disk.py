"""Writes files whole or not at all, and keeps an output folder apart from the user's own files."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath

from converter.model import OUTPUT_RECORD, CompendiumError, File
from converter.read.files import UnreadableError, read_bytes
from converter.schemas import VERSION
from converter.workers import Workers

Content = str | Callable[[], str] | File
"""A text; what makes one, just before it is written; or a file to copy."""


def write_atomically(path: Path, data: bytes, keep_mode: bool = False) -> None:
    draft = path.with_name(f".{os.getpid()}.compendium-tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
        if keep_mode:
            shutil.copymode(path, draft)
        draft.replace(path)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError):
            raise CompendiumError(f"cannot write {path}: {error.strerror or error}") from error
        raise


def _write_one(root: Path, entry: tuple[str, str | File]) -> None:
    path, content = entry
    try:
        write_atomically(
            root / path, content.encode(errors="replace") if isinstance(content, str) else read_bytes(content)
        )
    except UnreadableError as error:
        raise CompendiumError(f"cannot copy {error.file and error.file.name}: {error}") from error


class OutputFolder:
    """Checks, on being made, that writing `files` there would overwrite nothing of the user's."""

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
        root = self._root
        for folder in sorted(self._folders | _folders_of(self._earlier)):
            if not (root / folder).resolve().is_relative_to(root.resolve()):
                raise CompendiumError(f"{root / folder} is a link that leads out of the output folder")
        # Where case is ignored, a file of ours also answers to its name in another case.
        twins = {path.casefold(): root / path for path in self._earlier if (root / path).exists()}
        in_the_way = [*(folder for folder in sorted(self._folders) if not (root / folder).is_dir()), *self._files]
        for path in in_the_way:
            if path not in self._earlier and os.path.lexists(root / path):
                twin = twins.get(path.casefold())
                if not (twin and (root / path).exists() and twin.samefile(root / path)):
                    raise CompendiumError(f"{root / path} was not written by compendium; move it, or write elsewhere")

    def write(self, workers: Workers) -> None:
        try:
            self._root.mkdir(parents=True, exist_ok=True)
            # Recorded first, so that after an interruption the next run still knows these files as its own.
            self._record({*self._earlier, *self._files})
            self._remove(self._earlier.difference(self._files))
            for folder in sorted(self._folders):
                (self._root / folder).mkdir(exist_ok=True)
        except OSError as error:
            raise CompendiumError(f"cannot write to {error.filename}: {error.strerror}") from error
        contents = ((path, content() if callable(content) else content) for path, content in self._files.items())
        workers.each("Writing", partial(_write_one, self._root), contents)
        self._record(set(self._files))

    def _recorded(self) -> set[str]:
        record = self._root / OUTPUT_RECORD
        try:
            paths = set(json.loads(record.read_text("utf-8-sig"))["files"]) if record.exists() else set()
            if any(PureWindowsPath(path).anchor or ".." in PureWindowsPath(path).parts for path in paths):
                raise ValueError("it lists a file outside the folder")
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise CompendiumError(f"{record} is not a record of output: {error}") from error
        return paths

    def _record(self, paths: set[str]) -> None:
        record = {"schema_version": VERSION, "files": sorted(paths)}
        write_atomically(self._root / OUTPUT_RECORD, f"{json.dumps(record, indent=1)}\n".encode())

    def _remove(self, stale: set[str]) -> None:
        for path in stale:
            (self._root / path).unlink(missing_ok=True)
        for folder in sorted(_folders_of(stale), reverse=True):
            with suppress(OSError):  # it holds other files
                (self._root / folder).rmdir()


def _folders_of(paths: Iterable[str]) -> set[str]:
    """Every folder on the way to any of them."""
    parents = {path.rpartition("/")[0] for path in paths} - {""}
    return parents | _folders_of(parents) if parents else parents
