"""Misspellings of English, by the `typos` program, which knows a list of them and so leaves invented words alone."""

import json
import re
import shutil
import subprocess
import sysconfig
from collections.abc import Collection, Iterator

from converter.lint.check import Code, Context
from converter.markup.enrichers import find_enrichers
from converter.model import CompendiumError, Fault, Fix, Span
from converter.offsets import Edit, apply_edits

CODES = (
    Code(
        "spelling",
        "warning",
        "A known misspelling.",
        "Needs the extra `spelling`. Only English text is checked. Abbreviations, names, and the `words` of "
        "compendium.toml are left alone.",
        bad={"inn.html": "<p>The guests recieve a key and a candle.</p>"},
        good={"inn.html": "<p>The guests receive a key and a candle.</p>"},
    ),
)

_MARKUP = re.compile(r"<(code|pre|script|style)\b[^<]*+|<[^<>]*+>|&#?\w+;|https?://[^\s<]+|[\r\n\0]")
_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256))
_WORD = re.compile(r"[^\W\d_]+")
# Frequent in English, and not words of its neighbours.
_ENGLISH = re.compile(r"(?i)\b(?:the|and|your?|with|that|this|from|their|they|its?|to|of|by|when|which|can|are)\b")
_LEAST_ENGLISH = 0.08
_SHORTEST, _LONGEST = 3, 40
# A part of some longer word, address or path is not a word.
_WHOLE_WORD = re.compile(r"(?<![\w'’@-])(?<!\w\.)[A-Za-z]++(?!\w|['’@-]\w|\.[a-z])")
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\s|\s\s)\W*$")


def program() -> str | None:
    """Where the extra put it. Its environment need not be on the PATH."""
    return shutil.which("typos", path=sysconfig.get_path("scripts"))


def find(context: Context) -> Iterator[Fault]:
    if not (command := program()):
        return
    texts = {passage.html for passage in context.passages}
    names = " ".join(document.name for package in context.packages for document in package.documents())
    allowed = {word.lower() for word in (*context.words, *_WORD.findall(names))}
    # The program is asked about each word once, and only the few texts that have a suspect are read with care.
    answers = _corrections(command, {word for html in texts for word in _letter_runs(html)})
    suspects = {word: corrections for word, corrections in answers.items() if word.lower() not in allowed}
    wanted = set(map(str.encode, suspects))
    typos = {html: list(_typos(html, suspects)) for html in texts if not wanted.isdisjoint(_letter_runs(html))}
    for passage in context.passages:
        for typo in typos.get(passage.html, ()):
            corrections = suspects[typo[0]]
            fix = Fix((Edit(*typo.span(), corrections[0]),), safe=False) if len(corrections) == 1 else None
            advice = f"Write {' or '.join(corrections[:3])}, or add the word to words in compendium.toml."
            yield Fault("spelling", "warning", f'"{typo[0]}" is misspelled', Span(passage, *typo.span()), advice, fix)


def _letter_runs(html: str) -> list[bytes]:
    return html.encode(errors="replace").translate(_LETTERS_ONLY).split()


def _corrections(command: str, words: set[bytes]) -> dict[str, list[str]]:
    """For each of them that is a known misspelling. One in capitals is an abbreviation, and is not asked about."""
    asked = [word for word in words if _SHORTEST <= len(word) <= _LONGEST and word[1:].islower()]
    arguments = [command, "--isolated", "--format", "json", "-"]
    done = subprocess.run(arguments, input=b"\n".join(asked), capture_output=True, check=False)
    if done.returncode not in (0, 2):
        raise CompendiumError(f"the spell checker failed: {done.stderr.decode(errors='replace').strip()}")
    reports = map(json.loads, done.stdout.splitlines())
    return {each["typo"]: each["corrections"] for each in reports if each["type"] == "typo" and each["corrections"]}


def _typos(html: str, suspects: Collection[str]) -> Iterator[re.Match[str]]:
    line = _words_only(html)
    if len(_ENGLISH.findall(line)) >= _LEAST_ENGLISH * len(_WORD.findall(line)):
        yield from (word for word in _WHOLE_WORD.finditer(line) if word[0] in suspects and not _is_a_name(word))


def _is_a_name(word: re.Match[str]) -> bool:
    before = word.string[max(word.start() - 20, 0) : word.start()]
    return word[0].istitle() and (len(word[0]) == _SHORTEST or not _SENTENCE_START.search(before))


def _words_only(html: str) -> str:
    """One line of the same length, with spaces for all that is not prose."""
    blanks = []
    for enricher in find_enrichers(html):
        label = html.find("{", enricher.start, enricher.end) if enricher.label else -1
        end = enricher.end if label < 0 else label
        blanks.append(Edit(enricher.start, end, " " * (end - enricher.start)))
    return _MARKUP.sub(lambda found: " " * len(found[0]), apply_edits(html, blanks)[0])
