"""The JSON files that stand beside the docs."""

import json
from collections.abc import Sequence
from typing import Any

from converter import schemas
from converter.model import Passage
from converter.references import Validation
from converter.rules.records import Rule, rules_to_json
from converter.write.site import Site


def reports(
    site: Site,
    passages: Sequence[Passage],
    rules: Sequence[Rule],
    validation: Validation | None,
    findings: list[dict[str, Any]],
) -> dict[str, str]:
    pages = [
        {"key": each.key, "title": each.document.name, "html": each.html, "path": site.paths.get(each.document)}
        for each in passages
    ]
    verdict = validation.to_json() if validation else {"reference": None, "superseded": None, "results": []}
    skipped = [omission._asdict() for omission in site.omissions]
    return {
        "pages.json": _dumped({"pages": pages}),
        "rules.json": _dumped(rules_to_json(rules)),
        "report.json": _dumped({"findings": findings, **verdict, "skipped": skipped}),
    }


def _dumped(fields: dict[str, Any]) -> str:
    """With a line for each member of a list, which diffs well and is far quicker to write than indented JSON."""
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def lines(value: Any) -> str:
        return (
            "[\n    " + ",\n    ".join(map(encode, value)) + "\n  ]"
            if value and isinstance(value, list)
            else encode(value)
        )

    members = ({"schema_version": schemas.VERSION} | fields).items()
    return "{\n" + ",\n".join(f"  {encode(key)}: {lines(value)}" for key, value in members) + "\n}\n"
