"""JSON and YAML files: exports, pack sources, translations and language files."""

import re
from collections.abc import Iterator
from typing import Any

from converter.read import babele
from converter.read.base import Haul, Job
from converter.read.files import UnreadableError, skipped
from converter.read.records import RecordReader, class_of
from converter.read.structured import parse_json, parse_yaml
from converter.systems import system_mentioned

_LANGUAGE_FILE = re.compile(r"(?:^|/)[a-z]{2,3}(?:[-_][A-Za-z]{2,4})?\.json$")


def read_json(job: Job, text: str) -> Haul:
    if job.file.name.rpartition("/")[2] == babele.MAPPINGS and '"_id"' not in text:
        return babele.read_mappings(parse_json(text))
    if job.only_translations and '"entries"' not in text:
        return Haul()
    return _read(job._replace(file=job.file._replace(syntax="json")), parse_json(text), text)


def read_yaml(job: Job, text: str) -> Haul:
    return _read(job._replace(file=job.file._replace(syntax="yaml")), parse_yaml(text), text)


def _read(job: Job, data: Any, text: str) -> Haul:
    system = job.system or system_mentioned(text)
    if babele.is_translation(data):
        return babele.read_translation(job.file, data, system)
    haul = Haul()
    if job.only_translations:
        return haul
    reader = RecordReader(job, haul, system)
    records = [((number,), record) for number, record in enumerate(data)] if isinstance(data, list) else [((), data)]
    classed = [(pointer, record, class_of(record, job)) for pointer, record in records]
    for pointer, record, kind in classed:
        if kind:
            reader.add(record, kind, pointer)
    strangers = sum(not kind for *_, kind in classed)
    if strangers and haul.documents:
        haul.faults.append(UnreadableError(f"{strangers} of its records are not documents").fault(job.file))
    elif strangers and isinstance(data, dict) and _LANGUAGE_FILE.search(job.file.name):
        haul.labels = flattened(data)
    elif strangers:
        haul.faults.append(skipped(job.file, "it holds no Foundry document"))
    return haul


def flattened(labels: Any) -> dict[str, str]:
    """A language file mixes nested objects and dotted keys."""

    def pairs(data: Any, prefix: str) -> Iterator[tuple[str, str]]:
        for key, value in data.items() if isinstance(data, dict) else ():
            yield from [(f"{prefix}{key}", value)] if isinstance(value, str) else pairs(value, f"{prefix}{key}.")

    return dict(pairs(labels, ""))
