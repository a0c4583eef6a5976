"""Reads the bytes or the text of one file, on disk or in a zip."""

import os
import zipfile
import zlib
from functools import lru_cache
from pathlib import Path

from converter import limits
from converter.model import Fault, File

_SAVE_AS = "save its text as HTML, Markdown or plain text"
# By their first bytes, the files that people give by mistake.
_OTHER_FORMATS = {
    b"%PDF-": f"it is a PDF, which cannot be read; {_SAVE_AS}",
    b"{\\rtf": f"it is an RTF document, which cannot be read; {_SAVE_AS}",
    b"\xd0\xcf\x11\xe0": f"it is an old Microsoft Office document, which cannot be read; {_SAVE_AS}",
    b"PK\x03\x04": "it is a zip archive or an office document, and not text; give a zip by its own path",
    b"\x1f\x8b": "it is a gzip archive, which cannot be read; unpack it first",
    b"7z\xbc\xaf": "it is a 7-Zip archive, which cannot be read; unpack it first",
    b"Rar!\x1a": "it is a RAR archive, which cannot be read; unpack it first",
    b"\x89PNG": "it is a picture, and not text",
    b"\xff\xd8\xff": "it is a picture, and not text",
    b"SQLite format 3\0": "it is an SQLite database, and not a Foundry pack",
    b"version https://git-lfs": "it is only a Git LFS pointer; run `git lfs pull` to get the file",
}


class UnreadableError(Exception):
    """One file cannot be read. The message gives the cause."""

    def __init__(self, cause: str, position: tuple[int, int] | None = None, file: File | None = None) -> None:
        super().__init__(cause)
        self.position, self.file = position, file

    def fault(self, file: File) -> Fault:
        return Fault("input-unreadable", "error", str(self), self.file or file, position=self.position)


def skipped(file: File, reason: str) -> Fault:
    return Fault("input-skipped", "note", f"skipped: {reason}", file)


def office_document(kind: str) -> UnreadableError:
    return UnreadableError(f"it is {kind}, which cannot be read; {_SAVE_AS}")


def open_archive(path: Path) -> zipfile.ZipFile:
    """Opens a zip, or gives the one that this process has open if the file has not changed since."""
    status = path.stat()
    return _open_archive(path, (status.st_mtime_ns, status.st_size), os.getpid())


@lru_cache(maxsize=4)
def _open_archive(path: Path, _version: tuple[int, int], _process: int) -> zipfile.ZipFile:
    # Each process needs its own, since a forked one would share the position in the file.
    return zipfile.ZipFile(path)


def read_bytes(file: File) -> bytes:
    try:
        data = _read_to_limit(file)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise UnreadableError(cause_of(error), file=file) from error
    _check_size(len(data), file)
    return data


def _read_to_limit(file: File) -> bytes:
    if not file.location:
        return file.data or b""
    if file.member:
        with open_archive(Path(file.location)).open(file.member) as member:
            return member.read(limits.FILE_BYTES + 1)
    # A buffer would only add system calls, as the file is read whole.
    with open(file.location, "rb", buffering=0) as stream:  # noqa: PTH123
        _check_size(os.fstat(stream.fileno()).st_size, file)
        return stream.readall()


def _check_size(size: int, file: File) -> None:
    if size > limits.FILE_BYTES:
        raise UnreadableError(f"it is larger than the limit of {limits.FILE_BYTES >> 20} MiB", file=file)


def read_content(file: File) -> bytes:
    """Reads a file that should hold text or a pack. If it is of a well-known other format, the error says which."""
    data = read_bytes(file)
    for signature, cause in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise UnreadableError(cause, file=file)
    return data


def read_text(file: File) -> str:
    """Reads a file as UTF-8. Line ends stay as they are, so that offsets hold for the file as saved."""
    try:
        return read_content(file).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        position = before.count(b"\n") + 1, len(before.rpartition(b"\n")[2].decode()) + 1
        cause = f"it is not UTF-8 (byte 0x{error.object[error.start]:02x}); save it as UTF-8"
        raise UnreadableError(cause, position, file) from error


def cause_of(error: Exception) -> str:
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error)
