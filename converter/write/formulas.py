"""The page of all formulas, with their verdicts."""

import re
from collections.abc import Callable, Sequence

from converter.model import Document
from converter.references import Result, Validation
from converter.rules.records import Rule
from converter.rules.wording import shown_name
from converter.systems.base import capitalized, text
from converter.write.layout import title_of

Linker = Callable[[Document | None, str], str]

_SECTIONS = {"formula": "Formulas", "constant": "Constants", "limit": "Limits", "influence": "Influences"}
_VERDICTS = {"match": "Matches", "mismatch": "<strong>Differs</strong>", "unchecked": "Not checked"}
_SOURCES_SHOWN = 2


def in_words(variable: str, rule: Rule) -> str:
    """Its name. An apostrophe or a hyphen does not survive in a variable, so those come from the rule's text."""
    spelled = re.search("[-'’ ]".join(map(re.escape, variable.split("_"))), rule.text, re.IGNORECASE)
    return capitalized(spelled[0]) if spelled and re.search("[-'’]", spelled[0]) else shown_name(variable)


def formulas_html(rules: Sequence[Rule], validation: Validation | None, link: Linker) -> str:
    if not rules:
        return "<p>The text states no formulas.</p>"
    results = {result.rule: result for result in validation.results} if validation else {}
    parts = [_verdict_on_all(validation)]
    for kind, title in _SECTIONS.items():
        # Actors carry copies of items, and so of their rules.
        alike: dict[tuple[object, ...], list[Rule]] = {}
        for rule in sorted(rules, key=lambda rule: rule.name.casefold()):
            if rule.kind == kind:
                key = rule.name.casefold(), rule.condition, rule.bound, rule.expression, rule.variables
                alike.setdefault(key, []).append(rule)
        judged = validation is not None and kind != "influence"
        header = ["Name", "Rule", *["Verdict"] * judged, "Stated in"]
        rows = [
            [
                text(full_name(first)),
                _statement(first),
                *[_verdict(results.get(first))] * judged,
                _sources([first, *rest], link),
            ]
            for first, *rest in alike.values()
        ]
        cells = [f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in (header, *rows)]
        heading = f"<h2>{title}</h2>" * (kind != "formula")
        parts += [f"{heading}<table><thead>{cells[0]}</thead>{''.join(cells[1:])}</table>"] if rows else []
    return "".join(parts)


def _verdict_on_all(validation: Validation | None) -> str:
    if not validation:
        return ""
    parts = [f"<p>Checked against the reference <code>{text(validation.reference)}</code>.</p>"]
    if validation.superseded:
        parts.append(f"<aside><p>{text(validation.superseded)}</p></aside>")
    if missing := [result.name for result in validation.results if result.status == "missing"]:
        parts.append(f"<p>In the reference but not in the text: {text(', '.join(missing))}.</p>")
    return "".join(parts)


def full_name(rule: Rule) -> str:
    return capitalized(rule.name) + (f" ({rule.condition})" if rule.condition else "")


def _statement(rule: Rule) -> str:
    if rule.expression is None:
        return text(f"Depends on {', '.join(in_words(each, rule) for each in rule.variables)}")
    shown = re.sub(
        r"[^\s()*/+,-]+",
        lambda word: in_words(word[0], rule) if word[0] in rule.variables else word[0],
        rule.expression,
    )
    shown = shown.replace(" ** ", "^").replace("*", "×").replace("/", "÷").replace(" - ", " − ")
    lead = {"min": "At least ", "max": "At most "}.get(rule.bound or "", "Gains " if rule.kind == "influence" else "")
    return text(f"{lead}{shown}{f', in {rule.unit}' if rule.unit else ''}")


def _verdict(result: Result | None) -> str:
    status = result.status if result else "unchecked"
    return _VERDICTS[status] + (f": {text(result.explanation)}" if result and status == "mismatch" else "")


def _sources(rules: list[Rule], link: Linker) -> str:
    documents = (span.passage.document for rule in rules for span in rule.spans)
    by_title: dict[str, Document] = {}
    for document in sorted(documents, key=lambda document: document.root.kind == "Actor"):
        by_title.setdefault(title_of(document), document)
    more = len(by_title) - _SOURCES_SHOWN
    shown = ", ".join(link(document, text(title)) for title, document in list(by_title.items())[:_SOURCES_SHOWN])
    return shown + (f" and {more} more" if more > 0 else "")
