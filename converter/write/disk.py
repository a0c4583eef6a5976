"""Writes files whole or not at all, and keeps an output folder apart from the user's own files."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from converter.model import OUTPUT_RECORD, CompendiumError
from converter.schemas import VERSION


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


class OutputFolder:
    """Checks, on being made, that writing `paths` there would overwrite nothing of the user's."""

    def __init__(self, root: Path, paths: list[str]) -> None:
        self._root, self._paths = root, paths
        self._earlier = self._recorded()
        ours = {path.casefold() for path in self._earlier}
        for folder in sorted({path.rpartition("/")[0] for path in (*paths, *self._earlier)}):
            if not (root / folder).resolve().is_relative_to(root.resolve()):
                raise CompendiumError(f"{root / folder} is a link that leads out of the output folder")
        for path in paths if root.exists() else ():
            # Where case is ignored, a file of ours may answer to a name in another case.
            if os.path.lexists(root / path) and not (
                path in self._earlier or (path.casefold() in ours and self._is_ours(path))
            ):
                raise CompendiumError(f"{root / path} was not written by compendium; move it, or choose another folder")

    def write(self, content_of: Callable[[str], bytes]) -> None:
        try:
            self._root.mkdir(parents=True, exist_ok=True)
            # Recorded first, so that after an interruption the next run still knows these files as its own.
            self._record({*self._earlier, *self._paths})
            self._remove(self._earlier.difference(self._paths))
            for folder in sorted({path.rpartition("/")[0] for path in self._paths}):
                (self._root / folder).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CompendiumError(f"cannot write to {error.filename}: {error.strerror}") from error
        for path in self._paths:
            write_atomically(self._root / path, content_of(path))
        self._record(set(self._paths))

    def _is_ours(self, path: str) -> bool:
        twins = (self._root / other for other in self._earlier if other.casefold() == path.casefold())
        return any(twin.exists() and twin.samefile(self._root / path) for twin in twins)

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
        for folder in sorted({parent for path in stale for parent in Path(path).parents[:-1]}, reverse=True):
            with suppress(OSError):  # it holds other files
                (self._root / folder).rmdir()
