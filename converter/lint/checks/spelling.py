"""Misspellings of English, by the `typos` program, which knows a list of them and so leaves invented words alone."""

import json
import re
import subprocess
from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice

from converter.facts import Text, TextFact
from converter.lint.check import Code, Context, PackageCheck
from converter.lint.checks.text.english import WORD, is_english, starts_a_sentence
from converter.model import CompendiumError, DataField, Document, Fault, Fix, Pack, Passage, Span
from converter.offsets import Edit
from converter.programs import installed_program

CODES = (
    Code(
        "spelling",
        "warning",
        "A known misspelling.",
        "Needs the extra `spelling`. Only English text is checked. Abbreviations and the `words` of compendium.toml "
        "are left alone. So is a word that stands both in a document's name and in a text.",
        bad={"inn.html": "<p>The guests recieve a key and a candle.</p>"},
        good={"inn.html": "<p>The guests receive a key and a candle.</p>"},
    ),
)

_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256))
_ADDRESS = re.compile(r"https?://\S+")
_SHORTEST, _LONGEST = 3, 40
# A shorter word in a name is as likely to be invented as misspelled.
_SHORTEST_IN_A_NAME = 6
# A part of some longer word, address or path is not a word. Nor is the end of "(B)lunt".
_WHOLE_WORD = re.compile(r"(?<![\w'’@-])(?<!\w\.)(?<!\w\))[A-Za-z]++(?!\w|['’@-]\w|\.[a-z])")
_WORD_BEFORE = re.compile(r"\b([A-Za-z]{2,}+)-? $")
_WORD_AFTER = re.compile(r"-? ([a-z]{2,}+)\b")
_TEXTS_SAMPLED = 50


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
    documents = [document for package in context.packages for document in package.documents()]
    in_names = set(WORD.findall(" ".join({document.name for document in documents})))
    # The program is asked about each word once, and only the few texts that have a suspect are read with care.
    vocabularies = set(map(_vocabulary, context.passages))
    in_texts = set(b" ".join(vocabularies).decode().split())
    own_words = _lower_case(context.words) | (_lower_case(in_names) & _lower_case(in_texts))
    answers = _corrections(command, in_texts | in_names)
    suspects = {word: corrections for word, corrections in answers.items() if word.lower() not in own_words}
    wanted = set(map(str.encode, suspects))
    with_suspects = {words for words in vocabularies if not wanted.isdisjoint(words.split())}
    for passage in context.passages:
        if _vocabulary(passage) in with_suspects:
            for typo in _typos(passage.parsed.visible.text, suspects):
                yield _split_word(passage, typo, in_texts) or _misspelling(passage, typo, suspects[typo[0]])
    yield from _in_names(documents, {word: suspects[word] for word in in_names if word in suspects})


def _lower_case(words: Collection[str]) -> set[str]:
    return set(map(str.lower, words))


def _in_names(documents: list[Document], suspects: dict[str, list[str]]) -> Iterator[Fault]:
    """There is no fix, as translations and old links find a document by its name."""
    suspects = {word: corrections for word, corrections in suspects.items() if len(word) >= _SHORTEST_IN_A_NAME}
    if not suspects:
        return
    is_english_pack = cache(_is_english_pack)
    for document in (each for each in documents if each.pack.form != "translation" and each.kind != "Text"):
        for word in _WHOLE_WORD.finditer(document.name):
            if word[0] in suspects and is_english_pack(document.pack):
                where = DataField(document, ("name",), *word.span())
                yield Fault("spelling", "warning", f'"{word[0]}" is misspelled', where, _advice(suspects[word[0]]))


def _is_english_pack(pack: Pack) -> bool:
    """A name is too short to show its language, so the first texts of its pack decide."""
    passages = (passage for root in pack.documents for document in root.walk() for passage in document.passages)
    return is_english(" ".join(passage.parsed.visible.text for passage in islice(passages, _TEXTS_SAMPLED)))


def _split_word(passage: Passage, typo: re.Match[str], known: Collection[str]) -> Fault | None:
    """Finds "conceal ment" and "exis- tence", which come from the line ends of a PDF."""
    prose, (start, end) = typo.string, typo.span()
    before, after = _WORD_BEFORE.search(prose, max(start - _LONGEST, 0), start), _WORD_AFTER.match(prose, end)
    if before and before[1] + typo[0] in known:
        whole, start = before[1] + typo[0], before.start()
    elif after and typo[0] + after[1] in known:
        whole, end = typo[0] + after[1], after.end()
    else:
        return None
    message = f'"{prose[start:end]}" is one word in two parts'
    return _fault(passage, (start, end), message, f"Write {whole}.", whole)


def _misspelling(passage: Passage, typo: re.Match[str], corrections: list[str]) -> Fault:
    meant = corrections[0] if len(corrections) == 1 else None
    return _fault(passage, typo.span(), f'"{typo[0]}" is misspelled', _advice(corrections), meant)


def _advice(corrections: list[str]) -> str:
    return f"Write {' or '.join(corrections[:3])}, or add the word to words in compendium.toml."


def _fault(passage: Passage, in_prose: tuple[int, int], message: str, advice: str, meant: str | None) -> Fault:
    prose, offsets = passage.parsed.visible
    start, end = offsets.span(*in_prose)
    # A tag inside the word would be lost with it.
    is_unbroken = passage.html[start:end] == prose[slice(*in_prose)]
    fix = Fix((Edit(start, end, meant),), safe=False) if meant and is_unbroken else None
    return Fault("spelling", "warning", message, Span(passage, start, end), advice, fix)


def _corrections(command: str, words: set[str]) -> dict[str, list[str]]:
    """Gives the corrections of each known misspelling. A word in capitals is an abbreviation, and is not checked."""
    asked = [word for word in words if _SHORTEST <= len(word) <= _LONGEST and word[1:].islower()]
    arguments = [command, "--isolated", "--format", "json", "-"]
    done = subprocess.run(arguments, input="\n".join(asked).encode(), capture_output=True, check=False)
    if done.returncode not in (0, 2):
        raise CompendiumError(f"the spell checker failed: {done.stderr.decode(errors='replace').strip()}")
    reports = map(json.loads, done.stdout.splitlines())
    return {each["typo"]: each["corrections"] for each in reports if each["type"] == "typo" and each["corrections"]}


def _typos(prose: str, suspects: Collection[str]) -> Iterator[re.Match[str]]:
    prose = _ADDRESS.sub(lambda address: " " * len(address[0]), prose)
    if is_english(prose):
        yield from (word for word in _WHOLE_WORD.finditer(prose) if word[0] in suspects and not _is_a_name(word))


def _is_a_name(word: re.Match[str]) -> bool:
    return word[0].istitle() and (len(word[0]) == _SHORTEST or not starts_a_sentence(word))


CHECKS = (PackageCheck(_find, facts=(_vocabulary,)),)
