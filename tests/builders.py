"""Foundry documents and packages for tests, and the docs as a reader gets them."""

import json
import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import lxml.html
from markdown_it import MarkdownIt

from converter import Compendium

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"

_MARKDOWN = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])


def an_id(stem):
    return stem.ljust(16, "0")


def a_page(name, html, **fields):
    return {"_id": an_id(name.lower()[:16]), "name": name, "type": "text", "text": {"content": html}} | fields


def a_journal(name, *pages, **fields):
    return {"_id": an_id(name.lower()), "name": name, "pages": list(pages)} | fields


def an_item(name, html, **fields):
    return {
        "_id": an_id(name.lower()),
        "name": name,
        "type": "loot",
        "system": {"description": {"value": html}},
    } | fields


def a_module(system=None, root="", **packs):
    """The files of the module `demo`, with a pack for each keyword. The first document shows the pack's class."""

    def kind(document):
        shapes = {"pages": "JournalEntry", "journal": "Adventure", "items": "Actor", "results": "RollTable"}
        return next((name for field, name in shapes.items() if field in document), "Item")

    declared = [{"name": name, "type": kind(documents[0]), "system": system} for name, documents in packs.items()]
    files = {f"{root}module.json": {"id": "demo", "title": "Demo", "packs": declared}}
    for name, documents in packs.items():
        files |= {f"{root}packs/_source/{name}/{number}.json": each for number, each in enumerate(documents)}
    return files


def rendered(markdown):
    body = re.sub(r"\A---\n.*?\n---\n", "", markdown, flags=re.DOTALL)
    return lxml.html.fragment_fromstring(_MARKDOWN.render(body) or "<p></p>", create_parent="div")


def words_of(element):
    return " ".join(element.text_content().split())


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def codes(findings):
    """Of the errors and warnings."""
    return [finding.code for finding in findings if finding.severity != "note"]


class Docs:
    """Converts `source` into a hidden folder beside or inside it, which is never input."""

    def __init__(self, source, flavor="gfm", one_file=False, **options):
        self.folder = (source if source.is_dir() else source.parent) / ".out"
        self.conversion = Compendium(source, **options).convert(self.folder, flavor=flavor, one_file=one_file)
        docs = self.folder / "docs"
        self.pages = {path.relative_to(docs).as_posix(): path.read_text("utf-8") for path in sorted(docs.rglob("*.md"))}
        self.text = "\n".join(words_of(rendered(markdown)) for markdown in self.pages.values())

    def json(self, name):
        return json.loads((self.folder / name).read_text("utf-8"))

    def links(self, path):
        """By label, each link's page and fragment."""
        found = {}
        for link in rendered(self.pages[path]).xpath("//a[@href]"):
            url = urlsplit(link.get("href"))
            page = Path(os.path.normpath(Path(path).parent / unquote(url.path))).as_posix() if url.path else path
            found[words_of(link)] = page + (f"#{unquote(url.fragment)}" if url.fragment else "")
        return found
