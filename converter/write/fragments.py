"""Works out what a link must say after its `#` to reach each heading of a page."""

from collections.abc import Sequence
from typing import NamedTuple

from converter.foundry.anchors import slug
from converter.write.flavors import Flavor
from converter.write.markdown import marks

Fragments = dict[tuple[int | None, str], str]
"""By the number of a document, and by an anchor as a link to that document gives it."""


class Part(NamedTuple):
    """The Markdown of one piece of a page."""

    markdown: str
    owner: int | None = None
    """The number of the document whose anchors its headings are."""


def fragments_of(parts: Sequence[Part], own_document: int | None, flavor: Flavor) -> Fragments:
    headings = [
        (owner, int(level), anchor, words)
        for markdown, owner in parts
        for level, anchor, words in marks.HEADING.findall(markdown)
    ]
    written = list(flavor.fragments((level, words) for _, level, _, words in headings))
    fragments: Fragments = {}
    for (owner, _, anchor, _), fragment in zip(headings, written, strict=True):
        if owner is not None and (anchor or owner != own_document):
            fragments.setdefault((owner, anchor), fragment)
    # Links in Markdown files use GitHub's anchors, and some in Foundry aim at embedded headings.
    for (owner, _, _, words), fragment in zip(headings[1:], written[1:], strict=True):
        for anchor in (fragment, slug(words)):
            fragments.setdefault((own_document if owner is None else owner, anchor), fragment)
    return fragments
