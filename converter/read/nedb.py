"""NeDB, the packs of Foundry 10 and earlier: a JSON record a line, of which the last for an id counts."""

from converter.foundry.classes import PRIMARY
from converter.read.base import Job, ReadResult
from converter.read.files import UnreadableError, skipped
from converter.read.records import Record, RecordReader, class_of
from converter.read.structured import parse_json
from converter.systems import system_mentioned


def read_nedb(job: Job, text: str) -> ReadResult:
    stem = job.file.name.rpartition("/")[2].rpartition(".")[0]
    job = job._replace(file=job.file._replace(syntax="database"))
    result = ReadResult(from_pack=True)
    records: dict[str, Record] = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            record = parse_json(line) if line.strip() else {}
            if not isinstance(record, dict):
                raise UnreadableError("a line should be a JSON object")
        except UnreadableError as error:
            result.faults.append(UnreadableError(str(error), (number, 1)).fault(job.file))
            continue
        if record.get("$$deleted"):
            records.pop(str(record.get("_id")), None)
        elif "_id" in record:
            records[str(record["_id"])] = record
    reader = RecordReader(job, result, system_mentioned(text))
    for record in records.values():
        if kind := class_of(record, job) or PRIMARY.get(stem):
            reader.add(record, kind)
    if strangers := len(records) - len(result.documents):
        result.faults.append(skipped(job.file, f"{strangers} of its records are not Foundry documents"))
    return result
