"""Links and embeds that lead nowhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from converter.facts import Text, TextFact
from converter.foundry.anchors import slug
from converter.foundry.index import WORLD, Index, Target
from converter.foundry.links import Link, link_of, links_in
from converter.foundry.suggestions import likely_target, nearest
from converter.foundry.transliteration import without_marks
from converter.lint.check import Code, Context, PackageCheck, TextCheck, TextFault
from converter.lint.checks.text.inner_ids import inner_links
from converter.lint.checks.text.labels import expected_name, named_neighbour, share_a_word
from converter.lint.checks.translations import anchors as translated
from converter.lint.samples import LAMP, journal_with, module_with
from converter.model import Document, Fault, Fix, Passage, Severity, Span
from converter.offsets import Edit
from converter.systems.anchors import PageAnchors

_GOOD = module_with(f"<p>@UUID[{LAMP}]{{Lamp}}</p>")

CODES = (
    Code(
        "link-dead",
        "error",
        "A link or embed whose target is not in a package that was supplied.",
        "Players see a broken link. The likely target is suggested, by its id, the link's label or a near pack name. "
        "UUIDs inside a system's own enrichers count too. "
        "Links to four or more pages of one missing journal are one warning and then notes, since a build may add it. "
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
        "a pack, and with a class and an id more for each level below it. A space inside the brackets, or a `#` "
        "with no anchor after it, breaks the link too.",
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
        "link-label",
        "warning",
        "A link whose label is the name of another document.",
        "This happens when a link is copied and only its label is changed. It is reported where the label is "
        "the name of a document of the same type in the same place as the target. If the two names share a word, "
        "it is a note.",
        bad={"inn.json": journal_with(("hall", "<p>@UUID[.hall000000000000]{Yard}</p>"), ("yard", "<p>Mud.</p>"))},
        good={"inn.json": journal_with(("hall", "<p>@UUID[.yard000000000000]{Yard}</p>"), ("yard", "<p>Mud.</p>"))},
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

_BROKEN: dict[str, tuple[str, Severity, str, str]] = {
    "dead": (
        "link-dead",
        "error",
        "the {form} has no target: {detail}",
        "Link to a document that exists, or remove the link.",
    ),
    "malformed": (
        "link-malformed",
        "error",
        "not a UUID: {detail}",
        "Drag the document into the editor to get its UUID.",
    ),
    "world": (
        "link-world",
        "warning",
        "this links to a document in a world, which others will not have",
        "Put that document in a pack, and link to it there.",
    ),
}
"""The code, severity, message and advice for each status of a target."""

_BRACKETS = re.compile(r"\[(?P<before>(?:\s|&nbsp;)*+)(?P<address>[^\]]*?)(?P<after>(?:\s|&nbsp;|#)*+)\]")
# Each dead anchor is compared with every heading of its page, so their number is bounded to keep the whole linear.
_MOST_HEADINGS_COMPARED = 500
_LEAST_PAGES_OF_A_BUILT_DOCUMENT = 4


@TextFact
def _links(text: Text) -> tuple[Link, ...]:
    return (*links_in(text.html), *(link for each in text.parsed.enrichers for link in inner_links(each)))


def _padded_links(text: Text) -> Iterator[TextFault]:
    """Finds a space or a lone `#` inside a link's brackets, where Foundry trims nothing."""
    for enricher in text.parsed.enrichers:
        link = None if enricher.problem else link_of(enricher)
        inside = link and not link.embed and _BRACKETS.search(text.html, enricher.start, enricher.end)
        if inside and inside["address"] and (inside["before"] or inside["after"]):
            extra = "a # with no anchor" if "#" in inside["after"] else "a space"
            meant = f"[{inside['address']}]"
            fix = Fix((Edit(*inside.span(), meant),))
            message, advice = f"{extra} inside the brackets breaks this link", f"Write @{enricher.name}{meant}"
            yield TextFault("link-malformed", "error", message, enricher.start, enricher.end, advice, fix)


class _LinkCheck:
    """Follows each link of a run."""

    def __init__(self, index: Index) -> None:
        self._index, self._page_anchors = index, PageAnchors(index)
        self._anchors: dict[Document, Collection[str] | None] = {}
        self._broken: dict[str, list[tuple[str, Fault]]] = defaultdict(list)
        """The target and fault of each broken link, by what is missing."""
        self._unchecked: Counter[str] = Counter()
        self._first_unchecked: dict[str, Span] = {}

    def follow(self, link: Link, passage: Passage) -> Fault | None:
        """Gives the fault of a link that has its target. The others are kept for `broken` and `unchecked`."""
        index = self._index
        target = index.resolve_untranslated(link, passage.document)
        if target.status == "unchecked":
            self._unchecked[target.detail] += 1
            self._first_unchecked.setdefault(target.detail, Span(passage, link.start, link.end))
            return None
        if target.status in _BROKEN:
            if not index.is_withheld(link) and not index.translated_target(link):
                self._broken[target.detail].append((link.target, _broken(link, target, passage, index)))
            return None
        if link.anchor:
            page = translated.untranslated_page(target, passage, index)
            return self._missed_heading(link, page, passage) if page else None
        return _mislabelled(link, target.document, passage, index) if target.document else None

    def broken(self) -> Iterator[Fault]:
        """Yields the broken links. Many into one missing document make one warning, as a build may add it."""
        for links in self._broken.values():
            faults = [fault for _, fault in links]
            if faults[0].code != "link-dead" or len({target for target, _ in links}) < _LEAST_PAGES_OF_A_BUILT_DOCUMENT:
                yield from faults
                continue
            message = f"{faults[0].message}, and {len(faults) - 1} more links lead into it"
            advice = "If your build adds that document, put this finding in a baseline. If not, correct the links."
            yield replace(faults[0], severity="warning", message=message, suggestion=advice)
            yield from (replace(fault, severity="note") for fault in faults[1:])

    def unchecked(self) -> Iterator[Fault]:
        """Yields one fault for each package or pack that could not be looked into."""
        for place, count in self._unchecked.items():
            first = self._first_unchecked[place]
            packs = self._index.packs.get(place)
            if packs and all(pack.missing and pack.package is first.passage.document.pack.package for pack in packs):
                message = f"{count} link(s) lead into {place}, which the manifest declares but which was not found"
                advice = "Add the pack, or give the place of its sources under [packs] in compendium.toml."
                yield Fault("link-dead", "warning", message, first, advice, text=place)
            else:
                message = f"{count} link(s) into {place} could not be checked, as it was not supplied whole"
                advice = f"Add --with and the path of {'that world' if place == WORLD else place.partition('.')[0]}."
                yield Fault("link-unchecked", "note", message, first, advice, text=place)

    def _missed_heading(self, link: Link, page: Document, passage: Passage) -> Fault | None:
        known = self._anchors_of(page)
        if known is None or link.anchor in known:
            return None
        near: str | None = slug(link.anchor)
        if near not in known:
            near = nearest(slug(link.anchor), known) if len(known) <= _MOST_HEADINGS_COMPARED else None
        advice = f"Did you mean #{near}?" if near else "Link to one of its headings, or remove the anchor."
        fix = _replacing(f"#{link.anchor}", f"#{near}", link, passage) if near else None
        message = f'"{page.name}" has no heading with the anchor #{link.anchor}'
        return Fault("link-anchor", "warning", message, Span(passage, link.start, link.end), advice, fix)

    def _anchors_of(self, page: Document) -> Collection[str] | None:
        """Gives a page's anchors, each also without accents, as a later Foundry may take off more of those."""
        if page not in self._anchors:
            known = self._page_anchors.of(page)
            self._anchors[page] = known and dict.fromkeys([*known, *map(without_marks, known)])
        return self._anchors[page]


def _find(context: Context) -> Iterator[Fault]:
    check = _LinkCheck(context.index)
    for passage, links in context.texts.having(_links):
        for link in links:
            if fault := check.follow(link, passage):
                yield fault
    yield from translated.find(context)
    yield from check.broken()
    yield from check.unchecked()


def _broken(link: Link, target: Target, passage: Passage, index: Index) -> Fault:
    code, severity, message, advice = _BROKEN[target.status]
    message = message.format(form="embed" if link.embed else "link", detail=target.detail)
    fix = None
    if likely := likely_target(link, target, passage.document, index):
        advice = f'Did you mean "{likely.name}", {likely.uuid}?'
        fix = _relinking(link, likely, passage)
    return Fault(code, severity, message, Span(passage, link.start, link.end), advice, fix)


def _mislabelled(link: Link, target: Document, passage: Passage, index: Index) -> Fault | None:
    """Gives a fault if the label names another document. A translation's labels have a check of their own."""
    label = expected_name(link, passage, target) if passage.document.pack.form != "translation" else None
    named = named_neighbour(label, target, index) if label else None
    if not named:
        return None
    if link.embed:
        message = f'the whole text of "{label}" is an embed of "{target.name}"'
    else:
        message = f'this link is labelled "{label}", but leads to "{target.name}"'
    advice = f'Did you mean "{named.name}", {named.uuid}?'
    span = Span(passage, link.start, link.end)
    if share_a_word(named.name, target.name):
        return Fault("link-label", "note", message, span, advice)
    return Fault("link-label", "warning", message, span, advice, _replacing(target.id, named.id, link, passage))


def _relinking(link: Link, target: Document, passage: Passage) -> Fix | None:
    """Gives the fix that points a link at `target`. A legacy link such as `@Item[id]` becomes a `@UUID`."""
    if not link.by_name:
        return _replacing(link.target, target.uuid, link, passage)
    return _replacing(f"@{link.target.replace('.', '[', 1)}", f"@UUID[{target.uuid}", link, passage)


def _replacing(old: str, new: str, link: Link, passage: Passage) -> Fix | None:
    start = passage.html.find(old, link.start, link.end)
    return Fix((Edit(start, start + len(old), new),), safe=False) if old and start >= 0 else None


CHECKS = (TextCheck(_padded_links), PackageCheck(_find, facts=(_links,)))
