"""Structure that a translation lost. Paragraphs and emphasis are the translator's to arrange."""

from collections import Counter
from collections.abc import Iterator

from converter.lint.checks.translations.texts import Text
from converter.markup.secrets import secret_spans
from converter.markup.tags import HEADINGS, TAG, attributes_of, classes_of
from converter.model import Fault
from converter.systems import CALLOUTS

_PARTS = {
    **dict.fromkeys(HEADINGS, "heading"),
    **dict.fromkeys(("ul", "ol"), "list"),
    **dict.fromkeys(("td", "th"), "table cell"),
    "table": "table",
    "tr": "table row",
    "li": "list item",
    "dt": "defined term",
    "img": "image",
}
# One loss is reported once: a lost table takes its rows with it.
_WITHIN = {"table row": "table", "table cell": "table row", "list item": "list"}


def between(source: Text, translation: Text) -> Iterator[Fault]:
    if "<" not in source.html and "<" not in translation.html:
        return
    yield from _secrets(source, translation)
    theirs, ours = _parts(source), _parts(translation)
    lost = theirs - ours
    if "list item" not in lost:
        del lost["list"]  # two lists were joined
    for part in lost:
        if _WITHIN.get(part) not in lost:
            message = f"the source has {theirs[part]} {part}{'s' * (theirs[part] > 1)}, and this has {ours[part]}"
            advice = "Keep the tags of the source, and translate the words between them."
            yield Fault("translation-markup", "warning", message, translation.whole(), advice, text=part)
    # In bytes, since a Chinese text has far fewer characters and is no shorter.
    if not lost and len(translation.blocks) < len(source.blocks) and 2 * _size(translation) < _size(source):
        message = "this has fewer paragraphs than the source, and is not half as long"
        advice = "Check whether the source has grown since it was translated."
        yield Fault("translation-markup", "note", message, translation.whole(), advice, text="paragraph")


def _size(text: Text) -> int:
    return sum(len(block.text.encode(errors="replace")) for block in text.blocks)


def _parts(text: Text) -> Counter[str]:
    parts = Counter(["formula section"] * len(text.formulas))
    for tag in (each for each in TAG.finditer(text.html) if not each["slash"]):
        name = tag["name"].lower()
        if name in _PARTS:
            parts[_PARTS[name]] += 1
        elif name == "a" and "://" in attributes_of(tag).get("href", ""):
            parts["web link"] += 1
        parts.update(f'"{each}" box' for each in classes_of(tag) if each in CALLOUTS)
    # Editors leave empty headings and items behind, which nobody need copy.
    with_text = Counter(block.kind for block in text.blocks)
    parts["heading"] = min(parts["heading"], with_text["heading"])
    return parts


def _secrets(source: Text, translation: Text) -> Iterator[Fault]:
    theirs, ours = (list(secret_spans(text.html)) for text in (source, translation))
    if ours and not theirs:
        message = "this hides text from players that the source shows them"
        where = translation.whole()._replace(start=ours[0][0], end=ours[0][1])
        yield Fault("translation-markup", "warning", message, where, "Remove the secret around it.", text="secret")
    if not theirs:
        return
    shows_more = _blocks_shown(translation, ours) > _blocks_shown(source, theirs)
    # Two secrets may be joined and a paragraph may be split, so neither count proves anything alone.
    is_like = len(ours) < len(theirs) or len(source.blocks) == len(translation.blocks)
    is_inline = any(not source.html.startswith(("<section", "<div"), start) for start, _ in theirs)
    if not ours or (shows_more and is_like) or (is_inline and len(ours) < len(theirs)):
        opening = TAG.match(source.html, theirs[0][0])
        message = "players will see text that the source keeps secret"
        advice = f"Put it inside {opening[0] if opening else 'a secret'}, as the source does."
        yield Fault("translation-markup", "error", message, translation.whole(), advice, text="secret")


def _blocks_shown(text: Text, secrets: list[tuple[int, int]]) -> int:
    hidden, number = 0, 0
    starts = [text.span_of_block(each).start for each in range(len(text.blocks))]
    for start, end in secrets:
        while number < len(starts) and starts[number] < end:
            hidden += starts[number] >= start
            number += 1
    return len(starts) - hidden
