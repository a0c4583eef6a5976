"""The table of containers, and the choice among them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from converter import limits
from converter.markup import markdown, plaintext
from converter.markup.alignment import align_words
from converter.read.base import Job, ReadResult
from converter.read.files import UnreadableError, read_text
from converter.read.leveldb import MARKER, read_leveldb
from converter.read.nedb import read_nedb
from converter.read.pages import read_html, read_markdown, read_plain_text
from converter.read.paste import is_paste, read_paste
from converter.read.sources import read_json, read_yaml
from converter.read.structured import TOO_DEEP


class Container(NamedTuple):
    read: Callable[[Job, str], ReadResult]
    endings: tuple[str, ...] = ()
    """The endings of the file names that mean this container."""
    recognises: Callable[[str], object] = lambda _: False
    """Tells it by its content, where the name says nothing."""


CONTAINERS = (
    Container(read_leveldb, (f"/{MARKER.lower()}",)),
    Container(read_nedb, (".db", ".jsonl"), re.compile(r'\s*\{"[^\n]*\}\s*\n\{"').match),
    Container(read_json, (".json",), re.compile(r'\s*(?:\[\s*)?\{\s*"').match),
    Container(read_yaml, (".yml", ".yaml"), re.compile(r"^_(?:id|key): ", re.MULTILINE).search),
    Container(read_paste, (), is_paste),
    Container(
        read_html, (".html", ".htm", ".xhtml"), re.compile(r"(?i)</(?:p|h\d|div|li|td|section)>|<br ?/?>").search
    ),
    Container(read_markdown, (".md", ".markdown"), re.compile(r"^#{1,6} \S", re.MULTILINE).search),
    Container(read_plain_text, (".txt",), lambda _: True),
)
ENDINGS = tuple(ending for container in CONTAINERS for ending in container.endings)

# People save a paste, an export or a page under any of these.
_VAGUE_ENDINGS = (".txt", ".html", ".htm", ".md")
# Python refuses to read a number of some thousand digits.
_ENDLESS_ENTITY = re.compile(rf"&#\d{{{limits.ENTITY_DIGITS + 1}}}")
_TO_HTML = {"markdown": markdown.to_html, "text": plaintext.to_html}


def read_container(job: Job) -> ReadResult:
    """Reads one file or database. What cannot be read becomes a fault."""
    try:
        text = read_text(job.file)
        if "\0" in text:
            raise UnreadableError("it is not UTF-8 text (it has NUL bytes); save it as UTF-8")
        result = _choose(f"/{job.file.name.lower()}", text).read(job, text)
        _make_html(result)
    except UnreadableError as error:
        return ReadResult(faults=[error.fault(job.file)])
    except RecursionError:
        return ReadResult(faults=[UnreadableError(TOO_DEEP).fault(job.file)])
    return result


def _choose(name: str, text: str) -> Container:
    """Chooses a container by the name of the file or, where that says too little, by its content."""
    if name.endswith(_VAGUE_ENDINGS) and is_paste(text):
        return Container(read_paste)
    if not name.endswith(".txt"):
        for container in CONTAINERS:
            if name.endswith(container.endings):
                return container
    return next(container for container in CONTAINERS if container.recognises(text))


def _make_html(result: ReadResult) -> None:
    """Converts the passages that are Markdown or plain text."""
    for document in result.documents:
        for passage in (passage for member in document.walk() for passage in member.passages):
            if _ENDLESS_ENTITY.search(passage.raw):
                raise UnreadableError(f"a character reference has over {limits.ENTITY_DIGITS} digits")
            if passage.markup != "html":
                passage.html = _TO_HTML[passage.markup](passage.raw)
                passage.origins = (align_words(passage.html, passage.raw),)
