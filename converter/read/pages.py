"""Loose HTML, Markdown and plain text: one file, one page."""

from typing import Literal

from converter.model import Document, Passage
from converter.read.base import Haul, Job
from converter.systems import system_mentioned


def read_html(job: Job, text: str) -> Haul:
    return _page(job, text, "html")


def read_markdown(job: Job, text: str) -> Haul:
    return _page(job, text, "markdown")


def read_plain_text(job: Job, text: str) -> Haul:
    return _page(job, text, "text")


def _page(job: Job, text: str, markup: Literal["html", "markdown", "text"]) -> Haul:
    name = job.file.name.rpartition("/")[2]
    document = Document("Text", "", name.rpartition(".")[0] or name, job.file, system=system_mentioned(text))
    document.passages.append(Passage(document, "content", text, text, job.file, markup=markup))
    return Haul([document])
