"""The home page: what the package is, and what it holds."""

import re
from collections.abc import Iterator, Sequence

from converter.markup.markdown import without_front_matter
from converter.markup.parsed import parse
from converter.model import CompendiumError, File, Package
from converter.read.files import UnreadableError, read_text
from converter.write.flavors import Flavor
from converter.write.indexes import Indexes
from converter.write.layout import Page, top_pages
from converter.write.markdown import marks
from converter.write.markdown.converter import as_markdown
from converter.write.markdown.inline import escape_line_starts

_MOST_LEVELS = 3
_MOST_ENTRIES = 100
_MOST_IN_A_FOLDER = 30
_WEB_ADDRESS = re.compile(r"https?://[\w./~%#?=+-]+")


def read_introduction(path: str) -> str:
    """Reads the user's own introduction, which is published as it is written."""
    try:
        text = read_text(File(path, path))
    except UnreadableError as error:
        raise CompendiumError(f"cannot read the home page {path}: {error}") from error
    return marks.RESERVED.sub("", without_front_matter(text)).replace("\r\n", "\n").strip()


def about(packages: Sequence[Package], flavor: Flavor) -> Iterator[str]:
    """Yields what the manifest says about the package, if there is only one."""
    if len(packages) != 1:
        return
    manifest = packages[0].manifest
    description, address = manifest.get("description"), manifest.get("url")
    if isinstance(description, str):
        yield from (as_paragraph(block.text, flavor) for block in parse(description).blocks)
    facts = [as_markdown(fact, flavor) for fact in (_version(manifest.get("version")), _authors(manifest)) if fact]
    if isinstance(address, str) and _WEB_ADDRESS.fullmatch(address):
        facts.append(f"<{address}>")
    yield " · ".join(facts)


def as_paragraph(words: str, flavor: Flavor) -> str:
    return escape_line_starts(as_markdown(words, flavor))


def _version(version: object) -> str:
    # In a checkout it is often a placeholder that the build replaces.
    return f"Version {version}" if re.match(r"\d", str(version)) else ""


def _authors(manifest: dict[str, object]) -> str:
    listed = manifest.get("authors")
    people = listed if isinstance(listed, list) else [manifest.get("author")]
    names = [each.get("name") if isinstance(each, dict) else each for each in people]
    known = ", ".join(name for name in names if isinstance(name, str) and name)
    return f"By {known}" if known else ""


def contents(root: Page, indexes: Indexes) -> Iterator[str]:
    """Yields the list of packs, with as many levels of their folders and journals as fit on a page."""
    if not any(child.children for child in root.children):
        yield from indexes.contents(root)
        return
    top = top_pages(root)
    entries = list(_entries(top, levels=1))
    for levels in range(2, _MOST_LEVELS + 1):
        deeper = list(_entries(top, levels))
        entries = deeper if len(deeper) <= _MOST_ENTRIES else entries
    yield "## Contents"
    yield "\n".join(indexes.entry(root, page, depth) for page, depth in entries)


def _entries(pages: list[Page], levels: int, depth: int = 0) -> Iterator[tuple[Page, int]]:
    for page in pages:
        yield page, depth
        inside = _below_lone_folders(page)
        if depth + 1 < levels and len(inside) <= _MOST_IN_A_FOLDER:
            yield from _entries([each for each in inside if _is_for_home(each)], levels, depth + 1)


def _below_lone_folders(page: Page) -> list[Page]:
    while len(page.children) == 1 and page.children[0].children:
        page = page.children[0]
    return page.children


def _is_for_home(page: Page) -> bool:
    """Whether it is a folder, or a text to read, and not one of a pack's many things."""
    return bool(page.children) or not page.document or page.document.kind.startswith(("Journal", "Text"))
