"""The output folder: the docs, and the JSON files beside them."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from converter import schemas
from converter.model import File, Passage
from converter.references import Validation
from converter.rules.records import Rule, rules_to_json
from converter.workers import Workers
from converter.write.disk import OutputFolder
from converter.write.site import Site


def write_output(
    root: Path,
    site: Site,
    passages: Sequence[Passage],
    rules: Sequence[Rule],
    validation: Validation | None,
    findings: list[dict[str, Any]],
    workers: Workers,
) -> dict[str, int]:
    """Gives the number of omissions of each kind."""
    pages = [
        {"key": each.key, "title": each.document.name, "html": each.html, "path": site.paths.get(each.document)}
        for each in passages
    ]
    verdict = validation.to_json() if validation else {"reference": None, "superseded": None, "results": []}
    skipped = [omission._asdict() for omission in site.omissions]
    reports: dict[str, Callable[[], str]] = {
        "pages.json": lambda: _dumped({"pages": pages}),
        "rules.json": lambda: _dumped(rules_to_json(rules)),
        "report.json": lambda: _dumped({"findings": findings, **verdict, "skipped": skipped}),
    }
    files = site.files | reports
    contents = ((path, source if isinstance(source, File) else source()) for path, source in files.items())
    OutputFolder(root, list(files)).write(contents, workers)
    return dict(Counter(omission.kind for omission in site.omissions))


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
