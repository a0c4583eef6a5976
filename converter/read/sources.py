"""JSON and YAML files: exports, pack sources, translations and language files."""

import re
from collections.abc import Iterator
from typing import Any

from converter.model import Pointer
from converter.read import babele
from converter.read.base import Job, ReadResult
from converter.read.files import UnreadableError, skipped
from converter.read.records import RecordReader
from converter.read.structured import parse_json, parse_yaml
from converter.systems import system_mentioned

_LANGUAGE_FILE = re.compile(r"(?:^|/)[a-z]{2,3}(?:[-_][A-Za-z]{2,4})?\.(?:json|ya?ml)$")


def read_json(job: Job, text: str) -> ReadResult:
    if job.file.name.rpartition("/")[2] in babele.MAPPING_FILES and '"_id"' not in text:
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
    reader = RecordReader(job, result, system)
    others = [pointer for pointer, record in _records(data) if not reader.add_if_record(record, pointer)]
    if others and result.documents:
        result.faults.append(UnreadableError(f"{len(others)} of its records are not documents").fault(job.file))
    elif others and isinstance(data, dict) and _LANGUAGE_FILE.search(job.file.name):
        result.labels = flattened(data)
    elif others:
        result.faults.append(skipped(job.file, "it holds no Foundry document"))
    return result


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
