"""NeDB, the packs of Foundry 10 and earlier: a JSON record a line, of which the last for an id counts."""

import re
from collections.abc import Iterator

from converter.foundry.classes import PRIMARY
from converter.read.base import Job, ReadResult
from converter.read.files import UnreadableError, skipped
from converter.read.records import Record, RecordReader, class_of
from converter.read.sources import read_json
from converter.read.structured import parse_json
from converter.systems import system_mentioned

_INDENTED_JSON = re.compile(r"\s*(?:\[\s*\{|\{ *\r?\n)")


def read_nedb(job: Job, text: str) -> ReadResult:
    if _INDENTED_JSON.match(text):
        # Not what Foundry writes, but what some projects keep under the name of the pack that they build from it.
        return read_json(job, text)
    collection = job.file.name.rpartition("/")[2].rpartition(".")[0]
    job = job._replace(file=job.file._replace(syntax="database"))
    result = ReadResult(from_pack=True)
    reader = RecordReader(job, result, system_mentioned(text))
    records = _current_records(_parsed_lines(job, text, result))
    for record in records:
        if kind := class_of(record, job) or PRIMARY.get(collection):
            reader.add(record, kind)
    if others := len(records) - len(result.documents):
        result.faults.append(skipped(job.file, f"{others} of its records are not Foundry documents"))
    elif text.strip() and not records and not result.faults:
        result.faults.append(skipped(job.file, "it holds no Foundry document"))
    return result


def _parsed_lines(job: Job, text: str, result: ReadResult) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = parse_json(line)
            if not isinstance(record, dict):
                raise UnreadableError("a line should be a JSON object")
        except UnreadableError as error:
            result.faults.append(UnreadableError(str(error), (number, 1)).fault(job.file))
        else:
            yield record


def _current_records(lines: Iterator[Record]) -> list[Record]:
    """Applies each line's change. A record without an id is kept too, as a build may give it one."""
    records: dict[str | int, Record] = {}
    for number, record in enumerate(lines):
        if record.get("$$deleted"):
            records.pop(str(record.get("_id")), None)
        elif "_id" in record:
            records[str(record["_id"])] = record
        elif "name" in record:
            records[number] = record
    return list(records.values())
