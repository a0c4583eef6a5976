"""Misspellings of English, by the `typos` program, which knows a list of them and so leaves invented words alone."""

import json
import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from typing import NamedTuple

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
# No word is that long, and the program takes quadratic time over such a run.
_NO_WORD = re.compile(r" [^ ]{100,}")
_WORD = re.compile(r"[^\W\d_]+")
# Frequent in English, and not words of its neighbours.
_ENGLISH = re.compile(r"(?i)\b(?:the|and|your?|with|that|this|from|their|they|its?|to|of|by|when|which|can|are)\b")
_LEAST_ENGLISH = 0.08
_SHORTEST = 3
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\s|\s\s)\W*$")


class _Typo(NamedTuple):
    start: int
    word: str
    corrections: list[str]


def program() -> str | None:
    """Where the extra put it. Its environment need not be on the PATH."""
    return shutil.which("typos", path=sysconfig.get_path("scripts"))


def find(context: Context) -> Iterator[Fault]:
    if not (command := program()):
        return
    texts = list(dict.fromkeys(passage.html for passage in context.passages))
    typos = dict(zip(texts, _typos(command, [_words_only(html) for html in texts]), strict=True))
    names = " ".join(document.name for package in context.packages for document in package.documents())
    allowed = {word.lower() for word in (*context.words, *_WORD.findall(names))}
    for passage in context.passages:
        for start, word, corrections in typos[passage.html]:
            if word.lower() not in allowed:
                end = start + len(word)
                fix = Fix((Edit(start, end, corrections[0]),), safe=False) if len(corrections) == 1 else None
                advice = f"Write {' or '.join(corrections[:3])}, or add the word to words in compendium.toml."
                yield Fault("spelling", "warning", f'"{word}" is misspelled', Span(passage, start, end), advice, fix)


def _words_only(html: str) -> str:
    """One line of the same length, with spaces for all that is not prose."""
    blanks = []
    for enricher in find_enrichers(html):
        label = html.find("{", enricher.start, enricher.end) if enricher.label else -1
        end = enricher.end if label < 0 else label
        blanks.append(Edit(enricher.start, end, " " * (end - enricher.start)))
    prose = _MARKUP.sub(_blank, apply_edits(html, blanks)[0] if blanks else html)
    return _NO_WORD.sub(_blank, f" {prose}")[1:]


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _typos(command: str, lines: list[str]) -> list[list[_Typo]]:
    encoded = [line.encode(errors="replace") for line in lines]
    arguments = [command, "--isolated", "--binary", "--format", "json", "-"]
    done = subprocess.run(arguments, input=b"\n".join(encoded), capture_output=True, check=False)
    if done.returncode not in (0, 2):
        raise CompendiumError(f"the spell checker failed: {done.stderr.decode(errors='replace').strip()}")
    reports: dict[int, list[_Typo]] = {}
    reached: dict[int, tuple[int, int]] = {}
    for report in map(json.loads, done.stdout.splitlines()):
        if report["type"] == "typo" and report["corrections"]:
            number, offset = report["line_num"] - 1, report["byte_offset"]
            last_offset, last_start = reached.get(number, (0, 0))
            start = last_start + len(encoded[number][last_offset:offset].decode())
            reached[number] = offset, start
            reports.setdefault(number, []).append(_Typo(start, report["typo"], report["corrections"]))
    return [
        [typo for typo in reports[number] if _is_prose(typo, line)] if number in reports and _is_english(line) else []
        for number, line in enumerate(lines)
    ]


def _is_english(line: str) -> bool:
    return len(_ENGLISH.findall(line)) >= _LEAST_ENGLISH * len(_WORD.findall(line))


def _is_prose(typo: _Typo, line: str) -> bool:
    """Not an abbreviation, a name in mid-sentence, or a part of some longer word."""
    start, word, _ = typo
    before, after = line[max(start - 20, 0) : start], line[start + len(word) : start + len(word) + 2]
    if len(word) < _SHORTEST or re.search(r"[\w'’-]$", before) or re.match(r"\w|['’-]\w", after):
        return False
    return word.islower() or (word.istitle() and len(word) > _SHORTEST and bool(_SENTENCE_START.search(before)))
