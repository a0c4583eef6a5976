"""The JSON files that stand beside the docs."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from converter import schemas
from converter.cache import Cache, key_of
from converter.lint.findings import Finding
from converter.model import Document, Passage
from converter.references import Validation
from converter.rules.records import Rule, rules_to_json
from converter.write.omissions import Omission

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def pages_json(passages: Sequence[Passage], paths: Mapping[Document, str]) -> bytes:
    pages = [
        {"key": each.key, "title": each.document.name, "html": each.html, "path": paths.get(each.document)}
        for each in passages
    ]
    return _dumped({"pages": pages})


def rules_json(rules: Sequence[Rule], cache: Cache) -> bytes:
    """Gives the content of rules.json. Most edits change no rule, and the cache then saves the check of its schema."""

    def key_for(rules: Sequence[Rule]) -> bytes:
        return key_of(b"rules.json", json.dumps([rule.to_json() for rule in rules]).encode())

    [records] = cache.map(rules_to_json, [rules], key_for)
    return _dumped(records)


def report_json(findings: Sequence[Finding], validation: Validation | None, omissions: Sequence[Omission]) -> bytes:
    verdict = validation.to_json() if validation else {"reference": None, "superseded": None, "results": []}
    skipped = [omission._asdict() for omission in omissions]
    return _dumped({"findings": [finding.to_json() for finding in findings], **verdict, "skipped": skipped})


def _encoded(value: object) -> bytes:
    return _encode(value).encode(errors="replace")


def _dumped(fields: dict[str, Any]) -> bytes:
    """Writes JSON with a line for each member of a list. That diffs well, and is far quicker than indenting it all."""
    parts: list[bytes] = []
    for key, value in ({"schema_version": schemas.VERSION} | fields).items():
        parts += [b",\n  " if parts else b"{\n  ", _encoded(key), b": "]
        if value and isinstance(value, list):
            parts += [b"[\n    ", b",\n    ".join(map(_encoded, value)), b"\n  ]"]
        else:
            parts.append(_encoded(value))
    return b"".join([*parts, b"\n}\n"])
