"""The output folder: the docs, and the JSON files beside them."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from converter import schemas
from converter.model import CompendiumError, File, Passage
from converter.read.files import UnreadableError, read_bytes
from converter.references import Validation
from converter.rules.records import Rule, rules_to_json
from converter.write.disk import OutputFolder
from converter.write.site import Site


def write_output(
    root: Path,
    site: Site,
    passages: Sequence[Passage],
    rules: Sequence[Rule],
    validation: Validation | None,
    findings: list[dict[str, Any]],
) -> dict[str, int]:
    """Gives the number of omissions of each kind."""
    pages = [
        {"key": each.key, "title": each.document.name, "html": each.html, "path": site.paths.get(each.document)}
        for each in passages
    ]
    verdict = validation.to_json() if validation else {"reference": None, "superseded": None, "results": []}
    skipped = [omission._asdict() for omission in site.omissions]
    contents: dict[str, str | File] = site.files | {
        "pages.json": _dumped({"pages": pages}),
        "rules.json": json.dumps(rules_to_json(rules), indent=2, ensure_ascii=False) + "\n",
        "report.json": _dumped({"findings": findings, **verdict, "skipped": skipped}),
    }
    OutputFolder(root, list(contents)).write(lambda path: _bytes_of(contents[path]))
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


def _bytes_of(content: str | File) -> bytes:
    if isinstance(content, str):
        return content.encode(errors="replace")
    try:
        return read_bytes(content)
    except UnreadableError as error:
        raise CompendiumError(f"cannot copy {content.name}: {error}") from error
