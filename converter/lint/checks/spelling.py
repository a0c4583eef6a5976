"""Misspellings of English, by the `typos` program, which knows a list of them and so leaves invented words alone."""

import json
import re
import subprocess
from collections.abc import Collection, Iterator

from converter.facts import Text, TextFact
from converter.lint.check import Code, Context, PackageCheck
from converter.model import CompendiumError, Fault, Fix, Passage, Span
from converter.offsets import Edit
from converter.programs import installed_program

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

_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256))
_ADDRESS = re.compile(r"https?://\S+")
_WORD = re.compile(r"[^\W\d_]+")
# Frequent in English, and not words of its neighbours.
_ENGLISH = re.compile(r"(?i)\b(?:the|and|your?|with|that|this|from|their|they|its?|to|of|by|when|which|can|are)\b")
_LEAST_ENGLISH = 0.08
_SHORTEST, _LONGEST = 3, 40
# A part of some longer word, address or path is not a word. Nor is the end of "(B)lunt".
_WHOLE_WORD = re.compile(r"(?<![\w'’@-])(?<!\w\.)(?<!\w\))[A-Za-z]++(?!\w|['’@-]\w|\.[a-z])")
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\s|\n|\s\s)\W*$")


def program() -> str | None:
    """Gives the path of `typos`, if the extra is installed."""
    return installed_program("typos")


@TextFact
def _vocabulary(text: Text) -> bytes:
    """Gives its distinct words, with a space between each two."""
    words = text.parsed.text.encode(errors="replace").translate(_LETTERS_ONLY).split()
    return b" ".join(dict.fromkeys(words))


def _find(context: Context) -> Iterator[Fault]:
    command = program()
    if not command:
        return
    names = " ".join({document.name for package in context.packages for document in package.documents()})
    allowed = {word.lower() for word in (*context.words, *_WORD.findall(names))}
    # The program is asked about each word once, and only the few texts that have a suspect are read with care.
    vocabularies = set(map(_vocabulary, context.passages))
    answers = _corrections(command, set(b" ".join(vocabularies).split()))
    suspects = {word: corrections for word, corrections in answers.items() if word.lower() not in allowed}
    wanted = set(map(str.encode, suspects))
    with_suspects = {words for words in vocabularies if not wanted.isdisjoint(words.split())}
    for passage in context.passages:
        if _vocabulary(passage) in with_suspects:
            for typo in _typos(passage.parsed.visible.text, suspects):
                yield _fault(passage, typo, suspects[typo[0]])


def _fault(passage: Passage, typo: re.Match[str], corrections: list[str]) -> Fault:
    start, end = passage.parsed.visible.offsets.span(*typo.span())
    # A tag inside the word would be lost with it.
    can_fix = len(corrections) == 1 and passage.html[start:end] == typo[0]
    fix = Fix((Edit(start, end, corrections[0]),), safe=False) if can_fix else None
    advice = f"Write {' or '.join(corrections[:3])}, or add the word to words in compendium.toml."
    return Fault("spelling", "warning", f'"{typo[0]}" is misspelled', Span(passage, start, end), advice, fix)


def _corrections(command: str, words: set[bytes]) -> dict[str, list[str]]:
    """Gives the corrections of each known misspelling. A word in capitals is an abbreviation, and is not checked."""
    asked = [word for word in words if _SHORTEST <= len(word) <= _LONGEST and word[1:].islower()]
    arguments = [command, "--isolated", "--format", "json", "-"]
    done = subprocess.run(arguments, input=b"\n".join(asked), capture_output=True, check=False)
    if done.returncode not in (0, 2):
        raise CompendiumError(f"the spell checker failed: {done.stderr.decode(errors='replace').strip()}")
    reports = map(json.loads, done.stdout.splitlines())
    return {each["typo"]: each["corrections"] for each in reports if each["type"] == "typo" and each["corrections"]}


def _typos(prose: str, suspects: Collection[str]) -> Iterator[re.Match[str]]:
    prose = _ADDRESS.sub(lambda address: " " * len(address[0]), prose)
    is_english = len(_ENGLISH.findall(prose)) >= _LEAST_ENGLISH * len(_WORD.findall(prose))
    if is_english:
        yield from (word for word in _WHOLE_WORD.finditer(prose) if word[0] in suspects and not _is_a_name(word))


def _is_a_name(word: re.Match[str]) -> bool:
    before = word.string[max(word.start() - 20, 0) : word.start()]
    return word[0].istitle() and (len(word[0]) == _SHORTEST or not _SENTENCE_START.search(before))


CHECKS = (PackageCheck(_find, facts=(_vocabulary,)),)
