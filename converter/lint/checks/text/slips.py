"""Words that were typed twice, and characters that were damaged on their way into a text."""

import operator
import re
from collections.abc import Iterator
from contextlib import suppress

from converter.facts import Data, Text
from converter.lint.check import Code, DocumentCheck, TextCheck, TextFault
from converter.lint.checks.text.english import WORD, ascii_words, is_english, starts_a_sentence
from converter.model import DataField, Document, Fault, Fix
from converter.offsets import Edit

CODES = (
    Code(
        "text-doubled",
        "warning",
        "A word typed twice.",
        "Only English text is checked, since other languages often repeat a word. Names, a word said three times, "
        'and pairs such as "had had" are left alone.',
        bad={"inn.html": "<p>The guests sleep in the the loft.</p>"},
        good={"inn.html": "<p>The guests sleep in the loft.</p>"},
    ),
    Code(
        "text-garbled",
        "warning",
        "Damaged characters in a text or a name.",
        "Text that was once opened in the wrong encoding has `â€™` in place of `’`, and `--fix` restores it. Text "
        "that was copied from a PDF can have a control character in place of a hyphen or a quote.",
        bad={"inn.html": "<p>The cookâ€™s key.</p>"},
        good={"inn.html": "<p>The cook’s key.</p>"},
    ),
)

_DOUBLED = re.compile(r"(?<![\w'’-])([a-z]++)((?:[ \u00a0]++\1(?![\w'’-]))++)", re.IGNORECASE)
_MAY_BE_DOUBLED = frozenset(("had", "that", "is", "do", "her", "very", "so", "no", "ha", "far", "many", "long"))

# What the later bytes of a UTF-8 character look like in Windows-1252 or Latin-1.
_TAIL = "[\u0080-\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_MISREAD = re.compile(f"(?:[ÂÃÄÅÎÏÐÑ]{_TAIL}|â(?!\u00a0){_TAIL}{{2}}|ï[»¬¿]{_TAIL}|ðŸ{_TAIL}{{2}})++|â€")
_SIGNS_AFTER_A_WORD = frozenset("»”’“…–—\u00a0™®")
_OPENING_QUOTES = frozenset("«„“”‘’")
# An icon font's characters are private too, but they do not follow a letter.
_NO_LETTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd]++|(?<=[a-z])[\ue000-\uf8ff]")
_SHOWN_ENTITY = re.compile(r"&(?:amp|nbsp|quot|[lr][sd]quo|[mn]dash|#\d{2,5});")
_MAYBE_GARBLED = re.compile("[ÂÃÄÅÎÏÐÑâïð\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


def _in_text(text: Text) -> Iterator[TextFault]:
    """Finds the slips in a text's prose. Most texts have none, so its plain text is searched first."""
    plain = text.parsed.text
    if not (_may_have_doubled_word(plain) or _MAYBE_GARBLED.search(plain) or _SHOWN_ENTITY.search(plain)):
        return
    prose, offsets = text.parsed.visible
    for fault in (*_doubled(prose), *_garbled(prose)):
        start, end = offsets.span(fault.start, fault.end)
        if "{" in text.html[start:end]:
            continue  # a word, and then a label that starts with it
        # An edit across a tag, an entity or a label's edge would remove that too.
        fix = _moved(fault.fix, start - fault.start) if text.html[start:end] == prose[fault.start : fault.end] else None
        yield fault._replace(start=start, end=end, fix=fix)


def _may_have_doubled_word(text: str) -> bool:
    words = ascii_words(text)
    return any(map(operator.eq, words, words[1:])) and bool(_DOUBLED.search(text))


def _in_name(document: Document, data: Data) -> Iterator[Fault]:
    name = data.get("name")
    if isinstance(name, str) and _MAYBE_GARBLED.search(name):
        for code, severity, message, start, end, advice, fix in _garbled(name):
            # Translations and old links find a document by its name.
            guess = fix and fix._replace(safe=False)
            yield Fault(code, severity, message, DataField(document, ("name",), start, end), advice, guess)


def _moved(fix: Fix | None, shift: int) -> Fix | None:
    if not fix:
        return None
    return fix._replace(edits=tuple(Edit(start + shift, end + shift, new) for start, end, new in fix.edits))


def _doubled(prose: str) -> Iterator[TextFault]:
    slips = [found for found in _DOUBLED.finditer(prose) if _is_a_slip(found)]
    if not slips or not is_english(prose):
        return
    for found in slips:
        # One of the two may stand for another word.
        fix = Fix((Edit(*found.span(2), ""),), safe=False)
        yield TextFault("text-doubled", "warning", f'"{found[1]}" is typed twice', *found.span(), "Remove one.", fix)


def _is_a_slip(found: re.Match[str]) -> bool:
    first, *repeats = found[0].split()
    if len(repeats) > 1 or not repeats[0].islower() or repeats[0] in _MAY_BE_DOUBLED:
        return False
    return first.islower() or (first.istitle() and starts_a_sentence(found))


def _garbled(prose: str) -> Iterator[TextFault]:
    misread = [] if prose.isascii() else [found for found in _MISREAD.finditer(prose) if not _is_meant(found)]
    yield from map(_misread_fault, misread)
    inside_misread = {offset for found in misread for offset in range(*found.span())}
    for found in _NO_LETTER.finditer(prose):
        if found.start() not in inside_misread:
            before = "".join(WORD.findall(prose[max(found.start() - 20, 0) : found.start()])[-1:])
            place = f' after "{before}"' if before else ""
            message = f"the character U+{ord(found[0][0]):04X}{place} is not a letter or a sign"
            yield TextFault("text-garbled", "warning", message, *found.span(), "Type the character that was meant.")
    for found in _SHOWN_ENTITY.finditer(prose):
        message = f"readers see {found[0]}, since its & is escaped twice"
        yield TextFault("text-garbled", "warning", message, *found.span(), f"Write {found[0]} in the HTML.")


def _is_meant(found: re.Match[str]) -> bool:
    """Whether it is a real capital and the sign after it: at the end of «IRMÃ», or alone in quotes as in „Ä“."""
    start, end = found.span()
    before, after = found.string[start - 1 : start], found.string[end : end + 1]
    is_letter_and_sign = end - start == 2 and found[0][1] in _SIGNS_AFTER_A_WORD
    return is_letter_and_sign and (before.isupper() or before in _OPENING_QUOTES) and not after.islower()


def _misread_fault(found: re.Match[str]) -> TextFault:
    message = f'"{found[0]}" is text that was read in the wrong encoding'
    fault = TextFault("text-garbled", "warning", message, *found.span(), "Type the character that was meant.")
    saved = b"".join(character.encode("cp1252", "ignore") or character.encode("latin-1") for character in found[0])
    with suppress(UnicodeDecodeError):
        meant = saved.decode()
        return fault._replace(suggestion=f'Write "{meant}".', fix=Fix((Edit(*found.span(), meant),)))
    return fault


CHECKS = (TextCheck(_in_text), DocumentCheck(_in_name))
