"""Loose HTML, Markdown and plain text: one file, one page."""

import re
from typing import Literal

from converter.model import Document, Passage
from converter.read.base import Job, ReadResult
from converter.read.files import skipped
from converter.systems import system_mentioned

# A block helper, a partial or Foundry's `localize`; or any expression inside a tag.
_HANDLEBARS = re.compile(r"\{\{~?(?:#[a-z*>]|> ?\S| ?localize )|<[a-zA-Z][^<>]*?\{\{")


def read_html(job: Job, text: str) -> ReadResult:
    if "{{" in text and _HANDLEBARS.search(text):
        return ReadResult(faults=[skipped(job.file, "it is a Handlebars template, and not a page")])
    return _page(job, text, "html")


def read_markdown(job: Job, text: str) -> ReadResult:
    return _page(job, text, "markdown")


def read_plain_text(job: Job, text: str) -> ReadResult:
    return _page(job, text, "text")


def _page(job: Job, text: str, markup: Literal["html", "markdown", "text"]) -> ReadResult:
    name = job.file.name.rpartition("/")[2]
    document = Document("Text", "", name.rpartition(".")[0] or name, job.file, system=system_mentioned(text))
    document.passages.append(Passage(document, "content", text, text, job.file, markup=markup))
    return ReadResult([document])
