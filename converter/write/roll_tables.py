"""A roll table's results as a table."""

from collections.abc import Callable
from typing import Any

from converter.model import Document
from converter.systems.base import RenderContext, escaped


def results_table(context: RenderContext, description_of: Callable[[Document], str]) -> str:
    table = context.document
    results = sorted(((result.fields(), result) for result in table.children), key=lambda each: _range(each[0]))
    rows = "".join(_row(result, fields, context, description_of(result)) for fields, result in results)
    header = f"<tr><th>{escaped(table.fields().get('formula') or 'Roll')}</th><th>Result</th></tr>"
    return f"<table>{header}{rows}</table>" if rows else ""


def _range(fields: dict[str, Any]) -> list[int]:
    bounds = fields.get("range")
    return [bound for bound in bounds if isinstance(bound, int)] if isinstance(bounds, list) else []


def _row(result: Document, fields: dict[str, Any], context: RenderContext, description: str) -> str:
    # A translation's results are keyed by their ranges.
    roll = "–".join(map(str, dict.fromkeys(_range(fields)))) or result.id
    target = context.index.find(_target_uuid(fields), result)
    name = escaped(result.name or (target.name if target else ""))
    # Before version 13, a result that points at a document has that document's name as its text.
    if target and not result.name and "<" not in description:
        name, description = description or name, ""
    if description in (name, f"<p>{name}</p>"):
        description = ""
    lead = context.link(target, f"<strong>{name}</strong>" if description else name)
    return f"<tr><td>{escaped(roll)}</td><td><p>{lead}</p>{description}</td></tr>"


def _target_uuid(fields: dict[str, Any]) -> str:
    collection = str(fields.get("documentCollection") or fields.get("collection") or "")
    identifier = fields.get("documentId") or fields.get("resultId")
    prefix = "Compendium." if "." in collection else ""
    return str(fields.get("documentUuid") or f"{prefix}{collection}.{identifier}")
