"""Misspellings of English. The `typos` program knows a list of them, and so leaves invented words alone."""

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

from converter.facts import Text, TextFact
from converter.lint.check import Code, Context, PackageCheck
from converter.lint.checks.text.english import WORD, ascii_words, is_english, starts_a_sentence
from converter.lint.checks.text.vocabulary import Slip, Vocabulary
from converter.model import CompendiumError, DataField, Document, Fault, Fix, Pack, Passage, Span
from converter.offsets import Edit
from converter.programs import installed_program

CODES = (
    Code(
        "spelling",
        "warning",
        "A misspelled word in a text or a name.",
        "Needs the extra `spelling`. Only English is checked, against a list of known misspellings and "
        "against the words that the package itself uses often. Abbreviations and the `words` of compendium.toml "
        "are left alone. So is a word that stands both in a document's name and in a text.",
        bad={"inn.html": "<p>The guests recieve a key and a candle.</p>"},
        good={"inn.html": "<p>The guests receive a key and a candle.</p>"},
    ),
)

_ADDRESS = re.compile(r"https?://\S+")
_SHORTEST, _LONGEST = 3, 40
# A shorter word in a name is as likely to be invented as misspelled.
_SHORTEST_IN_A_NAME = 6
# A part of some longer word, address or path is not a word. Nor is the end of "(B)lunt".
_WHOLE_WORD = re.compile(r"(?<![\w'’@-])(?<!\w\.)(?<!\w\))[A-Za-z]++(?!\w|['’@-]\w|\.[a-z])")
_TWO_WORDS = re.compile(r"(?<![\w'’-])([A-Za-z]{2,}+)(?=(-? ([a-z]{2,}+))(?![\w'’-]))")
_TEXTS_SAMPLED = 50


def program() -> str | None:
    """Gives the path of `typos`, if the extra is installed."""
    return installed_program("typos")


@TextFact
def _words(text: Text) -> str:
    """Gives its distinct words in lower case, with a space between each two."""
    return b" ".join(dict.fromkeys(ascii_words(text.parsed.text))).decode()


def _find(context: Context) -> Iterator[Fault]:
    command = program()
    if not command:
        return
    documents = [document for package in context.packages for document in package.documents()]
    in_names = set(WORD.findall(" ".join({document.name for document in documents}).lower()))
    texts = context.texts.having(_words)
    word_lists = {words for _, words in texts}
    # Splitting each list twice is quicker than keeping half a million words.
    counts = Counter(chain.from_iterable(map(str.split, word_lists)))
    own_words = {word.lower() for word in context.words} | in_names.intersection(counts)
    counts.update(in_names)
    speller = _Speller(Vocabulary(counts), _listed_slips(command, list(counts)), own_words)
    # Each word is judged once, and only the few texts that have a suspect are read with care.
    suspects = {words: speller.suspects.intersection(words.split()) for words in word_lists}
    for passage, words in texts:
        if own := suspects[words]:
            yield from speller.faults_in(passage, own)
    if not in_names.isdisjoint(speller.slips):
        yield from _faults_in_names(documents, speller.slips)


class _Speller:
    def __init__(self, vocabulary: Vocabulary, listed: dict[str, Slip], own_words: set[str]) -> None:
        self._vocabulary, self._listed, self._parts = vocabulary, listed, vocabulary.parts()
        self.slips = {word: slip for word, slip in (vocabulary.slips() | listed).items() if word not in own_words}
        self.suspects = {*self.slips, *self._parts}

    def faults_in(self, passage: Passage, suspects: set[str]) -> Iterator[Fault]:
        """Yields the misspellings in a passage. `suspects` are the doubtful words that it has."""
        if suspects.isdisjoint(self.slips) and not self._has_parts_together(passage.html, suspects):
            return
        prose = _ADDRESS.sub(lambda address: " " * len(address[0]), passage.parsed.visible.text)
        if not is_english(prose):
            return
        parts: set[int] = set()
        for pair in _TWO_WORDS.finditer(prose):
            if self._vocabulary.is_split(pair[1].lower(), pair[3]):
                parts.update((pair.start(1), pair.start(3)))
                yield _fault(passage, pair.start(), pair.end(2), "is one word in two parts", Slip([pair[1] + pair[3]]))
        for word in _WHOLE_WORD.finditer(prose):
            slip = _slip_of(word[0], self.slips)
            if slip and word.start() not in parts and not (word[0].lower() in self._listed and _is_a_name(word)):
                yield _fault(passage, *word.span(), _verdict(slip), slip)

    def _has_parts_together(self, html: str, suspects: set[str]) -> bool:
        html = html.lower().replace("- ", " ")
        return any(pair in html for word in suspects for pair in self._parts.get(word, ()))


def _slip_of(word: str, slips: dict[str, Slip]) -> Slip | None:
    """Gives the corrections in the word's own case. A word with capitals inside is an abbreviation or an id."""
    slip = slips.get(word.lower())
    if not slip or not word[1:].islower():
        return None
    return slip._replace(corrections=[each.capitalize() for each in slip.corrections]) if word.istitle() else slip


def _is_a_name(word: re.Match[str]) -> bool:
    return word[0].istitle() and (len(word[0]) < _SHORTEST_IN_A_NAME or not starts_a_sentence(word))


def _faults_in_names(documents: list[Document], slips: dict[str, Slip]) -> Iterator[Fault]:
    """Reports misspelled names. There is no fix, as translations and old links find a document by its name."""
    is_english_pack = cache(_is_english_pack)
    for document in (each for each in documents if each.pack.form != "translation" and each.kind != "Text"):
        for word in _WHOLE_WORD.finditer(document.name):
            slip = _slip_of(word[0], slips)
            if slip and len(word[0]) >= _SHORTEST_IN_A_NAME and is_english_pack(document.pack):
                where = DataField(document, ("name",), *word.span())
                yield Fault("spelling", slip.severity, f'"{word[0]}" {_verdict(slip)}', where, _advice(slip))


def _is_english_pack(pack: Pack) -> bool:
    """Whether the first texts of a pack are English. A name is too short to show its own language."""
    passages = (passage for root in pack.documents for document in root.walk() for passage in document.passages)
    return is_english(" ".join(passage.parsed.visible.text for passage in islice(passages, _TEXTS_SAMPLED)))


def _verdict(slip: Slip) -> str:
    return "may be misspelled" if slip.severity == "note" else "is misspelled"


def _advice(slip: Slip) -> str:
    return f"Write {' or '.join(slip.corrections[:3])}, or add the word to words in compendium.toml."


def _fault(passage: Passage, start: int, end: int, verdict: str, slip: Slip) -> Fault:
    """Gives the fault for the words from `start` to `end` in the passage's prose."""
    prose, offsets = passage.parsed.visible
    typed, (start, end) = prose[start:end], offsets.span(start, end)
    # A tag inside the word would be lost with it.
    can_fix = slip.severity != "note" and len(slip.corrections) == 1 and passage.html[start:end] == typed
    fix = Fix((Edit(start, end, slip.corrections[0]),), safe=False) if can_fix else None
    return Fault("spelling", slip.severity, f'"{typed}" {verdict}', Span(passage, start, end), _advice(slip), fix)


def _listed_slips(command: str, words: list[str]) -> dict[str, Slip]:
    """Asks the program which of some words are known misspellings."""
    asked = "\n".join(word for word in words if _SHORTEST <= len(word) <= _LONGEST)
    arguments = [command, "--isolated", "--format", "json", "-"]
    done = subprocess.run(arguments, input=asked.encode(), capture_output=True, check=False)
    if done.returncode not in (0, 2):
        raise CompendiumError(f"the spell checker failed: {done.stderr.decode(errors='replace').strip()}")
    reports = [report for report in map(json.loads, done.stdout.splitlines()) if report["type"] == "typo"]
    return {report["typo"]: Slip(report["corrections"]) for report in reports if report["corrections"]}


CHECKS = (PackageCheck(_find, facts=(_words,)),)
