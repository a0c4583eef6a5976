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


def pages_json(passages: Sequence[Passage], paths: Mapping[Document, str]) -> str:
    pages = [
        {"key": each.key, "title": each.document.name, "html": each.html, "path": paths.get(each.document)}
        for each in passages
    ]
    return _dumped({"pages": pages})


def rules_json(rules: Sequence[Rule], cache: Cache) -> str:
    """Gives the text of rules.json. Most edits change no rule, and the cache then saves the check of its schema."""

    def key_for(rules: Sequence[Rule]) -> bytes:
        return key_of(b"rules.json", json.dumps([rule.to_json() for rule in rules]).encode())

    [records] = cache.map(rules_to_json, [rules], key_for)
    return _dumped(records)


def report_json(findings: Sequence[Finding], validation: Validation | None, omissions: Sequence[Omission]) -> str:
    verdict = validation.to_json() if validation else {"reference": None, "superseded": None, "results": []}
    skipped = [omission._asdict() for omission in omissions]
    return _dumped({"findings": [finding.to_json() for finding in findings], **verdict, "skipped": skipped})


def _dumped(fields: dict[str, Any]) -> str:
    """Writes JSON with a line for each member of a list. That diffs well, and is far quicker than indenting it all."""
    parts: list[str] = []
    for key, value in ({"schema_version": schemas.VERSION} | fields).items():
        parts += [",\n  " if parts else "{\n  ", _encode(key), ": "]
        if value and isinstance(value, list):
            parts += ["[\n    ", ",\n    ".join(map(_encode, value)), "\n  ]"]
        else:
            parts.append(_encode(value))
    return "".join([*parts, "\n}\n"])
