"""Writes files whole or not at all, and keeps an output folder apart from the user's own files."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from converter.model import OUTPUT_RECORD, CompendiumError, File
from converter.read.files import UnreadableError, read_bytes
from converter.schemas import VERSION
from converter.workers import Workers

Content = str | bytes | File
"""A text, one that is encoded already, or a file to copy."""
Digests = dict[str, list[str]]
"""For each path, the digests of what a run may have left there, the latest last. Release 0.1 recorded none."""

_DRAFT_ENDING = ".compendium-tmp"
# A root, a drive or a step upwards, as any system writes them.
_LEADS_OUTSIDE = re.compile(r"[/\\]|.:|(?s:.*[/\\])?\.\.(?:$|[/\\])")


def write_atomically(path: Path, data: bytes, keep_mode: bool = False) -> None:
    draft = path.with_name(f".{os.getpid()}{_DRAFT_ENDING}")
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
    plain = data.replace(b"\r\n", b"\n") if b"\r" in data else data
    return hashlib.sha256(plain).hexdigest()[:32]


def _digest_if_any(data: bytes | None) -> str | None:
    return None if data is None else _digest(data)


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
    if not isinstance(content, File):
        return content.encode(errors="replace") if isinstance(content, str) else content
    try:
        return read_bytes(content)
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
        self._earlier, self._was_interrupted = _read_record(root / OUTPUT_RECORD)
        self._by_lower_case = {path.casefold(): path for path in self._earlier}
        self._folders = _folders_of(files)
        if root.exists():
            self._refuse_to_overwrite()

    def _refuse_to_overwrite(self) -> None:
        root, real_root = self._root, self._root.resolve()
        for folder in sorted(self._folders | _folders_of(self._earlier)):
            if not (root / folder).resolve().is_relative_to(real_root):
                raise CompendiumError(f"{root / folder} is a link that leads out of the output folder")
        in_the_way = [folder for folder in sorted(self._folders) if not (root / folder).is_dir()]
        for path in (*in_the_way, *self._files):
            if path in self._earlier or not os.path.lexists(root / path):
                continue
            # Where case is ignored, a file of ours also answers to its name in another case.
            twin = self._by_lower_case.get(path.casefold())
            if not (twin and _is_same_file(root / twin, root / path)):
                raise CompendiumError(f"{root / path} was not written by compendium; move it, or write elsewhere")

    def write(self, workers: Workers, force: bool = False) -> list[str]:
        """Writes the files that changed, and removes those of the last run that are no longer wanted.

        Gives the paths of the files that the user has edited. These are left as they are, unless `force` is set.
        """
        self._remove_drafts()
        known = self._remove_stale(force)
        edited = set(known)
        self._make_folders()
        digests, outdated = self._compare()
        known |= {path: [digest] for path, digest in digests.items()}
        for path, on_disk in outdated.items():
            recorded = self._digests_of(path)
            if _is_edit(on_disk, recorded):
                edited.add(path)
                known[path] = recorded
            elif on_disk:
                known[path] = [on_disk]
        kept = set() if force else edited
        written = {path: digests[path] for path in outdated if path not in kept}
        self._write_all(written, known, workers)
        self._record(known | {path: [digest] for path, digest in written.items()})
        return sorted(kept)

    def _compare(self) -> tuple[dict[str, str], dict[str, str | None]]:
        """Gives the digest of each new file. For each that is not on disk as it should be, gives that of what is."""
        digests, outdated = {}, {}
        for path, content in self._files.items():
            new, old = _bytes_of(content), _on_disk(self._root, path)
            digests[path] = _digest(new)
            if old != new and (on_disk := _digest_if_any(old)) != digests[path]:
                outdated[path] = on_disk
        return digests, outdated

    def _digests_of(self, path: str) -> list[str]:
        # Where case is ignored, a page whose name changed only in case is still the same file.
        recorded_path = path if path in self._earlier else self._by_lower_case.get(path.casefold(), path)
        return self._earlier.get(recorded_path, [])

    def _write_all(self, written: Mapping[str, str], known: Digests, workers: Workers) -> None:
        """Writes files, given with their digests. It records those first, as a run may stop after any file."""
        if written:
            old_or_new = {path: list(dict.fromkeys([*known[path], digest])) for path, digest in written.items()}
            self._record(known | old_or_new, is_unfinished=True)
        workers.each("Writing", partial(_write, self._root), [(path, self._files[path]) for path in written])

    def _make_folders(self) -> None:
        with _reporting_errors():
            self._root.mkdir(parents=True, exist_ok=True)
            for folder in sorted(self._folders):
                (self._root / folder).mkdir(exist_ok=True)

    def _record(self, known: Digests, is_unfinished: bool = False) -> None:
        paths = sorted(known)
        record = {"schema_version": VERSION, "files": paths, "hashes": {path: known[path][-1] for path in paths}}
        if earlier := {path: known[path][:-1] for path in paths if len(known[path]) > 1}:
            record["earlier_hashes"] = earlier
        if is_unfinished:
            record["unfinished"] = True
        # Indenting takes several times as long, and an unfinished record is soon replaced.
        data = f"{json.dumps(record, indent=None if is_unfinished else 1)}\n".encode()
        if _digest_if_any(_on_disk(self._root, OUTPUT_RECORD)) != _digest(data):
            write_atomically(self._root / OUTPUT_RECORD, data)

    def _remove_drafts(self) -> None:
        """Removes the half-written files that a run leaves if it is killed."""
        if not self._was_interrupted:
            return
        with _reporting_errors():
            for folder in ("", *_folders_of(self._earlier)):
                for draft in (self._root / folder).glob(f".*{_DRAFT_ENDING}"):
                    draft.unlink(missing_ok=True)

    def _remove_stale(self, force: bool) -> Digests:
        """Removes the files that are no longer wanted. Gives the record of those that stay, as they are edited."""
        stale = self._earlier.keys() - self._files.keys()
        edited = {path: self._earlier[path] for path in stale if not force and self._is_edited(path)}
        with _reporting_errors():
            for path in stale - edited.keys():
                (self._root / path).unlink(missing_ok=True)
        for folder in sorted(_folders_of(stale), reverse=True):
            with suppress(OSError):  # it holds other files
                (self._root / folder).rmdir()
        return edited

    def _is_edited(self, path: str) -> bool:
        return _is_edit(_digest_if_any(_on_disk(self._root, path)), self._earlier[path])


def _is_edit(on_disk: str | None, recorded: list[str]) -> bool:
    """Whether a file is there, and is nothing that a run wrote. With no digests to go by, it is no edit."""
    return on_disk is not None and bool(recorded) and on_disk not in recorded


def _read_record(record: Path) -> tuple[Digests, bool]:
    """Reads what earlier runs wrote, and whether the last of them was interrupted."""
    try:
        data = json.loads(record.read_text("utf-8-sig")) if record.exists() else {"files": []}
        paths, latest, earlier = data["files"], dict(data.get("hashes", {})), dict(data.get("earlier_hashes", {}))
        if any(_LEADS_OUTSIDE.match(path) for path in paths):
            raise ValueError("it lists a file outside the folder")
        known = {path: [*earlier.get(path, ()), latest[path]] if latest.get(path) else [] for path in paths}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CompendiumError(f"{record} is not a record of output: {error}") from error
    return known, bool(data.get("unfinished"))


@contextmanager
def _reporting_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CompendiumError(f"cannot write to {error.filename}: {error.strerror}") from error


def _is_same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _folders_of(paths: Iterable[str]) -> set[str]:
    """Gives every folder on the way to any of the paths."""
    parents = {path.rpartition("/")[0] for path in paths} - {""}
    return parents | _folders_of(parents) if parents else parents
