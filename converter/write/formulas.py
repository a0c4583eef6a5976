"""The page of all formulas, with their verdicts."""

import re
from collections.abc import Callable, Mapping, Sequence

from converter.model import Document
from converter.references import Result, Validation
from converter.rules.records import Rule
from converter.rules.wording import shown_name
from converter.systems.base import capitalized, escaped
from converter.write.layout import title_of

Linker = Callable[[Document | None, str], str]

_SECTIONS = {"formula": "Calculated values", "constant": "Constants", "limit": "Limits", "influence": "Influences"}
_VERDICTS = {"match": "Matches", "mismatch": "<strong>Differs</strong>"}
_SOURCES_SHOWN = 2
_JOINER = re.compile("[-'’]")


def in_words(variable: str, rule: Rule) -> str:
    """Gives a variable's name, with any apostrophe or hyphen that it has in the rule's text."""
    words = variable.lower().split("_")
    # Compiling a pattern for each variable is slow, and few need one.
    needs_search = len(words) > 1 and " ".join(words) not in rule.text.lower() and _JOINER.search(rule.text)
    spelled = needs_search and re.search("[-'’ ]".join(map(re.escape, words)), rule.text, re.IGNORECASE)
    return capitalized(spelled[0]) if spelled else shown_name(variable)


def formulas_html(rules: Sequence[Rule], validation: Validation | None, link: Linker) -> str:
    """Lists the rules for readers: first those that were checked against the game, and then the others by kind."""
    if not rules:
        return "<p>The text states no formulas.</p>"
    verdicts = _verdicts(validation) if validation else {}
    by_name = sorted(rules, key=lambda rule: rule.name.casefold())
    parts = []
    if validation and verdicts:
        checked = [rule for rule in by_name if rule in verdicts]
        parts += [
            "<h2>Checked against the game</h2>",
            _about_the_reference(validation),
            _table(checked, link, verdicts),
        ]
    for kind, title in _SECTIONS.items():
        if of_kind := [rule for rule in by_name if rule.kind == kind and rule not in verdicts]:
            parts += [f"<h2>{title}</h2>", _table(of_kind, link, {})]
    return "".join(parts)


def _verdicts(validation: Validation) -> dict[Rule | None, Result]:
    return {result.rule: result for result in validation.results if result.status in _VERDICTS}


def _table(rules: list[Rule], link: Linker, verdicts: Mapping[Rule | None, Result]) -> str:
    # Many documents may state the same rule.
    alike: dict[tuple[object, ...], list[Rule]] = {}
    for rule in rules:
        key = rule.name.casefold(), rule.condition, rule.bound, rule.expression, rule.variables
        alike.setdefault(key, []).append(rule)
    rows = [["Name", "Rule", "Stated in", "Verdict"] if verdicts else ["Name", "Rule", "Stated in"]]
    for group in alike.values():
        first = group[0]
        rows.append([escaped(full_name(first)), _statement(first), _sources(group, link)])
        if verdicts:
            rows[-1].append(_verdict(verdicts[first]))
    head, *body = ["<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows]
    return f"<table><thead>{head}</thead>{''.join(body)}</table>"


def _about_the_reference(validation: Validation) -> str:
    parts = [f"<p>These were compared with the reference <code>{escaped(validation.reference)}</code>.</p>"]
    if validation.superseded:
        parts.append(f"<aside><p>{escaped(validation.superseded)}</p></aside>")
    if missing := [result.name for result in validation.results if result.status == "missing"]:
        parts.append(f"<p>In the reference but not in the text: {escaped(', '.join(missing))}.</p>")
    return "".join(parts)


def full_name(rule: Rule) -> str:
    return capitalized(rule.name) + (f" ({rule.condition})" if rule.condition else "")


def _statement(rule: Rule) -> str:
    if rule.expression is None:
        return escaped(f"Depends on {', '.join(in_words(each, rule) for each in rule.variables)}")
    shown = re.sub(
        r"[^\s()*/+,-]+",
        lambda word: in_words(word[0], rule) if word[0] in rule.variables else word[0],
        rule.expression,
    )
    shown = shown.replace(" ** ", "^").replace("*", "×").replace("/", "÷").replace(" - ", " − ")
    lead = {"min": "At least ", "max": "At most "}.get(rule.bound or "", "Gains " if rule.kind == "influence" else "")
    return escaped(f"{lead}{shown}{f', in {rule.unit}' if rule.unit else ''}")


def _verdict(result: Result) -> str:
    explanation = f": {escaped(result.explanation)}" if result.status == "mismatch" else ""
    return _VERDICTS[result.status] + explanation


def _sources(rules: list[Rule], link: Linker) -> str:
    documents = (span.passage.document for rule in rules for span in rule.spans)
    by_title: dict[str, Document] = {}
    for document in sorted(documents, key=lambda document: document.root.kind == "Actor"):
        by_title.setdefault(title_of(document), document)
    more = len(by_title) - _SOURCES_SHOWN
    shown = ", ".join(link(document, escaped(title)) for title, document in list(by_title.items())[:_SOURCES_SHOWN])
    return shown + (f" and {more} more" if more > 0 else "")
