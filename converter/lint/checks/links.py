"""Links and embeds that lead nowhere."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from converter.foundry.anchors import slug
from converter.foundry.index import WORLD, Index, Target
from converter.foundry.links import Link, links_in
from converter.foundry.suggestions import likely_target, nearest
from converter.lint.check import Code, Context
from converter.lint.checks.translations import anchors as translated
from converter.lint.samples import LAMP, journal_with, module_with
from converter.markup.enrichers import find_enrichers
from converter.model import Document, Fault, Fix, Passage, Severity, Span
from converter.offsets import Edit
from converter.systems import system_named
from converter.systems.anchors import PageAnchors

_GOOD = module_with(f"<p>@UUID[{LAMP}]{{Lamp}}</p>")

CODES = (
    Code(
        "link-dead",
        "error",
        "A link or embed whose target is not in a package that was supplied.",
        "Players see a broken link. The likely target is suggested, by its id, the link's label or a near pack name. "
        "A link that the package redirects in code, or fills in at release, belongs in a baseline.",
        bad=module_with(f"<p>@UUID[{LAMP.replace('gear', 'gears')}]{{Lamp}}</p>"),
        good=_GOOD,
    ),
    Code(
        "link-anchor",
        "warning",
        "A link to a heading that the page does not have.",
        "The link opens the page at its top. Anchors follow Foundry's rule, which spells `&` as `and` and keeps other "
        "punctuation. A heading's own `id` keeps its anchor when its words change or are translated.",
        bad={"inn.json": journal_with(("hall", "<h2>Bed & Board</h2><p>@UUID[.hall000000000000#bed-board]</p>"))},
        good={"inn.json": journal_with(("hall", "<h2>Bed & Board</h2><p>@UUID[.hall000000000000#bed-and-board]</p>"))},
    ),
    Code(
        "link-malformed",
        "error",
        "A link whose target is not a UUID.",
        "A UUID is a class and an id of 16 letters and digits, after `Compendium.<package>.<pack>` for a document in "
        "a pack, and with a class and an id more for each level below it.",
        bad=module_with(f"<p>@UUID[{LAMP.removeprefix('Compendium.')}]{{Lamp}}</p>"),
        good=_GOOD,
    ),
    Code(
        "link-world",
        "warning",
        "A pack links to a document in a world.",
        "It works for the author, in whose world that document is, and for nobody else. The contents of an Adventure "
        "may link to each other in this way, as they are imported together.",
        bad=module_with("<p>@UUID[Item.lamp000000000000]{Lamp}</p>"),
        good=_GOOD,
    ),
    Code(
        "link-unchecked",
        "note",
        "Links into a package that was not supplied.",
        "One note stands for all links into that package. Give its path with `--with` to have them checked.",
        bad=module_with(f"<p>@UUID[{LAMP.replace('demo', 'other')}]{{Lamp}}</p>"),
        good=_GOOD,
    ),
)

_PACK_UUID = re.compile(r"Compendium\.[\w.-]+")
_FAULTS: dict[str, tuple[str, Severity, str]] = {
    "dead": ("link-dead", "error", "Link to a document that exists, or remove the link."),
    "malformed": ("link-malformed", "error", "Drag the document into the editor to get its UUID."),
    "world": ("link-world", "warning", "Put that document in a pack, and link to it there."),
}


def find(context: Context) -> Iterator[Fault]:
    index, links_of, anchors = context.index, cache(_links), PageAnchors(context.index)
    counts: Counter[str] = Counter()
    firsts: dict[str, Span] = {}
    for passage in context.passages:
        for link in links_of(passage.html, passage.document.system):
            target = index.resolve_untranslated(link, passage.document)
            if target.status == "unchecked":
                counts[target.detail] += 1
                firsts.setdefault(target.detail, Span(passage, link.start, link.end))
            elif target.status in _FAULTS and not index.is_withheld(link) and not index.translated_target(link):
                yield _broken(link, target, passage, index)
            elif link.anchor and (page := translated.untranslated_page(target, passage, index)):
                yield from _missed_heading(link, page, passage, anchors)
    yield from translated.find(context)
    for package, count in counts.items():
        message = f"{count} link(s) into {package} could not be checked, as it was not supplied whole"
        advice = f"Add --with and the path of {'that world' if package == WORLD else package.partition('.')[0]}."
        yield Fault("link-unchecked", "note", message, firsts[package], advice, text=package)


def _links(html: str, system: str) -> list[Link]:
    """Also the documents that a system's own enrichers name, as `[[/item UUID]]` does."""
    own = (each for each in find_enrichers(html) if not each.problem and system_named(system).renderer(each))
    named = ((each, _PACK_UUID.match(each.body)) for each in own)
    return [*links_in(html), *(Link(each.start, each.end, uuid[0], label=each.label) for each, uuid in named if uuid)]


def _broken(link: Link, target: Target, passage: Passage, index: Index) -> Fault:
    code, severity, advice = _FAULTS[target.status]
    message = {
        "dead": f"the {'embed' if link.embed else 'link'} has no target: {target.detail}",
        "malformed": f"not a UUID: {target.detail}",
        "world": "this links to a document in a world, which others will not have",
    }[target.status]
    fix = None
    if likely := likely_target(link, target, passage.document, index):
        advice = f'Did you mean "{likely.name}", {likely.uuid}?'
        fix = None if link.by_name else _replacing(link.target, likely.uuid, link, passage)
    return Fault(code, severity, message, Span(passage, link.start, link.end), advice, fix)


def _missed_heading(link: Link, page: Document, passage: Passage, anchors: PageAnchors) -> Iterator[Fault]:
    known = anchors.of(page)
    if known is None or link.anchor in known:
        return
    near = nearest(slug(link.anchor), known)
    advice = f"Did you mean #{near}?" if near else "Link to one of its headings, or drop the anchor."
    fix = _replacing(f"#{link.anchor}", f"#{near}", link, passage) if near else None
    message = f'"{page.name}" has no heading with the anchor #{link.anchor}'
    yield Fault("link-anchor", "warning", message, Span(passage, link.start, link.end), advice, fix)


def _replacing(old: str, new: str, link: Link, passage: Passage) -> Fix | None:
    start = passage.html.find(old, link.start, link.end)
    return Fix((Edit(start, start + len(old), new),), safe=False) if old and start >= 0 else None
