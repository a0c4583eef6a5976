"""Pack names, language keys and tags in a document's data that name nothing."""

from collections import defaultdict
from collections.abc import Iterator

from converter.foundry.index import Index
from converter.foundry.suggestions import VERY_NEAR, nearest, one_slip_from
from converter.lint.check import Context
from converter.lint.checks.data.mentions import Found, Mention
from converter.model import Document, Fault

_LEAST_SHARE_FOUND = 0.8
_COMMON_TAG, _RARE_TAG = 10, 2


def check_pack_names(mentions: list[Found], index: Index) -> Iterator[Fault]:
    """Reports the packs that a macro asks for, if their package was supplied and does not declare them."""
    supplied = {package.id for package in index.packages}
    for document, mention in mentions:
        package, _, pack = mention.text.partition(".")
        if package in supplied and mention.text not in index.packs:
            near = nearest(mention.text, index.packs)
            advice = f"Did you mean {near}?" if near else "Name a pack that the manifest declares."
            fix = mention.replaced_by(near) if near else None
            yield Fault("data-link", "error", f"{package} has no pack {pack}", mention.place_in(document), advice, fix)


def check_language_keys(mentions: list[Found], context: Context) -> Iterator[Fault]:
    """Reports the keys that no language file has, among those whose first part is one that the files do cover."""
    languages = [strings for package in context.index.packages for strings in package.languages.values()]
    namespaces: dict[str, list[Found]] = defaultdict(list)
    for document, mention in mentions:
        namespaces[mention.text.partition(".")[0]].append((document, mention))
    for uses in namespaces.values():
        keys = {mention.text for _, mention in uses}
        unknown = {key for key in keys if not any(key in strings for strings in languages)}
        # A module may add a few strings to its system's, whose own file was not supplied.
        if len(unknown) <= (1 - _LEAST_SHARE_FOUND) * len(keys):
            yield from (_unknown_key(*use, languages[0]) for use in uses if use[1].text in unknown)


def _unknown_key(document: Document, mention: Mention, strings: dict[str, str]) -> Fault:
    message = f"the language file has no key {mention.text!r}, so players see the key itself"
    advice, fix = "Add the key to the language file, or use another.", None
    if near := nearest(mention.text, strings, VERY_NEAR):
        advice, fix = f"Did you mean {near}?", mention.replaced_by(near, safe=near == mention.text.strip())
    return Fault("data-link", "warning", message, mention.place_in(document), advice, fix)


def check_tags(mentions: list[Found]) -> Iterator[Fault]:
    """Reports a rare tag whose name is one slip from that of a common tag."""
    uses: dict[str, list[Found]] = defaultdict(list)
    for document, mention in mentions:
        uses[mention.text].append((document, mention))
    counts = {tag: len({document.name for document, _ in places}) for tag, places in uses.items()}
    common = [tag for tag, count in counts.items() if count >= _COMMON_TAG]
    for tag, count in counts.items():
        if count <= _RARE_TAG and (meant := one_slip_from(tag, common, most=1)):
            message = f"the tag {tag} is used hardly anywhere else, and {meant} in {counts[meant]} documents"
            for document, mention in uses[tag]:
                where, fix = mention.place_in(document), mention.replaced_by(meant)
                yield Fault("data-path", "warning", message, where, f"Did you mean {meant}?", fix)
