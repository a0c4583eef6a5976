"""Small books held in memory, and what one check finds in them."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from converter.lint.check import RulesContext
from converter.markup.alignment import align_words
from converter.markup.plaintext import to_html
from converter.model import Document, Fault, File, Pack, Package, Passage, Span
from converter.references import Reference, validate
from converter.rules.extract import rules_in


def document(kind: str, name: str, text: str = "", *children: Document) -> Document:
    """`text` is HTML if it starts with a tag, and plain text otherwise."""
    made = Document(kind, name, name, File(f"{name}.txt", data=text.encode()), uuid=name)
    if text:
        html = text if text[0] == "<" else to_html(text)
        made.passages.append(Passage(made, "text", text, html, made.file, origins=(align_words(html, text),)))
    for child in children:
        made.adopt(child)
    return made


def loose(name: str, text: str) -> Document:
    return document("Text", name, text)


def journal(name: str, **pages: str) -> Document:
    return document("JournalEntry", name, "", *(document("JournalEntryPage", *page) for page in pages.items()))


def faults_in(
    find: Callable[[RulesContext], Iterable[Fault]], *packs: str | list[Document], reference: Reference | None = None
) -> list[Fault]:
    """Each of `packs` is a list of documents, or the text of one loose file."""
    package = Package("", "", "loose")
    for content in packs:
        documents = [loose("rules", content)] if isinstance(content, str) else content
        package.packs.append(Pack("", "", package, "loose" if documents[0].kind == "Text" else "compendium"))
        for each in documents:
            package.packs[-1].add(each)
    passages = list(package.passages())
    rules, _ = rules_in(passages)
    validation = validate(rules, reference) if reference else None
    return list(
        find(RulesContext([package], passages, cast(Any, None), cast(Any, None), rules=rules, validation=validation))
    )


def marked(fault: Fault) -> str:
    """The text that a fault points at."""
    assert isinstance(fault.where, Span)
    return fault.where.passage.html[fault.where.start : fault.where.end]
