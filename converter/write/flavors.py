"""Where the dialects of Markdown differ."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from textwrap import indent
from urllib.parse import quote

from converter.write import names

_NOT_IN_URL = re.compile(r"[^\w/.-]+")
_NOT_IN_SLUG = re.compile(r"[^\w\- ]")
_PORTRAIT_WIDTH = 160
_GITHUB_ALERTS = {
    **dict.fromkeys(("tip", "hint"), "TIP"),
    "important": "IMPORTANT",
    **dict.fromkeys(("warning", "attention"), "WARNING"),
    **dict.fromkeys(("secret", "caution", "danger", "error"), "CAUTION"),
}


@lru_cache(maxsize=10_000)
def _encoded(path: str) -> str:
    """Encodes a path for a link. Letters of any script stay readable."""
    return _NOT_IN_URL.sub(lambda found: quote(found[0], errors="replace"), path)


@lru_cache(maxsize=1_000)
def _way(origin: str, target: str) -> str:
    """Gives the relative path from one folder to another, ending in a slash."""
    here, there = (folder.split("/") if folder else [] for folder in (origin, target))
    shared = len(posixpath.commonprefix([here, there]))
    return _encoded("../" * (len(here) - shared) + "".join(f"{step}/" for step in there[shared:]))


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


class Flavor:
    """GitHub's Markdown. The other flavours override what they do differently."""

    name = "gfm"
    escaped = re.compile(r"[~$]")
    """What is markup here, besides CommonMark's own."""
    strikethrough = "~~"
    links_from_html = True
    """Whether a link to another page works inside an HTML block."""
    summary_is_html = True
    """Whether the summary of a fold is HTML, and not Markdown."""
    repeat_mark = "-"

    def escape(self, found: re.Match[str]) -> str:
        return f"\\{found[0]}"

    def list_indent(self, marker: str) -> int:
        return len(marker)

    def callout(self, kind: str, title: str, body: str, nested: bool) -> str:
        # GitHub shows an alert only at the top level, and gives it no title of its own.
        if kind == "formula":
            return _quoted(body)
        alert = "" if nested else f"[!{_GITHUB_ALERTS.get(kind, 'NOTE')}]\n"
        heading = f"**{title}**\n\n" if title else ""
        return _quoted(alert + heading + body)

    def details(self, summary: str, body: str) -> str:
        return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"

    def portrait(self, url: str) -> str:
        return f'<img src="{url}" alt="" width="{_PORTRAIT_WIDTH}" align="right">'

    def file_stem(self, title: str) -> str:
        return names.slug(title)

    def fragments(self, headings: Iterable[tuple[int, str]]) -> Iterator[str]:
        """Yields what follows `#` in a link to each heading. The headings come with their levels."""
        repeats: dict[str, int] = {}
        for _, heading in headings:
            fragment = base = _NOT_IN_SLUG.sub("", heading.lower()).replace(" ", "-")
            while fragment in repeats:
                repeats[base] += 1
                fragment = f"{base}{self.repeat_mark}{repeats[base]}"
            repeats[fragment] = 0
            yield fragment

    def url(self, origin: str, path: str, fragment: str = "") -> str:
        """Gives the address of one file under docs/, as seen from another."""
        if path == origin and fragment:
            return f"#{_encoded(fragment)}"
        folder, _, name = path.rpartition("/")
        way = _way(origin.rpartition("/")[0], folder)
        return f"{way}{_encoded(name)}#{_encoded(fragment)}" if fragment else way + _encoded(name)

    def link(self, origin: str, path: str, fragment: str, label: str, in_table: bool) -> str:
        return f"[{label}]({self.url(origin, path, fragment)})"

    def front_matter(self, title: str) -> dict[str, object]:
        return {"title": title}


class Obsidian(Flavor):
    name = "obsidian"
    escaped = re.compile(r"[~$^]|#(?=\S)|=(?==)|%(?=%)")
    links_from_html = False
    summary_is_html = False

    def callout(self, kind: str, title: str, body: str, nested: bool) -> str:
        kind = {"secret": "danger", "formula": "abstract"}.get(kind, kind)
        return _quoted(f"[!{kind}] {title}".rstrip() + f"\n{body}")

    def details(self, summary: str, body: str) -> str:
        return _quoted(f"[!note]- {summary}\n{body}")

    def portrait(self, url: str) -> str:
        return f"![|{_PORTRAIT_WIDTH}]({url})"

    def file_stem(self, title: str) -> str:
        # A note's file name is its title there.
        return names.readable(title)

    def fragments(self, headings: Iterable[tuple[int, str]]) -> Iterator[str]:
        # Namesakes have no numbers there. A later one is reached through the headings above it.
        trail: dict[int, str] = {}
        seen = set()
        for level, heading in headings:
            name = " ".join(re.sub(r"[#|^:\[\]\\]|%%", " ", heading).split())
            trail = {outer: above for outer, above in trail.items() if 1 < outer < level} | {level: name}
            yield "#".join(trail.values()) if name.casefold() in seen else name
            seen.add(name.casefold())

    def link(self, origin: str, path: str, fragment: str, label: str, in_table: bool) -> str:
        # A wikilink's label is plain text, so one that needs markup or escapes stays a Markdown link.
        if re.search(r"[\\*`<&|!\[]", label):
            return super().link(origin, path, fragment, label, in_table)
        bar = "\\|" if in_table else "|"
        return f"[[{path.removesuffix('.md')}{f'#{fragment}' if fragment else ''}{bar}{label}]]"

    def front_matter(self, title: str) -> dict[str, object]:
        return {"title": title, "aliases": [title]}


class MkDocs(Flavor):
    """Python-Markdown, with the extensions that our mkdocs.yml switches on."""

    name = "mkdocs"
    escaped = re.compile(r"~(?=~~)")
    strikethrough = ""
    links_from_html = False
    summary_is_html = False
    repeat_mark = "_"

    def escape(self, found: re.Match[str]) -> str:
        return f"&#{ord(found[0])};"

    def front_matter(self, title: str) -> dict[str, object]:
        # Themes write this into the page as it is.
        return {"title": title.replace("<", "&lt;").replace('"', "&quot;")}

    def list_indent(self, marker: str) -> int:
        return 4

    def portrait(self, url: str) -> str:
        return f'<div class="portrait" markdown>\n\n![]({url})\n\n</div>'

    def callout(self, kind: str, title: str, body: str, nested: bool) -> str:
        kind = {"secret": "danger", "formula": "abstract", "important": "info"}.get(kind, kind)
        return f'!!! {kind} "{title}"\n\n{indent(body, "    ")}'

    def details(self, summary: str, body: str) -> str:
        return f'??? note "{summary}"\n\n{indent(body, "    ")}'


FLAVORS = {flavor.name: flavor for flavor in (Flavor(), Obsidian(), MkDocs())}
