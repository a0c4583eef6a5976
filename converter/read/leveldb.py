"""LevelDB, the packs of Foundry 11 and later: a record for each document, whose parent lists only its id."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from converter.foundry.classes import PRIMARY
from converter.model import File
from converter.read.base import Job, ReadResult
from converter.read.files import UnreadableError, read_content, skipped
from converter.read.leveldb_files import CorruptError, Entry, TornError, live_files, log_entries, table_entries
from converter.read.records import Record, RecordReader
from converter.systems import system_mentioned

MARKER = "CURRENT"


def read_leveldb(job: Job, current: str) -> ReadResult:
    """Reads a pack from its files. `job.file` is the one called CURRENT, which names the database's manifest."""
    result = ReadResult(from_pack=True)
    values = _newest_values(_entries(job, current.strip(), result))
    pack = File(
        job.file.name.removesuffix(MARKER).rstrip("/") or ".", job.file.location, job.file.member, None, "database"
    )
    mentioned = (system_mentioned(value.decode(errors="replace")) for value in values.values())
    reader = RecordReader(job._replace(file=pack), result, job.system or next(filter(None, mentioned), ""))
    for key in sorted(values):
        collection, _, identifier = key.removeprefix("!").partition("!")
        try:
            if collection in PRIMARY:
                reader.add(_assembled(values, collection, identifier), PRIMARY[collection])
        except UnreadableError as error:
            result.faults.append(error.fault(pack))
    return result


def _newest_values(entries: Iterator[Entry]) -> dict[str, bytes]:
    newest: dict[bytes, Entry] = {}
    for entry in entries:
        if entry.key not in newest or entry.sequence > newest[entry.key].sequence:
            newest[entry.key] = entry
    return {key.decode(errors="replace"): entry.value for key, entry in newest.items() if entry.value is not None}


def _entries(job: Job, manifest: str, result: ReadResult) -> Iterator[Entry]:
    files = {file.name.rpartition("/")[2]: file for file in job.companions}
    if manifest not in files:
        raise UnreadableError(f"it names the file {manifest[:40]!r}, which is missing")
    with _blaming(files[manifest]):
        tables, first_log = live_files(read_content(files[manifest]))
    for number in sorted(tables):
        if not (table := files.get(f"{number:06}.ldb") or files.get(f"{number:06}.sst")):
            raise UnreadableError(f"the table {number:06}.ldb is missing", file=files[manifest])
        with _blaming(table):
            yield from table_entries(read_content(table))
    for name, log in files.items():
        if name.endswith(".log") and name[:-4].isdecimal() and int(name[:-4]) >= first_log:
            with _blaming(log):
                try:
                    yield from log_entries(read_content(log))
                except TornError as error:
                    result.faults.append(skipped(log, f"an unfinished last edit, as Foundry skips it too: {error}"))


@contextmanager
def _blaming(file: File) -> Iterator[None]:
    try:
        yield
    except CorruptError as error:
        raise UnreadableError(f"the database is damaged: {error}", file=file) from error


def _assembled(values: dict[str, bytes], collection: str, identifier: str) -> Record:
    """Parses a record, and puts each of its children in the place of its id."""
    key = f"!{collection}!{identifier}"
    try:
        record = json.loads(values[key])
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"the record {key} is not JSON: {error}") from error
    if not isinstance(record, dict):
        raise UnreadableError(f"the record {key} is not a document")

    def child(field: str, member: object) -> object:
        is_stored = isinstance(member, str) and f"!{collection}.{field}!{identifier}.{member}" in values
        return _assembled(values, f"{collection}.{field}", f"{identifier}.{member}") if is_stored else member

    for field, value in record.items():
        if isinstance(value, list):
            record[field] = [child(field, member) for member in value]
        elif field == "delta":  # a token's changes to its actor
            record[field] = child(field, value)
    return record
