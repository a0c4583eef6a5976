"""JSON and YAML files: exports, pack sources, translations and language files."""

import re
from collections.abc import Iterator
from typing import Any

from converter.foundry.classes import PACK_CLASSES
from converter.model import Pointer, dig
from converter.read import babele
from converter.read.base import Job, ReadResult
from converter.read.files import UnreadableError, skipped
from converter.read.records import RecordReader, class_of
from converter.read.structured import parse_json, parse_yaml
from converter.systems import system_mentioned

_LANGUAGE_FILE = re.compile(r"(?:^|/)[a-z]{2,3}(?:[-_][A-Za-z]{2,4})?\.(?:json|ya?ml)$")


def read_json(job: Job, text: str) -> ReadResult:
    if job.file.name.rpartition("/")[2] in babele.MAPPING_FILES and '"_id":' not in text:
        return babele.read_mappings(parse_json(text))
    if job.only_translations and not babele.may_be_translation(text):
        return ReadResult()
    return _read(job._replace(file=job.file._replace(syntax="json")), parse_json(text), text)


def read_yaml(job: Job, text: str) -> ReadResult:
    return _read(job._replace(file=job.file._replace(syntax="yaml")), parse_yaml(text), text)


def _read(job: Job, data: Any, text: str) -> ReadResult:
    system = job.system or system_mentioned(text)
    if babele.is_translation(data):
        return babele.read_translation(job.file, data, system)
    result = ReadResult()
    if job.only_translations:
        return result
    job, records = _unwrapped(job, data)
    reader = RecordReader(job, result, system)
    others = [pointer for pointer, record in records if not reader.add_if_record(record, pointer)]
    if others and result.documents:
        result.faults.append(UnreadableError(f"{len(others)} of its records are not documents").fault(job.file))
    elif others and isinstance(data, dict) and _LANGUAGE_FILE.search(job.file.name):
        result.labels = flattened(data)
    elif others:
        result.faults.append(skipped(job.file, "it holds no Foundry document"))
    return result


def _unwrapped(job: Job, data: Any) -> tuple[Job, list[tuple[Pointer, Any]]]:
    """Gives the records of a file. If an object around them states their class, the job gets that."""
    # An object that states the name and class of its pack looks like a folder.
    if isinstance(data, dict) and "_id" not in data and class_of(data, job) in (None, "Folder"):
        with_class = job._replace(kind=job.kind or _stated_class(data))
        if records := list(_wrapped_records(data, with_class)):
            return with_class, records
    return job, list(_records(data))


def _stated_class(wrapper: dict[str, Any]) -> str | None:
    stated = (dig(wrapper, path) for path in ("type", "metadata.type", "metadata.entity"))
    return next((kind for kind in stated if isinstance(kind, str) and kind in PACK_CLASSES), None)


def _wrapped_records(wrapper: dict[str, Any], job: Job) -> Iterator[tuple[Pointer, Any]]:
    """Gives the records that an object holds in lists, such as `items` and `folders`, or under their ids."""
    for key, value in wrapper.items():
        if isinstance(value, list) and any(_is_plainly_a_document(member, job) for member in value):
            yield from (((key, number), member) for number, member in enumerate(value))
        elif isinstance(value, dict) and "_id" in value and class_of(value, job):
            yield (key,), value


def _is_plainly_a_document(record: Any, job: Job) -> bool:
    """Doubts a folder that has no id, since a manifest's entry for a pack looks the same."""
    kind = class_of(record, job)
    return bool(kind) and (kind != "Folder" or "_id" in record)


def _records(data: Any) -> Iterator[tuple[Pointer, Any]]:
    """Gives the one record of a file, or those of its list or YAML stream. A stream may hold lists and gaps."""
    if not isinstance(data, list):
        yield (), data
        return
    for number, member in enumerate(data):
        if isinstance(member, list):
            yield from (((number, inner), record) for inner, record in enumerate(member))
        elif member is not None:
            yield (number,), member


def flattened(labels: Any, prefix: str = "") -> dict[str, str]:
    """Gives the strings of a language file by their dotted keys. The file mixes those with nested objects."""
    strings = {}
    if isinstance(labels, dict):
        for key, value in labels.items():
            if isinstance(value, str):
                strings[f"{prefix}{key}"] = value
            else:
                strings.update(flattened(value, f"{prefix}{key}."))
    return strings
